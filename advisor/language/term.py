"""A mention whose sense is settled."""

from dataclasses import dataclass
from enum import Enum, auto

from advisor.language.senses import Degree, Name, Named, Span, Values
from advisor.moves import Unclear

Sense = Values | Span | Name | Degree | Named | Unclear
Reading = tuple[Sense, int] | None  # a sense, and the position after its last mention
APPROVING = ("yes", "okay", "good", "take")


class Stance(Enum):
    WANT = auto()
    REFUSE = auto()
    REPLACE = auto()  # "instead of Thai": refused, unless something takes its place
    WAIVE = auto()
    DROP = auto()
    INQUIRE = auto()


@dataclass(slots=True, eq=False)
class Term:
    """A thing, which has a sense; a cue; or an unknown word, which has neither."""

    words: str
    sense: Sense | None = None
    cues: frozenset[str] = frozenset()
    stance: Stance = Stance.WANT
    number: float | None = None
    is_rare: bool = False
    follows: tuple[str, ...] = ()  # the filler words right before it

    @property
    def attribute(self) -> str | None:
        return (
            self.sense.attribute if isinstance(self.sense, Values | Span | Name | Unclear) else None
        )

    @property
    def is_value(self) -> bool:
        return isinstance(self.sense, Values | Span)

    @property
    def is_unknown(self) -> bool:
        return self.sense is None and not self.cues and self.number is None

    @property
    def is_loose_name(self) -> bool:
        return isinstance(self.sense, Name) and self.sense.loose

    def has(self, *cues: str) -> bool:
        return not self.cues.isdisjoint(cues)
