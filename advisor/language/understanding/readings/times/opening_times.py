"""Proposes times at which an item is to be open, and reports them where a catalog has no hours."""

from collections.abc import Iterator, Sequence

from advisor.catalog.data_files import word_list
from advisor.language.understanding.lexicon.senses import FreeText, ValueSet
from advisor.language.understanding.readings.evidence import Evidence, evidence_where
from advisor.language.understanding.readings.reading import Reading
from advisor.language.understanding.readings.times.periods import resolve_periods
from advisor.language.understanding.readings.times.time_phrases import (
    TimePhrase,
    find_time_phrases,
    kinds_of,
)
from advisor.language.understanding.readings.times.time_words import DAYS
from advisor.language.understanding.readings.utterance import Utterance
from advisor.language.understanding.tokens.word_classes import is_content
from advisor.moves import Problem, Unclear

# Kinds of time word
_OPEN_OR_CLOSED = {"open", "closed"}
_SAYS_WHEN = {*DAYS, "part", "clock", "number", "now", "delay", "all_hours"}
_SURE_ALONE = {"weekday", "tomorrow", "day_after_tomorrow", "date", "clock"}
_WEAK = {"part", "today", "weekend", "now"}  # times only where times are under discussion

_SHORT_LINE = 4  # tokens
_LONGEST_UNKNOWN_TIME = 4  # tokens
_NAME_WITHIN = 3  # tokens after a time


def propose_times(utterance: Utterance, others: Sequence[Reading]) -> Iterator[Reading]:
    """Yield a reading for each phrase that says when. `others` are the readings so far."""
    hours, found = utterance.catalog.hours, find_time_phrases(utterance)
    if hours is None:
        yield from _unusable_times(utterance, found, others)
        return
    name = hours.attribute.name
    is_under_discussion = name in utterance.context.search.constraints or any(
        _is_a_time(utterance, phrase) and kinds_of(phrase) & _SAYS_WHEN for phrase in found
    )
    for phrase in found:
        is_follow_up = is_under_discussion and _is_weak_time(utterance, phrase)
        if is_follow_up or _is_a_time(utterance, phrase):
            yield _time_reading(utterance, phrase, name)


def _time_reading(utterance: Utterance, phrase: TimePhrase, attribute: str) -> Reading:
    start, end = phrase[0].start, phrase[-1].end
    now = utterance.catalog.region.local_time(utterance.context.time)
    periods = resolve_periods(phrase, now).periods
    tests = {Evidence.A_TIME: True, Evidence.SAYS_OPEN: kinds_of(phrase) & _OPEN_OR_CLOSED}
    if (last := _end_of_unknown_time(utterance, phrase)) > end or not periods:
        unknown = Unclear(Problem.NOT_UNDERSTOOD, utterance.typed(start, last))
        return Reading(start, last, unknown, evidence_where(tests))
    tests[Evidence.IN_THE_BACKGROUND] = not utterance.is_request(start)
    return Reading(start, end, ValueSet(attribute, periods), evidence_where(tests))


def _unusable_times(
    utterance: Utterance, found: list[TimePhrase], others: Sequence[Reading]
) -> Iterator[Reading]:
    for phrase in found:
        start, end, kinds = phrase[0].start, phrase[-1].end, kinds_of(phrase)
        if follows_available := _says_when_available(utterance, phrase, others):
            start -= 1
        is_time = (follows_available or _is_a_time(utterance, phrase)) and kinds & _SAYS_WHEN
        if is_time and not _has_other_reading(phrase, others):
            problem = (
                Problem.MISSING_ATTRIBUTE if kinds & _OPEN_OR_CLOSED else Problem.NOT_UNDERSTOOD
            )
            unused = Unclear(problem, utterance.typed(start, end).replace(", ", " "))
            yield Reading(start, end, unused, (Evidence.NOT_IN_CATALOG,))


def _says_when_available(
    utterance: Utterance, phrase: TimePhrase, others: Sequence[Reading]
) -> bool:
    """Match "available now", unless a column says what is available."""
    at = phrase[0].start - 1
    is_a_column = any(r.is_sure and r.start <= at < r.end and r.sense for r in others)
    return utterance[at].word == "available" and not is_a_column


