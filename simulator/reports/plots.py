"""Line plots with confidence bands."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

# Okabe and Ito's colours, which stay apart for colour-blind readers; markers do so in print.
_COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000")
_MARKERS = "os^Dv<>"
_MOST_ACROSS = 3


@dataclass(frozen=True)
class Curve:
    """Each x has a `mean`, and may have a `low` and a `high`. A faint curve is an example."""

    label: str
    points: Mapping[int, Mapping[str, Any]]
    faint: bool = False

    def series(self, key: str) -> Any:
        return np.array([point.get(key) for point in self.points.values()], dtype=float)


@dataclass(frozen=True)
class Panel:
    title: str
    x_label: str
    curves: Sequence[Curve]


def draw(panels: Sequence[Panel], path: Path) -> None:
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator

    across = min(len(panels), _MOST_ACROSS)
    down = -(-len(panels) // across)
    size = (7, 4.5) if len(panels) == 1 else (4 * across, 3 * down + 0.4)
    figure = Figure(figsize=size, dpi=110, layout="constrained")
    for position, panel in enumerate(panels, 1):
        axes = figure.add_subplot(down, across, position)
        for number, curve in enumerate(curve for curve in panel.curves if not curve.faint):
            colour, x = _COLOURS[number % len(_COLOURS)], list(curve.points)
            axes.fill_between(
                x, curve.series("low"), curve.series("high"), color=colour, alpha=0.15, linewidth=0
            )
            marker = _MARKERS[number % len(_MARKERS)]
            axes.plot(
                x,
                curve.series("mean"),
                color=colour,
                marker=marker,
                markersize=3.5,
                label=curve.label.replace("$", r"\$"),
            )
        faint = (curve for curve in panel.curves if curve.faint)
        for curve, dashes in zip(faint, ("--", ":", "-."), strict=False):
            axes.plot(
                list(curve.points),
                curve.series("mean"),
                dashes,
                color="0.55",
                linewidth=1,
                label=curve.label,
            )
        axes.set(title=panel.title, xlabel=panel.x_label)
        axes.set_ylim(0, axes.get_ylim()[1] * 1.05)
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(axis="y", alpha=0.25)
    handles, labels = figure.axes[0].get_legend_handles_labels()
    figure.legend(handles, labels, loc="outside lower center", ncols=3 * across, frameon=False)
    figure.savefig(path, metadata={"Software": None})
