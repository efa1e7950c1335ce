"""The report of an off-line evaluation, made from each user's figures."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any

import numpy as np

from simulator.arrays import Floats, Ints
from simulator.metrics.intervals import DIGITS, interval
from simulator.metrics.prediction import POOLED
from simulator.offline.list_evaluator import ListEvaluator
from simulator.reports import Curve, Panel, Report

PLOTTED = ("ndcg", "map", "mrr", "precision", "recall", "rmse", "novelty", "diversity")
_SHARES = {
    "ndcg",
    "map",
    "mrr",
    "precision",
    "recall",
    "coverage",
    "prediction_ndcg",
    "half_life",
    "diversity",
}


@dataclass
class RecommenderResult:
    """One recommender's figures by metric and user, and the items that it listed."""

    figures: dict[str, Floats] = field(default_factory=dict)
    listed: list[Ints] = field(default_factory=list)

    def add(self, figures: Mapping[str, Floats]) -> None:
        """Merge in a fold's figures, which are NaN for the users that it does not test."""
        for metric, values in figures.items():
            self.figures[metric] = np.fmax(self.figures.get(metric, values), values)


def summarize(
    results: Mapping[str, RecommenderResult],
    evaluator: ListEvaluator,
    user_ids: Sequence[str],
    item_count: int | None,
) -> Report:
    """Report each recommender's means, their paired differences, and each user's figures.

    A lone set of lists has an empty name. Without `item_count` there is no catalog coverage.
    """
    method = {"top": evaluator.top, "convention": evaluator.convention}
    summary = [
        _named(name) | row | method
        for name, result in results.items()
        for row in _means(result, item_count)
    ]
    panels = [
        Panel(metric, "", bars, "bars") for metric in PLOTTED if (bars := _bars(summary, metric))
    ]
    tables = {
        "summary": summary,
        "differences": [row | method for row in _differences(results)],
        "by_user": _ByUser(results, user_ids),
    }
    return Report(tables, {"metrics": panels})


def _bars(summary: Sequence[Mapping[str, Any]], metric: str) -> list[Curve]:
    rows = (row for row in summary if row["metric"] == metric)
    return [Curve(str(row.get("recommender", "lists")), {"": row}) for row in rows]


def _named(name: str) -> dict[str, Any]:
    return {"recommender": name} if name else {}


def _row(metric: str, figures: Floats, bounds: tuple[float, float]) -> dict[str, Any]:
    return {"metric": metric, **interval(figures, bounds), "users": int((~np.isnan(figures)).sum())}


def _means(result: RecommenderResult, item_count: int | None) -> Iterator[dict[str, Any]]:
    for metric, figures in result.figures.items():
        yield _row(metric, figures, (0, 1 if metric in _SHARES else math.inf))
    if item_count:
        share = round(len(np.unique(np.concatenate(result.listed))) / item_count, DIGITS)
        yield _row("catalog_coverage", result.figures["length"], (0, 1)) | {
            "mean": share,
            "low": None,
            "high": None,
        }


def _differences(results: Mapping[str, RecommenderResult]) -> Iterator[dict[str, Any]]:
    for (first, one), (second, other) in combinations(results.items(), 2):
        for metric in (metric for metric in one.figures if metric in other.figures):
            paired = one.figures[metric] - other.figures[metric]
            yield {"recommender": first, "minus": second} | _row(
                metric, paired, (-math.inf, math.inf)
            )


class _ByUser(Sequence[Mapping[str, Any]]):
    """The table `by_user`, whose rows are made on demand, since there may be millions."""

    def __init__(self, results: Mapping[str, RecommenderResult], user_ids: Sequence[str]) -> None:
        self._results, self._user_ids = list(results.items()), user_ids
        first = next(iter(results.values()))
        self._users = np.flatnonzero(~np.isnan(first.figures["length"]))
        metrics = (m for result in results.values() for m in result.figures if m not in POOLED)
        self._metrics = list(dict.fromkeys(metrics))

    def __len__(self) -> int:
        return len(self._results) * len(self._users)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return [self[at] for at in range(len(self))[index]]
        which, at = divmod(range(len(self))[index], len(self._users))
        (name, result), user = self._results[which], self._users[at]
        row = _named(name) | {"user": self._user_ids[user]}
        for metric in self._metrics:
            figure = float(result.figures[metric][user]) if metric in result.figures else math.nan
            row[metric] = None if math.isnan(figure) else round(figure, DIGITS)
        return row
