"""Moves about what the advisor remembers from one conversation to the next."""

from dataclasses import dataclass
from typing import Literal

from advisor.moves.base import SystemMove, UserMove
from advisor.moves.constraint import Constraint
from advisor.moves.description import Describe
from advisor.moves.system import SideAnswer
from advisor.moves.user import Question

Rule = Constraint | Describe  # with `always`


@dataclass(frozen=True)
class Recall(UserMove, act="recall"):
    """Asks for the same as last time, for the usual, or for something never chosen before.

    The advisor fills in the `wishes` that this stands for, and the items to offer or to leave out.
    """

    which: Literal["last", "usual", "new"]
    wishes: tuple[Constraint, ...] = ()
    item_ids: tuple[str, ...] = ()


@dataclass(frozen=True)
class RateChoice(UserMove, act="rate_choice"):
    """Says how an earlier choice turned out, by default the last one."""

    liked: bool
    item_id: str | None = None


@dataclass(frozen=True)
class SkipLearning(UserMove, act="skip_learning"):
    """Asks that nothing be learned from this conversation.

    With `for_other` it is for someone else, so the user's rules and tastes do not apply either.
    """

    for_other: bool = False


@dataclass(frozen=True)
class AskMemory(Question, act="ask_memory"):
    """Asks for the profile, the rules, the last choice, or whether an item was chosen before."""

    about: Literal["profile", "rules", "last", "item"] = "profile"
    item_id: str | None = None


@dataclass(frozen=True)
class ForgetUser(Question, act="forget_user"):
    """Asks to erase all that is kept. `confirmed` counts only right after the advisor has asked."""

    confirmed: bool = False


@dataclass(frozen=True)
class TellMemory(SideAnswer, act="tell_memory"):
    """Answers `ask_memory`. With `about="erasing"`, it asks whether to erase everything."""

    about: Literal["profile", "rules", "last", "item", "erasing"] = "profile"
    item_ids: tuple[str, ...] = ()


def asks_to_erase(move: SystemMove | None) -> bool:
    """Return whether a move is the advisor's question whether to erase everything."""
    return isinstance(move, TellMemory) and move.about == "erasing"
