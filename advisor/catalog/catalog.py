"""`Catalog`, a table of things to recommend, and `Item`, one of its rows."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from advisor.catalog.arrays import Rows
from advisor.catalog.attribute import Attribute, Value
from advisor.catalog.contents import Contents
from advisor.catalog.demo import DEMO, DEMO_FILE, demo_contents
from advisor.catalog.geography.position import POSITION, PositionColumn
from advisor.catalog.geography.region import Region
from advisor.catalog.geography.user_distance import with_distance
from advisor.catalog.identity.fingerprints import Fingerprints
from advisor.catalog.kinds import Column, HoursColumn
from advisor.catalog.schema.files import Overrides, SchemaSource, read_overrides
from advisor.catalog.search import IndexCache, TextSearch, VectorSearch
from advisor.catalog.semantics.meaning import Measure
from advisor.catalog.stock import Stock, find_stock
from advisor.catalog.table import Table, read_table, table_from_records
from advisor.errors import AdvisorError, path_of, unknown_name

UNNAMED = "records"


class Catalog:
    """Items, and the attributes that a conversation can constrain.

    Make one with `load`, `from_records` or `demo`. Iterating over it yields each `Item`.

    >>> catalog = Catalog.demo()
    >>> len(catalog), catalog.attributes[0].name
    (1900, 'cuisine')

    Args:
        name: The name that a store keeps its transcripts and profiles under.
        contents: The schema and the columns.
        source: The path of the file that it was read from, if any.
        indexes: Where to keep the indexes of the search by word. By default, only in memory.

    Attributes:
        attributes: The attributes that the advisor asks about, in the order of asking.
        filters: The attributes that a user may constrain, but is not asked about.
        texts: The columns of free text, which are searched but not constrained.
        columns: The cells of each column that can be constrained, by name.
        weights: The default weight of each of `attributes`, by name. They sum to 1.
        rows: The number of every row, from 0.
        region: The items' coordinates and time zone.
        stock: The attribute that says what is sold out, or None.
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
        self.stock: Stock | None = find_stock(contents.columns, contents.variants)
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
        """Read a catalog from a file, and infer its schema.

        Args:
            path: A CSV, Excel, OpenDocument, JSON, GeoJSON, Parquet or SQLite file.
            attributes: The names of the columns to ask about. By default they are inferred.
            schema: A TOML file, or the same as a dict, that overrides what is inferred.
            name: The name that profiles are kept under. By default it is the file's stem.

        Returns:
            The catalog. Its `notes` say what was left out or taken as unknown.

        Raises:
            AdvisorError: The file cannot be read as a table, or `attributes` or `schema` does
                not fit it.
        """
        path, given = path_of(path, "A catalog's file"), read_overrides(schema)
        table = read_table(path, encoding=given.encoding, part=given.part, lenient=True)
        return build_catalog(
            table, attributes, given, name or default_catalog_name(path), str(path.resolve())
        )

    @classmethod
    def from_records(
        cls,
        records: Iterable[Mapping[str, Any]],
        *,
        attributes: Sequence[str] | None = None,
        schema: SchemaSource = None,
        name: str = UNNAMED,
    ) -> "Catalog":
        """Build a catalog from dicts, and infer its schema.

        Args:
            records: A dict for each item, such as a DataFrame's `to_dict("records")`.
            attributes: The names of the columns to ask about. By default they are inferred.
            schema: A TOML file, or the same as a dict, that overrides what is inferred.
            name: The name that profiles are kept under. Give one if you use a store.

        Returns:
            The catalog, with a column for each key. Nested keys become "a.b".

        Raises:
            AdvisorError: There are no records, one is no dict, or `attributes` or `schema` does
                not fit them.
        """
        return build_catalog(
            table_from_records(records, name), attributes, read_overrides(schema), name, ""
        )

    @classmethod
    def demo(cls, *, schema: SchemaSource = None) -> "Catalog":
        """Load the demo catalog: 1,900 fictional restaurants around San Francisco Bay.

        Args:
            schema: A TOML file, or the same as a dict, that overrides what is inferred.

        Returns:
            The catalog, named "demo".

        Raises:
            AdvisorError: `schema` does not fit the catalog.
        """
        if schema is None:
            return cls(DEMO, demo_contents())
        return cls(DEMO, cls.load(DEMO_FILE, schema=schema).contents)

    def near(self, latitude: float, longitude: float) -> "Catalog":
        """Return a copy of the catalog that knows each item's distance from the user.

        Args:
            latitude: The user's latitude, in degrees north.
            longitude: The user's longitude, in degrees east.

        Returns:
            A catalog with one more attribute, "distance from here", in kilometres.

        Raises:
            AdvisorError: The point is not on Earth, or the items have no coordinates.
        """
        contents = with_distance(self.contents, latitude, longitude)
        return Catalog(self.name, contents, self.source, self.indexes)

    @cached_property
    def words(self) -> TextSearch:
        """The search of the items by word."""
        return TextSearch(self.contents, self.indexes)

    @cached_property
    def vectors(self) -> VectorSearch | None:
        """The search by meaning, or None if it is switched off or its model is unavailable."""
        return VectorSearch.open(self.contents)

    @cached_property
    def fingerprints(self) -> Fingerprints:
        """The fingerprints that find an item again in a later version of the catalog."""
        return Fingerprints(self.contents, self.row_of)

    @cached_property
    def hours(self) -> HoursColumn | None:
        """The opening hours, if the catalog has them."""
        return next((c for c in self.columns.values() if isinstance(c, HoursColumn)), None)

    @property
    def position(self) -> PositionColumn | None:
        """The column that "near" constrains, if the catalog has coordinates."""
        column = self.columns.get(POSITION)
        return column if isinstance(column, PositionColumn) else None

    def main_column(self, measure: Measure) -> Column | None:
        """Return the column that people mean by "the price" or "the rating", if there is one."""
        for column in self.columns.values():
            meaning = column.attribute.meaning
            if meaning.measure is measure and meaning.main:
                return column
        return None

    def varies(self, attribute: str) -> bool:
        """Return whether an item's variants can differ in an attribute, as in size or price."""
        variants = self.contents.variants
        return variants is not None and attribute in variants.columns

    def __getstate__(self) -> dict[str, Any]:
        """Leave the indexes out of a pickle. Another process builds its own."""
        indexes = ("words", "vectors", "fingerprints")
        kept = {key: value for key, value in vars(self).items() if key not in indexes}
        return kept | {"indexes": None}

    @property
    def notes(self) -> tuple[str, ...]:
        """Sentences for the user on what was left out or taken as unknown in reading the table."""
        return self.contents.notes

    @property
    def is_demo(self) -> bool:
        """Whether this is the built-in demo catalog."""
        return self.name == DEMO and not self.source

    def __len__(self) -> int:
        return len(self.rows)

    def __repr__(self) -> str:
        return f"<Catalog {self.name}: {len(self)} items; {', '.join(self.weights)}>"

    def __iter__(self) -> Iterator["Item"]:
        return (Item(self, row) for row in range(len(self)))

    def item(self, item_id: str | int) -> "Item":
        """Look an item up by its id.

        Args:
            item_id: The id, as in `Item.id`. A number is taken as its text.

        Returns:
            The item.

        Raises:
            AdvisorError: No item has that id.
        """
        row = self.row_of(item_id := str(item_id))
        if row is None:
            raise unknown_name(f"{self.name} has no item with the id", item_id, self._some_ids())
        return Item(self, row)

    def id_at(self, row: int) -> str:
        """Return the id of the item in a row."""
        item_id = self.contents.ids[row]
        self._known_rows[item_id] = row
        return item_id

    def row_of(self, item_id: str) -> int | None:
        """Return the row of the item with an id, or None if there is no such item."""
        # Most ids asked for were handed out by id_at, which spares a search and a full index.
        row = self._known_rows.get(item_id)
        if row is None and (row := self.contents.ids.find(item_id)) is not None:
            self._known_rows[item_id] = row
        return row

    def _some_ids(self) -> list[str]:
        return [*map(self.id_at, range(min(3, len(self)))), "…"]


