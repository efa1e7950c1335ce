"""How much a file may grow as it is read, so that a small one cannot take the machine's memory.

Packing, shared strings, dictionaries and computed columns all let a few bytes stand for many.
Each format measures what it would become, and spends that here before it takes the memory.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from advisor.catalog.table import limits
from advisor.errors import AdvisorError


@dataclass
class _Budget:
    name: str
    allowed: int
    spent: int = 0
    repeated: int = 0


_CURRENT: ContextVar[_Budget | None] = ContextVar("budget", default=None)


@contextmanager
def budget_for(name: str, size: int) -> Iterator[None]:
    """Set the budget while a file that takes `size` bytes on disk is read."""
    limits.check_bytes(name, size)
    before = _CURRENT.set(_Budget(name, limits.FREE_GROWTH + limits.MAX_GROWTH * size))
    try:
        yield
    finally:
        _CURRENT.reset(before)


def spend(*, values: int = 0, text: int = 0, repeated: int = 0) -> None:
    """Count values, such as cells, and bytes of text. Records given in memory have no budget.

    `repeated` text is what the file stores once, or computes, for many cells.
    """
    if not (budget := _CURRENT.get()):
        return
    budget.repeated += repeated
    limits.check_bytes(budget.name, budget.repeated)
    budget.spent += limits.VALUE_BYTES * values + text + repeated
    if budget.spent > budget.allowed:
        raise AdvisorError(
            f"{budget.name} grows to more than {budget.allowed / 1e6:,.0f} MB as it is read, the "
            "limit for a file of its size. Look for a long text or an empty value that repeats "
            "very often. If the table is right, unpack it, or save it as CSV."
        )
