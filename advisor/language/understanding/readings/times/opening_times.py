"""Proposing times at which an item is to be open, or that a catalog with no hours cannot use."""

from collections.abc import Iterator, Sequence

from advisor.catalog.shipped import word_list
from advisor.language.understanding.lexicon.senses import Values, Words
from advisor.language.understanding.readings.evidence import LIKELY, Evidence
from advisor.language.understanding.readings.periods import times_of
from advisor.language.understanding.readings.reading import Reading, holding
from advisor.language.understanding.readings.time_runs import Run, kinds_of, time_runs
from advisor.language.understanding.readings.time_words import DAYS
from advisor.language.understanding.readings.utterance import Utterance
from advisor.language.understanding.tokens.word_classes import is_content
from advisor.moves import Problem, Unclear

_STATES = ("open", "closed")
_SURE_ALONE = ("weekday", "tomorrow", "day_after_tomorrow", "date", "clock")
_WHEN = (*DAYS, "part", "clock", "number", "now", "delay", "all_hours")


def propose_times(utterance: Utterance, others: Sequence[Reading]) -> Iterator[Reading]:
    """A reading for each run of words that says when. `others` are the readings so far."""
    hours, runs = utterance.catalog.hours, time_runs(utterance)
    is_topic = hours is not None and (
        hours.attribute.name in utterance.context.search.constraints
        or any(_is_a_time(run, utterance) and kinds_of(run) & set(_WHEN) for run in runs)
    )
    for run in runs:
        start, end = run[0].start, run[-1].end
        is_weak = is_topic and kinds_of(run) & {"part", "today", "weekend", "now"}
        if not (_is_a_time(run, utterance) or (is_weak and _is_set_apart(run, utterance))):
            continue
        is_stated = not kinds_of(run).isdisjoint(_STATES)
        if hours is None:
            if kinds_of(run) & set(_WHEN) and not _is_read_otherwise(run, others):
                problem = Problem.MISSING_ATTRIBUTE if is_stated else Problem.NOT_UNDERSTOOD
                unused = Unclear(problem, utterance.typed(start, end).replace(", ", " "))
                yield Reading(start, end, unused, (Evidence.NOT_IN_CATALOG,))
            continue
        now = utterance.catalog.region.local_time(utterance.context.time)
        periods = times_of(run, now).periods
        found = holding({Evidence.A_TIME: True, Evidence.SAYS_OPEN: is_stated})
        if (last := _end_of_unknown_time(run, utterance)) > end or not periods:
            unknown = Unclear(Problem.NOT_UNDERSTOOD, utterance.typed(start, last))
            yield Reading(start, last, unknown, found)
        else:
            sense = Values(hours.attribute.name, periods)
            aside = holding({Evidence.IN_THE_BACKGROUND: not utterance.is_request(start)})
            yield Reading(start, end, sense, found + aside)


def _is_a_time(run: Run, utterance: Utterance) -> bool:
    """Whether the words say when to be open, whatever else is said."""
    kinds, parts = kinds_of(run), word_list("times")["parts"]
    if not kinds.isdisjoint(_STATES):
        return bool(kinds & set(_WHEN)) or _is_bare_state(run, utterance)
    named = [parts[word.name] for word in run if word.kind == "part"]
    is_dated = kinds & {"this", "today", "short_day"} and (named or kinds & {"weekend", "number"})
    is_part = any(not part.get("weak") for part in named) and run[0].kind in ("links", "at")
    is_phrase = any(word.kind == "part" and word.end - word.start > 1 for word in run)
    is_outing = utterance.catalog.hours and (is_phrase or len(named) > 1)  # "dinner tonight"
    is_said = kinds & set(_SURE_ALONE) or is_dated or is_part or is_outing
    return bool(is_said or (named and "number" in kinds)) and not _is_in_a_name(run, utterance)


def _is_set_apart(run: Run, utterance: Utterance) -> bool:
    """True of "make it lunch" and "for lunch", but not of "a breakfast place"."""
    follows = utterance[run[-1].end].word
    return (not follows.isalpha() or follows in ("instead", "then", "please")) and (
        kinds_of(run) != {"now"} or len(utterance) <= 4
    )


def _is_bare_state(run: Run, utterance: Utterance) -> bool:
    """True of "what is open?" and "is it closed?", but not of "an open kitchen" or "I am open"."""
    start, after = run[0].start, utterance[run[-1].end]
    is_other = is_content(after) or after.word in ("to", "by") or utterance[start - 1].word == "am"
    is_close = utterance[run[-1].end - 1].word == "close"
    return not (is_other or is_close)


def _end_of_unknown_time(run: Run, utterance: Utterance) -> int:
    """So that "open on Boxing Day" is not taken for "open now"."""
    end = run[-1].end
    if kinds_of(run) & set(_WHEN) or utterance[end].word not in word_list("times")["before_a_time"]:
        return end
    last = min(utterance.segment_at(end).end, end + 4)
    return next((at for at in range(end + 1, last) if not utterance[at].word.isalnum()), last)


def _is_in_a_name(run: Run, utterance: Utterance) -> bool:
    """True of "Ruby Tuesday", "Midnight in Paris" and "a Sunday roast", if some item has them."""
    own = [word for word in run if word.kind in _WHEN]
    start, end = own[0].start, own[-1].end
    after = [at + 1 for at in range(end, end + 3) if is_content(utterance[at])]
    spans = [(start, last) for last in after[:1]]
    spans += [(start - 1, end)] * is_content(utterance[start - 1])
    is_title = end - start > 1 and all(t.is_capitalised for t in utterance.tokens[start:end])
    is_subject = end - start == 1 and is_content(utterance[start]) and not utterance.catalog.hours
    spans += [(start, end)] * (is_title or is_subject)
    return any(utterance.catalog.words.holds(utterance.text(*span)) for span in spans)


def _is_read_otherwise(run: Run, others: Sequence[Reading]) -> bool:
    """Whether a column, such as "closed on", or a phrase of the text has the words."""
    own = {at for word in run if word.kind in _WHEN for at in range(word.start, word.end)}
    return any(
        reading.sense is not None
        and reading.score >= LIKELY
        and (reading.is_sure or isinstance(reading.sense, Words))
        and own.intersection(range(reading.start, reading.end))
        for reading in others
    )
