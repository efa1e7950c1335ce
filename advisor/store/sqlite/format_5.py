"""The migration to format 5, in which erasing a user rewrites only their own rows."""

from __future__ import annotations

from typing import TYPE_CHECKING

from advisor.store.sqlite.transaction import bucket_of

if TYPE_CHECKING:
    from sqlite_utils import Database

# These tables' rows are replaced, and so may move. But only a row's first page ever moves, so the
# padding keeps the columns after it in pages of their own, which are overwritten when freed.
_PADDING = "padding BLOB DEFAULT (zeroblob({page_size}))"
_TABLES = {
    "catalogs": f"name TEXT PRIMARY KEY, sample TEXT, {_PADDING}, source TEXT, schema TEXT",
    "conversations": """id TEXT PRIMARY KEY, catalog TEXT NOT NULL, user INTEGER NOT NULL,
        policy TEXT NOT NULL, finished INTEGER, UNIQUE (catalog, user, finished)""",
    "turns": """conversation TEXT REFERENCES conversations (id), position INTEGER, turn TEXT,
        PRIMARY KEY (conversation, position)""",
    "profiles": f"""catalog TEXT, user INTEGER, model TEXT, through INTEGER, tally TEXT,
        {_PADDING}, memory TEXT, PRIMARY KEY (user, catalog, model)""",
    "remarks": """number INTEGER PRIMARY KEY, catalog TEXT, user INTEGER, conversation TEXT,
        topic TEXT, remark TEXT""",
    # A deleted choice's number is never given again, since the log of changes names it.
    "choices": """number INTEGER PRIMARY KEY AUTOINCREMENT, catalog TEXT NOT NULL,
        user INTEGER NOT NULL, item TEXT NOT NULL, conversation TEXT, time FLOAT,
        fingerprint TEXT""",
}
_STEPS_BEFORE = """
    CREATE TABLE users (number INTEGER PRIMARY KEY, bucket INTEGER, name TEXT);
    CREATE INDEX users_by_bucket ON users (bucket);
    INSERT INTO users (bucket, name) SELECT bucket_of(user), user FROM (
        SELECT user FROM conversations UNION SELECT user FROM choices
        UNION SELECT user FROM profiles UNION SELECT user FROM remarks)"""
_STEPS_AFTER = """
    CREATE INDEX conversations_by_user ON conversations (user, catalog, finished);
    CREATE INDEX latest_profiles ON profiles (catalog, model);
    CREATE INDEX remarks_by_user ON remarks (user, catalog);
    CREATE INDEX choices_by_user ON choices (user, catalog);
    CREATE INDEX choices_by_catalog ON choices (catalog);
    DROP TABLE choice_deletions;
    CREATE TABLE choice_changes (number INTEGER PRIMARY KEY, stamp INTEGER, deleted INTEGER);
    INSERT INTO choice_changes (stamp) VALUES (random())"""
_KEY = "(SELECT number FROM users WHERE bucket = bucket_of(user) AND name = user)"


def migrate_to_format_5(db: Database) -> None:
    """Rebuild the tables of personal data, with each user's name replaced by a number.

    Dropping the old tables overwrites all their pages, with any stray copies of rows.
    """
    db.conn.create_function("bucket_of", 1, bucket_of, deterministic=True)
    (page_size,) = db.execute("PRAGMA page_size").fetchone()
    for statement in _STEPS_BEFORE.split(";"):
        db.execute(statement)
    for table, definition in _TABLES.items():
        columns = list(db.table(table).columns_dict)
        values = ", ".join(_KEY if column == "user" else column for column in columns)
        db.execute(f"CREATE TABLE new ({definition.format(page_size=page_size)})")
        db.execute(
            f"INSERT INTO new ({', '.join(columns)}) SELECT {values} FROM {table} ORDER BY rowid"
        )
        db.execute(f"DROP TABLE {table}")
        db.execute(f"ALTER TABLE new RENAME TO {table}")
    for statement in _STEPS_AFTER.split(";"):
        db.execute(statement)
