"""What other users' choices say about the items that one user will like: a user kNN."""

from typing import NamedTuple

from advisor.catalog import Floats, Rows
from advisor.personalization.choices import Choices

PRIOR_OVERLAP = 0.5  # so that a user who shares no item still counts
PRIOR_CHOICES = 10.0  # so that a user with few choices is not too close a neighbour
PRIOR_USERS = 3.0  # who chose nothing, so that a few users make no item a sure thing


class NeighbourAppeal(NamedTuple):
    """How much each item appeals to one user, judging by other users' choices."""

    appeal: Floats  # by row: the share of users who chose it, the like-minded counting most
    odds_per_appeal: float  # turns appeal into odds of being wanted, against an unchosen item


def estimate_appeal(choices: Choices, own_rows: Rows) -> NeighbourAppeal:
    """Estimate each item's appeal to the user who has chosen `own_rows`.

    Two users are as alike as the squared cosine of their sets of choices.
    """
    overlaps = choices.overlaps(own_rows) + PRIOR_OVERLAP
    likeness = overlaps**2 / (choices.items_per_user + PRIOR_CHOICES)
    weights = likeness / (likeness.sum() * (1 + PRIOR_USERS / len(likeness)))
    appeal = choices.votes(weights)
    total = appeal.sum() - appeal.take(own_rows).sum()
    appeal[own_rows] = 0
    # Good and Turing: a choice is new to everyone about as often as an item has one chooser.
    odds = (len(choices) - choices.singleton_count + 1) / (choices.singleton_count + 1)
    return NeighbourAppeal(appeal, float(odds * len(appeal) / max(total, 1e-6)))
