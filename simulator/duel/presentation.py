"""The presentation policies of Hayes and others, which make one list of two rankings.

Each takes the rankings, the list's size, the side whose turn it is, and a random generator.
"""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from advisor.errors import unknown_name

Rankings = Sequence[Sequence[str]]  # the item ids of side 0 and of side 1, best first


class Slot(NamedTuple):
    """A place in a list: an item's id, and the side, 0 or 1, that put it there."""

    item: str
    owner: int


def merged(rankings: Rankings, size: int, turn: int, rng: Random) -> list[Slot]:
    """Make one list by team-draft interleaving.

    In each pass the sides, in random order, add their best item not yet listed. Plain alternation
    would favour one side wherever the rankings overlap.
    """
    owners: dict[str, int] = {}
    size = min(size, len({*rankings[0], *rankings[1]}))
    while len(owners) < size:
        for side in rng.sample((0, 1), 2):
            best = next((item for item in rankings[side] if item not in owners), None)
            if best is not None and len(owners) < size:
                owners[best] = side
    return [Slot(*pair) for pair in owners.items()]


def contrasting(rankings: Rankings, size: int, turn: int, rng: Random) -> list[Slot]:
    """Make two sets, one for each side, in random order.

    The items are drafted as in `merged`, so that each has one owner.
    """
    slots, first = merged(rankings, size, turn, rng), rng.getrandbits(1)
    return sorted(slots, key=lambda slot: slot.owner != first)


def cascading(rankings: Rankings, size: int, turn: int, rng: Random) -> list[Slot]:
    """Make a list from the ranking of the side whose turn it is."""
    return [Slot(item, turn) for item in rankings[turn][:size]]


Presentation = Callable[[Rankings, int, int, Random], list[Slot]]
PRESENTATIONS = {"merged": merged, "contrasting": contrasting, "cascading": cascading}


def get_presentation(name: str) -> Presentation:
    """Return the presentation policy with this name, or raise if there is none."""
    if name not in PRESENTATIONS:
        raise unknown_name("There is no presentation", name, PRESENTATIONS)
    return PRESENTATIONS[name]


def whose_turn(seed: int, user: str, earlier: int) -> int:
    """Return the side whose turn it is after a user's `earlier` rounds.

    The sides alternate for each user, and the first is chosen at random.
    """
    return (Random(f"{seed} {user}").getrandbits(1) + earlier) % 2


def round_rng(seed: int, user: str, earlier: int) -> Random:
    """Return the random generator for the round after a user's `earlier` ones."""
    return Random(f"{seed} {user} round {earlier}")
