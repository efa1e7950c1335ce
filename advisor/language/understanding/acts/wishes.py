"""The wishes that filter, and the don't-cares: one move for each attribute."""

from collections.abc import Iterator
from dataclasses import replace

from advisor.catalog import Column
from advisor.language.understanding.acts.grades import as_constraint, half_range, steps_range
from advisor.language.understanding.acts.merging import adding, merged, narrow_each_other
from advisor.language.understanding.acts.turn import Turn
from advisor.language.understanding.lexicon.cues import Cue
from advisor.language.understanding.lexicon.senses import (
    Degree,
    Level,
    Name,
    Range,
    Values,
    opposite,
)
from advisor.language.understanding.readings.evidence import Evidence
from advisor.language.understanding.readings.ranges import has_few_levels
from advisor.language.understanding.readings.rivals import rivals_of
from advisor.language.understanding.readings.story import Part
from advisor.language.understanding.scope.clauses import Clause
from advisor.language.understanding.scope.term import Stance, Term
from advisor.moves import (
    Constraint,
    Describe,
    Problem,
    ProvideRelax,
    RejectConstrain,
    Unclear,
    UserMove,
)
from advisor.retrieval.answers import sample
from advisor.retrieval.filtering import meeting


def ambiguities(turn: Turn) -> Iterator[UserMove]:
    """A question for each sure reading that has a rival which would give other items."""
    for term in turn.whole.things:
        is_stated = term.stance in (Stance.WANT, Stance.REFUSE) and not term.is_soft
        if (
            is_stated
            and term.reading
            and (rivals := rivals_of(term.reading, turn.readings, turn.catalog))
        ):
            clause = Clause([term])
            options = (replace(term, sense=reading.sense) for reading in (term.reading, *rivals))
            choices = [
                wishes[0] for option in options if (wishes := constraints_of(option, clause, turn))
            ]
            if len(choices) > 1:
                turn.used.add(term)
                in_order = sorted(
                    choices, key=lambda c: list(turn.catalog.columns).index(c.attribute)
                )
                yield Unclear(Problem.AMBIGUOUS, term.words, choices=tuple(in_order))


def hard_wishes(turn: Turn) -> Iterator[UserMove]:
    """The constraints that the user surely meant. A correction replaces what came before it."""
    wanted: dict[str, Constraint] = {}
    corrects = False
    for clause in turn.clauses:
        narrow_each_other(clause, turn)
    for clause in turn.clauses:
        corrects = corrects or clause.has(Cue.CORRECTION)
        for name, (new, further) in _stated(clause, turn).items():
            old = wanted.get(name)
            is_listed = turn.lexicon.is_about_features(name) and name not in turn.lexicon.features
            if old and not (corrects and new.wanted and not new.also and not is_listed):
                new, more = merged(old, new, clause, turn)
                further += more
            if readmitting := _readmitting(new, clause, turn):
                yield from readmitting
                continue
            wanted[name] = new
            yield from further
    yield from wanted.values()


def _readmitting(wish: Constraint, clause: Clause, turn: Turn) -> list[UserMove]:
    """After "no Thai", "Thai is fine" lifts the exclusion, and does not ask for Thai alone."""
    old = turn.context.search.constraints.get(wish.attribute)
    is_allowed = wish.any_of and clause.after(clause.things[-1]).has(Cue.OKAY, Cue.ALSO)
    if not (old and old.is_exclusion and is_allowed and set(wish.any_of) <= set(old.none_of)):
        return []
    rest = tuple(value for value in old.none_of if value not in wish.any_of)
    return [ProvideRelax(wish.attribute), *([replace(old, none_of=rest)] if rest else [])]


def _stated(clause: Clause, turn: Turn) -> dict[str, tuple[Constraint, list[Describe]]]:
    found: dict[str, tuple[Constraint, list[Describe]]] = {}
    for term in clause.things:
        is_firm = not term.is_soft or (term.stance is Stance.REFUSE and not term.is_hedged)
        if term.stance not in (Stance.WANT, Stance.REFUSE) or not is_firm or term in turn.used:
            continue
        if term.part is not Part.REQUEST and _is_requested(term.attribute, turn):
            turn.used.add(term)  # the request overrules the story
            continue
        for new in constraints_of(term, clause, turn):
            turn.used.add(term)
            old, further = found.get(new.attribute, (None, []))
            new, more = merged(old, new, clause, turn) if old else (new, [])
            found[new.attribute] = new, further + more
    always = clause.has(Cue.ALWAYS)
    return {
        name: (
            replace(adding(wish, clause, turn) if len(found) == 1 else wish, always=always),
            further,
        )
        for name, (wish, further) in found.items()
    }


