"""Wishes to be open at a time or near a place, and questions about either."""

import math
from collections.abc import Iterator
from dataclasses import replace

from advisor.catalog.geography.position import POSITION
from advisor.catalog.geography.vicinity import Vicinity
from advisor.catalog.hours import Period
from advisor.language.understanding.acts.parse import Parse
from advisor.language.understanding.lexicon.cues import Cue
from advisor.language.understanding.lexicon.senses import ValueSet
from advisor.language.understanding.readings.times.periods import resolve_periods
from advisor.language.understanding.readings.times.time_phrases import find_time_phrases
from advisor.language.understanding.readings.times.time_words import DAYS, TimeWord
from advisor.language.understanding.scope.terms import NEGATED, Stance, Term
from advisor.moves import (
    AskBest,
    AskDetail,
    Constraint,
    Critique,
    Problem,
    QueryValues,
    Unclear,
    UserMove,
)
from advisor.retrieval.distance import landmarks, metres_away

_SAYING_WHEN = {*DAYS, "part", "clock", "number"}  # kinds of time word; without one, it is now
_DISTANCE_STEP = 10  # metres


def opening_times(parse: Parse) -> Iterator[UserMove]:
    """Yield one constraint for all the words that say when, which need not stand together."""
    if (hours := parse.catalog.hours) is None:
        return
    name = hours.attribute.name
    stated = _value_terms(name, parse, Stance.WANT, *NEGATED)
    parse.used.update(stated)
    if wanted := [term for term in stated if _wants_it_open(term, parse)]:
        yield _open_at(name, wanted, parse)
    elif stated:  # "not on Sunday" does not say when instead
        yield Unclear(Problem.NEEDS_VALUE, attribute=name)


def _wants_it_open(term: Term, parse: Parse) -> bool:
    """Return True for "on Sunday" and for "not closed on Sunday"."""
    if _says_closed(term, parse):
        return term.stance is not Stance.WANT
    return not _is_denied(term, parse)


def _open_at(name: str, terms: list[Term], parse: Parse) -> UserMove:
    words, region, now = _time_words(terms, parse), parse.catalog.region, parse.context.time
    means_now = _SAYING_WHEN.isdisjoint(word.kind for word in words)
    if means_now and not region.has_one_time(now):
        return Unclear(Problem.SEVERAL_TIME_ZONES, terms[0].text)
    old = parse.context.search.constraints.get(name)
    earlier = Period.parse(old.wanted[0]) if old and len(old.wanted) == 1 else None
    periods, needs_all = resolve_periods(words, region.local_time(now), earlier)
    any_of, all_of = ((), periods) if needs_all else (periods, ())
    return Constraint(name, any_of, all_of, soft=all(term.is_soft for term in terms))


def vicinities(parse: Parse) -> Iterator[UserMove]:
    """Yield the wish to be near the landmarks that are named, or to be away from them."""
    terms = _value_terms(POSITION, parse, Stance.WANT, *NEGATED)
    if not terms:
        return
    parse.used.update(terms)
    wanted = [term for term in terms if not _is_denied(term, parse)]
    stated = wanted or terms
    # "Near Court Street, within 300 m" names one landmark twice.
    parsed = filter(None, map(Vicinity.parse, _values(stated)))
    places = {(place.landmark, place.key): place for place in parsed}
    values, soft = tuple(map(str, places.values())), all(term.is_hedged for term in stated)
    if not wanted:
        yield Constraint(POSITION, none_of=values, soft=soft)
        return
    if len(values) > 1 and not parse.whole.has(Cue.OR):
        yield Constraint(POSITION, all_of=values, soft=soft)
    else:
        yield Constraint(POSITION, any_of=values, soft=soft)
    if not any(place.metres for place in places.values()):
        yield AskBest(POSITION, "less")


def add_time_or_place(move: UserMove, parse: Parse) -> UserMove:
    """Give a question the time or landmark that it is about, and turn "closer" into a distance."""
    hours = parse.catalog.hours
    match move:
        case AskDetail(attribute) if hours and attribute == hours.attribute.name:
            return _with_time(move, parse)
        case QueryValues(attribute) if hours and attribute == hours.attribute.name:
            return AskDetail(attribute, parse.context.focus)
        case AskDetail(attribute) if attribute == POSITION:
            return replace(move, about=_values(_value_terms(POSITION, parse, Stance.INQUIRE)))
        case Critique(attribute=attribute, direction="less") if attribute == POSITION:
            return _closer_than(move, parse) or move
    return move


def _with_time(question: AskDetail, parse: Parse) -> AskDetail:
    words = _time_words(_value_terms(question.attribute, parse, Stance.INQUIRE), parse)
    if parse.whole.has(Cue.ASKS):  # "when does it close?" is about the whole day
        words = [word for word in words if word.kind in DAYS] or [TimeWord(0, 0, "today")]
    if not words:
        return question
    times = resolve_periods(words, parse.catalog.region.local_time(parse.context.time), whole=True)
    return replace(question, about=times.periods)


def _closer_than(critique: Critique, parse: Parse) -> Constraint | None:
    """Return a radius around the landmarks that just leaves out the critiqued item."""
    search, item_ids = parse.context.search, [critique.item_id or "", *parse.context.on_show]
    rows = [row for item_id in item_ids if (row := parse.catalog.row_of(item_id)) is not None]
    metres = metres_away(search, parse.catalog.rows[rows[:1]]).tolist()
    if not metres or math.isnan(metres[0]):
        return None
    radius = max((math.ceil(metres[0] / _DISTANCE_STEP) - 1) * _DISTANCE_STEP, 1)
    return Constraint(POSITION, tuple(str(v._replace(metres=radius)) for v in landmarks(search)))


def _value_terms(attribute: str | None, parse: Parse, *stances: Stance) -> list[Term]:
    about = (term for term in parse.whole.entities if term.attribute == attribute)
    return [term for term in about if isinstance(term.sense, ValueSet) and term.stance in stances]


def _values(terms: list[Term]) -> tuple[str, ...]:
    senses = (term.sense for term in terms if isinstance(term.sense, ValueSet))
    return tuple(str(value) for sense in senses for value in sense.values)


def _says_closed(term: Term, parse: Parse) -> bool:
    """Return True for "closed on Sunday". What "closes after 11pm" or "late" is open then."""
    words = _time_words([term], parse)
    verbs = [parse.utterance[word.start].word for word in words if word.kind == "closed"]
    is_late = any(word.kind == "after" or word.name == "late" for word in words)
    return bool(verbs) and (verbs[0] in ("closed", "shut") or not is_late)


def _is_denied(term: Term, parse: Parse) -> bool:
    """Return True for "not on Sunday", but not for "no pizza on Sunday"."""
    return term.stance is not Stance.WANT and not parse.whole.before(term, 1).entities


def _time_words(terms: list[Term], parse: Parse) -> list[TimeWord]:
    starts = {term.start for term in terms}
    return [
        word for run in find_time_phrases(parse.utterance) if run[0].start in starts for word in run
    ]
