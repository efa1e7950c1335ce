"""The tables of added catalogs, which hold the arrays that a conversation works on."""

import json
import secrets
from typing import Any

from advisor.catalog import Catalog
from advisor.catalog.schema.files import read_overrides
from advisor.errors import AdvisorError
from advisor.store.catalog_record import CatalogRecord
from advisor.store.sql import catalogs
from advisor.store.sql.database import DamageError, Database, Transaction
from advisor.store.sql.indexes import StoredIndexes
from advisor.store.sql.packing import pack, unpack

CHUNK_BYTES = 100_000_000  # bytes; a database holds at most a thousand million in one value


class SqlCatalogs:
    """The `AddedCatalogs` of a `SqlStore`."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, catalog: Catalog, *, replacing: bool) -> None:
        """Pack the catalog's contents, and store them in chunks with a new random version."""
        record = CatalogRecord.from_catalog(catalog)
        codings, parts = pack(catalog.contents)
        version = secrets.token_hex(8)
        row = record.name, record.source, len(catalog), record.schema, json.dumps(codings), version
        chunks = (
            (catalog.name, part, start, data[start : start + CHUNK_BYTES])
            for part, data in parts.items()
            for start in range(0, len(data), CHUNK_BYTES)
        )
        with self._database.writing(catalog.name) as db:
            if not replacing:
                catalogs.check_no_name_clash(db, catalog)
            _delete(db, catalog.name)
            db.insert("added", "name, source, items, schema, codings, edition", [row])
            db.insert("added_parts", "catalog, part, start, data", chunks)
            catalogs.enrol(db, record)  # last, as new conversations wait for this row

    def open(self, name: str) -> Catalog | None:
        """Unpack a stored catalog. Its word indexes are loaded when they are first needed."""
        with self._database.reading() as db:
            query = "SELECT source, items, schema, codings FROM added WHERE name = ?"
            if not (rows := db.query(query, [name])):
                return None

            def read_part(part: str) -> bytes:
                query = "SELECT data FROM added_parts WHERE catalog = ? AND part = ? ORDER BY start"
                return b"".join(data for (data,) in db.query(query, [name, part]))

            source, items, schema, codings = rows[0]
            try:
                described = read_overrides(json.loads(schema)).as_schema()
                contents = unpack(described, json.loads(codings), items, read_part)
                return Catalog(name, contents, source, StoredIndexes(self._database, name))
            except (ValueError, KeyError, TypeError, AdvisorError) as error:
                raise DamageError(f"the catalog {name} cannot be read: {error}") from error

    def version(self, name: str) -> str | None:
        """Return a catalog's version, without reading its items."""
        with self._database.reading() as db:
            rows = db.query("SELECT edition FROM added WHERE name = ?", [name])
        return str(rows[0][0]) if rows else None

    def listing(self) -> list[dict[str, Any]]:
        """Describe each added catalog, without reading its items."""
        with self._database.reading() as db:
            rows = sorted(db.query("SELECT name, items, source FROM added"))
        return [{"name": name, "items": items, "source": source} for name, items, source in rows]

    def remove(self, name: str) -> None:
        """Delete a catalog's items and word indexes."""
        with self._database.writing(name) as db:
            _delete(db, name)


def _delete(db: Transaction, name: str) -> None:
    db.execute("DELETE FROM added_parts WHERE catalog = ?", [name])
    db.execute("DELETE FROM added_indexes WHERE catalog = ?", [name])
    db.execute("DELETE FROM added WHERE name = ?", [name])
