"""Joins adjacent time words into phrases, such as "open on Sunday at 1pm"."""

from collections.abc import Sequence

from advisor.language.understanding.readings.segments import Part
from advisor.language.understanding.readings.times.time_words import (
    PREPOSITIONS,
    TimeWord,
    find_time_words,
)
from advisor.language.understanding.readings.utterance import Utterance

TimePhrase = list[TimeWord]
_CONNECTIVES = (*PREPOSITIONS, "links", "and", "or", "this", "next")  # kinds of time word


def find_time_phrases(utterance: Utterance) -> list[TimePhrase]:
    """Return the time phrases, except those in a story or after a word such as "good" or "last"."""
    runs: list[TimePhrase] = []
    words = find_time_words(utterance)
    for index, word in enumerate(words):
        if word.kind == "number" and not _is_an_hour(utterance, words, index):
            continue
        if runs and runs[-1][-1].end == word.start:
            runs[-1].append(word)
        else:
            runs.append([word])
    trimmed = (_trim_connectives(run) for run in runs if "not_wishes" not in kinds_of(run))
    return [run for run in trimmed if run and utterance.parts[run[0].start] is not Part.STORY]


def kinds_of(phrase: TimePhrase) -> set[str]:
    """Return the kinds of a phrase's words."""
    return {word.kind for word in phrase}


def _trim_connectives(phrase: TimePhrase) -> TimePhrase:
    """Drop the connectives at the end, and those up to an "and" or "or" at the start."""
    meaningful = [index for index, word in enumerate(phrase) if word.kind not in _CONNECTIVES]
    if not meaningful:
        return []
    first = meaningful[0]
    while first and phrase[first - 1].kind not in ("and", "or"):
        first -= 1
    return phrase[first : meaningful[-1] + 1]


def _is_an_hour(utterance: Utterance, words: Sequence[TimeWord], index: int) -> bool:
    """Match the number in "at 8", but not those in "for 8" and "at 8 dollars"."""
    number, earlier, later = words[index], words[:index], words[index + 1 :]
    ends_clause = utterance[number.end].word in ("", ".", ",", "?", "!", "please")
    if not (ends_clause or (later and later[0].start == number.end)):
        return False
    if earlier and earlier[-1].end == number.start and earlier[-1].kind in PREPOSITIONS:
        return True
    if [word.kind for word in earlier[-2:]] in (["number", "and"], ["number", "or"]):
        return True  # the 8 of "at 7 or 8"
    if [word.kind for word in later[:2] if word.start <= number.end + 1] == ["until", "clock"]:
        return True  # the 6 of "6 to 9pm"
    following = utterance[number.end].word, utterance[number.end + 1].word
    return following == ("in", "the") and any(word.kind == "part" for word in later[:3])
