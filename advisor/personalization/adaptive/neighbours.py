"""What other users' choices say about the items that one user will like: a user kNN."""

from typing import NamedTuple

from advisor.catalog import Floats, Rows
from advisor.personalization.choices import Choices

UNSEEN_OVERLAP = 0.5  # so that a user who shares no item still has a say
UNSEEN_CHOICES = 10.0  # so that a user with few choices is not too close a neighbour
UNSEEN_USERS = 3.0  # who chose nothing, so that a few users make no item a sure thing


class Neighbours(NamedTuple):
    """`odds_per_appeal` turns appeal into odds of being wanted, against an item nobody chose."""

    appeal: Floats  # by row: the share of users who chose it, the like-minded counting most
    odds_per_appeal: float


def of(choices: Choices, own_rows: Rows) -> Neighbours:
    """Two users are as alike as the squared cosine of their sets of choices."""
    likeness = (choices.overlaps(own_rows) + UNSEEN_OVERLAP) ** 2 / (choices.sizes + UNSEEN_CHOICES)
    weights = likeness / (likeness.sum() * (1 + UNSEEN_USERS / len(likeness)))
    appeal = choices.votes(weights)
    total = appeal.sum() - appeal.take(own_rows).sum()
    appeal[own_rows] = 0
    # Good and Turing: a choice is new to everyone about as often as an item has one chooser.
    odds = (len(choices) - choices.unshared + 1) / (choices.unshared + 1)
    return Neighbours(appeal, float(odds * len(appeal) / max(total, 1e-6)))
