"""Step 6: the constraints and don't-cares in a turn, one move for each attribute."""

from dataclasses import replace

from advisor.catalog import Column, Kind
from advisor.language.clauses import Clause
from advisor.language.grades import as_constraint, half_span
from advisor.language.lexicon import Lexicon
from advisor.language.senses import Degree, Name, Span, Values
from advisor.language.setting import Setting
from advisor.language.term import Stance, Term
from advisor.moves import Constraint, ProvideRelax, RejectConstrain, UserMove
from advisor.retrieval.answers import sample
from advisor.retrieval.filtering import meeting

_OPPOSITE = {"more": "less", "less": "more"}


def wishes(clauses: list[Clause], lexicon: Lexicon, setting: Setting) -> list[UserMove]:
    """A wish for an attribute outweighs "instead of" for it, and that outweighs "don't care"."""
    wanted: dict[str, Constraint] = {}
    given_up: dict[str, UserMove] = {}
    corrects = False
    for clause in clauses:
        corrects = corrects or clause.has("correction")
        for name, new in _constraints(clause, lexicon, setting).items():
            old = wanted.get(name)
            is_listed_feature = lexicon.is_about_features(name) and name not in lexicon.features
            if old is None or (corrects and new.wanted and not new.also and not is_listed_feature):
                wanted[name] = new
            else:
                wanted[name] = _merged(old, new, clause, lexicon)
        for term in clause.things:
            if move := _given_up(term, clause, lexicon, setting):
                given_up[move.attribute] = move
    return [*wanted.values(), *(move for name, move in given_up.items() if name not in wanted)]


def _constraints(clause: Clause, lexicon: Lexicon, setting: Setting) -> dict[str, Constraint]:
    found: dict[str, Constraint] = {}
    for term in clause.things:
        is_stated = term.stance in (Stance.WANT, Stance.REFUSE)
        if is_stated and (new := _constraint(term, clause, lexicon, setting)):
            old = found.get(new.attribute)
            found[new.attribute] = _merged(old, new, clause, lexicon) if old else new
            if isinstance(term.sense, Span) and (partner := term.sense.partner):
                found[partner.attribute] = as_constraint(
                    lexicon.catalog.columns[partner.attribute], partner
                )
    adds = len(found) == 1 and _adds(clause)
    return {
        name: replace(_added(wish, clause, lexicon) if adds else wish, always=clause.has("always"))
        for name, wish in found.items()
    }


def _given_up(
    term: Term, clause: Clause, lexicon: Lexicon, setting: Setting
) -> Constraint | RejectConstrain | ProvideRelax | None:
    name = term.attribute or ""
    if term.stance is Stance.REPLACE:
        return _constraint(term, clause, lexicon, setting)
    if name not in lexicon.catalog.columns:
        return None
    withdraws = clause.has("withdraw", "always")
    if term.stance is Stance.DROP or (term.stance is Stance.WAIVE and withdraws):
        return ProvideRelax(name, withdraws)
    return RejectConstrain(name) if term.stance is Stance.WAIVE else None


def _constraint(
    term: Term, clause: Clause, lexicon: Lexicon, setting: Setting
) -> Constraint | None:
    refused, columns = term.stance is not Stance.WANT, lexicon.catalog.columns
    match term.sense:
        case Values(name) if refused:
            return Constraint(name, none_of=_and_beyond(columns[name], term.sense))
        case Values(name, values):
            return Constraint(name, any_of=values)
        case Span(name):
            return as_constraint(columns[name], term.sense, negated=refused)
        case Name(name, loose=False) if name in lexicon.features:
            if clause.before(term, 2).has("what", "keep", "another"):
                return None
            if refused and clause.qualifier_of(term):
                return None
            lacking, having = lexicon.features[name]
            if refused and not lacking:
                return Constraint(name, none_of=having)
            return Constraint(name, any_of=lacking if refused else having)
        case Degree((name, *_), direction, False) if refused or not (
            setting.has_item or clause.item
        ):
            # "Nothing too expensive" is the cheap half, and so is "nothing fancier".
            turned = refused and not term.words.lower().startswith("too")
            if turned and setting.has_item:
                return None
            half = half_span(columns[name], _OPPOSITE[direction] if turned else direction)
            return _no_wider(as_constraint(columns[name], half), lexicon, setting)
    return None


