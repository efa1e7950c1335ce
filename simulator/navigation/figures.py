"""The figures of the navigability paper, drawn from a study's tables."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from simulator.navigation.discoverability.bow_tie import COMPONENTS
from simulator.navigation.personalized import KINDS
from simulator.reports import Curve, Panel, curves_of
from simulator.reports.report import TableRows

_LINKS = "recommendations an item"


def paper_figures(tables: Mapping[str, TableRows]) -> dict[str, list[Panel]]:
    """Return the panels of each figure that has data, by file name.

    The personalised ones show the user with the median number of ratings, as the paper does.
    """
    median = {
        name: [row for row in rows if row.get("user") == "median"] for name, rows in tables.items()
    }
    scenarios = _group_by(tables["navigability"], "scenario")
    drawn = {
        "figure_3_bow_tie": _bow_tie_panels(tables["bow_tie"], "recommender"),
        "figure_4_distances": _distance_panels(tables["distances"]),
        **{
            f"figure_{number}_{name}": _success_panels(
                scenarios.get(name, []), "targets", "top", _LINKS
            )
            for number, name in enumerate(("point_to_point", "berrypicking", "foraging"), 6)
        },
        "figure_9_personal_bow_tie": [
            panel
            for kind in KINDS
            for panel in _bow_tie_panels(
                [row for row in median["personal_bow_tie"] if row["kind"] == kind],
                "recommender",
                "kind",
            )
        ],
        "figure_10_personal_pool": [
            Panel(
                f"{name}: items in the core",
                "extra candidates",
                curves_of((row | {"mean": row["scc"]} for row in map(dict, rows)), "kind", "pool"),
            )
            for name, rows in _group_by(median["personal_pool"], "recommender").items()
        ],
        "figure_11_personal_success": _success_panels(
            median["personal_navigability"], "scenario", "kind", ""
        ),
    }
    return {name: panels for name, panels in drawn.items() if panels}


def _group_by(rows: Iterable[Mapping[str, Any]], *by: str) -> dict[str, list[Mapping[str, Any]]]:
    groups: dict[str, list[Mapping[str, Any]]] = {}
    for row in rows:
        groups.setdefault(", ".join(str(row[name]) for name in by), []).append(row)
    return groups


def _bow_tie_panels(rows: TableRows, *by: str) -> list[Panel]:
    return [
        Panel(
            f"{title}: items",
            _LINKS,
            [
                Curve(part.upper(), {row["top"]: {"mean": row[part]} for row in own})
                for part in COMPONENTS
            ],
            "stack",
        )
        for title, own in _group_by(rows, *by).items()
    ]


def _distance_panels(rows: TableRows) -> list[Panel]:
    return [
        Panel(
            f"top {top}: share of the core",
            "median distance, rounded up",
            [_distance_curve(*pair) for pair in _group_by(own, "recommender").items()],
        )
        for top, own in _group_by(rows, "top").items()
    ]


def _distance_curve(label: str, rows: TableRows) -> Curve:
    counts = Counter[int]()
    for row in rows:
        counts[math.ceil(row["median_distance"])] += row["items"]
    distances = range(min(counts) - 1, max(counts) + 2)
    return Curve(label, {at: {"mean": counts[at] / counts.total()} for at in distances})


def _success_panels(
    rows: Sequence[Mapping[str, Any]], by: str, x: str, x_label: str
) -> list[Panel]:
    panels = []
    for value, own in _group_by(rows, by).items():
        title = f"{value} targets" if by == "targets" else value.replace("_", " ")
        points = (
            {**row, "mean": row["greedy"], "low": row["greedy_low"], "high": row["greedy_high"]}
            for row in own
        )
        panels.append(
            Panel(f"{title}: success", x_label, curves_of(points, "recommender", x), "bars")
        )
    return panels
