"""Plots: panels of lines with confidence bands, of bars, or of stacked areas."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# Okabe and Ito's colours, which stay apart for colour-blind readers; markers do so in print.
_COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000")
_MARKERS = "os^Dv<>"
_KEY_INCHES, _CHARACTER_INCHES = 0.7, 0.08  # the width of an entry in a legend
_Styles = Mapping[str, tuple[str, str]]  # each label keeps its colour and marker in every panel


@dataclass(frozen=True)
class Curve:
    """One series of a plot.

    Attributes:
        label: Its name in the legend.
        points: For each x, a `mean`, and maybe a `low` and a `high`. A bar may also have the
            baselines `optimal` and `random_walk`.
        faint: Whether it is drawn thin and grey, as an example or a reference.
    """

    label: str
    points: Mapping[Any, Mapping[str, Any]]
    faint: bool = False

    def series(self, key: str) -> Any:
        """Return every point's figure under `key` as an array, with NaN where it has none."""
        return np.array([point.get(key) for point in self.points.values()], dtype=float)


@dataclass(frozen=True)
class Panel:
    """One chart of a plot.

    Attributes:
        title: The text above it.
        x_label: The label of its horizontal axis.
        curves: The series to draw.
        style: How to draw them: as "lines", "bars" or a "stack" of areas.
    """

    title: str
    x_label: str
    curves: Sequence[Curve]
    style: Literal["lines", "bars", "stack"] = "lines"


def curves_of(rows: Iterable[Mapping[str, Any]], label: str, x: str) -> list[Curve]:
    """Make a curve for each value in the column `label`, with a point for each value in `x`."""
    points: dict[str, dict[Any, Mapping[str, Any]]] = {}
    for row in rows:
        points.setdefault(str(row[label]), {})[row[x]] = row
    return [Curve(*pair) for pair in points.items()]


def draw(panels: Sequence[Panel], path: Path) -> None:
    """Draw the panels in a grid, and save it at `path` and as a PDF beside it."""
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    across = 4 if len(panels) % 4 == 0 else min(len(panels), 3)
    down = math.ceil(len(panels) / across)
    size = (7, 4.5) if len(panels) == 1 else (4 * across, 3 * down + 0.4)
    with rc_context({"text.parse_math": False}):  # a name may hold dollar signs
        figure = Figure(figsize=size, dpi=110, layout="constrained")
        names = dict.fromkeys(c.label for panel in panels for c in panel.curves if not c.faint)
        styles = dict(zip(names, zip(cycle(_COLOURS), cycle(_MARKERS)), strict=False))
        legend: dict[str, Any] = {}
        for position, panel in enumerate(panels, 1):
            axes = figure.add_subplot(down, across, position)
            _PLOTTERS[panel.style](axes, panel.curves, styles)
            axes.set(title=panel.title, xlabel=panel.x_label)
            axes.spines[["top", "right"]].set_visible(False)
            axes.grid(axis="y", alpha=0.25)
            axes.set_axisbelow(True)
            handles, labels = axes.get_legend_handles_labels()
            legend |= zip(labels, handles, strict=True)
        entry_inches = _KEY_INCHES + _CHARACTER_INCHES * max(map(len, legend), default=0)
        columns = max(1, int(size[0] / entry_inches))
        figure.legend(
            legend.values(), legend, loc="outside lower center", ncols=columns, frameon=False
        )
        figure.savefig(path, metadata={"Software": None})
        figure.savefig(path.with_suffix(".pdf"), metadata={"CreationDate": None})


def _plot_lines(axes: "Axes", curves: Sequence[Curve], styles: _Styles) -> None:
    for curve in (c for c in curves if not c.faint):
        colour, marker = styles[curve.label]
        x, low, high = list(curve.points), curve.series("low"), curve.series("high")
        axes.fill_between(x, low, high, color=colour, alpha=0.15, linewidth=0)
        axes.plot(x, curve.series("mean"), color=colour, marker=marker, ms=3.5, label=curve.label)
    for curve, dashes in zip((c for c in curves if c.faint), ("--", ":", "-."), strict=False):
        x = list(curve.points)
        axes.plot(x, curve.series("mean"), dashes, color="0.55", lw=1, label=curve.label)
    axes.set_ylim(0, axes.get_ylim()[1] * 1.05)
    axes.locator_params(axis="x", integer=True)


def _plot_bars(axes: "Axes", curves: Sequence[Curve], styles: _Styles) -> None:
    groups = list(dict.fromkeys(x for curve in curves for x in curve.points))
    width = 0.8 / max(len(curves), 1)
    for number, curve in enumerate(curves):
        colour, _ = styles[curve.label]
        x = np.array([groups.index(group) for group in curve.points]) - 0.4 + width * (number + 0.5)
        if not np.isnan(optimal := curve.series("optimal")).all():
            axes.bar(x, optimal, width * 0.9, color="0.88", label="optimal")
            axes.plot(x, curve.series("random_walk"), "ko", ms=3, label="random walk")
        axes.bar(x, curve.series("mean"), width * 0.9, color=colour, label=curve.label)
        axes.vlines(x, curve.series("low"), curve.series("high"), color="0.25", lw=1)
    axes.set_xticks(range(len(groups)), [str(group) for group in groups])


def _plot_stack(axes: "Axes", curves: Sequence[Curve], styles: _Styles) -> None:
    layers, labels = [curve.series("mean") for curve in curves], [c.label for c in curves]
    axes.stackplot(
        list(curves[0].points), layers, labels=labels, colors=[styles[label][0] for label in labels]
    )
    axes.margins(0)
    axes.locator_params(axis="x", integer=True)


_PLOTTERS = {"lines": _plot_lines, "bars": _plot_bars, "stack": _plot_stack}
