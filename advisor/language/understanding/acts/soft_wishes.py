"""The constraints that only rank: hedged ones, likely ones, levels and hints."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from advisor.catalog import Catalog, Measure, Rows
from advisor.catalog.geography.position import POSITION
from advisor.language.understanding.acts.constraints import (
    as_constraint,
    says_too,
    term_constraints,
)
from advisor.language.understanding.acts.levels import (
    opposite_level,
    range_by_quantiles,
    range_by_steps,
)
from advisor.language.understanding.acts.parse import Parse
from advisor.language.understanding.acts.search_clauses import wanted_terms
from advisor.language.understanding.lexicon.cues import Cue
from advisor.language.understanding.lexicon.lexicon import Lexicon
from advisor.language.understanding.lexicon.phrases import stems_of
from advisor.language.understanding.lexicon.senses import (
    ColumnName,
    Degree,
    FreeText,
    Grade,
    Level,
    Wish,
)
from advisor.language.understanding.readings.numbers.ranges import has_few_levels
from advisor.language.understanding.scope.clauses import Clause
from advisor.language.understanding.scope.terms import STATED, Stance, Term, column_of
from advisor.language.understanding.tokens.word_classes import COMMON_FROM, frequency
from advisor.moves import AskBest, Constraint, Critique, UserMove
from advisor.retrieval.filtering import filter_by_constraints

# Merely to name one of these is not to want much of it.
_NEUTRAL = (
    *(Measure.MONEY, Measure.YEAR, Measure.AGE, Measure.PEOPLE, Measure.RANK),
    *(Measure.LENGTH, Measure.DURATION, Measure.MASS, Measure.DATA),
)
_SPECIFIC_BELOW = COMMON_FROM - 0.5  # on the Zipf scale


def soft_wishes(parse: Parse) -> Iterator[UserMove]:
    """Yield one soft constraint for each attribute. What was stated overrides a hint."""
    rows = parse.matching_rows()
    if not len(rows):
        rows = parse.catalog.rows
    stated = _by_attribute(_stated_constraints(parse, rows))
    hinted = _by_attribute(_hinted_constraints(parse, rows, stated))
    yield from (replace(wish, soft=True) for wish in (hinted | stated).values())


def _by_attribute(wishes: Iterable[Constraint]) -> dict[str, Constraint]:
    combined: dict[str, Constraint] = {}
    for wish in wishes:
        old = combined.get(wish.attribute)
        combined[wish.attribute] = wish.added_to(old) if old else wish
    return combined


def _stated_constraints(parse: Parse, rows: Rows) -> Iterator[Constraint]:
    for clause in parse.clauses:
        for term in clause.entities:
            if term.stance not in STATED or term in parse.used:
                continue
            wishes = term_constraints(term, clause, parse)
            if not wishes and (level := _wanted_level(term, clause, parse)):
                wishes = _level_constraints(level, parse.catalog, rows)
            if wishes:
                parse.used.add(term)
            yield from wishes


def _wanted_level(term: Term, clause: Clause, parse: Parse) -> Level | None:
    level = _as_level(term, clause, parse)
    if level and term.stance is Stance.REFUSE and not says_too(term):
        return opposite_level(level)
    return level


def _as_level(term: Term, clause: Clause, parse: Parse) -> Level | None:
    """Return a level: as said, from a comparative that is no critique, or from a quality's name."""
    has_item = parse.context.has_item or clause.item is not None
    match term.sense:
        case Level():
            return term.sense
        case Degree(name, direction, extreme=False) if name != POSITION:
            is_critique = has_item or parse.has_move(Critique)
            if not is_critique or (says_too(term) and term.stance is Stance.REFUSE):
                return Level(name, Grade.HIGH if direction == "more" else Grade.LOW)
        case ColumnName(name) if not has_item and _is_quality(name, parse.lexicon):
            if _asks_for_much_of(term, name, clause, parse):
                return Level(name, Grade.HIGH)
    return None


def _is_quality(name: str, lexicon: Lexicon) -> bool:
    """Return whether a column is a scale of something that people want much of, as protein is."""
    if not lexicon.scale(name):
        return False
    meaning = lexicon.meaning(name)
    return not (meaning.measure in _NEUTRAL or meaning.main or meaning.minor)


def _asks_for_much_of(term: Term, name: str, clause: Clause, parse: Parse) -> bool:
    """Return whether a quality's name is a wish, and not a question or part of another wish."""
    if (term.is_loose_name or term.has(Cue.NOUN)) and term.stance is not Stance.REFUSE:
        return False
    if clause.before(term, 1).has(Cue.WHAT, Cue.TELL) or term.has(Cue.ASKS):
        return False
    others = {column_of(other) for other in parse.whole.entities if other is not term}
    labels = (stems_of(parse.lexicon.label(other)) for other in others if other)
    first_stem = parse.utterance[term.start].stem
    return name not in others and not any(first_stem in label for label in labels)


def _level_constraints(level: Level, catalog: Catalog, rows: Rows) -> list[Constraint]:
    column = catalog.columns[level.attribute]
    if has_few_levels(column):
        return [as_constraint(column, range_by_steps(column, level.grade))]
    wanted = range_by_quantiles(column, level.grade, rows)
    return [as_constraint(column, wanted)] if wanted else []


def _hinted_constraints(parse: Parse, rows: Rows, stated: Iterable[str]) -> Iterator[Constraint]:
    """Yield the hints that some of the rows meet, about attributes that are still open."""
    catalog = parse.catalog
    settled = {*stated, *(m.attribute for m in parse.moves if isinstance(m, Constraint | AskBest))}
    for term in wanted_terms(parse):
        if not _may_hint(term, parse):
            continue
        for wish in (hint.wish for hint in term.hints if isinstance(hint.wish, Wish)):
            if wish.attribute in settled and not catalog.columns[wish.attribute].holds_several:
                continue
            for constraint in _hint_constraints(wish, catalog, rows):
                if len(filter_by_constraints(catalog, [constraint], rows)):
                    parse.used.add(term)
                    yield constraint


def _hint_constraints(wish: Wish, catalog: Catalog, rows: Rows) -> list[Constraint]:
    if isinstance(wish, Level):
        return _level_constraints(wish, catalog, rows)
    return [as_constraint(catalog.columns[wish.attribute], wish)]


def _may_hint(term: Term, parse: Parse) -> bool:
    if not term.hints or (term.is_free_text and parse.has_move(AskBest)):
        return False
    # Whoever asks for something by name needs no guesses from their circumstances.
    return term.is_requested or not _requests_something_specific(parse)


def _requests_something_specific(parse: Parse) -> bool:
    wanted = (t.sense for t in parse.whole.terms if t.is_requested and t.stance is Stance.WANT)
    texts = (sense.text for sense in wanted if isinstance(sense, FreeText))
    words = parse.catalog.words
    return any(frequency(text) < _SPECIFIC_BELOW and words.hits_by_column(text) for text in texts)
