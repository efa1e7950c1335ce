"""A table of things to recommend."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from advisor.catalog.arrays import Rows
from advisor.catalog.attribute import Attribute, Value
from advisor.catalog.contents import Contents
from advisor.catalog.fingerprints import Fingerprints
from advisor.catalog.kinds import Column, HoursColumn
from advisor.catalog.meaning import Measure
from advisor.catalog.places import with_distance
from advisor.catalog.position import POSITION, PositionColumn
from advisor.catalog.region import Region
from advisor.catalog.schema_file import Overrides, SchemaSource, read_overrides
from advisor.catalog.search import IndexCache, TextSearch, VectorSearch
from advisor.catalog.shipped import DATA
from advisor.catalog.shops import listing_of
from advisor.catalog.stock import Stock, stock_of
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

    def __init__(
        self, name: str, contents: Contents, source: str = "", indexes: IndexCache | None = None
    ) -> None:
        self.name = name
        self.indexes = indexes
        self.source = source
        self.contents = contents
        self.region = Region(contents.details, contents.schema.timezone)
        self.columns: Mapping[str, Column] = _columns_in(self.region, contents)
        self.weights: Mapping[str, float] = contents.weights
        self.attributes: tuple[Attribute, ...] = tuple(
            self.columns[asked].attribute for asked in self.weights
        )
        self.filters: tuple[Attribute, ...] = tuple(
            self.columns[key].attribute for key in contents.columns if key not in self.weights
        )
        self.texts: tuple[Attribute, ...] = tuple(
            column.attribute for column in contents.details.values() if column.has_words
        )
        self.rows: Rows = np.arange(len(contents.ids))
        self.stock: Stock | None = stock_of(contents.columns, contents.variants)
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
        table = read_table(path, encoding=given.encoding, part=given.part, lenient=True)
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
        contents = with_distance(self.contents, latitude, longitude)
        return Catalog(self.name, contents, self.source, self.indexes)

    @cached_property
    def words(self) -> TextSearch:
        """The search by word."""
        return TextSearch(self.contents, self.indexes)

    @cached_property
    def vectors(self) -> VectorSearch | None:
        """The search by meaning; None if it is switched off, or its model cannot be had."""
        return VectorSearch.open(self.contents)

    @cached_property
    def fingerprints(self) -> Fingerprints:
        """What tells whether a stored id still names its item."""
        return Fingerprints(self.contents, self.row_of)

    @cached_property
    def hours(self) -> HoursColumn | None:
        """The opening hours, if the catalog has them."""
        return next((c for c in self.columns.values() if isinstance(c, HoursColumn)), None)

    @property
    def position(self) -> PositionColumn | None:
        """The column that "near" is a wish about, if the catalog has coordinates."""
        column = self.columns.get(POSITION)
        return column if isinstance(column, PositionColumn) else None

    def main_column(self, measure: Measure) -> Column | None:
        """The column that people mean by the price, the rating and the like."""
        for column in self.columns.values():
            meaning = column.attribute.meaning
            if meaning.measure is measure and meaning.main:
                return column
        return None

    def varies(self, attribute: str) -> bool:
        """Whether the variants of one item can differ in an attribute, as in size or price."""
        variants = self.contents.variants
        return variants is not None and attribute in variants.columns

    def __getstate__(self) -> dict[str, Any]:
        """A copy for another process builds its own indexes."""
        indexes = ("words", "vectors", "fingerprints")
        kept = {key: value for key, value in vars(self).items() if key not in indexes}
        return kept | {"indexes": None}

    @property
    def notes(self) -> tuple[str, ...]:
        """What was left out or taken as unknown in reading the table."""
        return self.contents.notes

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


def _columns_in(region: Region, contents: Contents) -> dict[str, Column]:
    """The table's columns, with hours that know their region, and the items' positions."""
    columns = {name: column.within(region) for name, column in contents.columns.items()}
    if region.has_axes and POSITION not in contents.schema.columns:
        columns[POSITION] = PositionColumn(contents, region)
    return columns


def catalog_of(
    table: Table, attributes: Sequence[str] | None, given: Overrides, name: str, source: str
) -> Catalog:
    if not isinstance(name, str) or not name.strip() or not name.isprintable():
        raise AdvisorError(f"{name!r} cannot name a catalog. Use printable characters.")
    return Catalog(name, listing_of(table, given).contents(attributes), source)


def stem_of(path: Path) -> str:
    return Path(path.name.removesuffix(".gz")).stem


class Item:
    """One row of a catalog. `values` maps each column to its value; a blank cell is None.

    The values of a `variant`, such as its price, take the place of the row's.
    """

    __slots__ = ("_catalog", "_row", "_variant")

    def __init__(
        self, catalog: Catalog, row: int, variant: Mapping[str, Value] | None = None
    ) -> None:
        self._catalog = catalog
        self._row = row
        self._variant = variant

    @property
    def id(self) -> str:
        return self._catalog.id_at(self._row)

    @property
    def name(self) -> str:
        return self._catalog.contents.names[self._row] or self.id

    @property
    def values(self) -> dict[str, Any]:
        columns = self._catalog.contents.shown
        values = {name: column.value_at(self._row) for name, column in columns.items()}
        return {**values, **self._variant} if self._variant else values

    @property
    def image(self) -> str | None:
        """The address of the item's picture, if it has one."""
        return self._address("image", only_main=False)

    @property
    def link(self) -> str | None:
        """The address of the item's own page, if it has one."""
        return self._address("website", only_main=True)

    def _address(self, topic: str, *, only_main: bool) -> str | None:
        """The first that the item has in a column about the topic, trying the main one first."""
        columns = self._catalog.contents.details.values()
        about = [column for column in columns if column.attribute.meaning.topic == topic]
        main = [column for column in about if column.attribute.meaning.main]
        texts = (column.value_at(self._row) for column in (main if only_main else main + about))
        return next(filter(None, texts), None)

    def to_dict(self) -> dict[str, Any]:
        return {"id": self.id, "name": self.name, "values": self.values}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Item) and self.to_dict() == other.to_dict()

    def __hash__(self) -> int:
        return hash(self.id)

    def __repr__(self) -> str:
        return f"Item(id={self.id!r}, name={self.name!r})"
