"""Comparatives as critiques of an item ("cheaper"), and superlatives ("the cheapest")."""

import math
from collections.abc import Iterator

from advisor.catalog import Catalog
from advisor.language.understanding.acts.levels import lowest_real_value
from advisor.language.understanding.acts.parse import Parse
from advisor.language.understanding.lexicon.senses import Degree
from advisor.moves import AskBest, Constraint, Critique, RejectItem, UserMove


def degree_moves(degree: Degree, item_id: str | None, parse: Parse) -> list[UserMove]:
    """Return the moves for a comparative or a superlative. `item_id` is None for the offer."""
    if degree.extreme:
        return [AskBest(degree.attribute, degree.direction), *_skip_false_zeros(degree, parse)]
    if not (parse.has_reference_item or item_id):
        return []  # the rules for wishes read it as a level
    item_id = item_id or _reference_item(degree, parse)
    attribute = _attribute_with_room(degree, item_id or parse.context.on_show[0], parse.catalog)
    if any(isinstance(move, Constraint) and move.attribute == attribute for move in parse.moves):
        return [RejectItem(item_id)]  # "something cheaper, under $20" says how much cheaper
    critique = Critique(attribute=attribute, direction=degree.direction, item_id=item_id)
    return [critique, *_skip_false_zeros(degree, parse)]


def _skip_false_zeros(degree: Degree, parse: Parse) -> Iterator[UserMove]:
    """Keep an item whose price was entered as 0 from being the cheapest."""
    floor = lowest_real_value(parse.catalog.columns[degree.attribute])
    if degree.direction == "less" and math.isfinite(floor):
        yield Constraint(degree.attribute, min=floor, soft=True)


def _reference_item(degree: Degree, parse: Parse) -> str | None:
    """Return what "cheaper" compares with: None for the offer.

    Otherwise it is the cheapest, of those that can be beaten, among a list and the last refusal.
    """
    catalog, context = parse.catalog, parse.context
    if len(context.on_show) == 1:
        return None
    column, upwards = catalog.columns[degree.attribute], degree.direction == "more"
    candidates = (*context.search.rejected[-1:], *context.on_show)
    beatable = {}
    for item_id in candidates:
        if (row := catalog.row_of(item_id)) is not None:
            height = column.heights(catalog.rows[[row]]).item()
            if math.isfinite(height) and column.values_beyond(height, upwards=upwards):
                beatable[item_id] = height
    furthest = max if upwards else min
    return furthest(beatable, key=beatable.__getitem__) if beatable else candidates[0]


def _attribute_with_room(degree: Degree, item_id: str, catalog: Catalog) -> str:
    """Return the attribute to critique: another price column, if the item is at this one's end."""
    row, own = catalog.row_of(item_id), catalog.columns[degree.attribute]
    if row is None or own.attribute.meaning.topic != "price":
        return degree.attribute
    prices = (c for c in catalog.columns.values() if c.attribute.meaning.topic == "price")
    for column in (own, *(price for price in prices if price.is_graded)):
        height = column.heights(catalog.rows[[row]]).item()
        if column.values_beyond(height, upwards=degree.direction == "more"):
            return column.attribute.name
    return degree.attribute
