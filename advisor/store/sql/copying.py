"""Moving a whole store from one database to another."""

from advisor.errors import AdvisorError
from advisor.store.opening import existing_store, open_store, store_name
from advisor.store.sql.store import SqlStore

# Rows keep their order, and are numbered afresh.
_COLUMNS = {
    "catalogs": "name, source, schema, sample",
    "added": "name, source, items, schema, codings, edition",
    "added_parts": "catalog, part, start, data",
    "added_indexes": "catalog, key, data",
    "conversations": 'id, catalog, "user", policy, finished',
    "turns": "conversation, position, turn",
    "profiles": 'catalog, "user", model, through, memory, tally',
    "remarks": 'catalog, "user", conversation, topic, remark',
    "choices": 'catalog, "user", item, conversation, time',
}
_DATA = ("added", "conversations", "choices")


def copy_store(source: str, target: str) -> dict[str, int]:
    """Copy a store, as it is at one moment, into an empty one. Count each table's rows."""
    if (old := existing_store(source, read_only=True)) is None:
        raise AdvisorError(f"There is no store at {store_name(source)}, so nothing to copy.")
    new = open_store(target)
    assert isinstance(old, SqlStore)
    assert isinstance(new, SqlStore)
    with old.database.reading() as reader, new.database.writing() as writer:
        if any(writer.query(f"SELECT 1 FROM {table} LIMIT 1") for table in _DATA):
            raise AdvisorError(
                f"The store {store_name(target)} is not empty, and was left as it is. "
                "Copy to a new file or database."
            )
        writer.execute("DELETE FROM catalogs")  # merely starting a server enrols one
        return {
            table: writer.insert(
                table, columns, reader.scan(f"SELECT {columns} FROM {table} ORDER BY rowid")
            )
            for table, columns in _COLUMNS.items()
        }
