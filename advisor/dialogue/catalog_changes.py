"""Carry rules and recorded turns over to a catalog that has changed.

Whatever cannot be carried over becomes a problem, which a reply then names.
"""

from collections.abc import Iterable, Sequence

from advisor.catalog import Catalog
from advisor.dialogue.alternatives import still_matching
from advisor.dialogue.next_move import is_possible
from advisor.moves import (
    Close,
    CompareItems,
    Constraint,
    Describe,
    Explain,
    ProvideDetail,
    ProvideValues,
    RecommendItem,
    Rule,
    SuggestConstraints,
    SuggestRelax,
    SystemMove,
    TellMemory,
    Unclear,
)
from advisor.retrieval import Search
from advisor.retrieval.stale_wishes import lost_rules, split_rule, split_wish


def with_rules(search: Search, rules: Iterable[Rule]) -> Search:
    """Return the search under as much of the standing rules as can be applied."""
    for rule in rules:
        match split_rule(search.catalog, rule).usable:
            case Describe() as usable:
                search = search.described(usable)
            case Constraint() as usable:
                search = search.constrained(usable)
    return search


def rule_problems(catalog: Catalog, rules: Iterable[Rule]) -> list[Unclear]:
    """Return a problem for each standing rule that cannot be applied in full."""
    return [Unclear.for_lost_wish(rule) for rule in lost_rules(catalog, rules)]


def with_recorded_wishes(search: Search, recorded: Sequence[Constraint]) -> Search:
    """Return the search under the constraints that a recorded turn ended with.

    Replaying the turn's moves is not enough: "cheaper" leads elsewhere once prices have changed.
    """
    if tuple(recorded) == search.wishes:
        return search
    usable = list(filter(None, (split_wish(search.catalog, wish).usable for wish in recorded)))
    search = search.changed(
        rules={wish.attribute: wish for wish in usable if wish.always},
        constraints={wish.attribute: wish for wish in usable if not wish.always},
    )
    return search.refiltered()


def updated_reply(move: SystemMove, search: Search) -> SystemMove | None:
    """Return as much of a recorded reply as still holds, or None if its proposal does not."""
    catalog, move = search.catalog, still_matching(move, search)
    if not _can_be_told(move, catalog):
        move = move.open or move
    match proposal := move.open:
        case Close(str(item_id)) if catalog.row_of(item_id) is None:
            return Close()
        case RecommendItem(item_id) if not search.includes(item_id):
            return None
        case SuggestConstraints(suggested) if not _can_apply(catalog, suggested):
            return None
        case SuggestRelax(attribute, widened, along_with):
            is_wished = {attribute, *along_with} <= {*search.constraints, *search.descriptions}
            if not is_wished or not _can_apply(catalog, filter(None, [widened])):
                return None
    return move if is_possible(proposal, catalog) else None


def _can_be_told(move: SystemMove, catalog: Catalog) -> bool:
    """Whether the catalog still has the items, columns and values that a side answer is about."""
    match move:
        case ProvideDetail(item_id, attributes):
            return _has_all(catalog, [item_id], attributes)
        case CompareItems(item_ids, attributes):
            return _has_all(catalog, item_ids, attributes)
        case TellMemory(_, item_ids):
            return _has_all(catalog, item_ids, ())
        case Explain(tastes):
            return _can_apply(catalog, tastes)
        case ProvideValues(attribute, values):
            if (column := catalog.columns.get(attribute)) is None:
                return False
            return column.is_numeric or None not in map(column.code, values)
    return True


def _has_all(catalog: Catalog, item_ids: Iterable[str], attributes: Iterable[str]) -> bool:
    columns = catalog.columns.keys() | catalog.contents.details.keys()
    return columns.issuperset(attributes) and None not in map(catalog.row_of, item_ids)


def _can_apply(catalog: Catalog, wishes: Iterable[Constraint]) -> bool:
    return not any(split_wish(catalog, wish).lost for wish in wishes)
