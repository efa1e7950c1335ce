"""Choosing the readings that explain a line best."""

from collections import defaultdict

from advisor.language.understanding.readings.evidence import LIKELY
from advisor.language.understanding.readings.reading import Reading
from advisor.language.understanding.readings.utterance import Utterance
from advisor.language.understanding.tokens.word_classes import is_filler

_LENGTH_BONUS = 0.01  # so that one long reading beats two short ones of the same score
_FILLER_SHARE = 0.6  # what explaining a filler word is worth


def choose(utterance: Utterance, readings: list[Reading]) -> list[Reading]:
    """The readings, none overlapping, whose scores sum highest over the tokens that they cover."""
    by_end = defaultdict(list)
    for reading in readings:
        if reading.score >= LIKELY:
            by_end[reading.end].append(reading)
    worth = [_FILLER_SHARE if is_filler(token) else 1 for token in utterance.tokens]
    best: list[tuple[float, tuple[Reading, ...]]] = [(0, ())]
    for end in range(1, len(utterance) + 1):
        options = [
            (best[r.start][0] + _gain(r, worth), (*best[r.start][1], r)) for r in by_end[end]
        ]
        options.append((best[-1][0] + (LIKELY if worth[end - 1] == 1 else 0), best[-1][1]))
        best.append(max(options, key=lambda option: round(option[0], 6)))
    return list(best[-1][1])


def _gain(reading: Reading, worth: list[float]) -> float:
    length = reading.end - reading.start
    return reading.score * sum(worth[reading.start : reading.end]) + _LENGTH_BONUS * length**2
