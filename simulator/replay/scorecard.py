"""The accuracy of every prediction, and the report that sums it up."""

from array import array
from collections import defaultdict
from collections.abc import Mapping
from itertools import pairwise
from typing import Any

import numpy as np

from simulator.metrics.intervals import Floats, interval
from simulator.reports import Curve, Panel, Report

MOST_STRETCHES = 20


class Scorecard:
    """One recommender's figures by metric, in the order of the events, each with its user."""

    def __init__(self) -> None:
        self.figures: defaultdict[str, array[float]] = defaultdict(lambda: array("d"))
        self._users: defaultdict[str, array[int]] = defaultdict(lambda: array("q"))

    def add(self, user: int, figures: Mapping[str, float]) -> None:
        for metric, figure in figures.items():
            if figure == figure:  # NaN says that the metric does not apply to this event
                self.figures[metric].append(figure)
                self._users[metric].append(user)

    def summary(self, metric: str, start: int = 0, end: int | None = None) -> dict[str, Any]:
        """The mean over events. The interval is over users, as one user's events are correlated."""
        figures = np.array(self.figures[metric][start:end])
        _, users, counts = np.unique(
            self._users[metric][start:end], return_inverse=True, return_counts=True
        )
        mean = figures.mean()
        # The delta method: these have the mean of the events, and the variance of that ratio.
        by_user: Floats = mean + np.bincount(users, figures - mean) / counts.mean()
        is_share = figures.min() >= 0 and figures.max() <= 1
        bounds = (0, 1) if is_share else (-np.inf, np.inf)
        return interval(by_user, bounds) | {"events": len(figures)}

    def over_time(self, metric: str) -> dict[int, dict[str, Any]]:
        """The summaries of equal stretches, by the number of events up to each one's end."""
        count = len(self.figures[metric])
        stretches = min(count, MOST_STRETCHES)
        edges = [count * number // stretches for number in range(stretches + 1)]
        return {end: self.summary(metric, start, end) for start, end in pairwise(edges)}


def report_of(cards: Mapping[str, Scorecard]) -> Report:
    summary, over_time = [], []
    curves: defaultdict[str, list[Curve]] = defaultdict(list)
    for name, card in cards.items():
        for metric in card.figures:
            row, points = {"recommender": name, "metric": metric}, card.over_time(metric)
            summary.append(row | card.summary(metric))
            over_time += [row | {"through": end} | point for end, point in points.items()]
            curves[metric].append(Curve(name, points))
    panels = [Panel(metric, "Events predicted", drawn) for metric, drawn in curves.items()]
    return Report(
        {"summary": summary, "over_time": over_time}, {"over_time": panels} if panels else {}
    )
