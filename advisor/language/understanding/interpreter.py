"""The interpreter protocol, the built-in interpreter, and the checks around any interpreter."""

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
from advisor.moves.from_dicts import to_user_moves

if TYPE_CHECKING:
    from advisor.language.understanding.lexicon.lexicon import Lexicon
    from advisor.language.understanding.trace import Trace

LONGEST_LINE = 2_000  # characters
# The context of the current turn, for an interpreter that calls another without passing it on.
_CURRENT: ContextVar[Context | None] = ContextVar("context", default=None)


class Interpreter(Protocol):
    """Anything that turns an utterance into user moves."""

    def understand(
        self, text: str, after: SystemMove | None
    ) -> Sequence[UserMove | Mapping[str, Any]]:
        """Return the moves in an utterance.

        An implementation may have a third parameter, named `context`, and is then given the
        turn's `Context`.

        Args:
            text: What the user typed or said.
            after: The advisor's last move, which the text replies to; None if there is none.

        Returns:
            The moves, as objects or as dicts. There may be none.
        """


class DefaultInterpreter:
    """The built-in, rule-based interpreter of English.

    Its lexicon is built for the first utterance, so that starting a conversation and sending moves
    do not wait for it.

    Args:
        catalog: The catalog that utterances are about.
    """

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog

    def __getstate__(self) -> dict[str, Any]:
        """Pickle only the catalog: a copy in another process builds its own lexicon."""
        return {"_catalog": self._catalog}

    @cached_property
    def _lexicon(self) -> "Lexicon":
        from advisor.language.understanding.lexicon.lexicon import Lexicon

        return Lexicon(self._catalog)

    def understand(
        self, text: str, after: SystemMove | None, context: Context | None = None
    ) -> list[UserMove]:
        """Return the moves in an utterance.

        Args:
            text: What the user typed or said.
            after: The advisor's last move; None if there is none.
            context: The conversation so far. By default it is that of the turn being taken, or
                else that of a fresh search.

        Returns:
            The moves. Words that could not be used are named in an `Unclear` move.
        """
        return self.trace(text, context or context_for(self._catalog, after, time.time())).moves

    def trace(self, text: str, context: Context) -> "Trace":
        """Return the moves in an utterance, with every step that led to them."""
        from advisor.language.understanding.pipeline import read

        return read(text, self._lexicon, context)


def context_for(catalog: Catalog, after: SystemMove | None, now: float) -> Context:
    """Return the context of the turn being taken after a move, or else that of a fresh search."""
    current = _CURRENT.get()
    if current and current.after == after and current.search.catalog.name == catalog.name:
        return current
    return Context.fresh(catalog, after, now)


def why_unreadable(text: str) -> Unclear | None:
    """Return the move that says why a text cannot be read (blank or too long); None if it can.

    Raises:
        AdvisorError: It is not a string.
    """
    if not isinstance(text, str):
        raise AdvisorError(f"Expected words, not {text!r:.60}. To take a turn in moves, use send.")
    if len(text) > LONGEST_LINE:
        return Unclear(Problem.TOO_LONG)
    return None if text.strip() else Unclear(Problem.NOT_HEARD)


def interpret(
    interpreter: Interpreter, text: str, after: SystemMove | None, context: Context | None = None
) -> list[UserMove]:
    """Run any interpreter on an utterance, and check what it returns.

    Args:
        interpreter: The interpreter to run.
        text: What the user typed or said.
        after: The advisor's last move; None if there is none.
        context: The conversation so far, if there is one.

    Returns:
        The moves; for a blank or overlong text, one `Unclear` move.

    Raises:
        AdvisorError: The text is not a string, or the interpreter did not return moves.
    """
    if refusal := why_unreadable(text):
        return [refusal]
    wants_context = "context" in signature(interpreter.understand).parameters
    keywords: dict[str, Any] = {"context": context} if wants_context else {}
    before = _CURRENT.set(context)
    try:
        given = interpreter.understand(text, after, **keywords)
    finally:
        _CURRENT.reset(before)
    moves = to_user_moves(given, f"{type(interpreter).__name__}.understand must return")
    return context.merge_exclusions(moves) if context else moves
