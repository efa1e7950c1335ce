"""The accuracy of every prediction of a replay, and the report that sums it up."""

from array import array
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import combinations, pairwise
from math import isnan
from typing import Any

import numpy as np

from simulator.arrays import Floats, Ints
from simulator.metrics.intervals import interval
from simulator.reports import Curve, Panel, Report

MOST_BINS = 20


class ReplayResult:
    """One recommender's figures by metric, in the order of the events, each with its user."""

    def __init__(self) -> None:
        self.figures: defaultdict[str, array[float]] = defaultdict(lambda: array("d"))
        self._users: defaultdict[str, array[int]] = defaultdict(lambda: array("q"))
        # Every recommender is asked the same things in the same order, so these pair the figures.
        self._numbers: defaultdict[str, array[int]] = defaultdict(lambda: array("q"))
        self._count = 0

    def add(self, user: int, figures: Mapping[str, float]) -> None:
        """Record one prediction's figures, by metric."""
        for metric, figure in figures.items():
            if not isnan(figure):  # NaN says that the metric does not apply to this event
                self.figures[metric].append(figure)
                self._users[metric].append(user)
                self._numbers[metric].append(self._count)
        self._count += 1

    def summary(self, metric: str, start: int = 0, end: int | None = None) -> dict[str, Any]:
        """Return a metric's mean over events, or over a range of them, with its interval.

        The interval is over users, as one user's events are correlated.
        """
        figures = np.array(self.figures[metric][start:end])
        by_user = _by_user(figures, np.array(self._users[metric][start:end]))
        is_share = figures.min() >= 0 and figures.max() <= 1
        bounds = (0, 1) if is_share else (-np.inf, np.inf)
        return interval(by_user, bounds) | {"events": len(figures)}

    def minus(self, other: "ReplayResult", metric: str) -> dict[str, Any]:
        """Summarize the paired differences, on the events for which both have a figure."""
        _, own, others = np.intersect1d(
            self._numbers[metric], other._numbers[metric], assume_unique=True, return_indices=True
        )
        paired = np.array(self.figures[metric])[own] - np.array(other.figures[metric])[others]
        by_user = _by_user(paired, np.array(self._users[metric])[own]) if len(own) else paired
        return interval(by_user) | {"events": len(paired), "users": len(by_user)}

    def over_time(self, metric: str) -> dict[int, dict[str, Any]]:
        """Summarize equal bins of events, by the number of events up to each one's end."""
        count = len(self.figures[metric])
        bins = min(count, MOST_BINS)
        edges = [count * number // bins for number in range(bins + 1)]
        return {end: self.summary(metric, start, end) for start, end in pairwise(edges)}


def summarize_replay(results: Mapping[str, ReplayResult]) -> Report:
    """Report each recommender's means, their paired differences, and their course over time."""
    summary, over_time = [], []
    curves: defaultdict[str, list[Curve]] = defaultdict(list)
    for name, result in results.items():
        for metric in result.figures:
            row, points = {"recommender": name, "metric": metric}, result.over_time(metric)
            summary.append(row | result.summary(metric))
            over_time += [row | {"through": end} | point for end, point in points.items()]
            curves[metric].append(Curve(name, points))
    panels = [Panel(metric, "Events predicted", drawn) for metric, drawn in curves.items()]
    tables = {
        "summary": summary,
        "differences": list(_differences(results)),
        "over_time": over_time,
    }
    return Report(tables, {"over_time": panels} if panels else {})


def _differences(results: Mapping[str, ReplayResult]) -> Iterator[dict[str, Any]]:
    for (first, one), (second, other) in combinations(results.items(), 2):
        for metric in (metric for metric in one.figures if metric in other.figures):
            yield {"recommender": first, "minus": second, "metric": metric} | one.minus(
                other, metric
            )


def _by_user(figures: Floats, users: Ints) -> Floats:
    """Return a figure for each user, with the events' mean and, by the delta method, its error."""
    _, owners, counts = np.unique(users, return_inverse=True, return_counts=True)
    mean = figures.mean()
    return np.asarray(mean + np.bincount(owners, figures - mean) / counts.mean())
