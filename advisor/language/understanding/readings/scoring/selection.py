"""Chooses the set of readings that explains an utterance best."""

from collections import defaultdict
from typing import NamedTuple

from advisor.language.understanding.readings.evidence import LIKELY
from advisor.language.understanding.readings.reading import Reading
from advisor.language.understanding.readings.utterance import Utterance
from advisor.language.understanding.tokens.word_classes import is_filler

_LENGTH_BONUS = 0.01  # so that one long reading beats two short ones of the same score
_FILLER_WEIGHT = 0.6  # of a filler word, where any other token weighs 1


class _Selection(NamedTuple):
    total: float
    readings: tuple[Reading, ...]


def choose_readings(utterance: Utterance, readings: list[Reading]) -> list[Reading]:
    """Return the readings, none overlapping, whose scores sum highest over the tokens they cover.

    This is weighted interval scheduling, solved by dynamic programming. A word that is left without
    a reading scores LIKELY, since it can still be searched for.
    """
    by_end = defaultdict(list)
    for reading in readings:
        if reading.is_likely:
            by_end[reading.end].append(reading)
    weights = [_FILLER_WEIGHT if is_filler(token) else 1 for token in utterance.tokens]
    best = [_Selection(0, ())]  # best[n] is for the first n tokens
    for end, token in enumerate(utterance.tokens, start=1):
        options = [_extend(best[reading.start], reading, weights) for reading in by_end[end]]
        unread_score = 0 if is_filler(token) else LIKELY
        options.append(_Selection(best[-1].total + unread_score, best[-1].readings))
        best.append(max(options, key=lambda option: round(option.total, 6)))
    return list(best[-1].readings)


def _extend(selection: _Selection, reading: Reading, weights: list[float]) -> _Selection:
    length = reading.end - reading.start
    gain = reading.score * sum(weights[reading.start : reading.end]) + _LENGTH_BONUS * length**2
    return _Selection(selection.total + gain, (*selection.readings, reading))
