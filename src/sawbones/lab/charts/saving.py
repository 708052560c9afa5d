"""Saving a chart and its numbers as files."""

from pathlib import Path

from sawbones import files
from sawbones.errors import Refusal
from sawbones.lab.charts.chart import FORMATS, Chart


def check_paths(image: Path | None, numbers: Path | None) -> None:
    """So that a long run is not lost to a mistyped name, nor a rule or campaign to a slip."""
    for path, endings in ((image, FORMATS), (numbers, ("csv",))):
        if path and path.suffix.lower()[1:] not in endings:
            raise Refusal(f"Cannot save as {path}. End its name with {' or '.join(f'.{each}' for each in endings)}.")
        if path and not path.parent.is_dir():
            raise Refusal(f"Cannot save {path}: there is no folder {path.parent}.")


def save(chart: Chart, image: Path | None = None, numbers: Path | None = None) -> None:
    check_paths(image, numbers)
    if image:
        files.write(image, chart.image(image.suffix.lower()[1:]))
    if numbers:
        files.write(numbers, chart.csv())
