"""A comparison of items: the sentences on what differs, and the table."""

from collections import Counter

import numpy as np

from advisor.catalog import Item, Kind
from advisor.catalog.geography.position import POSITION
from advisor.language.generation.context import ReplyContext
from advisor.language.generation.distance_words import distance_words
from advisor.language.generation.feature_phrases import feature_of
from advisor.language.generation.item_words import cell_words
from advisor.language.generation.labels import capitalize_first
from advisor.language.generation.phrases import join_words, printable, shorten
from advisor.language.generation.verbalizer import Verbalizer
from advisor.moves import AskCompare, CompareItems, shown_item_ids
from advisor.retrieval import Search
from advisor.retrieval.distance import landmarks, metres_away

_MOST_MENTIONED = 3  # columns, in the sentences
_LONGEST_CELL = 80  # characters
_UNKNOWN = "unknown"


def comparison_table(
    move: CompareItems, search: Search, verbalizer: Verbalizer
) -> tuple[tuple[str, ...], ...]:
    """Return a row of the items' names, and then a row of cells for each column."""
    items = _items_by_name(move, search)
    rows = [
        (capitalize_first(verbalizer.label(name)), *_Row(name, items, search, verbalizer).cells)
        for name in move.attributes
    ]
    return tuple(tuple(map(printable, row)) for row in [("", *items), *rows])


def comparison_words(move: CompareItems, context: ReplyContext, verbalizer: Verbalizer) -> str:
    """Compare the items on the columns that were asked about, or else the first that differ."""
    items = _items_by_name(move, context.search)
    asked = {q.attribute: q for q in context.taken if isinstance(q, AskCompare) and q.attribute}
    if asked:
        return " ".join(
            _Row(name, items, context.search, verbalizer).answer(question.direction)
            for name, question in asked.items()
        )
    rows = (_Row(name, items, context.search, verbalizer) for name in move.attributes)
    differing = [row for row in rows if len(row.holders) > 1]
    if not differing:
        return "I know of no difference between them."
    mentioned = differing[:_MOST_MENTIONED]
    more = ["more"] if len(differing) > _MOST_MENTIONED else []
    subjects = join_words([*(row.subject for row in mentioned), *more], "and")
    leads: dict[str, list[str]] = {}
    for who, what in filter(None, (row.lead() for row in mentioned)):
        leads.setdefault(who, []).append(what)
    sentences = [f"{who} {join_words(whats, 'and')}." for who, whats in leads.items()]
    return " ".join([f"They differ in {subjects}.", *(sentences or [mentioned[0].answer(None)])])


def _items_by_name(move: CompareItems, search: Search) -> dict[str, Item]:
    """Return the items by name. Those that share one get their number in the list after it."""
    items, shown = list(map(search.item, move.item_ids)), shown_item_ids(move.pending)
    order = shown if set(move.item_ids) <= set(shown) else move.item_ids
    counts = Counter(item.name for item in items)
    named = {}
    for item in items:
        number = f" (no. {order.index(item.id) + 1})" if counts[item.name] > 1 else ""
        named[item.name + number] = item
    return named


class _Row:
    """One column, across the items that are compared."""

    def __init__(
        self, name: str, named: dict[str, Item], search: Search, verbalizer: Verbalizer
    ) -> None:
        self._name, self._items, self._search = name, list(named.values()), search
        self._column = search.catalog.columns.get(name)
        self._topic = verbalizer.subject(name)  # "the price", or "whether it is vegan"
        self.subject = self._topic.removeprefix("the ")
        self.cells = [self._cell(item, verbalizer) for item in self._items]
        self.holders: dict[str, list[str]] = {}  # the names of the items that have each cell
        for holder, cell in zip(named, self.cells, strict=True):
            self.holders.setdefault(cell, []).append(holder)

    def answer(self, direction: str | None) -> str:
        """Give each item's cell; with a direction, begin with the item at that end."""
        if len(self.holders) == 1 and self._column and self.cells[0] in ("yes", "no"):
            statement = feature_of(self._column.attribute).statement(holds=True)
            return f"{'Each' if self.cells[0] == 'yes' else 'None'} of them {statement}."
        if len(self.holders) == 1:
            return f"For each of them, {self._topic} is {self.cells[0]}."
        best = self._extreme(direction) if direction else None
        holders = self.holders.items()
        others = [
            f"{cell} for {join_words(names, 'and')}" for cell, names in holders if cell != best
        ]
        if best is None or direction is None:
            return f"As for {self._topic}: {'; '.join(others)}."
        who, what = self._claim(best, direction)
        return f"{who} {what}: {best}, against {join_words(others, 'and')}."

    def lead(self) -> tuple[str, str] | None:
        """Return which item is best or highest, and in what; None if the column is no scale."""
        better = self._column.attribute.meaning.better if self._column else None
        direction = "less" if self._name == POSITION else better or "more"
        best = self._extreme(direction)
        if best is None:
            return None
        who, what = self._claim(best, direction)
        return who, f"{what} ({best})"

    def _claim(self, cell: str, direction: str) -> tuple[str, str]:
        """Return a subject and its claim, such as "Mill House has" and "the lower price"."""
        names = self.holders[cell]
        verb = "has" if len(names) == 1 else "have"
        ending = "er" if len(self.cells) == 2 else "est"
        if self._name == POSITION and len(names) == 1:
            return f"{names[0]} is", f"the {'farth' if direction == 'more' else 'near'}{ending}"
        end = "high" if direction == "more" else "low"
        return f"{join_words(names, 'and')} {verb}", f"the {end}{ending} {self.subject}"

    def _extreme(self, direction: str) -> str | None:
        """Return the highest or lowest cell, if the column is a scale with two known cells."""
        column = self._column
        if column is None or not column.is_graded or column.attribute.kind is Kind.YES_NO:
            return None
        rows = np.array([self._search.catalog.row_of(item.id) for item in self._items])
        heights = (
            metres_away(self._search, rows) if self._name == POSITION else column.heights(rows)
        )
        if column.is_numeric:  # an item's price is that of its matching variant
            cells = (item.values.get(self._name) for item in self._items)
            heights = np.array([c if isinstance(c, int | float) else np.nan for c in cells])
        if np.isfinite(heights).sum() < 2:
            return None
        return self.cells[int(np.nanargmax(heights if direction == "more" else -heights))]

    def _cell(self, item: Item, verbalizer: Verbalizer) -> str:
        if self._name == POSITION:
            return distance_words(item.id, landmarks(self._search), verbalizer.catalog) or _UNKNOWN
        if (cell := item.values.get(self._name)) is None:
            return _UNKNOWN
        return shorten(cell_words(self._name, cell, verbalizer), _LONGEST_CELL).rstrip(".")
