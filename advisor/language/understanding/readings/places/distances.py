"""Finding the words of a line that say how near: "close to", "within 500 m", "a 10 minute walk"."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from advisor.catalog.shipped import word_list
from advisor.language.understanding.lexicon.phrases import PhraseTable, phrases
from advisor.language.understanding.readings.utterance import Utterance
from advisor.language.understanding.tokens.numerals import numeral_at

_FURTHEST = 20_000_000  # metres


class Reach(NamedTuple):
    """A distance that is stated. `is_plain` says that it could be nothing else, such as a width."""

    start: int
    end: int
    metres: int
    is_walk: bool
    is_plain: bool


class NearWords:
    """The phrases of nearness.toml in one line."""

    def __init__(self, utterance: Utterance) -> None:
        self._utterance = utterance
        self._found = list(_table().matches(utterance.stems))

    def spans(self, *kinds: str) -> list[tuple[int, int, str]]:
        """The start, end and kind of each phrase of these kinds."""
        return [(start, end, kind) for start, end, (kind, _) in self._found if kind in kinds]

    def after(self, start: int, kind: str) -> int:
        """The end of the longest such phrase that starts here; `start` if there is none."""
        return max((end for first, end, _ in self.spans(kind) if first == start), default=start)

    def before(self, end: int, kind: str) -> int:
        """The start of the longest such phrase that ends here; `end` if there is none."""
        return min((start for start, last, _ in self.spans(kind) if last == end), default=end)

    def reaches(self) -> Iterator[Reach]:
        """Each length, and each time on foot."""
        utterance, pace = self._utterance, word_list("nearness")["metres_a_minute"]
        for unit, unit_end, (kind, size) in self._found:
            if kind not in ("metres", "minutes") or not (amount := self._amount_before(unit)):
                continue
            first, count = amount
            first -= utterance[first - 1].word in ("a", "an")
            walk_end = self.after(unit_end, "walk")
            start = self.before(self.before(first, "within"), "walk")
            is_walk = walk_end > unit_end or start < self.before(first, "within")
            end = self.after(walk_end, "away")
            metres = round(count * size * (pace if kind == "minutes" else 1))
            is_plain = is_walk or end > walk_end or utterance[start].word == "within"
            if (is_walk or kind == "metres") and 0 < metres <= _FURTHEST:
                yield Reach(start, end, metres, kind == "minutes", is_plain)

    def _amount_before(self, unit: int) -> tuple[int, float] | None:
        utterance = self._utterance
        has_article = utterance[unit - 1].word in ("a", "an")
        for start in range(max(unit - 4, 0), unit):
            numeral = numeral_at(utterance.tokens, start)
            if numeral and numeral.end in (unit, unit - has_article):
                return start, numeral.number
            if utterance[start].word == "half" and start + 1 + has_article == unit:
                return start, 0.5
        return (unit - 1, 1) if has_article else None


@cache
def _table() -> PhraseTable[tuple[str, float]]:
    table, listed = PhraseTable[tuple[str, float]](), word_list("nearness")
    for kind, words in listed["said"].items():
        table.add(phrases(words), (kind, 0))
    for kind in ("metres", "minutes"):
        for size, words in listed[kind].items():
            table.add(phrases(words), (kind, float(size)))
    return table
