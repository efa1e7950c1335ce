"""A single search with no conversation, for `Advisor.find`."""

from collections.abc import Iterable
from difflib import get_close_matches
from functools import cached_property
from typing import Any

from advisor.catalog import Item
from advisor.catalog.search.value_suggestions import suggest_values
from advisor.catalog.summary import compact_json
from advisor.dialogue import machine
from advisor.dialogue.catalog_changes import rule_problems
from advisor.dialogue.reply import Reply
from advisor.dialogue.state import DialogueState
from advisor.errors import AdvisorError, unknown_name
from advisor.language import ReplyContext, Speaker
from advisor.moves import (
    AttemptConstrain,
    Problem,
    Proceed,
    ProvideRelax,
    SuggestRelax,
    SystemMove,
    Unclear,
    UserMove,
)
from advisor.personalization import Profile
from advisor.policies.relaxing import relax_usefully, relax_words
from advisor.retrieval import Search
from advisor.retrieval.answers import entropy

_MOST_COLUMNS = 30  # that an error lists


class SearchResult:
    """The result of `Advisor.find`.

    Attributes:
        items: The best matches, best first.
        match_count: How many items match in all.
    """

    def __init__(self, search: Search, profile: Profile, count: int, speaker: Speaker) -> None:
        self._search, self._profile, self._speaker = search, profile, speaker
        rows = search.ranked(profile, count).tolist()
        self.items: tuple[Item, ...] = tuple(map(search.item_at, rows))
        self.match_count = search.match_count

    @cached_property
    def relax(self) -> SuggestRelax | None:
        """The smallest relaxation that would leave a match, if nothing matches now."""
        if self.match_count:
            return None
        move = relax_words(self._search) or relax_usefully(self._search, self._profile)
        return move if isinstance(move, SuggestRelax) else None

    @cached_property
    def question(self) -> AttemptConstrain | None:
        """The question that best splits the matches, weighted by how much the user cares."""
        search, columns = self._search, self._search.catalog.columns
        worth = {
            name: self._profile.weight(name) * entropy(columns[name], search.rows)
            for name in search.unasked
        }
        if self.match_count < 2 or not any(worth.values()):
            return None
        return AttemptConstrain(max(worth, key=worth.__getitem__))

    def to_dict(self) -> dict[str, Any]:
        """Return the result as plain JSON.

        Its `relax` has the moves to add to the search, its `question` has likely values, and its
        `lost_rules` says which of the user's rules could not be applied.
        """
        plain: dict[str, Any] = {
            "match_count": self.match_count,
            "items": [item.to_dict() for item in self.items],
        }
        if lost := rule_problems(self._search.catalog, self._profile.history.rules.values()):
            plain["lost_rules"] = [self._speaker.problem(one, self._search) for one in lost]
        if relax := self.relax:
            moves: list[UserMove] = [relax.widened or ProvideRelax(relax.attribute)]
            moves += map(ProvideRelax, relax.along_with)
            plain["relax"] = {
                "attribute": relax.attribute,
                "text": self._reply(relax).text,
                "moves": [move.to_dict() for move in moves],
                "match_count": relax.frees,
            }
        if self.question:
            reply = self._reply(self.question)
            plain["question"] = {
                "attribute": reply.attribute,
                "text": reply.text,
                "values": list(reply.values),
            }
        return plain

    def _reply(self, move: SystemMove) -> Reply:
        # As after small talk, the reply has neither a greeting nor an acknowledgement.
        context = ReplyContext(self._search, [Proceed()], before=self._search)
        return Reply(move, context, self._profile, self._speaker)


def find(
    search: Search, moves: Iterable[UserMove], profile: Profile, count: int, speaker: Speaker
) -> SearchResult:
    """Apply the moves to a search. With nobody to ask, one that cannot be applied is an error."""
    if not isinstance(count, int) or count < 0:
        raise AdvisorError(f"count is how many items to give, such as 10, not {count!r:.60}.")
    search = search.avoiding(profile.history.disliked)
    update = machine.apply(DialogueState(search, "asking", history=profile.history), moves)
    if update.problems:
        raise _error(update.problems[0], search, speaker)
    return SearchResult(update.search, profile, count, speaker)


def _error(unclear: Unclear, search: Search, speaker: Speaker) -> AdvisorError:
    """A program needs names and values exactly as the catalog spells them."""
    catalog, words = search.catalog, unclear.words
    if unclear.problem is Problem.MISSING_ATTRIBUTE:
        names = [*catalog.columns, *(text.name for text in catalog.texts)]
        nearest = get_close_matches(words, names, _MOST_COLUMNS, cutoff=0)
        return unknown_name("There is no column", words, nearest)
    column = catalog.columns.get(unclear.attribute or "")
    is_unknown = unclear.problem is Problem.MISSING_VALUE
    if is_unknown and column and (nearest := suggest_values(words, column)):
        lack = f"{unclear.attribute} has no value {compact_json(words)}"
        return AdvisorError(f"{lack}. The nearest are {compact_json(nearest)}.")
    return AdvisorError(speaker.problem(unclear, search))
