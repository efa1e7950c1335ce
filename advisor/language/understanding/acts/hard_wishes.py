"""The constraints that filter: one move for each attribute."""

from collections.abc import Iterator
from dataclasses import replace

from advisor.language.understanding.acts.constraints import as_constraint, term_constraints
from advisor.language.understanding.acts.merging import (
    Merged,
    intersect_values,
    mark_addition,
    merge,
)
from advisor.language.understanding.acts.parse import Parse
from advisor.language.understanding.lexicon.cues import Cue
from advisor.language.understanding.lexicon.lexicon import Lexicon
from advisor.language.understanding.lexicon.senses import ValueSet
from advisor.language.understanding.readings.evidence import SURE, Evidence
from advisor.language.understanding.readings.reading import Reading
from advisor.language.understanding.readings.scoring.ambiguity import find_ambiguous_readings
from advisor.language.understanding.scope.clauses import Clause
from advisor.language.understanding.scope.terms import NEGATED, STATED, Stance, Term
from advisor.moves import Constraint, Problem, ProvideRelax, Unclear, UserMove


def ambiguities(parse: Parse) -> Iterator[UserMove]:
    """Ask about each sure reading that has a rival which would give other items."""
    for term in parse.whole.entities:
        if term.stance not in STATED or term.is_soft:
            continue
        if len(choices := _possible_constraints(term, parse)) > 1:
            parse.used.add(term)
            columns = list(parse.catalog.columns)
            choices.sort(key=lambda choice: columns.index(choice.attribute))
            yield Unclear(Problem.AMBIGUOUS, term.text, choices=tuple(choices))


def _possible_constraints(term: Term, parse: Parse) -> list[Constraint]:
    """Return a constraint for a term's reading and for each rival; none if it has no rival."""
    if not term.reading or not (
        rivals := find_ambiguous_readings(term.reading, parse.readings, parse.catalog)
    ):
        return []
    variants = (replace(term, sense=reading.sense) for reading in (term.reading, *rivals))
    return [
        wish
        for variant in variants
        for wish in term_constraints(variant, Clause([term]), parse)[:1]
    ]


def hard_wishes(parse: Parse) -> Iterator[UserMove]:
    """Yield the constraints that the user surely meant. A correction replaces earlier ones."""
    for clause in parse.clauses:
        intersect_values(clause, parse)
    wanted: dict[str, Constraint] = {}
    is_correcting = False
    for clause in parse.clauses:
        is_correcting = is_correcting or clause.has(Cue.CORRECTION)
        for wish, overflow in _clause_constraints(clause, parse):
            old = wanted.get(wish.attribute)
            if old and not (is_correcting and _can_replace(wish, parse.lexicon)):
                wish, more = merge(old, wish, clause, parse)
                overflow += more
            if moves := _lift_exclusion(wish, clause, parse):
                yield from moves
            else:
                wanted[wish.attribute] = wish
                yield from overflow
    yield from wanted.values()


def _can_replace(wish: Constraint, lexicon: Lexicon) -> bool:
    """Return whether a correction replaces an earlier wish. In a list of features, it adds."""
    name = wish.attribute
    is_feature_list = lexicon.is_about_features(name) and name not in lexicon.features
    return bool(wish.wanted) and not (wish.also or is_feature_list)


def _lift_exclusion(wish: Constraint, clause: Clause, parse: Parse) -> list[UserMove]:
    """Read "Thai is fine", after "no Thai", as lifting that, and not as asking for Thai alone."""
    old = parse.context.search.constraints.get(wish.attribute)
    if not (old and old.is_exclusion and wish.any_of and set(wish.any_of) <= set(old.none_of)):
        return []
    if not clause.after(clause.entities[-1]).has(Cue.OKAY, Cue.ALSO):
        return []
    lifted = ProvideRelax(wish.attribute)
    rest = tuple(value for value in old.none_of if value not in wish.any_of)
    return [lifted, replace(old, none_of=rest)] if rest else [lifted]


def _clause_constraints(clause: Clause, parse: Parse) -> list[Merged]:
    """Return a constraint for each attribute that a clause firmly states."""
    found: dict[str, Merged] = {}
    for term in clause.entities:
        if term in parse.used or not _is_firm(term):
            continue
        if not term.is_requested and _request_has_a_value(term.attribute, parse):
            parse.used.add(term)  # the request overrules the story
            continue
        for wish in term_constraints(term, clause, parse):
            parse.used.add(term)
            if old := found.get(wish.attribute):
                both, overflow = merge(old.constraint, wish, clause, parse)
                found[wish.attribute] = Merged(both, old.overflow + overflow)
            else:
                found[wish.attribute] = Merged(wish)
    stated = list(found.values())
    if len(stated) == 1:  # with more, it is unclear which of them "also" is about
        stated = [Merged(mark_addition(wish, clause, parse), more) for wish, more in stated]
    return [Merged(replace(wish, always=clause.has(Cue.ALWAYS)), more) for wish, more in stated]


def _is_firm(term: Term) -> bool:
    """Return whether a term filters. A refusal does so even if its reading is only likely."""
    if term.stance is Stance.REFUSE:
        return not term.is_hedged
    return term.stance is Stance.WANT and not term.is_soft


def _request_has_a_value(attribute: str | None, parse: Parse) -> bool:
    wanted = (t for t in parse.whole.terms if t.is_requested and t.stance is Stance.WANT)
    return any(term.attribute == attribute and isinstance(term.sense, ValueSet) for term in wanted)


def refused_antecedent(parse: Parse) -> Iterator[UserMove]:
    """Refuse the value that "that" stands for in "I had pizza, so anything but that"."""
    refusal = next((term for term in parse.whole.terms if _is_anything_but_that(term)), None)
    if refusal is None or parse.context.has_item:
        return
    earlier = (reading for reading in parse.readings if reading.end <= refusal.start)
    candidates = filter(_is_sure_value_in_a_story, earlier)
    antecedent = max(candidates, key=lambda reading: (reading.end, reading.score), default=None)
    if antecedent and isinstance(values := antecedent.sense, ValueSet):
        yield as_constraint(parse.catalog.columns[values.attribute], values, refused=True)
    elif not any(term.stance in NEGATED for term in parse.whole.before(refusal).terms):
        yield Unclear(Problem.NOT_UNDERSTOOD, refusal.text)


def _is_anything_but_that(term: Term) -> bool:
    words = term.text.lower().split()
    return term.has(Cue.NO) and words[0].startswith("any") and words[-1] == "that"


def _is_sure_value_in_a_story(reading: Reading) -> bool:
    """Return whether a reading would be a sure value, were it not in a story."""
    is_a_value = isinstance(reading.sense, ValueSet) and Evidence.IN_A_STORY in reading.evidence
    return is_a_value and reading.score - Evidence.IN_A_STORY.weight >= SURE
