"""A span whose reading is settled, and the line as a row of them."""

from dataclasses import dataclass, field
from enum import StrEnum, auto

from advisor.language.understanding.lexicon.cues import Cue
from advisor.language.understanding.lexicon.senses import Name, Sense, Wish, Words
from advisor.language.understanding.readings.reading import Reading
from advisor.language.understanding.readings.story import Part
from advisor.moves import AskList, Unclear

APPROVING = (Cue.YES, Cue.OKAY, Cue.GOOD, Cue.TAKE)


class Stance(StrEnum):
    """What the user does with the thing that a term names."""

    WANT = auto()
    REFUSE = auto()
    REPLACE = auto()  # "instead of Thai": refused, unless something takes its place
    WAIVE = auto()
    DROP = auto()
    INQUIRE = auto()


@dataclass(slots=True, eq=False)
class Term:
    """A thing, which has a sense; a cue; or some other word. Scope rules change it in place."""

    start: int  # among the tokens
    end: int
    words: str  # as typed
    part: Part
    reading: Reading | None = None
    sense: Sense | None = None
    cues: set[Cue] = field(default_factory=set)
    follows: tuple[str, ...] = ()  # the filler words right before it
    stance: Stance = Stance.WANT
    is_hedged: bool = False  # by "ideally" or the like

    @property
    def attribute(self) -> str | None:
        """The column that it is about."""
        return self.sense.attribute if isinstance(self.sense, Wish | Name | Unclear) else None

    @property
    def is_thing(self) -> bool:
        """Whether it is about a column or an item, and is more than words to search for."""
        return self.sense is not None and not isinstance(self.sense, Words | AskList)

    @property
    def is_words(self) -> bool:
        """Whether it is to be searched for."""
        return isinstance(self.sense, Words)

    @property
    def is_unknown(self) -> bool:
        """Whether it is neither a thing nor a cue."""
        return not self.is_thing and not self.cues

    @property
    def is_loose_name(self) -> bool:
        """Whether it could name a column, but need not."""
        return isinstance(self.sense, Name) and self.sense.loose

    @property
    def is_soft(self) -> bool:
        """Whether it should rank, and not filter."""
        return self.is_hedged or not (self.reading and self.reading.is_sure)

    def has(self, *cues: Cue) -> bool:
        """Whether it is any of the cues."""
        return not self.cues.isdisjoint(cues)
