"""The wishes that rank: hedged ones, likely ones, levels, and hints."""

from collections.abc import Iterator
from dataclasses import replace

from advisor.catalog import Measure, Rows
from advisor.language.understanding.acts.grades import (
    as_constraint,
    refusal_of,
    share_range,
    steps_range,
)
from advisor.language.understanding.acts.turn import Turn
from advisor.language.understanding.acts.wishes import constraints_of
from advisor.language.understanding.lexicon.cues import Cue
from advisor.language.understanding.lexicon.phrases import stems_of
from advisor.language.understanding.lexicon.senses import (
    Degree,
    Grade,
    Level,
    Name,
    Wish,
    Words,
)
from advisor.language.understanding.readings.ranges import has_few_levels
from advisor.language.understanding.readings.story import Part
from advisor.language.understanding.scope.clauses import Clause
from advisor.language.understanding.scope.term import Stance, Term
from advisor.language.understanding.tokens.word_classes import COMMON_FROM, frequency
from advisor.moves import AskBest, Constraint, Critique, UserMove
from advisor.retrieval.filtering import meeting

_STATED = (Stance.WANT, Stance.REFUSE)
# Merely to name one of these is not to want much of it.
_NEUTRAL = (
    Measure.MONEY,
    Measure.YEAR,
    Measure.AGE,
    Measure.PEOPLE,
    Measure.RANK,
    Measure.LENGTH,
    Measure.DURATION,
    Measure.MASS,
    Measure.DATA,
)


def soft_wishes(turn: Turn) -> Iterator[UserMove]:
    """One soft constraint for each attribute. A hint yields to whatever was stated."""
    rows, stated = turn.matches(), dict[str, Constraint]()
    rows = rows if len(rows) else turn.catalog.rows
    for clause in turn.clauses:
        for term in (t for t in clause.things if t.stance in _STATED and t not in turn.used):
            for wish in constraints_of(term, clause, turn) or _by_level(term, clause, turn, rows):
                turn.used.add(term)
                _add(stated, wish)
    hinted = dict[str, Constraint]()
    for clause in filter(turn.is_searching, turn.clauses):
        for term in (
            t for t in clause.terms if t.part is Part.REQUEST or not _names_its_wish(turn)
        ):
            for wish in _hints(term, turn, rows, stated):
                turn.used.add(term)
                _add(hinted, wish)
    yield from (replace(wish, soft=True) for wish in (hinted | stated).values())


def _names_its_wish(turn: Turn) -> bool:
    """Whoever asks for something by name needs no guesses from their circumstances."""
    asked = (
        t.sense for t in turn.whole.terms if t.part is Part.REQUEST and t.stance is Stance.WANT
    )
    texts = (sense.text for sense in asked if isinstance(sense, Words))
    return any(
        frequency(text) < COMMON_FROM - 0.5 and turn.catalog.words.hits_by_column(text)
        for text in texts
    )


def _add(wishes: dict[str, Constraint], wish: Constraint) -> None:
    old = wishes.get(wish.attribute)
    wishes[wish.attribute] = wish.added_to(old) if old else wish


def _by_level(term: Term, clause: Clause, turn: Turn, rows: Rows) -> list[Constraint]:
    level = _level_of(term, clause, turn)
    if level is None:
        return []
    is_turned = term.stance is Stance.REFUSE and not term.words.lower().startswith("too")
    return _graded(refusal_of(level) if is_turned else level, turn, rows)


def _level_of(term: Term, clause: Clause, turn: Turn) -> Level | None:
    """A comparative with nothing to compare to is a level, and so is a quality named on its own."""
    has_item = turn.context.has_item or clause.item is not None
    match term.sense:
        case Level():
            return term.sense
        case Degree(name, direction, False) if not (has_item or turn.said(Critique)) or (
            term.words.lower().startswith("too") and term.stance is Stance.REFUSE
        ):
            return Level(name, Grade.HIGH if direction == "more" else Grade.LOW)
        case Name(name, loose) if turn.lexicon.scale(name) and not has_item:
            meaning = turn.lexicon.meaning(name)
            others = {
                getattr(t.sense, "attribute", None) for t in turn.whole.things if t is not term
            }
            labels = (stems_of(turn.lexicon.label(other)) for other in others if other)
            is_spoken_of = name in others or any(
                turn.utterance[term.start].stem in s for s in labels
            )
            is_quality = meaning.measure not in _NEUTRAL and not meaning.main and not meaning.minor
            is_meant = not (loose or term.has(Cue.NOUN)) or term.stance is Stance.REFUSE
            asks = clause.before(term, 1).has(Cue.WHAT, Cue.TELL) or term.has(Cue.ASKS)
            return (
                Level(name, Grade.HIGH)
                if is_quality and is_meant and not (is_spoken_of or asks)
                else None
            )
    return None


def _graded(level: Level, turn: Turn, rows: Rows) -> list[Constraint]:
    column = turn.catalog.columns[level.attribute]
    span = (
        steps_range(column, level.grade)
        if has_few_levels(column)
        else share_range(column, level.grade, rows)
    )
    return [as_constraint(column, span)] if span else []


def _hints(
    term: Term, turn: Turn, rows: Rows, stated: dict[str, Constraint]
) -> Iterator[Constraint]:
    """Those of a term's hints that some of the rows meet, about attributes that are still open."""
    columns = turn.catalog.columns
    settled = {
        m.attribute for m in turn.moves if isinstance(m, Constraint | AskBest)
    } | stated.keys()
    hints = term.reading.hints if term.reading and term.stance is Stance.WANT else ()
    for wish in (hint.wish for hint in hints if isinstance(hint.wish, Wish)):
        if (wish.attribute in settled and not columns[wish.attribute].holds_several) or (
            term.is_words and turn.said(AskBest)
        ):
            continue
        if isinstance(wish, Level):
            found = _graded(wish, turn, rows)
        else:
            found = [as_constraint(columns[wish.attribute], wish)]
        yield from (one for one in found if len(meeting(turn.catalog, [one], rows)))
