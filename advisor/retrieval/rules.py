"""Combine standing rules with each other, and with the wishes of one conversation."""

from collections.abc import Mapping
from dataclasses import replace

from advisor.catalog import Catalog
from advisor.catalog.search import stem_words, words_of
from advisor.moves import Constraint, Describe
from advisor.moves.constraint import merge_values
from advisor.retrieval.filtering import filter_by_constraints


def with_rule(
    catalog: Catalog, rules: Mapping[str, Constraint], rule: Constraint
) -> dict[str, Constraint]:
    """Return the rules with one more.

    Exclusions add up, and so do values wanted from a list. Other wanted values replace the old.
    """
    old = rules.get(rule.attribute)
    new = rule if old is None or old.soft != rule.soft else _joined(catalog, old, rule)
    return {**rules, rule.attribute: replace(new, also=False)}


def _joined(catalog: Catalog, old: Constraint, rule: Constraint) -> Constraint:
    column = catalog.columns.get(rule.attribute)
    holds_several = column is not None and column.holds_several
    if holds_several and len(rule.any_of) == 1 and not rule.also:
        rule = replace(rule, any_of=(), all_of=rule.wanted, also=True)
    if rule.is_bounded:  # words that the old rule has are from before the column held numbers
        old = replace(old, none_of=tuple(v for v in old.none_of if not isinstance(v, str)))
    if rule.also or rule.is_exclusion:
        return rule.added_to(old)
    if rule.wanted and not holds_several:
        return rule  # one value of such a column rules out all others
    return replace(rule, none_of=merge_values(old.none_of, rule.none_of, without=rule.wanted))


def constraints_conflict(catalog: Catalog, rule: Constraint, wish: Constraint) -> bool:
    """Return whether some items meet the wish, but none of those meets the rule."""
    wanted = filter_by_constraints(catalog, [wish], catalog.rows)
    return bool(len(wanted)) and not len(filter_by_constraints(catalog, [rule, wish], wanted))


def remaining_exclusions(catalog: Catalog, rule: Constraint, wish: Constraint) -> Constraint | None:
    """Return the exclusions of a rule that a conflicting wish does not touch, if any."""
    none_of = tuple(value for value in rule.none_of if value not in wish.wanted)
    rest = Constraint(rule.attribute, none_of=none_of, always=True)
    return rest if none_of and not constraints_conflict(catalog, rest, wish) else None


def descriptions_conflict(rule: Describe, wish: Describe) -> bool:
    """Return whether one description asks for a phrase that the other refuses."""
    return share_a_phrase(rule.wanted, wish.none_of) or share_a_phrase(rule.none_of, wish.wanted)


def share_a_phrase(some: tuple[str, ...], others: tuple[str, ...]) -> bool:
    """Return whether two lists have a phrase in common, in any inflection."""
    first, second = ({tuple(stem_words(words_of(p))) for p in own} for own in (some, others))
    return not first.isdisjoint(second)
