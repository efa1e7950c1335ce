"""User moves, other than wishes and moves about the advisor's memory.

A move about an item means the one on offer, unless it has an `item_id`.
"""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from advisor.moves.base import UserMove
from advisor.moves.constraint import Constraint
from advisor.moves.description import Describe


@dataclass(frozen=True)
class RejectConstrain(UserMove, act="reject_constrain"):
    """Says that an attribute does not matter."""

    attribute: str


class AcceptSuggestion(UserMove, act="accept_suggestion"):
    """Takes the suggested wishes as the user's own."""


class RejectSuggestion(UserMove, act="reject_suggestion"):
    """Turns down the suggested wishes."""


class AcceptRelax(UserMove, act="accept_relax"):
    """Agrees to drop or widen the wishes, as proposed."""


class RejectRelax(UserMove, act="reject_relax"):
    """Keeps the wishes as they are: they are not proposed for relaxing again."""


@dataclass(frozen=True)
class ProvideRelax(UserMove, act="provide_relax"):
    """Drops a constraint; with `always`, the standing rule instead, if there is one."""

    attribute: str
    always: bool = False


@dataclass(frozen=True)
class AcceptItem(UserMove, act="accept_item"):
    """Chooses an item, by default the offer, and so ends the conversation."""

    item_id: str | None = None


@dataclass(frozen=True)
class RejectItem(UserMove, act="reject_item"):
    """Turns down one item; without an `item_id`, the offer or all of a list."""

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
    """Takes back the last turn that changed something, even a choice."""


class StartOver(UserMove, act="start_over"):
    """Drops all wishes but the standing rules."""


class Quit(UserMove, act="quit"):
    """Ends the conversation with no choice."""


class Question(UserMove):
    """A move that leaves the search as it is."""


@dataclass(frozen=True)
class QueryValues(Question, act="query_values"):
    """Asks which values there are; by default, for the attribute under discussion."""

    attribute: str | None = None


@dataclass(frozen=True)
class AskDetail(Question, act="ask_detail"):
    """Asks for one column of an item, or for all that is known about it.

    `about` has the periods in which it might be open, or the landmarks to measure from.
    """

    attribute: str | None = None
    item_id: str | None = None
    about: tuple[str, ...] = ()


class AskWhy(Question, act="ask_why"):
    """Asks for the reason behind the open question or offer."""


@dataclass(frozen=True)
class AskList(Question, act="ask_list"):
    """Asks for the best few matches; with `again`, for the last list just as it was."""

    count: int = 3
    again: bool = False


@dataclass(frozen=True)
class AskCompare(Question, act="ask_compare"):
    """Asks how some items differ, by default those shown.

    With an `attribute`, the answer is about that; with a `direction` too, it names the item that
    has the most or the least.
    """

    item_ids: tuple[str, ...] = ()
    attribute: str | None = None
    direction: Literal["more", "less"] | None = None


class AskHelp(Question, act="ask_help"):
    """Asks what can be said."""


class Proceed(Question, act="proceed"):
    """Stands for a greeting or small talk, after which the advisor carries on."""


class Problem(StrEnum):
    """The reason why some words or a move could not be used."""

    NOT_UNDERSTOOD = "not_understood"
    NOT_FOUND = "not_found"  # no item has the words
    NOT_TOGETHER = "not_together"  # some items have the words, but none that meets the other wishes
    ONLY_RANKED = "only_ranked"  # the words were too vague to require, and only rank
    NOT_HEARD = "not_heard"
    TOO_LONG = "too_long"
    MISSING_VALUE = "missing_value"
    MISSING_ATTRIBUTE = "missing_attribute"
    MISSING_ITEM = "missing_item"
    NO_AMOUNTS = "no_amounts"
    NO_COORDINATES = "no_coordinates"
    UNKNOWN_PLACE = "unknown_place"
    NO_LANDMARK = "no_landmark"  # a distance, with nothing to measure it from
    SEVERAL_TIME_ZONES = "several_time_zones"
    AMBIGUOUS = "ambiguous"
    NEEDS_VALUE = "needs_value"
    NOT_NOW = "not_now"
    NO_OFFER = "no_offer"
    OFFER_UNFIT = "offer_unfit"  # it was accepted along with a wish that it does not meet
    OFFER_GONE = "offer_gone"
    WHICH_ITEM = "which_item"
    NO_FURTHER = "no_further"
    NOT_COMPARABLE = "not_comparable"
    NOTHING_TO_UNDO = "nothing_to_undo"
    NOTHING_TO_COMPARE = "nothing_to_compare"
    UNSURE_CHOICE = "unsure_choice"  # the line may or may not take the item whose id is `words`
    CLOSED = "closed"
    NO_HISTORY = "no_history"  # the user has chosen nothing before
    NOT_A_RULE = "not_a_rule"  # the catalog cannot honour the words, so they are not remembered
    RULE_LOST = "rule_lost"  # the catalog has changed, and the rule in `choices` cannot be applied
    WISH_LOST = "wish_lost"  # likewise, one of this conversation's wishes
    UNSURE_RATING = "unsure_rating"  # a report on an earlier choice is neither praise nor blame
    WHICH_RULE = "which_rule"
    MODEL_FAILED = "model_failed"  # `words` say how; the built-in reader took the line instead

    @property
    def needs_answer(self) -> bool:
        """Whether the advisor replies with a question about it, in place of its next move."""
        return self in (Problem.AMBIGUOUS, Problem.UNSURE_CHOICE)


@dataclass(frozen=True)
class Unclear(Question, act="unclear"):
    """Reports words that could not be used. `choices` are what the user may have meant."""

    problem: Problem
    words: str = ""
    attribute: str | None = None
    choices: tuple[Constraint, ...] = ()

    @classmethod
    def for_lost_wish(cls, wish: Constraint | Describe) -> "Unclear":
        """Return the report that a wish cannot be applied, since the catalog has changed."""
        problem = Problem.RULE_LOST if wish.always else Problem.WISH_LOST
        if isinstance(wish, Describe):
            wish = Constraint(wish.attribute or "", wish.any_of, wish.all_of, wish.none_of)
        return cls(problem, wish.attribute, choices=(wish,))
