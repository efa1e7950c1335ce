"""Questions about a catalog that need no conversation, as plain JSON for programs and agents."""

from collections.abc import Iterable, Sequence
from typing import Any

from advisor.catalog import Catalog, Item
from advisor.catalog.summary import (
    entries_within,
    omitted_columns,
    situational_notes,
    summarize,
    truncate_text,
)
from advisor.dialogue.guards import MOST_COMPARED
from advisor.errors import AdvisorError
from advisor.moves.json_schema import moves_schema

MOST_ITEMS = 20
SEARCH_ACTS = (
    "provide_constrain",
    "describe",
    "ask_best",
    "critique",
    "reject_item",
    "provide_relax",
)
SEARCH_SCHEMA = moves_schema(SEARCH_ACTS)

_SUMMARY_BYTES, _NAMES_BYTES = 12_000, 2_000


def catalog_description(catalog: Catalog) -> dict[str, Any]:
    """Describe the items, and each public column with its kind, unit and commonest values."""
    schema = catalog.contents.schema
    about = {"name": catalog.name, "noun": schema.noun, "item_count": len(catalog)}
    columns = summarize(catalog, _SUMMARY_BYTES)
    further = {
        "other_columns": list(entries_within(_NAMES_BYTES, omitted_columns(catalog, columns))),
        "notes": situational_notes(catalog),
        "credit": schema.credit,
    }
    return {**about, "columns": columns, **{key: value for key, value in further.items() if value}}


def whole_item(item: Item) -> dict[str, Any]:
    """Return an item with all its known values. Only very long ones are cut."""
    return _shorten_item(item.to_dict(), (), cell_length=2_000, total_bytes=12_000)


def brief_item(item: dict[str, Any], first: Iterable[str]) -> dict[str, Any]:
    """Shorten an item's dict to a few lines, keeping the columns named in `first` before others."""
    return _shorten_item(item, first, cell_length=120, total_bytes=700)


def compare_items(catalog: Catalog, item_ids: Sequence[str]) -> dict[str, Any]:
    """Return the values that some items share, and for each item those in which they differ."""
    items = [catalog.item(item_id).to_dict() for item_id in dict.fromkeys(item_ids)]
    if not 2 <= len(items) <= MOST_COMPARED:
        raise AdvisorError(f"Give the ids of 2 to {MOST_COMPARED} different items.")
    values = [item["values"] for item in items]
    same = {n: v for n, v in values[0].items() if all(other[n] == v for other in values)}
    for own in values:
        for name in same:
            del own[name]
    return {
        "shared": brief_item({"values": same}, catalog.weights)["values"],
        "items": [brief_item(item, catalog.weights) for item in items],
    }


def _shorten_item(
    item: dict[str, Any], first: Iterable[str], *, cell_length: int, total_bytes: int
) -> dict[str, Any]:
    values = item["values"]
    names = [name for name in dict.fromkeys([*first, *values]) if values.get(name) is not None]
    kept = dict(
        entries_within(total_bytes, [(name, _cut(values[name], cell_length)) for name in names])
    )
    shortened = {**item, "values": kept}
    if "name" in item:
        shortened["name"] = truncate_text(item["name"], cell_length)
    if len(kept) < len(names):
        shortened["values_left_out"] = len(names) - len(kept)
    return shortened


def _cut(value: Any, length: int) -> Any:
    if isinstance(value, list):
        kept = list(entries_within(length, value))
        return kept if len(kept) == len(value) else [*kept, "…"]
    return truncate_text(value, length) if isinstance(value, str) else value
