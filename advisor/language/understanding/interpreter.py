"""What an interpreter is, and the limits that hold for every one."""

import time
from collections.abc import Mapping, Sequence
from contextvars import ContextVar
from functools import cached_property
from inspect import signature
from typing import TYPE_CHECKING, Any, Protocol

from advisor.catalog import Catalog
from advisor.errors import AdvisorError
from advisor.language.understanding.context import Context
from advisor.moves import Problem, SystemMove, Unclear, UserMove
from advisor.moves.reading import checked_moves

if TYPE_CHECKING:
    from advisor.language.understanding.lexicon.lexicon import Lexicon
    from advisor.language.understanding.trace import Trace

LONGEST_LINE = 2_000
# The context of the line being read, for an interpreter that calls another without passing it on.
_CURRENT: ContextVar[Context | None] = ContextVar("context", default=None)


class Interpreter(Protocol):
    """`understand` may also have a parameter named `context`, and is then given the `Context`."""

    def understand(
        self, text: str, after: SystemMove | None
    ) -> Sequence[UserMove | Mapping[str, Any]]:
        """The moves, or their dicts, in a reply to the advisor's last move; maybe none."""


class DefaultInterpreter:
    """English. It is loaded for the first line, so that neither a prompt nor moves wait for it."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog

    def __getstate__(self) -> dict[str, Any]:
        """A copy for another process builds its own lexicon."""
        return {"_catalog": self._catalog}

    @cached_property
    def _lexicon(self) -> "Lexicon":
        from advisor.language.understanding.lexicon.lexicon import Lexicon

        return Lexicon(self._catalog)

    def understand(
        self, text: str, after: SystemMove | None, context: Context | None = None
    ) -> list[UserMove]:
        """The moves in a line."""
        return self.trace(text, context or context_for(self._catalog, after, time.time())).moves

    def trace(self, text: str, context: Context) -> "Trace":
        """Every stage of reading a line."""
        from advisor.language.understanding.pipeline import read

        return read(text, self._lexicon, context)


def context_for(catalog: Catalog, after: SystemMove | None, now: float) -> Context:
    """The context of the turn being taken after this move, or else that of a fresh search."""
    current = _CURRENT.get()
    if current and current.after == after and current.search.catalog.name == catalog.name:
        return current
    return Context.fresh(catalog, after, now)


def refusal_of(text: str) -> Unclear | None:
    """Why a line cannot be read at all, if it cannot."""
    if not isinstance(text, str):
        raise AdvisorError(f"Expected words, not {text!r:.60}. To take a turn in moves, use send.")
    if len(text) > LONGEST_LINE:
        return Unclear(Problem.TOO_LONG)
    return None if text.strip() else Unclear(Problem.NOT_HEARD)


def interpret(
    interpreter: Interpreter, text: str, after: SystemMove | None, context: Context | None = None
) -> list[UserMove]:
    """The checked moves that any interpreter finds in a line."""
    if refusal := refusal_of(text):
        return [refusal]
    wants_context = "context" in signature(interpreter.understand).parameters
    keywords: dict[str, Any] = {"context": context} if wants_context else {}
    before = _CURRENT.set(context)
    try:
        given = interpreter.understand(text, after, **keywords)
    finally:
        _CURRENT.reset(before)
    moves = checked_moves(given, f"{type(interpreter).__name__}.understand must return")
    return context.adding_exclusions(moves) if context else moves
