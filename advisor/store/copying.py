"""Copying a whole store from one database to another."""

from advisor.errors import AdvisorError
from advisor.store.names import store_name
from advisor.store.opening import existing_store, open_store
from advisor.store.sql.database import Transaction
from advisor.store.sql.store import SqlStore

# Rows keep their order, and are numbered afresh. A table's "user" comes first.
_COLUMNS = {
    "catalogs": "name, source, schema, sample",
    "added": "name, source, items, schema, codings, edition",
    "added_parts": "catalog, part, start, data",
    "added_indexes": "catalog, key, data",
    "conversations": '"user", id, catalog, policy, finished',
    "turns": "conversation, position, turn",
    "profiles": '"user", catalog, model, through, memory, tally',
    "remarks": '"user", catalog, conversation, topic, remark',
    "choices": '"user", catalog, item, conversation, time, fingerprint',
}
_MUST_BE_EMPTY = ("added", "conversations", "choices")


def copy_store(source: str, target: str) -> dict[str, int]:
    """Copy a store, as it is at one moment, into an empty one. Count each table's rows."""
    if (old := existing_store(source, read_only=True)) is None:
        raise AdvisorError(f"There is no store at {store_name(source)}, so nothing to copy.")
    new = open_store(target)
    assert isinstance(old, SqlStore)
    assert isinstance(new, SqlStore)
    with old.database.reading() as reader, new.database.writing() as writer:
        if any(writer.query(f"SELECT 1 FROM {table} LIMIT 1") for table in _MUST_BE_EMPTY):
            raise AdvisorError(
                f"The store {store_name(target)} is not empty, and was left as it is. "
                "Copy to a new file or database."
            )
        writer.execute("DELETE FROM catalogs")  # merely starting a server enrols one
        return {table: _copy_table(reader, writer, table) for table in _COLUMNS}


def _copy_table(reader: Transaction, writer: Transaction, table: str) -> int:
    """Copy the rows that no erasure has emptied, under the target's user keys. Count them."""
    columns = _COLUMNS[table]
    first = columns.partition(",")[0]
    named = columns.replace('"user"', reader.user_name_sql)
    rows = reader.scan(f"SELECT {named} FROM {table} WHERE {first} IS NOT NULL ORDER BY rowid")
    if first == '"user"':
        rows = ((writer.user_key(user, adding=True), *rest) for user, *rest in rows)
    return writer.insert(table, columns, rows)
