"""Draws a chart with Matplotlib."""

import io
import textwrap
import warnings
from threading import Lock

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from sawbones.lab.charts import style
from sawbones.lab.charts.chart import Chart

_MARKERS = "os^Dv<>p"
_STYLE = {
    "text.parse_math": False,
    "text.usetex": False,
    "font.size": 11,
    "svg.hashsalt": "sawbones",
    "axes.spines.top": False,
    "axes.spines.right": False,
}
_DRAWING = Lock()  # Matplotlib's settings are global


def draw(chart: Chart, form: str) -> bytes:
    with _DRAWING, matplotlib.rc_context(_STYLE), warnings.catch_warnings():  # type: ignore[arg-type]
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = Figure(figsize=(9, 5.2), dpi=130, layout="constrained")
        axes = figure.add_subplot()
        figure.suptitle(chart.title, x=0.01, ha="left", fontsize=16, fontweight="bold")
        axes.set_title(textwrap.shorten(chart.subtitle, 100), loc="left", fontsize=11, color="#555555")
        (_stack if chart.style == "stacked" else _plot)(axes, chart)
        _label(axes, chart)
        image = io.BytesIO()
        figure.savefig(image, format=form, metadata={"Date": None} if form == "svg" else None)
    return image.getvalue()


def _label(axes: Axes, chart: Chart) -> None:
    step, labels, crowded = style.labels(chart.places)
    tilt = {"rotation": 35, "ha": "right", "rotation_mode": "anchor"} if crowded else {}
    axes.set_xticks(range(0, len(chart.places), step), labels, **tilt)  # type: ignore[arg-type]
    axes.set(xlabel=chart.x_title, ylabel=chart.y_title)
    axes.yaxis.set_major_formatter(PercentFormatter(1))


def _stack(axes: Axes, chart: Chart) -> None:
    below = [0.0] * len(chart.places)
    for name, chances in chart.series.items():
        fill, ink = style.OUTCOMES[name]
        bars = axes.bar(range(len(chances)), chances, 0.82, below, color=fill, label=name)
        if len(chances) <= style.MOST_LABELS:
            words = list(map(style.on_bar, chances))
            axes.bar_label(bars, words, label_type="center", color=ink, fontsize=10)
        below = [sum(pair) for pair in zip(below, chances, strict=True)]
    axes.set_ylim(0, 1)
    axes.legend(loc="center left", bbox_to_anchor=(1, 0.5), frameon=False, reverse=True)


def _plot(axes: Axes, chart: Chart) -> None:
    count, lines = len(chart.series), []
    for at, chances in enumerate(chart.series.values()):
        colour = style.FEW[at] if count <= len(style.FEW) else matplotlib.colormaps["viridis"](0.9 * at / (count - 1))
        marker = _MARKERS[at % len(_MARKERS)] if len(chances) <= 30 else ""
        lines += axes.plot(chances, color=colour, marker=marker, linewidth=2, markersize=5, clip_on=False)
    axes.set_ylim(0, 1.02 * chart.top)
    axes.grid(axis="y", color="#e6e6e6")
    names = [textwrap.fill(name, 28, max_lines=3) for name in chart.series]
    size = 11 if count <= 12 else 8
    axes.legend(lines, names, loc="center left", bbox_to_anchor=(1, 0.5), frameon=False, fontsize=size)
