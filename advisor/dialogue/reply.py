"""What the advisor says in one turn, in words and as data."""

from typing import Any

from advisor.catalog import Item, Value
from advisor.dialogue.side_answers import likely_answers, values_of
from advisor.language import ReplyContext, Speaker
from advisor.language.generation.comparisons import comparison_table
from advisor.language.generation.offers import quote_found_words
from advisor.moves import (
    AttemptConstrain,
    Close,
    CompareItems,
    Constraint,
    Describe,
    ListItems,
    ProvideDetail,
    ProvideValues,
    RecommendItem,
    SuggestConstraints,
    SuggestRelax,
    SystemMove,
    shown_item_ids,
)
from advisor.personalization import Profile
from advisor.retrieval import Search

LIKELY_ANSWERS = 5


class Reply:
    """The advisor's reply to one turn, in words and as data.

    A field that does not apply is None or empty. After a side answer, the fields that it does not
    fill describe the question that is still open. The words are generated only when they are read.

    Attributes:
        move: The system move that the other fields describe.
    """

    __slots__ = ("_context", "_profile", "_search", "_speaker", "_values", "move")

    def __init__(
        self, move: SystemMove, context: ReplyContext, profile: Profile, speaker: Speaker
    ) -> None:
        self.move = move
        self._context = context
        self._search = context.search
        self._profile = profile
        self._speaker = speaker
        self._values: tuple[Value, ...] | None = None

    @property
    def act(self) -> str:
        """The name of the move, such as "recommend_item"."""
        return self.move.act

    @property
    def done(self) -> bool:
        """Whether the conversation is over."""
        return isinstance(self.move.open, Close)

    @property
    def search(self) -> Search:
        """The search as it stood at this reply."""
        return self._search

    @property
    def match_count(self) -> int:
        """How many items meet the required wishes and were not turned down."""
        return self._search.match_count

    @property
    def constraints(self) -> tuple[Constraint, ...]:
        """The standing rules and the constraints that every match meets."""
        return self._search.wishes

    @property
    def descriptions(self) -> tuple[Describe, ...]:
        """The descriptions that every match meets."""
        return tuple(self._search.descriptions.values())

    @property
    def favoured(self) -> tuple[Constraint | Describe, ...]:
        """The soft wishes, which rank the matches."""
        return self._search.favoured

    @property
    def wishes(self) -> tuple[Constraint | Describe, ...]:
        """Every constraint and description, hard or soft."""
        return self._search.all_wishes

    @property
    def text(self) -> str:
        """The reply in English."""
        return self._speaker.reply(self.move, self._context._replace(values=self.values))

    @property
    def attribute(self) -> str | None:
        """The attribute that is asked about, listed or proposed for relaxing."""
        move = self.move if isinstance(self.move, ProvideValues) else self.move.open
        if isinstance(move, AttemptConstrain | SuggestRelax | ProvideValues):
            return move.attribute
        return None

    @property
    def values(self) -> tuple[Value, ...]:
        """Likely answers to the question, as values or as ranges in words."""
        if isinstance(self.move, ProvideValues):
            return self.move.values
        if self._values is None:
            self._values = values_of(self.answers, self._search.catalog)
        return self._values

    @property
    def answers(self) -> list[Constraint]:
        """Likely answers to the open question, as moves to send."""
        if isinstance(question := self.move.open, AttemptConstrain):
            return likely_answers(self._search, question.attribute, self._profile, LIKELY_ANSWERS)
        return []

    @property
    def suggested(self) -> tuple[Constraint, ...]:
        """The constraints that the open suggestion proposes."""
        move = self.move.open
        return move.suggested if isinstance(move, SuggestConstraints) else ()

    @property
    def item(self) -> Item | None:
        """The item that is offered, described or chosen."""
        if self._context.topic is not None:
            return self._search.item(self._context.topic)
        move = self.move if isinstance(self.move, ProvideDetail) else self.move.open
        if isinstance(move, RecommendItem | ProvideDetail | Close) and move.item_id is not None:
            return self._search.item(move.item_id)
        return None

    @property
    def items(self) -> tuple[Item, ...]:
        """The items that are compared, the open list, or an offer with its alternatives."""
        move = self.move if isinstance(self.move, CompareItems) else self.move.open
        if isinstance(move, RecommendItem) and move.alternatives:
            return tuple(map(self._search.item, shown_item_ids(move)))
        item_ids = move.item_ids if isinstance(move, ListItems | CompareItems) else ()
        return tuple(map(self._search.item, item_ids))

    @property
    def comparison(self) -> tuple[tuple[str, ...], ...]:
        """A comparison's table in words: a row of names, then a label and cells for each column."""
        if not isinstance(self.move, CompareItems):
            return ()
        return comparison_table(self.move, self._search, self._speaker.describe)

    @property
    def found_by(self) -> tuple[str, ...]:
        """For each of `items`, the quoted words of its text that matched, if any."""
        return tuple(quote_found_words(self._search, item.id) for item in self.items)

    def to_dict(self) -> dict[str, Any]:
        """Return the reply as plain JSON, without the fields that do not apply."""
        plain = {
            "act": self.move.act,
            "text": self.text,
            "done": self.done,
            "match_count": self.match_count,
            "constraints": [constraint.to_dict() for constraint in self.constraints],
            "move": self.move.to_dict(),
        }
        for key, wishes in (("descriptions", self.descriptions), ("favoured", self.favoured)):
            if wishes:
                plain[key] = [wish.to_dict() for wish in wishes]
        if attribute := self.attribute:
            plain |= {"attribute": attribute, "values": list(self.values)}
        if item := self.item:
            plain["item"] = item.to_dict()
        elif suggested := self.suggested:
            plain["suggested"] = [constraint.to_dict() for constraint in suggested]
        if items := self.items:
            plain["items"] = [item.to_dict() for item in items]
        if table := self.comparison:
            plain["comparison"] = list(map(list, table))
        return plain

    def __repr__(self) -> str:
        return f"Reply({self.act}: {self.text!r})"

    def __str__(self) -> str:
        return self.text
