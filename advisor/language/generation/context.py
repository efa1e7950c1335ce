"""The facts about a turn from which its reply is worded."""

from collections.abc import Sequence
from typing import NamedTuple

from advisor.catalog import Value
from advisor.moves import Problem, SystemMove, Unclear, UserMove
from advisor.personalization import Profile
from advisor.retrieval import Search

_NARROWING = {"provide_constrain", "describe", "accept_suggestion", "critique", "recall"}


class ReplyContext(NamedTuple):
    """The search after a turn, and what the user did in that turn."""

    search: Search
    taken: Sequence[UserMove] = ()
    problems: Sequence[Unclear] = ()
    details: tuple[str, ...] = ()  # columns that were asked for; "" stands for all
    values: tuple[Value, ...] = ()  # likely answers
    topic: str | None = None  # the item last asked about
    before: Search | None = None  # the search that the turn began with
    profile: Profile | None = None  # the user's as it is now, if they asked about it
    answered: SystemMove | None = None  # the question or offer that was open before the turn

    @property
    def acts(self) -> set[str]:
        """The acts of the moves that were taken."""
        return {move.act for move in self.taken}

    @property
    def is_opening(self) -> bool:
        """Whether the user has not spoken yet."""
        return not self.taken and all(p.problem is Problem.RULE_LOST for p in self.problems)

    @property
    def has_new_wish(self) -> bool:
        """Whether the turn added or changed a wish."""
        return not _NARROWING.isdisjoint(self.acts)
