"""What a visitor can know of the items: their names, text, genres and decades."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from advisor.catalog import Catalog, Item
from advisor.errors import AdvisorError
from simulator.arrays import Ints
from simulator.datasets.ids import shared_ids
from simulator.datasets.role_table import RoleTable, TableSource

ROLES = ("id", "text", "genre", "year", "name")
MOST_TERMS = 50_000
_YEAR = re.compile(r"(?<!\d)(\d{3})\d(?!\d)")
_YEAR_IN_NAME = re.compile(r"\((\d{3})\d\)")


@dataclass(frozen=True)
class ItemMetadata:
    """Each item's name, text and group.

    Items with the same genres and decade share a group's number. One with neither has -1.
    """

    names: Sequence[str]
    texts: Sequence[str]
    groups: Ints

    @classmethod
    def blank(cls, size: int) -> "ItemMetadata":
        """Make the metadata of `size` items about which nothing is known."""
        return cls([""] * size, [""] * size, np.full(size, -1))

    def vectors(self) -> sparse.csr_array | None:
        """Return each item's TF-IDF vector, of length 1, or None if no item has any words."""
        from sklearn.feature_extraction.text import TfidfVectorizer

        vectorizer = TfidfVectorizer(max_features=MOST_TERMS, dtype=np.float32)
        if not any(map(vectorizer.build_analyzer(), self.texts)):
            return None
        return sparse.csr_array(vectorizer.fit_transform(self.texts))


class ItemTable:
    """A table about items, with any number of rows for each."""

    def __init__(self, data: TableSource | Catalog, columns: Mapping[str, str]) -> None:
        table = _columns_of(data) if isinstance(data, Catalog) else data
        self._source = RoleTable(
            table, ("item", *ROLES), columns, headerless=("id", "name", "genre")
        )
        role = "id" if "id" in columns else self._source.require("item", "id", "name")
        self.ids = self._source.ids(role)

    def describe(self, item_ids: Sequence[str]) -> ItemMetadata:
        """Return the metadata of these items. The text of an item's rows is joined."""
        source = self._source
        own_ids, (rows,) = shared_ids([self.ids])
        places = {item_id: place for place, item_id in enumerate(item_ids)}
        if places.keys().isdisjoint(own_ids):
            raise AdvisorError(
                f'{source.name} describes none of the items: its ids are like "{own_ids[0]}", and '
                f'theirs like "{item_ids[0]}". Name its id column with --column id=HEADER.'
            )
        names, texts = [""] * len(item_ids), [""] * len(item_ids)
        groups, numbers = np.full(len(item_ids), -1), dict[object, int]()
        words = (
            [source.cells("text")]
            if "text" in source
            else source.text_columns(without=("item", "id"))
        )
        columns = [
            source.cells(role).by_row() if role in source else [""] * len(rows)
            for role in ("name", "genre", "year")
        ] + [cells.by_row() for cells in words]
        for row, name, genres, year, *said in zip(rows.tolist(), *columns, strict=True):
            if (place := places.get(own_ids[row])) is None:
                continue
            names[place] = names[place] or name
            texts[place] = " ".join([texts[place], *said]).strip()
            if any(group := _group(genres, year, name)):
                groups[place] = numbers.setdefault(group, len(numbers))
        return ItemMetadata(names, texts, groups)


def _group(genres: str, year: str, name: str) -> tuple[frozenset[str], str]:
    """Return an item's genres, and the first three digits of its year.

    >>> _group("Drama|war", "", "Ran (1985)") == _group("War, Drama", "1989-05-01", "")
    True
    """
    decades = _YEAR.findall(year) or _YEAR_IN_NAME.findall(name)[::-1]
    kinds = frozenset(kind.strip() for kind in re.split("[|,;]", genres.casefold())) - {""}
    return kinds, next(iter(decades), "")


def _columns_of(catalog: Catalog) -> dict[str, list[str]]:
    items = [Item(catalog, row) for row in range(len(catalog))]
    values = [item.values for item in items]
    columns = {name: [_text(each[name]) for each in values] for name in values[0]}
    own = {"item": [item.id for item in items], "name": [item.name for item in items]}
    return own | {name: cells for name, cells in columns.items() if name not in own}


def _text(value: object) -> str:
    if isinstance(value, list):
        return "|".join(map(str, value))
    return "" if value is None else str(value)
