"""Finds the words that say how near: "close to", "within 500 m", "a 10 minute walk"."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from advisor.catalog.data_files import word_list
from advisor.language.understanding.lexicon.phrases import PhraseTable, expand_phrases
from advisor.language.understanding.readings.utterance import Utterance
from advisor.language.understanding.tokens.numerals import numeral_at

_FURTHEST = 20_000_000  # metres
_LONGEST_NUMBER = 4  # tokens


class Distance(NamedTuple):
    """A span that states a distance, as a length or as a time on foot."""

    start: int
    end: int
    metres: int
    is_walking_time: bool
    is_unambiguous: bool  # it could not be another length, such as a width


class NearnessPhrase(NamedTuple):
    """A span with the kind of phrase that it is, such as "near" or "within"."""

    start: int
    end: int
    kind: str


class NearnessWords:
    """The phrases of nearness.toml that are in one utterance. A kind is a key of its `said`."""

    def __init__(self, utterance: Utterance) -> None:
        self._utterance = utterance
        self._found = list(_listed_phrases().matches(utterance.stems))

    def phrases(self, *kinds: str) -> list[NearnessPhrase]:
        """Return the phrases of some kinds, from left to right."""
        return [NearnessPhrase(a, b, kind) for a, b, (kind, _) in self._found if kind in kinds]

    def starts(self, position: int, kind: str) -> bool:
        """Return whether a phrase of a kind starts at a position."""
        return self.skip(position, kind) > position

    def skip(self, start: int, kind: str) -> int:
        """Return the end of the longest phrase of a kind that starts here, or else `start`."""
        return max((p.end for p in self.phrases(kind) if p.start == start), default=start)

    def skip_back(self, end: int, kind: str) -> int:
        """Return the start of the longest phrase of a kind that ends here, or else `end`."""
        return min((p.start for p in self.phrases(kind) if p.end == end), default=end)

    def distances(self) -> Iterator[Distance]:
        """Yield each length and each time on foot: [walk] [within] number unit [walk] [away]."""
        utterance, pace = self._utterance, word_list("nearness")["metres_a_minute"]
        for unit_start, unit_end, (kind, size) in self._found:
            if kind not in ("metres", "minutes") or not (amount := self._number_before(unit_start)):
                continue
            number_start, count = amount
            bound_start = self.skip_back(utterance.skip_back(number_start, "a", "an"), "within")
            start, walk_end = self.skip_back(bound_start, "walk"), self.skip(unit_end, "walk")
            end = self.skip(walk_end, "away")
            is_time, says_walk = kind == "minutes", start < bound_start or walk_end > unit_end
            metres = round(count * size * (pace if is_time else 1))
            is_unambiguous = says_walk or end > walk_end or utterance[start].word == "within"
            if (says_walk or not is_time) and 0 < metres <= _FURTHEST:
                yield Distance(start, end, metres, is_time, is_unambiguous)

    def _number_before(self, unit_start: int) -> tuple[int, float] | None:
        """Return the start and the value of the number before a unit: "2", "half a" or "a"."""
        utterance = self._utterance
        article_start = utterance.skip_back(unit_start, "a", "an")
        for start in range(max(unit_start - _LONGEST_NUMBER, 0), unit_start):
            numeral = numeral_at(utterance.tokens, start)
            if numeral and numeral.end in (unit_start, article_start):
                return start, numeral.number
            if utterance[start].word == "half" and start + 1 == article_start:
                return start, 0.5
        return (article_start, 1) if article_start < unit_start else None


@cache
def _listed_phrases() -> PhraseTable[tuple[str, float]]:
    """Return the phrases of nearness.toml, each with its kind and, for a unit, its size."""
    table, listed = PhraseTable[tuple[str, float]](), word_list("nearness")
    for kind, words in listed["said"].items():
        table.add(expand_phrases(words), (kind, 0))
    for kind in ("metres", "minutes"):
        for size, words in listed[kind].items():
            table.add(expand_phrases(words), (kind, float(size)))
    return table
