"""What is measured after each conversation."""

import math
from typing import NamedTuple

from advisor.personalization import Profile
from simulator.metrics.ranking_loss import ranking_loss
from simulator.users import Outcome, Tastes

MOST_VALUES_RANKED = 200


class Metric(NamedTuple):
    title: str
    bounds: tuple[float, float] = (0, 1)


METRICS = {
    "replies": Metric("Replies", (0, math.inf)),
    "success": Metric("Success rate"),
    "sr@5": Metric("Success within 5 replies"),
    "sr@10": Metric("Success within 10 replies"),
    "sr@15": Metric("Success within 15 replies"),
    "refusals": Metric("Refused offers", (0, math.inf)),
    "first_offer_hit": Metric("First offer accepted"),
    "utility": Metric("Utility of the accepted item"),
    "attribute_loss": Metric("Attribute ranking loss"),
    "value_loss": Metric("Value ranking loss"),
}


def measure(outcome: Outcome, tastes: Tastes, profile: Profile, patience: int) -> list[float]:
    """The figures, in the order of METRICS. A failure counts as all the user's patience."""
    success = outcome.accepted is not None
    return [
        outcome.replies if success else patience,
        success,
        *(success and outcome.replies <= replies for replies in (5, 10, 15)),
        outcome.refusals,
        success and not outcome.items_refused,
        math.nan if outcome.accepted is None else tastes.utility(outcome.accepted),
        attribute_loss(tastes.weights, profile.attribute_weights),
        _value_loss(tastes, profile),
    ]


def attribute_loss(truth: dict[str, float], learned: dict[str, float]) -> float:
    return ranking_loss(list(truth.values()), [learned[name] for name in truth])


def _value_loss(tastes: Tastes, profile: Profile) -> float:
    losses = []
    for name, truth in tastes.values.items():
        learned = profile.liking(name)
        if len(truth) > MOST_VALUES_RANKED:
            commonest = (-tastes.catalog.columns[name].totals).argsort(kind="stable")[
                :MOST_VALUES_RANKED
            ]
            truth, learned = truth[commonest], learned[commonest]
        if not math.isnan(loss := ranking_loss(truth, learned)):
            losses.append(loss)
    return sum(losses) / len(losses) if losses else math.nan
