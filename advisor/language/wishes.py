"""Step 5a: the constraints and don't-cares in the clauses, one move for each attribute."""

from dataclasses import replace

import numpy as np

from advisor.catalog import Column, Kind, NumberColumn
from advisor.language.grades import as_constraint, half_span
from advisor.language.lexicon import Lexicon
from advisor.language.scope import Clause
from advisor.language.senses import Degree, Name, Span, Values
from advisor.language.setting import Setting
from advisor.language.term import Stance, Term
from advisor.moves import Constraint, ProvideRelax, RejectConstrain, UserMove

_STATED = (Stance.WANT, Stance.REFUSE, Stance.REPLACE)


def wishes(clauses: list[Clause], lexicon: Lexicon, setting: Setting) -> list[UserMove]:
    constraints: dict[str, Constraint] = {}
    replaced: dict[str, Constraint] = {}
    waived: dict[str, UserMove] = {}
    for clause in clauses:
        for term in clause.things:
            name = term.attribute or ""
            if name in lexicon.catalog.columns and term.stance in (Stance.WAIVE, Stance.DROP):
                withdraws = clause.has("withdraw", "always")
                drops = withdraws or term.stance is Stance.DROP
                waived[name] = ProvideRelax(name, withdraws) if drops else RejectConstrain(name)
            elif term.stance in _STATED and (new := _constraint(term, clause, lexicon, setting)):
                into = replaced if term.stance is Stance.REPLACE else constraints
                old = into.get(new.attribute)
                column = lexicon.catalog.columns[new.attribute]
                into[new.attribute] = _merged(old, new, clause, column) if old else new
    constraints = replaced | constraints
    return [
        *constraints.values(),
        *(move for name, move in waived.items() if name not in constraints),
    ]


def _constraint(
    term: Term, clause: Clause, lexicon: Lexicon, setting: Setting
) -> Constraint | None:
    refused, columns = term.stance is not Stance.WANT, lexicon.catalog.columns
    match term.sense:
        case Values(name, values) if refused:
            constraint = Constraint(name, none_of=_and_beyond(columns[name], term.sense))
        case Values(name, values):
            constraint = Constraint(name, any_of=values)
        case Span(name):
            constraint = as_constraint(columns[name], term.sense, negated=refused)
        case Name(name, loose=False) if name in lexicon.features and not clause.has(
            "what", "keep", "another"
        ):
            lacking, having = lexicon.features[name]
            constraint = Constraint(name, any_of=lacking if refused else having)
            if refused and not lacking:
                constraint = Constraint(name, none_of=having)
        case Degree((name, *_), direction, False) if refused or not (
            setting.has_item or clause.item
        ):
            # "Nothing too expensive" is the cheap half, and so is "nothing fancier".
            same_way = not refused or term.words.lower().startswith("too")
            way = direction if same_way else {"more": "less", "less": "more"}[direction]
            constraint = as_constraint(columns[name], half_span(columns[name], way))
        case _:
            return None
    always = clause.has("always") or any(t.words.lower() == "never" for t in clause.terms)
    return replace(constraint, always=always, also=_adds(clause, constraint))


def _adds(clause: Clause, constraint: Constraint) -> bool:
    """ "Or Indian", "Indian too" and "not Thai either" add; "I also need parking" is a new wish."""
    first, last = clause.terms[0], clause.terms[-1]
    if first.has("or") or any(t.words.lower() in ("add", "include") for t in clause.terms[:1]):
        return True
    if not clause.has("also") or len({term.attribute for term in clause.things}) > 1:
        return False
    is_either_or = clause.has("or") and not last.has("also")
    return (
        not is_either_or
        and isinstance(clause.things[0].sense, Values)
        and not (first.has("want") and not last.has("also"))
    )


def _and_beyond(column: Column, refused: Values) -> tuple[str | float, ...]:
    """Whoever refuses "expensive" refuses "very expensive" too."""
    ranks = column.attribute.ranks
    if column.attribute.kind is not Kind.ORDERED:
        return refused.values
    own = [ranks[column.values.index(value)] for value in refused.values]
    middle = ranks[-1] / 2
    return tuple(
        value
        for value, rank in zip(column.values, ranks, strict=True)
        if rank in own or rank > min(own) > middle or rank < max(own) < middle - 0.5
    )


def _merged(old: Constraint, new: Constraint, clause: Clause, column: Column) -> Constraint:
    """Two wishes about one attribute in one turn."""
    together = [term for term in clause.things if term.attribute == new.attribute]
    if new.wanted and len(together) == 1 and _corrects(clause):
        return new
    merged = replace(new.added_to(old), always=old.always or new.always, also=old.also)
    if column.attribute.kind is Kind.LIST:
        wants_all = clause.has("both") or (
            len(together) > 1 and not clause.has("or") and _all_by_default(clause, column)
        )
        if wants_all and len(merged.any_of) > 1 and len(new.any_of) == 1 >= len(old.any_of):
            return replace(merged, any_of=(), all_of=merged.all_of + merged.any_of)
        if wants_all and merged.all_of:
            return replace(merged, any_of=(), all_of=merged.all_of + merged.any_of)
        return merged
    if isinstance(column, NumberColumn):
        return merged
    if clause.has("between") and column.attribute.ranks and len(merged.any_of) > 1:
        codes = sorted(column.values.index(value) for value in merged.any_of)
        return replace(merged, any_of=column.values[codes[0] : codes[-1] + 1])
    return replace(merged, none_of=()) if merged.any_of else merged


def _corrects(clause: Clause) -> bool:
    return any(term.words.lower() in ("make it", "make that") for term in clause.terms)


def _all_by_default(clause: Clause, column: Column) -> bool:
    """Two values of a list, not joined by "or", are both wanted if some item has both."""
    rows = None
    for term in clause.things:
        if (
            isinstance(term.sense, Values)
            and term.attribute == column.attribute.name
            and term.stance is Stance.WANT
        ):
            codes = [column.values.index(value) for value in term.sense.values]
            has = column.has_any(codes, np.arange(column.cells.shape[1]))
            rows = has if rows is None else rows & has
    return rows is not None and bool(rows.any())
