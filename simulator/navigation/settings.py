"""The settings of a navigation study."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from advisor.errors import AdvisorError
from simulator.validation import check_integer

POOLS = (0, 10, 25, 50, 75, 100, 150)  # the pool sizes that Figure 10 compares
PAPER_LONGEST_LIST = 20
_LIMITS = {"top": 100, "pool": 500, "missions": 100_000, "steps": 1_000}


@dataclass(frozen=True)
class StudySettings:
    """The checked numeric arguments of `navigate`. `tops` are the list lengths, ascending."""

    tops: Sequence[int]
    pool: int
    missions: int
    steps: int
    seed: int

    @classmethod
    def validate(
        cls, top: int | Sequence[int], pool: int, missions: int, steps: int, seed: int
    ) -> "StudySettings":
        """Make the settings, or raise if one is out of range."""
        tops = top if isinstance(top, Sequence) and len(top) else [top]
        return cls(
            sorted({_check_bounded("top", each) for each in tops}),
            _check_bounded("pool", pool, least=0),
            _check_bounded("missions", missions),
            _check_bounded("steps", steps),
            check_integer("seed", seed, least=0),
        )

    @property
    def most_links(self) -> int:
        """The longest list that is measured, which is at least the paper's longest."""
        return max(PAPER_LONGEST_LIST, *self.tops)


def _check_bounded(name: str, value: Any, least: int = 1) -> int:
    if (number := check_integer(name, value, least=least)) > _LIMITS[name]:
        raise AdvisorError(f"The setting {name} cannot be {value}. Give {_LIMITS[name]:,} or less.")
    return number
