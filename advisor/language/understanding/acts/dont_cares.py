"""Giving up a wish: "any price", "forget the cuisine", "instead of Thai"."""

from collections.abc import Iterator
from dataclasses import replace

from advisor.language.understanding.acts.constraints import term_constraints
from advisor.language.understanding.acts.parse import Parse
from advisor.language.understanding.lexicon.cues import Cue
from advisor.language.understanding.lexicon.senses import ValueSet
from advisor.language.understanding.scope.clauses import Clause
from advisor.language.understanding.scope.terms import GIVEN_UP, Stance, Term
from advisor.moves import Constraint, ProvideRelax, RejectConstrain, UserMove
from advisor.retrieval import Search


def dont_cares(parse: Parse) -> Iterator[UserMove]:
    """Yield a move for each attribute that is given up, unless the utterance also constrains it."""
    given_up: dict[str, UserMove] = {}
    for clause in parse.clauses:
        for term in clause.entities:
            if (name := term.attribute) is None or name not in parse.catalog.columns:
                continue
            if term.stance is Stance.REPLACE:
                given_up |= {wish.attribute: wish for wish in term_constraints(term, clause, parse)}
            elif term.stance in GIVEN_UP:
                given_up[name] = _give_up(term, name, clause, parse.context.search)
    constrained = {move.attribute for move in parse.moves if isinstance(move, Constraint)}
    yield from (move for name, move in given_up.items() if name not in constrained)


def _give_up(term: Term, name: str, clause: Clause, search: Search) -> UserMove:
    if clause.has(Cue.WITHDRAW, Cue.ALWAYS):
        return ProvideRelax(name, always=True)
    if isinstance(term.sense, ValueSet) and (rest := _without(term.sense, search)):
        return rest
    return ProvideRelax(name) if term.stance is Stance.DROP else RejectConstrain(name)


def _without(dropped: ValueSet, search: Search) -> Constraint | None:
    """Return what is left of a wish for several values, when only some of them are dropped."""
    if (old := search.constraints.get(dropped.attribute)) is None:
        return None
    any_of, all_of, none_of = (
        tuple(value for value in values if value not in dropped.every)
        for values in (old.any_of, old.all_of, old.none_of)
    )
    rest = replace(old, any_of=any_of, all_of=all_of, none_of=none_of)
    return rest if (any_of or all_of or none_of) and rest != old else None
