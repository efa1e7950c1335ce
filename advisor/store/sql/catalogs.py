"""The table of enrolled catalogs."""

import json
from typing import Any

from advisor.catalog import Catalog
from advisor.store.catalog_record import CatalogRecord
from advisor.store.sql.database import Transaction

_SELECT = "SELECT name, source, schema, sample FROM catalogs WHERE name = ?"
_INSERT = "INSERT INTO catalogs (name, source, schema, sample) VALUES (?, ?, ?, ?)"
_IS_IN_USE = """(EXISTS (SELECT 1 FROM conversations WHERE catalog = catalogs.name)
    OR EXISTS (SELECT 1 FROM choices WHERE catalog = catalogs.name)
    OR EXISTS (SELECT 1 FROM added WHERE added.name = catalogs.name))"""


def check_no_name_clash(db: Transaction, catalog: Catalog) -> None:
    """Raise an `AdvisorError` if a different catalog of this name is in use."""
    for known in db.query(f"{_SELECT} AND {_IS_IN_USE}", [catalog.name]):
        CatalogRecord._make(known).check_no_name_clash(catalog)


def is_enrolled(db: Transaction, record: CatalogRecord) -> bool:
    """Return whether the catalog's row is there, and up to date."""
    return db.query(_SELECT, [record.name]) == [record]


def enrol(db: Transaction, record: CatalogRecord) -> None:
    """Add a catalog's row, or replace it."""
    db.execute(
        f"{_INSERT} ON CONFLICT (name) DO UPDATE "
        "SET source = excluded.source, schema = excluded.schema, sample = excluded.sample",
        record,
    )


def enrol_if_missing(db: Transaction, record: CatalogRecord) -> None:
    """Add a catalog's row if it is missing, as it is once its last user has been erased."""
    db.execute(f"{_INSERT} ON CONFLICT DO NOTHING", record)


def delete_if_unused(db: Transaction, catalog: str) -> None:
    """Delete a catalog's row if nothing refers to it, since its path may name an erased user."""
    db.execute(f"DELETE FROM catalogs WHERE name = ? AND NOT {_IS_IN_USE}", [catalog])


def schema_of(db: Transaction, catalog: str) -> dict[str, Any]:
    """Return a catalog's schema, or {} for an unknown catalog."""
    rows = db.query("SELECT schema FROM catalogs WHERE name = ?", [catalog])
    return dict(json.loads(rows[0][0])) if rows else {}


def sources_for_user(db: Transaction, user: str) -> dict[str, str]:
    """Return the source of each catalog that has data about a user, by catalog name."""
    query = """SELECT catalog, coalesce(source, '') FROM (
        SELECT catalog FROM conversations WHERE "user" = ?
        UNION SELECT catalog FROM choices WHERE "user" = ?
        ) AS theirs LEFT JOIN catalogs ON name = catalog"""
    return dict(sorted(db.query(query, [db.user_key(user)] * 2)))
