"""The wishes to be open at a time or near a place, and the questions about either."""

import math
from collections.abc import Iterator
from dataclasses import replace

from advisor.catalog.hours import Period
from advisor.catalog.position import POSITION
from advisor.catalog.vicinity import Vicinity
from advisor.language.understanding.acts.turn import Turn
from advisor.language.understanding.lexicon.cues import Cue
from advisor.language.understanding.lexicon.senses import Values
from advisor.language.understanding.readings.periods import times_of
from advisor.language.understanding.readings.time_runs import time_runs
from advisor.language.understanding.readings.time_words import DAYS, TimeWord
from advisor.language.understanding.scope.term import Stance, Term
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
from advisor.retrieval.nearness import landmarks, metres_away

_STATED = (Stance.WANT, Stance.REFUSE, Stance.REPLACE)


def opening_times(turn: Turn) -> Iterator[UserMove]:
    """One wish for all the words that say when, which need not stand together."""
    if (hours := turn.catalog.hours) is None:
        return
    name, wanted = hours.attribute.name, []
    for term in (stated := _terms(name, turn, *_STATED)):
        turn.used.add(term)
        is_closed = _says_closed(term, turn)
        is_refused = term.stance is not Stance.WANT if is_closed else _is_denied(term, turn)
        if is_closed == is_refused:
            wanted.append(term)
    if not wanted:  # "not on Sunday" does not say when instead
        yield from (Unclear(Problem.NEEDS_VALUE, attribute=name) for _ in stated[:1])
        return
    words, region = _time_words(wanted, turn), turn.catalog.region
    is_now = {word.kind for word in words}.isdisjoint({*DAYS, "part", "clock", "number"})
    if is_now and not region.has_one_time(turn.context.time):
        yield Unclear(Problem.SEVERAL_TIME_ZONES, wanted[0].words)
        return
    old = turn.context.search.constraints.get(name)
    earlier = Period.parse(old.wanted[0]) if old and len(old.wanted) == 1 else None
    periods, needs_all = times_of(words, region.local_time(turn.context.time), earlier)
    any_of, all_of = ((), periods) if needs_all else (periods, ())
    yield Constraint(name, any_of, all_of, soft=all(term.is_soft for term in wanted))


def vicinities(turn: Turn) -> Iterator[UserMove]:
    """The wish to be near the landmarks of a line, or to be away from them."""
    terms = _terms(POSITION, turn, *_STATED)
    turn.used.update(terms)
    refused = [term for term in terms if _is_denied(term, turn)]
    wanted = [term for term in terms if term not in refused]
    if not (stated := wanted or refused):
        return
    # "Near Court Street, within 300 m" names one landmark twice.
    places = {place[:2]: place for place in filter(None, map(Vicinity.parse, _values(stated)))}
    values, soft = tuple(map(str, places.values())), all(term.is_hedged for term in stated)
    if not wanted:
        yield Constraint(POSITION, none_of=values, soft=soft)
    elif len(values) > 1 and not turn.whole.has(Cue.OR):
        yield Constraint(POSITION, all_of=values, soft=soft)
    else:
        yield Constraint(POSITION, values, soft=soft)
    if wanted and not any(place.metres for place in places.values()):
        yield AskBest(POSITION, "less")


def made_exact(move: UserMove, turn: Turn) -> UserMove:
    """A question with the time or the landmark that it is about, and "closer" as a distance."""
    hours, now = turn.catalog.hours, turn.context.time
    match move:
        case AskDetail(attribute) if hours and attribute == hours.attribute.name:
            words = _time_words(_terms(attribute, turn, Stance.INQUIRE), turn)
            if turn.whole.has(Cue.ASKS):  # "when does it close?" is about the whole day
                words = [word for word in words if word.kind in DAYS] or [TimeWord(0, 0, "today")]
            times = times_of(words, turn.catalog.region.local_time(now), whole=True)
            return replace(move, about=times.periods) if words else move
        case QueryValues(attribute) if hours and attribute == hours.attribute.name:
            return AskDetail(attribute, turn.context.focus)
        case AskDetail(attribute) if attribute == POSITION:
            return replace(move, about=_values(_terms(POSITION, turn, Stance.INQUIRE)))
        case Critique(attribute=attribute, direction="less") if attribute == POSITION:
            return _closer(move, turn) or move
    return move


def _closer(critique: Critique, turn: Turn) -> Constraint | None:
    search, item_ids = turn.context.search, [critique.item_id or "", *turn.context.on_show]
    rows = [row for item_id in item_ids if (row := turn.catalog.row_of(item_id)) is not None]
    metres = metres_away(search, turn.catalog.rows[rows[:1]]).tolist()
    if not metres or math.isnan(metres[0]):
        return None
    reach = max(math.ceil(metres[0] / 10) * 10 - 10, 1)
    return Constraint(POSITION, tuple(str(v._replace(metres=reach)) for v in landmarks(search)))


def _terms(attribute: str | None, turn: Turn, *stances: Stance) -> list[Term]:
    about = (term for term in turn.whole.things if term.attribute == attribute)
    return [term for term in about if isinstance(term.sense, Values) and term.stance in stances]


def _values(terms: list[Term]) -> tuple[str, ...]:
    senses = (term.sense for term in terms if isinstance(term.sense, Values))
    return tuple(str(value) for sense in senses for value in sense.values)


def _says_closed(term: Term, turn: Turn) -> bool:
    """True of "closed on Sunday". What "closes after 11pm" or "closes late" is open then."""
    words = _time_words([term], turn)
    verbs = [turn.utterance[word.start].word for word in words if word.kind == "closed"]
    is_late = any(word.kind == "after" or word.name == "late" for word in words)
    return bool(verbs) and (verbs[0] in ("closed", "shut") or not is_late)


def _is_denied(term: Term, turn: Turn) -> bool:
    """True of "not on Sunday", but not of "no pizza on Sunday"."""
    return term.stance is not Stance.WANT and not turn.whole.before(term, 1).things


def _time_words(terms: list[Term], turn: Turn) -> list[TimeWord]:
    starts = {term.start for term in terms}
    return [word for run in time_runs(turn.utterance) if run[0].start in starts for word in run]
