"""The store's format. Migration n leads to version n. Never edit one that is released."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from advisor.store.sqlite.format_5 import migrate_to_format_5

if TYPE_CHECKING:
    from sqlite_utils import Database


def _first_tables(db: Database) -> None:
    # The `sample` of item names tells a file that moved from another file of the same name.
    db.table("catalogs").create(
        {"name": str, "source": str, "schema": str, "sample": str}, pk="name"
    )
    db.table("added").create(
        {"name": str, "source": str, "items": int, "schema": str, "codings": str}, pk="name"
    )
    db.table("added_parts").create(
        {"catalog": str, "part": str, "start": int, "data": bytes}, pk=("catalog", "part", "start")
    )
    # `finished` numbers one user's finished conversations in one catalog, from 1.
    conversations = db.table("conversations").create(
        {"id": str, "catalog": str, "user": str, "policy": str, "finished": int},
        pk="id",
        not_null={"catalog", "user", "policy"},
    )
    conversations.create_index(["catalog", "user", "finished"], unique=True)
    db.table("turns").create(
        {"conversation": str, "position": int, "turn": str},
        pk=("conversation", "position"),
        foreign_keys=[("conversation", "conversations", "id")],
    )
    # A cache: what a model made of a user's conversations up to number `through`.
    db.table("profiles").create(
        {"catalog": str, "user": str, "model": str, "through": int, "memory": str},
        pk=("catalog", "model", "user"),
    )
    # What a study notes about a conversation, such as who owned each slot of a list.
    db.table("remarks").create(
        {
            "number": int,
            "catalog": str,
            "user": str,
            "conversation": str,
            "topic": str,
            "remark": str,
        },
        pk="number",
    ).create_index(["catalog", "user"])


def _word_indexes(db: Database) -> None:
    # A cache: the index of one column's words, under a digest of its texts.
    db.table("added_indexes").create(
        {"catalog": str, "key": str, "data": bytes}, pk=("catalog", "key")
    )


def _choices(db: Database) -> None:
    # A choice without a conversation was imported, and has a time if its file gave one.
    db.table("choices").create(
        {
            "number": int,
            "catalog": str,
            "user": str,
            "item": str,
            "conversation": str,
            "time": float,
        },
        pk="number",
        not_null={"catalog", "user", "item"},
    ).create_index(["catalog", "user"])
    # Its one row tells a process whether the choices that it has read still hold.
    db.table("choice_deletions").create({"count": int})
    db.execute("INSERT INTO choice_deletions VALUES (0)")
    db.execute(
        """INSERT INTO choices (catalog, user, item, conversation)
        SELECT catalog, user, item, id FROM (
            SELECT rowid AS place, *, (
                SELECT iif(json_valid(turn), json_extract(turn, '$.reply.item_id'), NULL)
                FROM turns WHERE conversation = id ORDER BY position DESC LIMIT 1) AS item
            FROM conversations WHERE finished AND NOT EXISTS (
                SELECT 1 FROM turns WHERE conversation = id AND turn LIKE '%"skip_learning"%'))
        WHERE item IS NOT NULL ORDER BY place"""
    )


def _catalog_versions_and_tallies(db: Database) -> None:
    # `edition` is the catalog's version, which tells running servers that it was added again.
    db.execute("ALTER TABLE added ADD COLUMN edition TEXT NOT NULL DEFAULT ''")
    # A memory's tally is kept beside it, so that summing tallies reads no memories.
    db.execute("ALTER TABLE profiles ADD COLUMN tally TEXT")
    db.execute(
        "UPDATE profiles SET tally = json_extract(memory, '$.tally') WHERE json_valid(memory)"
    )
    db.execute("CREATE INDEX latest_profiles ON profiles (catalog, model)")


MIGRATIONS: list[Callable[[Database], None]] = [
    _first_tables,
    _word_indexes,
    _choices,
    _catalog_versions_and_tallies,
    migrate_to_format_5,
]
