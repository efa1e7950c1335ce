"""One way to read one span of a line."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from advisor.language.understanding.lexicon.senses import Hint, Sense, Wish
from advisor.language.understanding.readings.evidence import SURE, Evidence


@dataclass(frozen=True)
class Reading:
    """The tokens from `start` up to `end`. A reading with no sense is a cue, or only has hints."""

    start: int
    end: int
    sense: Sense | None
    evidence: tuple[Evidence, ...]
    hints: tuple[Hint, ...] = ()

    @cached_property
    def score(self) -> float:
        """The sum of the evidence's weights."""
        return round(sum(evidence.weight for evidence in self.evidence), 3)

    @property
    def is_sure(self) -> bool:
        """Whether it may remove items."""
        return self.score >= SURE

    @property
    def wish(self) -> Wish | None:
        """The sense, if it is a wish about a column."""
        return self.sense if isinstance(self.sense, Wish) else None

    def plus(self, evidence: Iterable[Evidence]) -> "Reading":
        """The reading with more evidence."""
        return replace(self, evidence=(*self.evidence, *evidence))


def holding(tests: Mapping[Evidence, object]) -> tuple[Evidence, ...]:
    """The evidence whose test came out true."""
    return tuple(evidence for evidence, holds in tests.items() if holds)
