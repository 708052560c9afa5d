"""Showing odds and simulations: as text or JSON, and as a chart and its numbers."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import click

from sawbones.cli.options import json_option, print_json
from sawbones.lab import charts

Found = TypeVar("Found")


class Results(NamedTuple):
    chart: Path | None
    csv: Path | None
    as_json: bool

    def show(
        self,
        found: Found,
        to_chart: Callable[[Found], charts.Chart],
        to_json: Callable[[Found], object],
        to_text: Callable[[Found], str],
    ) -> None:
        if self.chart or self.csv:
            charts.save(to_chart(found), self.chart, self.csv)
        if self.as_json:
            print_json(to_json(found))
        else:
            click.echo(to_text(found))


def results_options(command: Callable[..., None]) -> Callable[..., None]:
    """Gives the command its `results`. A mistyped file name is refused before the work begins."""

    @click.option("--chart", type=click.Path(path_type=Path), help="Save a chart, as .png or .svg.")
    @click.option("--csv", type=click.Path(path_type=Path), help="Save the chart's numbers, for a spreadsheet.")
    @json_option
    @functools.wraps(command)
    def showing(chart: Path | None, csv: Path | None, as_json: bool, **given: Any) -> None:
        charts.check_paths(chart, csv)
        command(results=Results(chart, csv, as_json), **given)

    return showing
