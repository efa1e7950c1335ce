"""A reading: one candidate interpretation of a span of tokens."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from advisor.language.understanding.lexicon.senses import Hint, Sense, Wish
from advisor.language.understanding.readings.evidence import LIKELY, SURE, Evidence


@dataclass(frozen=True)
class Reading:
    """One interpretation of the tokens from `start` up to `end`, with the evidence for it.

    `sense` is what the tokens would mean. It is None for a cue, and for words that only have
    `hints`: soft wishes that they suggest without stating.
    """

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
        """Whether the score is high enough for the reading to filter items."""
        return self.score >= SURE

    @property
    def is_likely(self) -> bool:
        """Whether the score is high enough for the reading to be used at all."""
        return self.score >= LIKELY

    @property
    def wish(self) -> Wish | None:
        """The sense, if it is a wish about a column."""
        return self.sense if isinstance(self.sense, Wish) else None

    def with_evidence(self, evidence: Iterable[Evidence]) -> "Reading":
        """Return a copy with more evidence."""
        return replace(self, evidence=(*self.evidence, *evidence))
