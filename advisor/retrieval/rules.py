"""How a new standing rule joins the old ones."""

from collections.abc import Mapping
from dataclasses import replace

from advisor.catalog import Catalog, Kind
from advisor.moves import Constraint


def with_rule(
    catalog: Catalog, rules: Mapping[str, Constraint], rule: Constraint
) -> dict[str, Constraint]:
    """Exclusions add up, and so do needs out of a list. Otherwise a rule replaces the old one."""
    old, column = rules.get(rule.attribute), catalog.columns.get(rule.attribute)
    if (
        old
        and column
        and column.attribute.kind is Kind.LIST
        and len(rule.any_of) == 1
        and not rule.also
    ):
        rule = replace(rule, any_of=(), all_of=rule.wanted, also=True)
    if old and (rule.also or rule.is_exclusion):
        rule = rule.added_to(old)
    return {**rules, rule.attribute: replace(rule, also=False)}
