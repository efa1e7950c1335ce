"""The table of everyone's choices: those that ended a conversation, and those imported."""

import secrets
import sys
from collections.abc import Iterable, Sequence

from advisor.catalog import Catalog
from advisor.personalization.choices import DatedChoice
from advisor.store.merging import choices_to_add
from advisor.store.sql.database import OF_USER, Transaction

_COLUMNS = "item, time, fingerprint"  # a `DatedChoice` after its user
_IS_IMPORTED = "conversation IS NULL"


def add(
    db: Transaction, catalog: str, choices: Iterable[DatedChoice], conversation: str | None = None
) -> int:
    """Append choices, and count them. Those without a conversation are imported."""
    _log_changes(db, [None])
    rows = (
        (catalog, conversation, db.user_key(user, adding=True), *rest) for user, *rest in choices
    )
    return db.insert("choices", f'catalog, conversation, "user", {_COLUMNS}', rows)


def merge(db: Transaction, catalog: Catalog, choices: Sequence[DatedChoice]) -> int:
    """Import those of a file's choices that were not imported before, and count them."""
    query = (
        f"SELECT {db.user_name_sql}, {_COLUMNS} FROM choices WHERE catalog = ? AND {_IS_IMPORTED}"
    )
    kept = map(DatedChoice._make, db.query(query, [catalog.name]))
    return add(db, catalog.name, choices_to_add(catalog, choices, kept))


def delete(db: Transaction, catalog: str, user: str, conversation: str | None = None) -> int:
    """Delete a user's choices, or that of one conversation, and count them."""
    where, values = OF_USER, [catalog, db.user_key(user)]
    if conversation is not None:
        where, values = f"{where} AND conversation = ?", [*values, conversation]
    if deleted := db.query(f"SELECT number FROM choices WHERE {where}", values):
        _log_changes(db, [number for (number,) in deleted])
        db.execute(f"DELETE FROM choices WHERE {where}", values)
    return len(deleted)


def imported(
    db: Transaction, catalog: str, user: str, most: int = sys.maxsize
) -> list[DatedChoice]:
    """Return up to `most` of the choices that were imported for a user, the latest first."""
    # A choice without a time comes after all that was imported before it.
    query = (
        f"SELECT {_COLUMNS} FROM choices WHERE {OF_USER} AND {_IS_IMPORTED} "
        "ORDER BY coalesce(time, max(time) OVER (ORDER BY number)) DESC NULLS LAST, number DESC "
        "LIMIT ?"
    )
    return [DatedChoice(user, *row) for row in db.query(query, [catalog, db.user_key(user), most])]


def _log_changes(db: Transaction, deleted: Sequence[int | None]) -> None:
    """Log deleted choices' numbers for every `ChoiceCache`. None stands for new choices."""
    db.lock("", "", "choices")  # so that no row appears after one with a higher number
    db.insert("choice_changes", "stamp, deleted", [(secrets.randbits(62), one) for one in deleted])