def _is_a_time(utterance: Utterance, phrase: TimePhrase) -> bool:
    """Return whether a phrase says when to be open, whatever else is said."""
    kinds = kinds_of(phrase)
    if kinds & _OPEN_OR_CLOSED:
        return bool(kinds & _SAYS_WHEN) or _means_open_now(utterance, phrase)
    is_dated = kinds & {"this", "today", "short_day"} and kinds & {"part", "weekend", "number"}
    is_specific = kinds & _SURE_ALONE or is_dated or _has_clear_part_of_day(utterance, phrase)
    return bool(is_specific) and not _is_in_a_name(utterance, phrase)


def _has_clear_part_of_day(utterance: Utterance, phrase: TimePhrase) -> bool:
    """Match "in the evening", "dinner at 8" and "dinner tonight", but not "dinner" alone."""
    parts = [word for word in phrase if word.kind == "part"]
    if parts and "number" in kinds_of(phrase):
        return True
    is_strong = any(not word_list("times")["parts"][part.name].get("weak") for part in parts)
    if is_strong and phrase[0].kind in ("links", "at"):
        return True
    token_count = sum(part.end - part.start for part in parts)
    return token_count > 1 and utterance.catalog.hours is not None


def _is_weak_time(utterance: Utterance, phrase: TimePhrase) -> bool:
    """Match "make it lunch" and "for lunch", but not "a breakfast place"."""
    kinds, following = kinds_of(phrase), utterance[phrase[-1].end].word
    if kinds.isdisjoint(_WEAK) or (kinds == {"now"} and len(utterance) > _SHORT_LINE):
        return False
    return not following.isalpha() or following in ("instead", "then", "please")


def _means_open_now(utterance: Utterance, phrase: TimePhrase) -> bool:
    """Match "what is open?" and "is it closed?", but not "an open kitchen" or "I am open"."""
    start, end = phrase[0].start, phrase[-1].end
    if is_content(utterance[end]) or utterance[end].word in ("to", "by"):
        return False
    return utterance[start - 1].word != "am" and utterance[end - 1].word != "close"


def _end_of_unknown_time(utterance: Utterance, phrase: TimePhrase) -> int:
    """Return the phrase's end, extended so that "open on Boxing Day" is not read as "open now"."""
    end = phrase[-1].end
    expects_a_time = utterance[end].word in word_list("times")["before_a_time"]
    if kinds_of(phrase) & _SAYS_WHEN or not expects_a_time:
        return end
    last = min(utterance.segment_at(end).end, end + _LONGEST_UNKNOWN_TIME)
    return next((at for at in range(end + 1, last) if not utterance[at].word.isalnum()), last)


def _is_in_a_name(utterance: Utterance, phrase: TimePhrase) -> bool:
    """Match "Ruby Tuesday", "Midnight in Paris" and "a Sunday roast", if some item has them."""
    when = [word for word in phrase if word.kind in _SAYS_WHEN]
    start, end = when[0].start, when[-1].end
    following = [at for at in range(end, end + _NAME_WITHIN) if is_content(utterance[at])]
    spans = [(start, following[0] + 1)] if following else []
    if is_content(utterance[start - 1]):
        spans.append((start - 1, end))
    if end - start > 1:
        could_be_whole_name = all(token.is_capitalised for token in utterance.tokens[start:end])
    else:
        could_be_whole_name = is_content(utterance[start]) and not utterance.catalog.hours
    if could_be_whole_name:
        spans.append((start, end))
    return any(utterance.catalog.words.holds(utterance.text(*span)) for span in spans)


def _has_other_reading(phrase: TimePhrase, others: Sequence[Reading]) -> bool:
    """Return whether a column, such as "closed on", or a phrase of the text has the words."""
    when = {at for word in phrase if word.kind in _SAYS_WHEN for at in range(word.start, word.end)}
    overlapping = (r for r in others if r.sense is not None and when & set(range(r.start, r.end)))
    return any(r.is_likely if isinstance(r.sense, FreeText) else r.is_sure for r in overlapping)