def _columns_in(region: Region, contents: Contents) -> dict[str, Column]:
    """Return the table's columns as they apply in the region, and a column of positions."""
    columns = {name: column.within(region) for name, column in contents.columns.items()}
    if region.has_axes and POSITION not in contents.schema.columns:
        columns[POSITION] = PositionColumn(contents, region)
    return columns


def build_catalog(
    table: Table, attributes: Sequence[str] | None, given: Overrides, name: str, source: str
) -> Catalog:
    """Build a catalog from a table, inferring whatever `given` does not state."""
    from advisor.catalog.loading import load_contents  # the demo and added catalogs need none of it

    if not isinstance(name, str) or not name.strip() or not name.isprintable():
        raise AdvisorError(f"{name!r} cannot name a catalog. Use printable characters.")
    return Catalog(name, load_contents(table, attributes, given), source)


def default_catalog_name(path: Path) -> str:
    """Return a file's name without its extension or ".gz"."""
    return Path(path.name.removesuffix(".gz")).stem


class Item:
    """One row of a catalog. Get one from `Catalog.item` or from a reply.

    Two items are equal if their ids, names and values are.

    Args:
        catalog: The catalog that holds it.
        row: Its row there, from 0.
        variant: One variant's values, such as its price, which take the place of the row's.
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
        """The item's id: the table's own, or else one made from its name."""
        return self._catalog.id_at(self._row)

    @property
    def name(self) -> str:
        """The name to show, or the id if the item has none."""
        return self._catalog.contents.names[self._row] or self.id

    @property
    def values(self) -> dict[str, Any]:
        """Each public column's value: a text, a number or a list, or None for a blank cell."""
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
        """Return the item's first URL in a column of the topic, trying the main column first."""
        columns = self._catalog.contents.details.values()
        about = [column for column in columns if column.attribute.meaning.topic == topic]
        main = [column for column in about if column.attribute.meaning.main]
        texts = (column.value_at(self._row) for column in (main if only_main else main + about))
        return next(filter(None, texts), None)

    def to_dict(self) -> dict[str, Any]:
        """Return the item as plain data for JSON, with the keys "id", "name" and "values"."""
        return {"id": self.id, "name": self.name, "values": self.values}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Item) and self.to_dict() == other.to_dict()

    def __hash__(self) -> int:
        return hash(self.id)

    def __repr__(self) -> str:
        return f"Item(id={self.id!r}, name={self.name!r})"
