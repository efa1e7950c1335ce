"""A table of things to recommend."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from advisor.catalog.attribute import Attribute, Kind
from advisor.catalog.columns import Column, Rows
from advisor.catalog.contents import Contents, build_contents
from advisor.catalog.inference import infer_schema
from advisor.catalog.places import with_address, with_distance
from advisor.catalog.schema_file import Overrides, SchemaSource, read_overrides
from advisor.catalog.shipped import DATA
from advisor.catalog.table import Table, read_table, table_from_records
from advisor.errors import AdvisorError, path_of, unknown_name

DEMO = "demo"
UNNAMED = "records"
DEMO_FILE = DATA / "demo.csv"


class Catalog:
    """Items, and the attributes that a conversation can constrain.

    >>> catalog = Catalog.demo()
    >>> len(catalog), catalog.attributes[0].name
    (1900, 'cuisine')
    """

    def __init__(self, name: str, contents: Contents, source: str = "") -> None:
        self.name = name
        self.source = source
        self.contents = contents
        self.columns: Mapping[str, Column] = contents.columns
        self.weights: Mapping[str, float] = contents.weights
        self.attributes: tuple[Attribute, ...] = tuple(
            self.columns[asked].attribute for asked in self.weights
        )
        self.filters: tuple[Attribute, ...] = tuple(
            column.attribute for key, column in self.columns.items() if key not in self.weights
        )
        self.rows: Rows = np.arange(len(contents.ids))
        self._known_rows: dict[str, int] = {}

    @classmethod
    def load(
        cls,
        path: str | PathLike[str],
        *,
        attributes: Sequence[str] | None = None,
        schema: SchemaSource = None,
        name: str | None = None,
    ) -> "Catalog":
        """Read a table. `attributes` names the columns to ask about; else they are inferred.

        `schema` is a TOML file, or the same as a dict, that overrides what is inferred.
        Profiles are kept under the catalog's name, which is the file's stem unless given.
        """
        path, given = path_of(path, "A catalog's file"), read_overrides(schema)
        table = read_table(path, encoding=given.encoding, part=given.part)
        return catalog_of(table, attributes, given, name or stem_of(path), str(path.resolve()))

    @classmethod
    def from_records(
        cls,
        records: Iterable[Mapping[str, Any]],
        *,
        attributes: Sequence[str] | None = None,
        schema: SchemaSource = None,
        name: str = UNNAMED,
    ) -> "Catalog":
        """One dict for each item, such as a DataFrame's `to_dict("records")`."""
        return catalog_of(
            table_from_records(records, name), attributes, read_overrides(schema), name, ""
        )

    @classmethod
    def demo(cls, *, schema: SchemaSource = None) -> "Catalog":
        """1,900 fictional restaurants around San Francisco Bay."""
        return cls(DEMO, cls.load(DEMO_FILE, schema=schema).contents)

    def near(self, latitude: float, longitude: float) -> "Catalog":
        """The same catalog, with each item's distance from a point."""
        return Catalog(self.name, with_distance(self.contents, latitude, longitude), self.source)

    @property
    def is_demo(self) -> bool:
        return self.name == DEMO and not self.source

    def __len__(self) -> int:
        return len(self.rows)

    def __repr__(self) -> str:
        return f"<Catalog {self.name}: {len(self)} items; {', '.join(self.weights)}>"

    def __iter__(self) -> Iterator["Item"]:
        return (Item(self, row) for row in range(len(self)))

    def item(self, item_id: str | int) -> "Item":
        row = self.row_of(item_id := str(item_id))
        if row is None:
            raise unknown_name(f"{self.name} has no item with the id", item_id, self._some_ids())
        return Item(self, row)

    def id_at(self, row: int) -> str:
        item_id = self.contents.ids[row]
        self._known_rows[item_id] = row
        return item_id

    def row_of(self, item_id: str) -> int | None:
        # Most ids asked for were handed out by id_at, which spares a search and a full index.
        row = self._known_rows.get(item_id)
        if row is None and (row := self.contents.ids.find(item_id)) is not None:
            self._known_rows[item_id] = row
        return row

    def _some_ids(self) -> list[str]:
        return [*map(self.id_at, range(min(3, len(self)))), "…"]


def catalog_of(
    table: Table, attributes: Sequence[str] | None, given: Overrides, name: str, source: str
) -> Catalog:
    if not isinstance(name, str) or not name.strip() or not name.isprintable():
        raise AdvisorError(f"{name!r} cannot name a catalog. Use printable characters.")
    table = with_address(table)
    return Catalog(name, build_contents(table, infer_schema(table, attributes, given)), source)


def stem_of(path: Path) -> str:
    return Path(path.name.removesuffix(".gz")).stem


class Item:
    """One row of a catalog. `values` maps each column to its value; a blank cell is None."""

    __slots__ = ("_catalog", "_row")

    def __init__(self, catalog: Catalog, row: int) -> None:
        self._catalog = catalog
        self._row = row

    @property
    def id(self) -> str:
        return self._catalog.id_at(self._row)

    @property
    def name(self) -> str:
        return self._catalog.contents.names[self._row] or self.id

    @property
    def values(self) -> dict[str, Any]:
        values: dict[str, Any] = {}
        for name, column in self._catalog.columns.items():
            found = column.values_at(self._row)
            values[name] = (
                None if not found else found if column.attribute.kind is Kind.LIST else found[0]
            )
        for name, texts in self._catalog.contents.details.items():
            values[name] = texts[self._row] or None
        return values

    def to_dict(self) -> dict[str, Any]:
        return {"id": self.id, "name": self.name, "values": self.values}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Item) and self.to_dict() == other.to_dict()

    def __hash__(self) -> int:
        return hash(self.id)

    def __repr__(self) -> str:
        return f"Item(id={self.id!r}, name={self.name!r})"
