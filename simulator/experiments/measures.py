"""The metrics that are measured after each simulated conversation."""

import math
from typing import NamedTuple

from advisor.personalization import Profile
from simulator.metrics.ranking_loss import ranking_loss
from simulator.users import Outcome, SimulatedUser, Tastes
from simulator.users.user import has_tastes, require_tastes

MOST_VALUES_RANKED = 200
ITEM_COST = 0.2  # in replies, of reading each item beyond the first of a reply


class Metric(NamedTuple):
    """A metric's title in plots, its range, and whether it needs the user's true tastes."""

    title: str
    bounds: tuple[float, float] = (0, 1)
    needs_tastes: bool = False


METRICS = {
    "replies": Metric("Replies", (0, math.inf)),
    "success": Metric("Success rate"),
    "sr@5": Metric("Success within 5 replies"),
    "sr@10": Metric("Success within 10 replies"),
    "sr@15": Metric("Success within 15 replies"),
    "refusals": Metric("Refusals", (0, math.inf)),
    "first_offer_hit": Metric("First offer accepted"),
    "utility": Metric("Utility of the accepted item", needs_tastes=True),
    "attribute_loss": Metric("Attribute ranking loss", needs_tastes=True),
    "value_loss": Metric("Value ranking loss", needs_tastes=True),
    "effort": Metric("Effort", (0, math.inf)),
}


def measure(
    outcome: Outcome, user: SimulatedUser, profile: Profile, patience: int
) -> dict[str, float]:
    """Return a conversation's figures by metric. A failure counts as `patience` replies."""
    success = outcome.accepted is not None
    replies = outcome.replies if success else patience
    figures: dict[str, float] = {
        "replies": replies,
        "effort": replies + ITEM_COST * outcome.extra_items,
        "success": success,
        **{f"sr@{most}": success and replies <= most for most in (5, 10, 15)},
        "refusals": outcome.refusals,
        "first_offer_hit": success and not outcome.items_refused,
    }
    if not has_tastes(user):
        return figures
    tastes = require_tastes(user, "Utility")
    return figures | {
        "utility": math.nan if outcome.accepted is None else tastes.utility(outcome.accepted),
        "attribute_loss": attribute_loss(tastes.weights, profile.attribute_weights),
        "value_loss": _value_loss(tastes, profile),
    }


def attribute_loss(truth: dict[str, float], learned: dict[str, float]) -> float:
    """Return the ranking loss of the learned attribute weights."""
    return ranking_loss(list(truth.values()), [learned[name] for name in truth])


def _value_loss(tastes: Tastes, profile: Profile) -> float:
    losses = []
    for name, truth in tastes.values.items():
        learned = profile.liking(name)
        if len(truth) > MOST_VALUES_RANKED:
            commonest = tastes.catalog.columns[name].commonest_codes(MOST_VALUES_RANKED)
            truth, learned = truth[commonest], learned[commonest]
        if not math.isnan(loss := ranking_loss(truth, learned)):
            losses.append(loss)
    return sum(losses) / len(losses) if losses else math.nan
