"""A study's settings."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from advisor.errors import AdvisorError
from simulator.recommenders.settings import whole_number

POOLS = (0, 10, 25, 50, 75, 100, 150)
_LIMITS = {"top": 100, "pool": 500, "missions": 100_000, "steps": 1_000}


@dataclass(frozen=True)
class Plan:
    tops: Sequence[int]
    pool: int
    missions: int
    steps: int
    seed: int

    @classmethod
    def checked(
        cls, top: int | Sequence[int], pool: int, missions: int, steps: int, seed: int
    ) -> "Plan":
        tops = top if isinstance(top, Sequence) and len(top) else [top]
        return cls(
            sorted({_bounded("top", each) for each in tops}),
            _bounded("pool", pool, least=0),
            _bounded("missions", missions),
            _bounded("steps", steps),
            whole_number("seed", seed, least=0),
        )

    @property
    def deepest(self) -> int:
        return max(20, *self.tops)


def _bounded(name: str, value: Any, least: int = 1) -> int:
    if (number := whole_number(name, value, least=least)) > _LIMITS[name]:
        raise AdvisorError(f"The setting {name} cannot be {value}. Give {_LIMITS[name]:,} or less.")
    return number
