"""The paper's presentation policies: from two rankings to the slots that a user sees."""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from advisor.errors import unknown_name

Rankings = Sequence[Sequence[str]]  # the item ids of side 0 and of side 1, best first


class Slot(NamedTuple):
    item: str
    owner: int


def merged(rankings: Rankings, size: int, turn: int, rng: Random) -> list[Slot]:
    """Team draft. Plain alternation would favour one side wherever the lists overlap."""
    owners: dict[str, int] = {}
    size = min(size, len({*rankings[0], *rankings[1]}))
    while len(owners) < size:
        for side in rng.sample((0, 1), 2):
            best = next((item for item in rankings[side] if item not in owners), None)
            if best is not None and len(owners) < size:
                owners[best] = side
    return [Slot(*pair) for pair in owners.items()]


def contrasting(rankings: Rankings, size: int, turn: int, rng: Random) -> list[Slot]:
    """A set for each side. The sets are drafted too, so that a click has one owner."""
    slots, first = merged(rankings, size, turn, rng), rng.getrandbits(1)
    return sorted(slots, key=lambda slot: slot.owner != first)


def cascading(rankings: Rankings, size: int, turn: int, rng: Random) -> list[Slot]:
    return [Slot(item, turn) for item in rankings[turn][:size]]


Presentation = Callable[[Rankings, int, int, Random], list[Slot]]
PRESENTATIONS = {"merged": merged, "contrasting": contrasting, "cascading": cascading}


def get_presentation(name: str) -> Presentation:
    if name not in PRESENTATIONS:
        raise unknown_name("There is no presentation", name, PRESENTATIONS)
    return PRESENTATIONS[name]


def whose_turn(seed: int, user: str, earlier: int) -> int:
    """The sides alternate for each user, and a coin says which begins."""
    return (Random(f"{seed} {user}").getrandbits(1) + earlier) % 2


def round_rng(seed: int, user: str, earlier: int) -> Random:
    return Random(f"{seed} {user} round {earlier}")
