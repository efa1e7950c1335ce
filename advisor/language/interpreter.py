"""What an interpreter is, and the limits that hold for every one."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Protocol

from advisor.catalog import Catalog
from advisor.errors import AdvisorError
from advisor.language.context import NOTHING_EARLIER, Earlier, in_context
from advisor.moves import Problem, SystemMove, Unclear, UserMove
from advisor.moves.reading import checked_moves

if TYPE_CHECKING:
    from advisor.language.english import EnglishInterpreter

LONGEST_LINE = 2_000


class Interpreter(Protocol):
    def understand(
        self, text: str, after: SystemMove | None
    ) -> Sequence[UserMove | Mapping[str, Any]]:
        """The moves, or their dicts, in a reply to the advisor's last move; maybe none."""


class DefaultInterpreter:
    """English. It is loaded for the first line, so that neither a prompt nor moves wait for it."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog

    @cached_property
    def _english(self) -> "EnglishInterpreter":
        from advisor.language.english import EnglishInterpreter

        return EnglishInterpreter(self._catalog)

    def understand(
        self, text: str, after: SystemMove | None, earlier: Earlier = NOTHING_EARLIER
    ) -> list[UserMove]:
        return self._english.understand(text, after, earlier)


def interpret(
    interpreter: Interpreter,
    text: str,
    after: SystemMove | None,
    earlier: Earlier = NOTHING_EARLIER,
) -> list[UserMove]:
    if not isinstance(text, str):
        raise AdvisorError(f"Expected words, not {text!r:.60}. To take a turn in moves, use send.")
    if len(text) > LONGEST_LINE:
        return [Unclear(Problem.TOO_LONG)]
    if not text.strip():
        return [Unclear(Problem.NOT_HEARD)]
    if isinstance(interpreter, DefaultInterpreter):
        moves = interpreter.understand(text, after, earlier)
    else:
        source = f"{type(interpreter).__name__}.understand must return"
        moves = checked_moves(interpreter.understand(text, after), source)
    return in_context(moves, earlier.constraints)