def _is_requested(attribute: str | None, turn: Turn) -> bool:
    asked = (
        term
        for term in turn.whole.things
        if term.part is Part.REQUEST and term.stance is Stance.WANT
    )
    return any(term.attribute == attribute and isinstance(term.sense, Values) for term in asked)


def waivers(turn: Turn) -> Iterator[UserMove]:
    """A wish for an attribute outweighs "instead of" for it, and that outweighs "don't care"."""
    wished = {move.attribute for move in turn.moves if isinstance(move, Constraint)}
    given_up: dict[str, UserMove] = {}
    for clause in turn.clauses:
        withdraws = clause.has(Cue.WITHDRAW, Cue.ALWAYS)
        for term in clause.things:
            if (name := term.attribute) not in turn.catalog.columns or name is None:
                continue
            if term.stance is Stance.REPLACE:
                given_up |= {wish.attribute: wish for wish in constraints_of(term, clause, turn)}
            elif not withdraws and (rest := _without_value(term, turn)):
                given_up[name] = rest
            elif term.stance is Stance.DROP or (term.stance is Stance.WAIVE and withdraws):
                given_up[name] = ProvideRelax(name, withdraws)
            elif term.stance is Stance.WAIVE:
                given_up[name] = RejectConstrain(name)
    yield from (move for name, move in given_up.items() if name not in wished)


def _without_value(term: Term, turn: Turn) -> Constraint | None:
    """What is left of a wish for several values of one column, when one of them is dropped."""
    if term.stance not in (Stance.DROP, Stance.WAIVE) or not isinstance(term.sense, Values):
        return None
    old, dropped = turn.context.search.constraints.get(term.sense.attribute), term.sense.every
    if old is None:
        return None
    parts = [
        tuple(v for v in part if v not in dropped) for part in (old.any_of, old.all_of, old.none_of)
    ]
    rest = replace(old, any_of=parts[0], all_of=parts[1], none_of=parts[2])
    return rest if any(parts) and rest != old else None


def constraints_of(term: Term, clause: Clause, turn: Turn) -> list[Constraint]:
    """What a term asks for, if that does not depend on which items match."""
    refused, columns = term.stance is not Stance.WANT, turn.catalog.columns
    match term.sense:
        case Range(name, partner=Range() as partner) if not refused:
            return [as_constraint(columns[end.attribute], end) for end in (term.sense, partner)]
        case Values() if refused and term.reading and Evidence.LOOSE_LINK in term.reading.evidence:
            return []  # to refuse bacon is not to refuse all pork
        case Values(name) | Range(name):
            return [as_constraint(columns[name], term.sense, refused=refused)]
        case Level(name, grade) if columns[name].has_words or _is_a_price_band(columns[name]):
            return [
                as_constraint(columns[name], steps_range(columns[name], grade), refused=refused)
            ]
        case Name(name, loose=False) if name in turn.lexicon.features:
            is_topic = (
                clause.before(term, 2).has(Cue.WHAT, Cue.KEEP, Cue.ANOTHER)
                and turn.context.has_item
            )
            is_kept = clause.before(term, 2).has(Cue.KEEP) or clause.before(term, 1).has(Cue.WHAT)
            if is_topic or is_kept:
                return []
            is_sole = turn.utterance.cue_until(term.start, Cue.ONLY) is not None and not refused
            if is_sole and (only := columns[name].spelled("only")):  # "fully vegan"
                return [Constraint(name, any_of=(only,))]
            return [_feature(name, turn, refused=refused)]
        case Degree(name, extreme=False) if has_few_levels(columns[name]):
            return _half(term, term.sense, clause, turn)
    return []


def _is_a_price_band(column: Column) -> bool:
    return column.attribute.meaning.topic == "price" and has_few_levels(column)


def _feature(name: str, turn: Turn, *, refused: bool) -> Constraint:
    lacking, having = turn.lexicon.features[name]
    if refused and not lacking:
        return Constraint(name, none_of=having)
    return Constraint(name, any_of=lacking if refused else having)


def _half(term: Term, degree: Degree, clause: Clause, turn: Turn) -> list[Constraint]:
    """Half of a scale: the cheap one for "nothing too expensive" or "nothing fancier"."""
    refused, catalog = term.stance is not Stance.WANT, turn.catalog
    is_turned = refused and not term.words.lower().startswith("too")
    if (turn.has_standard and not refused) or (
        (turn.context.has_item or clause.item) and (is_turned or not refused)
    ):
        return []
    column = catalog.columns[degree.attribute]
    direction = opposite(degree.direction) if is_turned else degree.direction
    half = as_constraint(column, half_range(column, direction))
    # After "cheap", "I can't afford that" must not let in what is moderate.
    old = turn.context.search.constraints.get(degree.attribute, half)
    by_old, by_both = (
        len(meeting(catalog, own, sample(catalog.rows))) for own in ([old], [old, half])
    )
    return [old if by_old == by_both > 0 else half]
