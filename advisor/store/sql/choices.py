"""The table of everyone's choices: those that ended a conversation, and those imported."""

import sys
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from advisor.catalog import Catalog
from advisor.personalization.choices import Choices, DatedChoice
from advisor.store.merging import not_among
from advisor.store.sql.database import OF_USER, Transaction


class CachedChoices(NamedTuple):
    """A catalog's choices as they were read, and how far the table had come by then."""

    choices: Choices
    last_number: int = 0
    deletions: int = 0


def add(
    db: Transaction, catalog: str, choices: Iterable[DatedChoice], conversation: str | None = None
) -> int:
    """Append choices, and count them. Those without a conversation are imported."""
    # Writers queue for this row, so that no choice appears after one with a higher number.
    db.execute("UPDATE choice_deletions SET count = count")
    rows = ((catalog, conversation, *choice[:3]) for choice in choices)
    return db.insert("choices", 'catalog, conversation, "user", item, time', rows)


def merge(db: Transaction, catalog: str, choices: Sequence[DatedChoice]) -> int:
    """Import those of a file's choices that were not imported before, and count them."""
    query = 'SELECT "user", item, time FROM choices WHERE catalog = ? AND conversation IS NULL'
    return add(
        db, catalog, not_among(choices, (DatedChoice(*row) for row in db.query(query, [catalog])))
    )


def delete(db: Transaction, where: str, values: Sequence[str]) -> int:
    """Delete choices, count them, and tell every process that what it has cached is stale."""
    if count := db.execute(f"DELETE FROM choices WHERE {where}", values):
        db.execute("UPDATE choice_deletions SET count = count + 1")
    return count


def imported(
    db: Transaction, catalog: str, user: str, most: int = sys.maxsize
) -> list[DatedChoice]:
    """What was imported for a user, the latest first."""
    # A choice without a time comes after all that was imported before it.
    query = (
        f'SELECT "user", item, time FROM choices WHERE {OF_USER} AND conversation IS NULL '
        "ORDER BY coalesce(time, max(time) OVER (ORDER BY number)) DESC NULLS LAST, number DESC "
        "LIMIT ?"
    )
    return [DatedChoice(*row) for row in db.query(query, [catalog, user, most])]


def refreshed(db: Transaction, catalog: Catalog, cached: CachedChoices | None) -> CachedChoices:
    """Only new rows are read, unless some were deleted."""
    query = "SELECT (SELECT coalesce(max(number), 0) FROM choices), count FROM choice_deletions"
    ((last_number, deletions),) = db.query(query)
    if cached is None or cached.deletions != deletions or cached.choices.catalog is not catalog:
        cached = CachedChoices(Choices(catalog), 0, deletions)
    if cached.last_number == last_number:
        return cached
    # Joining on '' keeps the database from walking the index of all the catalog's rows.
    query = """SELECT "user", item FROM choices WHERE number > ? AND catalog || '' = ?
        ORDER BY number"""
    new = db.query(query, [cached.last_number, catalog.name])
    return CachedChoices(cached.choices.added(new), last_number, deletions)
