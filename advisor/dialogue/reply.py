"""What the advisor says in one turn, in words and as data."""

from collections.abc import Sequence
from typing import Any

from advisor.catalog import Item, Value
from advisor.dialogue.side_answers import likely_answers, values_of
from advisor.language import Said, Speaker
from advisor.moves import (
    AttemptConstrain,
    Close,
    Constraint,
    ListItems,
    ProvideDetail,
    ProvideValues,
    RecommendItem,
    SuggestConstraints,
    SuggestRelax,
    SystemMove,
    Unclear,
    UserMove,
)
from advisor.personalization import Profile
from advisor.retrieval import Search

LIKELY_ANSWERS = 5


class Reply:
    """A field that does not apply is None or empty. Words are worked out only when asked for.

    After a side answer, the fields that it does not fill describe the question that is still open.
    """

    __slots__ = (
        "_details",
        "_problems",
        "_profile",
        "_search",
        "_speaker",
        "_taken",
        "_values",
        "move",
    )

    def __init__(
        self,
        move: SystemMove,
        search: Search,
        profile: Profile,
        speaker: Speaker,
        taken: Sequence[UserMove] = (),
        problems: Sequence[Unclear] = (),
        details: tuple[str, ...] = (),
    ) -> None:
        self.move = move
        self._search = search
        self._profile = profile
        self._speaker = speaker
        self._taken = taken
        self._problems = problems
        self._details = details
        self._values: tuple[Value, ...] | None = None

    @property
    def act(self) -> str:
        return self.move.act

    @property
    def done(self) -> bool:
        return isinstance(self.move, Close)

    @property
    def match_count(self) -> int:
        return self._search.match_count

    @property
    def constraints(self) -> tuple[Constraint, ...]:
        return self._search.wishes

    @property
    def text(self) -> str:
        said = Said(self._search, self._taken, self._problems, self._details, self.values)
        return self._speaker.reply(self.move, said)

    @property
    def attribute(self) -> str | None:
        move = self.move if isinstance(self.move, ProvideValues) else self.move.open
        return (
            move.attribute
            if isinstance(move, AttemptConstrain | SuggestRelax | ProvideValues)
            else None
        )

    @property
    def values(self) -> tuple[Value, ...]:
        """Likely answers to the question."""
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
        move = self.move.open
        return move.suggested if isinstance(move, SuggestConstraints) else ()

    @property
    def item(self) -> Item | None:
        move = self.move if isinstance(self.move, ProvideDetail) else self.move.open
        if isinstance(move, RecommendItem | ProvideDetail | Close) and move.item_id is not None:
            return self._search.catalog.item(move.item_id)
        return None

    @property
    def items(self) -> tuple[Item, ...]:
        """The list on show."""
        move = self.move.open
        return (
            tuple(map(self._search.catalog.item, move.item_ids))
            if isinstance(move, ListItems)
            else ()
        )

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON, without the fields that do not apply."""
        plain = {
            "act": self.move.act,
            "text": self.text,
            "done": self.done,
            "match_count": self.match_count,
            "constraints": [constraint.to_dict() for constraint in self.constraints],
            "move": self.move.to_dict(),
        }
        if attribute := self.attribute:
            plain |= {"attribute": attribute, "values": list(self.values)}
        if item := self.item:
            plain["item"] = item.to_dict()
        elif suggested := self.suggested:
            plain["suggested"] = [constraint.to_dict() for constraint in suggested]
        if items := self.items:
            plain["items"] = [item.to_dict() for item in items]
        return plain

    def __repr__(self) -> str:
        return f"Reply({self.act}: {self.text!r})"

    def __str__(self) -> str:
        return self.text
