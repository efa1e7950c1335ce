"""Joining the words about time that stand together, as in "open on Sunday at 1pm"."""

from collections.abc import Sequence

from advisor.language.understanding.readings.story import Part
from advisor.language.understanding.readings.time_words import LEADS, TimeWord, time_words
from advisor.language.understanding.readings.utterance import Utterance

Run = list[TimeWord]
_JOINING = (*LEADS, "links", "and", "or", "this", "next")


def time_runs(utterance: Utterance) -> list[Run]:
    """The runs of a line, without those in a story or after a word such as "good" or "last"."""
    runs: list[Run] = []
    words = time_words(utterance)
    for at, word in enumerate(words):
        if word.kind == "number" and not _is_an_hour(words, at, utterance):
            continue
        if runs and runs[-1][-1].end == word.start:
            runs[-1].append(word)
        else:
            runs.append([word])
    wishes = (_trimmed(run) for run in runs if "not_wishes" not in kinds_of(run))
    return [run for run in wishes if run and utterance.parts[run[0].start] is not Part.STORY]


def kinds_of(run: Run) -> set[str]:
    """The kinds of its words."""
    return {word.kind for word in run}


def _trimmed(run: Run) -> Run:
    """Without joining words that join nothing."""
    telling = [at for at, word in enumerate(run) if word.kind not in _JOINING]
    if not telling:
        return []
    first = telling[0]
    while first and run[first - 1].kind not in ("and", "or"):
        first -= 1
    return run[first : telling[-1] + 1]


def _is_an_hour(words: Sequence[TimeWord], at: int, utterance: Utterance) -> bool:
    """True of the number in "at 8", but not of those in "for 8" and "at 8 dollars"."""
    word, before = words[at], words[at - 1]
    is_led = at and before.end == word.start and before.kind in LEADS
    is_second = at > 1 and before.kind in ("and", "or") and words[at - 2].kind == "number"
    after = [later for later in words[at + 1 : at + 3] if later.start <= word.end + 1]
    is_first = [later.kind for later in after] == ["until", "clock"]
    has_part = [token.word for token in utterance.tokens[word.end : word.end + 2]] == ["in", "the"]
    has_part = has_part and any(later.kind == "part" for later in words[at + 1 : at + 4])
    is_alone = utterance[word.end].word in ("", ".", ",", "?", "!", "please") or (
        bool(after) and after[0].start == word.end
    )
    return bool((is_led or is_second or is_first or has_part) and is_alone)