def _no_wider(half: Constraint, lexicon: Lexicon, setting: Setting) -> Constraint:
    """After "cheap", "I can't afford that" must not let in what is moderate."""
    if (old := setting.earlier.constraints.get(half.attribute)) is None:
        return half
    rows = sample(lexicon.catalog.rows)
    by_old, by_both = (len(meeting(lexicon.catalog, own, rows)) for own in ([old], [old, half]))
    return old if by_old == by_both > 0 else half


def _and_beyond(column: Column, refused: Values) -> tuple[str | float, ...]:
    """Whoever refuses "expensive" refuses "very expensive" too."""
    if column.attribute.kind is not Kind.ORDERED:
        return refused.values
    ranks = column.attribute.ranks
    own = [ranks[column.values.index(value)] for value in refused.values]
    middle = ranks[-1] / 2
    return tuple(
        value
        for value, rank in zip(column.values, ranks, strict=True)
        if rank in own or rank > min(own) > middle or rank < max(own) < middle - 0.5
    )


def _adds(clause: Clause) -> bool:
    """Whether it is like "or Indian", "also Indian" or "not Thai either"."""
    first, last = clause.terms[0], clause.terms[-1]
    return (
        first.has("or", "and")
        or (first.has("also") and not clause.has("or", "options", "is_there", "want"))
        or last.has("also")
        or clause.has("also_want")
    )


def _added(wish: Constraint, clause: Clause, lexicon: Lexicon) -> Constraint:
    """One more cuisine widens the search; one more feature out of a list narrows it."""
    kind = lexicon.catalog.columns[wish.attribute].attribute.kind
    is_feature = kind is Kind.LIST and lexicon.is_about_features(wish.attribute)
    if is_feature and len(wish.any_of) == 1 and not clause.has("or"):
        return replace(wish, any_of=(), all_of=wish.any_of, also=True)
    # "I also need it cheap" names one more attribute, not one more value.
    is_alternative = clause.has("or") or not (clause.has("also_want") or clause.terms[0].has("and"))
    is_value = kind is not Kind.YES_NO and not wish.is_bounded
    return replace(wish, also=wish.is_exclusion or (is_alternative and is_value))


def _merged(old: Constraint, new: Constraint, clause: Clause, lexicon: Lexicon) -> Constraint:
    """Two wishes about one attribute in one turn."""
    column = lexicon.catalog.columns[new.attribute]
    merged = replace(new.added_to(old), always=old.always or new.always, also=old.also)
    if column.attribute.kind is Kind.LIST:
        return _both(old, new, merged, clause, lexicon) or merged
    if (
        column.attribute.kind is Kind.ORDERED
        and clause.has("between", "to")
        and not clause.has("or")
        and merged.any_of
    ):
        codes = [column.values.index(value) for value in merged.any_of]
        return replace(merged, any_of=column.values[min(codes) : max(codes) + 1], none_of=())
    return replace(merged, none_of=()) if merged.any_of else merged


def _both(
    old: Constraint, new: Constraint, merged: Constraint, clause: Clause, lexicon: Lexicon
) -> Constraint | None:
    """Without "or", two features are both wanted; two cuisines only if some item has both."""
    if not old.wanted or not new.wanted or clause.has("or"):
        return None
    choices = [wish.any_of for wish in (old, new) if len(wish.any_of) > 1]
    singles = [
        value
        for wish in (old, new)
        for value in (wish.all_of if len(wish.any_of) > 1 else wish.wanted)
    ]
    both = replace(merged, any_of=sum(choices, ()), all_of=tuple(dict.fromkeys(singles)))
    catalog = lexicon.catalog
    is_feature = lexicon.is_about_features(new.attribute)
    insists = (
        clause.has("both") or is_feature or len(meeting(catalog, [both], sample(catalog.rows)))
    )
    return both if insists and len(both.wanted) > 1 and len(choices) < 2 else None
