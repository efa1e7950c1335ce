"""What a user can do, besides stating a constraint.

A move about an item means the one on offer, unless it has an `item_id`.
"""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from advisor.moves.base import UserMove
from advisor.moves.constraint import Constraint


@dataclass(frozen=True)
class RejectConstrain(UserMove, act="reject_constrain"):
    """The user does not care about an attribute."""

    attribute: str


class AcceptSuggestion(UserMove, act="accept_suggestion"):
    pass


class RejectSuggestion(UserMove, act="reject_suggestion"):
    pass


class AcceptRelax(UserMove, act="accept_relax"):
    pass


class RejectRelax(UserMove, act="reject_relax"):
    """Fixes the attribute: it is not proposed for relaxing again."""


@dataclass(frozen=True)
class ProvideRelax(UserMove, act="provide_relax"):
    """Drops a constraint. With `always`, it withdraws the standing rule too."""

    attribute: str
    always: bool = False


@dataclass(frozen=True)
class AcceptItem(UserMove, act="accept_item"):
    item_id: str | None = None


@dataclass(frozen=True)
class RejectItem(UserMove, act="reject_item"):
    """Turns down one item, or without an `item_id` all that are on show."""

    item_id: str | None = None


@dataclass(frozen=True, kw_only=True)
class Critique(UserMove, act="critique"):
    """Turns an item down for one that differs from it; `similar` takes no attribute."""

    attribute: str | None = None
    direction: Literal["more", "less", "other", "similar"]
    item_id: str | None = None


@dataclass(frozen=True)
class AskBest(UserMove, act="ask_best"):
    """Asks for the matches in order of an attribute: "the cheapest"."""

    attribute: str
    direction: Literal["more", "less"]


class Undo(UserMove, act="undo"):
    pass


class StartOver(UserMove, act="start_over"):
    pass


class Quit(UserMove, act="quit"):
    pass


class Question(UserMove):
    """A move that leaves the search as it is."""


@dataclass(frozen=True)
class QueryValues(Question, act="query_values"):
    """Asks which values there are; by default, for the attribute under discussion."""

    attribute: str | None = None


@dataclass(frozen=True)
class AskDetail(Question, act="ask_detail"):
    """Asks for one column of an item, or for all that is known about it."""

    attribute: str | None = None
    item_id: str | None = None


class AskWhy(Question, act="ask_why"):
    pass


@dataclass(frozen=True)
class AskList(Question, act="ask_list"):
    count: int = 3


class AskHelp(Question, act="ask_help"):
    pass


class Proceed(Question, act="proceed"):
    """A greeting or small talk: the advisor carries on."""


class Problem(StrEnum):
    """Why something could not be taken."""

    NOT_UNDERSTOOD = "not_understood"
    NOT_HEARD = "not_heard"
    TOO_LONG = "too_long"
    MISSING_VALUE = "missing_value"
    MISSING_ATTRIBUTE = "missing_attribute"
    MISSING_ITEM = "missing_item"
    NO_AMOUNTS = "no_amounts"
    AMBIGUOUS = "ambiguous"
    NEEDS_VALUE = "needs_value"
    NOT_NOW = "not_now"
    NO_OFFER = "no_offer"
    OFFER_GONE = "offer_gone"
    WHICH_ITEM = "which_item"
    NO_FURTHER = "no_further"
    NOT_COMPARABLE = "not_comparable"
    NOTHING_TO_UNDO = "nothing_to_undo"


@dataclass(frozen=True)
class Unclear(Question, act="unclear"):
    """Words that could not be taken. `choices` are what the user may have meant."""

    problem: Problem
    words: str = ""
    attribute: str | None = None
    choices: tuple[Constraint, ...] = ()
