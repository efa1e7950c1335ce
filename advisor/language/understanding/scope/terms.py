"""Terms: the units of an utterance once each span has one reading."""

from dataclasses import dataclass, field
from enum import StrEnum, auto

from advisor.language.understanding.lexicon.cues import Cue
from advisor.language.understanding.lexicon.senses import (
    ColumnName,
    FreeText,
    Hint,
    ItemReference,
    Sense,
    Wish,
)
from advisor.language.understanding.readings.evidence import Evidence
from advisor.language.understanding.readings.reading import Reading
from advisor.language.understanding.readings.segments import Part
from advisor.moves import AskList, Unclear

APPROVING = (Cue.YES, Cue.OKAY, Cue.GOOD, Cue.TAKE)


class Stance(StrEnum):
    """The user's attitude to what a term names."""

    WANT = auto()  # "Thai"
    REFUSE = auto()  # "not Thai"
    REPLACE = auto()  # "instead of Thai": refused, unless something takes its place
    WAIVE = auto()  # "I don't care about the cuisine"
    DROP = auto()  # "forget the cuisine"
    INQUIRE = auto()  # "is it Thai?"


STATED = (Stance.WANT, Stance.REFUSE)
NEGATED = (Stance.REFUSE, Stance.REPLACE)
GIVEN_UP = (Stance.WAIVE, Stance.DROP)


@dataclass(slots=True, eq=False)
class Term:
    """A span of tokens that is an entity, free text, a cue or an unknown word.

    The scope rules change its cues and its stance in place.
    """

    start: int  # token positions
    end: int
    text: str  # as typed
    part: Part
    reading: Reading | None = None
    sense: Sense | None = None
    cues: set[Cue] = field(default_factory=set)
    fillers: tuple[str, ...] = ()  # the filler words right before it
    stance: Stance = Stance.WANT
    is_hedged: bool = False  # by "ideally" or the like

    @property
    def attribute(self) -> str | None:
        """The column that the term names, or gives a value of."""
        return self.sense.attribute if isinstance(self.sense, Wish | ColumnName | Unclear) else None

    @property
    def item(self) -> ItemReference | None:
        """The item that the term refers to, if any."""
        return self.sense if isinstance(self.sense, ItemReference) else None

    @property
    def evidence(self) -> tuple[Evidence, ...]:
        """The evidence for its reading; none if it has no reading."""
        return self.reading.evidence if self.reading else ()

    @property
    def hints(self) -> tuple[Hint, ...]:
        """The wishes that its words suggest without stating."""
        return self.reading.hints if self.reading else ()

    @property
    def is_entity(self) -> bool:
        """Whether it refers to a column, a column's values or an item."""
        return self.sense is not None and not isinstance(self.sense, FreeText | AskList)

    @property
    def is_free_text(self) -> bool:
        """Whether it is words to search for in the items' text."""
        return isinstance(self.sense, FreeText)

    @property
    def is_unknown(self) -> bool:
        """Whether it is neither an entity nor a cue."""
        return not self.is_entity and not self.cues

    @property
    def is_column_name(self) -> bool:
        """Whether it names a column, without a value."""
        return isinstance(self.sense, ColumnName)

    @property
    def is_loose_name(self) -> bool:
        """Whether it could name a column, but could also be an ordinary word."""
        return isinstance(self.sense, ColumnName) and self.sense.loose

    @property
    def is_requested(self) -> bool:
        """Whether it is in the request, and not in the story or background around that."""
        return self.part is Part.REQUEST

    @property
    def is_soft(self) -> bool:
        """Whether it should only rank, because it is hedged or its reading is unsure."""
        return self.is_hedged or not (self.reading and self.reading.is_sure)

    def has(self, *cues: Cue) -> bool:
        """Return whether the term is any of the cues."""
        return not self.cues.isdisjoint(cues)


def column_of(term: Term) -> str | None:
    """Return the column of any sense that has one. Unlike `attribute`, this covers "cheaper"."""
    return getattr(term.sense, "attribute", None)
