"""The table of enrolled catalogs."""

import json
from typing import Any

from advisor.catalog import Catalog
from advisor.store.enrolment import Enrolment
from advisor.store.sql.database import Transaction

_SELECT = "SELECT name, source, schema, sample FROM catalogs WHERE name = ?"
_INSERT = "INSERT INTO catalogs (name, source, schema, sample) VALUES (?, ?, ?, ?)"
_IS_IN_USE = """(EXISTS (SELECT 1 FROM conversations WHERE catalog = catalogs.name)
    OR EXISTS (SELECT 1 FROM choices WHERE catalog = catalogs.name)
    OR EXISTS (SELECT 1 FROM added WHERE added.name = catalogs.name))"""


def refuse_namesake(db: Transaction, catalog: Catalog) -> None:
    """Raise an error if another catalog of this name is in use."""
    for known in db.query(f"{_SELECT} AND {_IS_IN_USE}", [catalog.name]):
        Enrolment._make(known).refuse_namesake(catalog)


def is_enrolled(db: Transaction, enrolment: Enrolment) -> bool:
    """Whether the catalog's row is there, and up to date."""
    return db.query(_SELECT, [enrolment.name]) == [enrolment]


def enrol(db: Transaction, enrolment: Enrolment) -> None:
    """Add a catalog's row, or replace it."""
    db.execute(
        f"{_INSERT} ON CONFLICT (name) DO UPDATE "
        "SET source = excluded.source, schema = excluded.schema, sample = excluded.sample",
        enrolment,
    )


def keep_enrolled(db: Transaction, enrolment: Enrolment) -> None:
    """Add a catalog's row if it is missing, as it is once its last user has been erased."""
    db.execute(f"{_INSERT} ON CONFLICT DO NOTHING", enrolment)


def delete_if_unused(db: Transaction, catalog: str) -> None:
    """The file's path may name the catalog's last user, as a home folder does."""
    db.execute(f"DELETE FROM catalogs WHERE name = ? AND NOT {_IS_IN_USE}", [catalog])


def schema_of(db: Transaction, catalog: str) -> dict[str, Any]:
    """A catalog's schema, which is empty if the catalog is unknown."""
    rows = db.query("SELECT schema FROM catalogs WHERE name = ?", [catalog])
    return dict(json.loads(rows[0][0])) if rows else {}


def of_user(db: Transaction, user: str) -> dict[str, str]:
    """The names and sources of the catalogs that hold something about a user."""
    query = """SELECT catalog, coalesce(source, '') FROM (
        SELECT catalog FROM conversations WHERE "user" = ?
        UNION SELECT catalog FROM choices WHERE "user" = ?
        ) AS theirs LEFT JOIN catalogs ON name = catalog"""
    return dict(sorted(db.query(query, [db.key_of(user)] * 2)))
