"""Which of the catalog's items each row of orders or ratings is about."""

import html
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple
from unicodedata import normalize

import numpy as np

from advisor.catalog import Catalog, Rows
from advisor.catalog.data_files import word_list
from advisor.catalog.semantics.headers import label_of
from advisor.catalog.table import Cells
from advisor.errors import AdvisorError
from advisor.personalization.importing.columns import ITEM_ROLES, RoleColumns
from advisor.personalization.importing.users import plain_id

# In place of a catalog's row: no item, several with that name or SKU, or columns that disagree.
UNKNOWN, AMBIGUOUS, CONFLICTING = -1, -2, -3
MATCH_METHODS = ("id", "SKU", "name", "name without its variant")
_METHODS_BY_ROLE = {"item": MATCH_METHODS, "sku": ("SKU", "id"), "name": MATCH_METHODS[2:]}
_BEFORE_A_VARIANT = " - "


class ItemMatches(NamedTuple):
    """For each row of the file, the catalog's row, and the method that found it."""

    rows: Rows
    methods: Rows  # positions in MATCH_METHODS


def match_items(columns: RoleColumns, catalog: Catalog) -> ItemMatches:
    """Find each row's item, by the first of its id, SKU and name columns that names one.

    A row whose columns name different items is `CONFLICTING`, and it is an error if most are.
    """
    index = _ItemIndex(catalog, has_variants="order" in columns or bool(catalog.contents.variants))
    roles = [role for role in ITEM_ROLES if role in columns]
    by_role = [index.matches(columns[role], role) for role in roles]
    each, methods = np.array([m.rows for m in by_role]), np.array([m.methods for m in by_role])
    found = each >= 0
    if (each == UNKNOWN).all():
        raise _no_match_error(columns, roles[0], catalog, index)
    deciding = found.argmax(axis=0), np.arange(len(columns.table))
    rows = np.where(found.any(axis=0), each[deciding], each.min(axis=0))
    conflicting = (found & (each != rows)).any(axis=0)
    if 2 * conflicting.sum() > (found.sum(axis=0) > 1).sum():
        raise columns.cell_error(
            roles[deciding[0][conflicting.argmax()]],
            conflicting,
            f"is another item of {catalog.name} than the rest of that row names, and so are most. "
            "Say which column to go by with --column item=HEADER.",
        )
    return ItemMatches(np.where(conflicting, CONFLICTING, rows), methods[deciding])


def _no_match_error(
    columns: RoleColumns, role: str, catalog: Catalog, index: "_ItemIndex"
) -> AdvisorError:
    figures = [columns.headers.get(other) for other in ("rating", "quantity")]
    shares = {
        header: (index.matches(cells, "item").rows >= 0).mean()
        for header, cells in columns.table.columns.items()
        if header not in figures or header == columns.headers[role]
    }
    best = max(shares, key=shares.__getitem__)
    guess = f' "{best}" may be that column.' if shares[best] > 0.5 else ""
    example = max(columns[role].texts[:2])[:60]
    return AdvisorError(
        f'{columns.table.name} names no item of {catalog.name}: "{columns.headers[role]}" has '
        f'cells like "{example}", and the ids are like "{catalog.id_at(0)}". Give the catalog with '
        f"--catalog, or the items' column with --column item=HEADER.{guess}"
    )


class _ItemIndex:
    """A catalog's rows by id, SKU and name."""

    def __init__(self, catalog: Catalog, *, has_variants: bool) -> None:
        self._catalog = catalog
        self._has_variants = has_variants

    def matches(self, cells: Cells, role: str) -> ItemMatches:
        """Look up a column's cells, trying first the method that finds the most of them."""
        finders = self._id, self._sku, self._name, self._product
        found = {
            method: np.fromiter(map(finders[method], cells.texts), np.intp)
            for method in map(MATCH_METHODS.index, _METHODS_BY_ROLE[role])
        }
        first, *others = sorted(found, key=lambda method: -(found[method] != UNKNOWN).sum())
        rows, methods = found[first], np.full(len(cells.texts), first)
        # An unknown id 1917 is not the film of that name.
        is_a_number = np.array([plain_id(text).isdigit() for text in cells.texts])
        for method in others:
            unfound = (rows == UNKNOWN) & ~is_a_number
            rows = np.where(unfound, found[method], rows)
            methods = np.where(unfound, method, methods)
        return ItemMatches(rows[cells.codes], methods[cells.codes])

    def _id(self, text: str) -> int:
        return self._ids[text] if text in self._ids else self._id_keys.get(_key(text), UNKNOWN)

    def _sku(self, text: str) -> int:
        return self._skus.get(_key(text), UNKNOWN)

    def _name(self, text: str) -> int:
        return self._names.get(_key(text), UNKNOWN)

    def _product(self, text: str) -> int:
        """Look up a name without the variant that a shop appends: "Summit Mitt - Large"."""
        key = _key(text) if self._has_variants and self._name(text) == UNKNOWN else ""
        while key := key.rpartition(_BEFORE_A_VARIANT)[0]:
            if key in self._names:
                return self._names[key]
        return UNKNOWN

    @cached_property
    def _ids(self) -> dict[str, int]:
        return {key: row for row, key in enumerate(self._catalog.contents.ids.unpack())}

    @cached_property
    def _id_keys(self) -> dict[str, int]:
        return _rows_by_key(self._ids)

    @cached_property
    def _names(self) -> dict[str, int]:
        return _rows_by_key(self._catalog.contents.names.unpack())

    @cached_property
    def _skus(self) -> dict[str, int]:
        for header, column in self._catalog.contents.shown.items():
            if label_of(header) in word_list("history")["headers"]["sku"]:
                values = map(column.value_at, range(len(self._catalog)))
                return _rows_by_key(str(value or "") for value in values)
        return {}


def _rows_by_key(texts: Iterable[str]) -> dict[str, int]:
    rows: dict[str, int] = {}
    for row, key in enumerate(map(_key, texts)):
        rows[key] = AMBIGUOUS if key in rows else row
    rows.pop("", None)
    return rows


def _key(text: str) -> str:
    plain = normalize("NFKC", html.unescape(plain_id(text))).casefold()
    return " ".join(plain.replace("’", "'").replace("–", "-").split())
