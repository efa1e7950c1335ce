"""Find how much of a wish or a rule still applies after the catalog has changed."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Generic, NamedTuple, TypeVar

from advisor.catalog import Catalog, Column, Value
from advisor.moves import Constraint, Describe, Rule
from advisor.retrieval.descriptions import filter_by_descriptions
from advisor.retrieval.filtering import filter_by_constraints

W = TypeVar("W", bound=Rule, covariant=True)


class WishParts(NamedTuple, Generic[W]):
    """The part of a wish that can be applied, and the part that cannot."""

    usable: W | None
    lost: W | None


def split_wish(catalog: Catalog, wish: Constraint) -> WishParts[Constraint]:
    """Split a constraint into the part that the catalog can apply, and the part that it cannot.

    Of several values that would each do, none counts as lost while one is left.
    """
    if (column := catalog.columns.get(wish.attribute)) is None:
        return WishParts(None, wish)
    (any_of, no_any), (all_of, no_all), (none_of, no_none) = (
        _known_and_unknown(column, values) for values in (wish.any_of, wish.all_of, wish.none_of)
    )
    usable = replace(wish, any_of=any_of, all_of=all_of, none_of=none_of)
    lost = replace(wish, any_of=() if any_of else no_any, all_of=no_all, none_of=no_none)
    if column.is_numeric:
        lost = replace(lost, min=None, max=None)
    else:
        usable = replace(usable, min=None, max=None)
    return WishParts(_unless_empty(usable), _unless_empty(lost))


def split_rule(catalog: Catalog, rule: Rule) -> WishParts[Rule]:
    """Split a standing rule into the part that can be applied, and the part that cannot.

    A rule that no item meets is lost too, or else every conversation would open at a dead end.
    """
    if isinstance(rule, Describe):
        is_met = has_its_column(catalog, rule) and len(
            filter_by_descriptions(catalog, [rule], catalog.rows)
        )
        return WishParts(rule, None) if is_met else WishParts(None, rule)
    split = split_wish(catalog, rule)
    if (
        split.usable
        and not rule.soft
        and not len(filter_by_constraints(catalog, [split.usable], catalog.rows))
    ):
        return WishParts(None, rule)
    return split


def lost_rules(catalog: Catalog, rules: Iterable[Rule]) -> list[Rule]:
    """Return the parts of rules that cannot be applied, unless another rule restates them."""
    splits = [split_rule(catalog, rule) for rule in rules]
    usable = [split.usable for split in splits if split.usable]
    lost = (split.lost for split in splits if split.lost)
    return [rule for rule in lost if not any(_restates(new, rule) for new in usable)]


def has_its_column(catalog: Catalog, wish: Describe) -> bool:
    """Return whether the column that a description is about can still be searched."""
    return not wish.attribute or catalog.words.can_search(wish.attribute)


def _restates(new: Rule, old: Rule) -> bool:
    """Whether a rule asks for and refuses the same things as an older one about another column."""
    new_values, old_values = _values(new), _values(old)
    is_yes_or_no = not {"yes", "no"}.isdisjoint(value for _, value in old_values)
    return bool(old_values) and old_values <= new_values and not is_yes_or_no


def _values(rule: Rule) -> set[tuple[bool, str]]:
    """Each value in lower case, after whether it is wanted."""
    parts = ((True, rule.wanted), (False, rule.none_of))
    return {(is_wanted, str(value).casefold()) for is_wanted, own in parts for value in own}


def _known_and_unknown(
    column: Column, values: tuple[Value, ...]
) -> tuple[tuple[Value, ...], tuple[Value, ...]]:
    """The known ones are spelled as the column now spells them."""
    spelled = {value: column.canonical_value(value) for value in values}
    known = tuple(now for now in spelled.values() if now is not None)
    return known, tuple(value for value, now in spelled.items() if now is None)


def _unless_empty(wish: Constraint) -> Constraint | None:
    return None if wish.is_exclusion and not wish.none_of else wish
