"""The prompt for one utterance. Its fixed part comes first, so that a provider can cache it."""

from functools import cached_property
from typing import Any

from advisor.catalog import Catalog, Item
from advisor.catalog.data_files import prompt_text
from advisor.catalog.summary import (
    LONGEST_VALUE,
    Summary,
    compact_json,
    entries_within,
    introduce_catalog,
    omitted_columns,
    situational_notes,
    summarize,
    truncate_text,
)
from advisor.language.model.resemblance import (
    content_words,
    mention_counts,
    named_items,
    similar_columns,
    similar_values,
)
from advisor.language.understanding.context import Context
from advisor.moves import shown_item_ids

# Each part's limit in bytes. With the instructions and a line, they come to about 4,000 tokens.
_COLUMNS_BYTES, _OTHER_NAMES_BYTES = 4_200, 400
_FURTHER_BYTES, _VALUES_BYTES, _MENTIONS_BYTES, _NAMED_BYTES = 600, 700, 300, 300
_WISHES_BYTES, _ITEMS_BYTES, _LAST_MOVE_BYTES = 700, 1_300, 400
_MOST_ITEMS = 10
_MOST_FACTS = 4  # of each item on show


class PromptWriter:
    """The writer of prompts about one catalog. All that comes from its cells is quoted as JSON."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog

    def prompt(self, utterance: str, context: Context) -> str:
        """Return the instructions, the columns, the conversation so far, and last the utterance."""
        catalog, words = self._catalog, content_words(utterance)
        further = similar_columns(catalog, words, self._left_out)
        sections = {
            "Further columns": (_FURTHER_BYTES, summarize(catalog, _FURTHER_BYTES, further)),
            "Values that resemble the line's words": (
                _VALUES_BYTES,
                similar_values(catalog, words),
            ),
            "How many items have its words in their text": (
                _MENTIONS_BYTES,
                mention_counts(catalog, words),
            ),
            "Items that it may name": (_NAMED_BYTES, named_items(catalog, utterance)),
            "Wishes so far": (
                _WISHES_BYTES,
                [wish.to_dict() for wish in context.search.all_wishes],
            ),
            "Items on show": (_ITEMS_BYTES, self._items(context)),
            "The advisor's last move": (_LAST_MOVE_BYTES, _last_moves(context)),
        }
        parts = [
            f"{title}: {compact_json(kept)}"
            for title, (budget, entries) in sections.items()
            if (kept := list(entries_within(budget, entries)))
        ]
        if catalog.hours:
            parts.append(f"Local time: {catalog.region.local_time(context.time):%A %Y-%m-%dT%H:%M}")
        return "\n".join([self._fixed_part, *parts, f"The user's line: {compact_json(utterance)}"])

    @cached_property
    def _columns(self) -> list[Summary]:
        return summarize(self._catalog, _COLUMNS_BYTES)

    @cached_property
    def _left_out(self) -> list[str]:
        return omitted_columns(self._catalog, self._columns)

    @cached_property
    def _fixed_part(self) -> str:
        catalog = self._catalog
        parts = [
            prompt_text("reading"),
            *situational_notes(catalog),
            "# The catalog",
            f"{introduce_catalog(catalog)} Its columns:",
            *map(compact_json, self._columns),
        ]
        if others := list(entries_within(_OTHER_NAMES_BYTES, self._left_out)):
            parts.append(f"It has other columns too, such as {compact_json(others)}.")
        return "\n".join([*parts, "# This turn"])

    def _items(self, context: Context) -> list[dict[str, Any]]:
        """Describe the items on show, then the one last asked about, and earlier offers."""
        shown = shown_item_ids(context.open)
        earlier = [context.focus, *context.options, *reversed(context.seen)]
        item_ids = list(dict.fromkeys(filter(None, [*shown, *earlier])))
        listed = context.options or (context.last_list.item_ids if context.last_list else shown)
        entries = []
        for item_id in item_ids[:_MOST_ITEMS]:
            if self._catalog.row_of(item_id) is None:
                continue
            item = context.search.item(item_id)
            entry: dict[str, Any] = {"id": item.id, "name": truncate_text(item.name, LONGEST_VALUE)}
            if item_id in listed:
                entry["number"] = listed.index(item_id) + 1
            if item_id in shown:
                entry["facts"] = self._facts(item, _ITEMS_BYTES // len(shown) // 3)
            else:
                entry["earlier"] = True
            if item_id in context.alternatives:
                entry["alternative"] = True
            if item_id == context.focus:
                entry["last_asked_about"] = True
            entries.append(entry)
        return entries

    def _facts(self, item: Item, budget: int) -> dict[str, Any]:
        values = item.values
        facts = [(name, values[name]) for name in self._catalog.weights if values[name] is not None]
        return dict(list(entries_within(budget, facts))[:_MOST_FACTS])


def _last_moves(context: Context) -> list[dict[str, Any]]:
    """Return any side answer, and the proposal that it left open, without their items."""
    moves = filter(None, dict.fromkeys([context.after, context.open]))
    omitted = ("pending", "reason", "item_ids", "alternatives", "tastes")
    return [{k: v for k, v in move.to_dict().items() if k not in omitted} for move in moves]
