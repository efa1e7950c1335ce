"""The tables of conversations and their turns."""

import json
from collections.abc import Sequence
from itertools import groupby

from advisor.errors import AdvisorError
from advisor.moves import Transcript, Turn
from advisor.store.errors import ConflictError
from advisor.store.sql.database import OF_USER, DamageError, Transaction

TURN_COLUMNS = "conversation, position, turn"
BY_START = "conversations.rowid"
BY_FINISH = f"finished NULLS LAST, {BY_START}"
# Spares reading the many abandoned conversations that have no persistent move.
HAS_PERSISTENT_MOVE = """EXISTS (SELECT 1 FROM turns AS own WHERE own.conversation = id
    AND (own.turn LIKE '%"always": true%' OR own.turn LIKE '%"rate_choice"%'))"""


def append_turn(db: Transaction, transcript: Transcript) -> None:
    """Add the last turn. Raise `ConflictError` if it does not follow the last stored one."""
    position = len(transcript.turns) - 1
    if position == 0:
        user = db.user_key(transcript.user, adding=True)
        db.execute(
            'INSERT INTO conversations (id, catalog, "user", policy) VALUES (?, ?, ?, ?) '
            "ON CONFLICT DO NOTHING",
            [transcript.id, transcript.catalog, user, transcript.policy],
        )
    if not ends_with(db, transcript.id, transcript.turns[:-1]):
        raise ConflictError
    db.execute(
        f"INSERT INTO turns ({TURN_COLUMNS}) VALUES (?, ?, ?)",
        [transcript.id, position, json.dumps(transcript.turns[-1].to_dict())],
    )


def ends_with(db: Transaction, conversation: str, turns: Sequence[Turn]) -> bool:
    """Return whether the last stored turn is the last of these, by position and time.

    The position is not enough: a conversation that erases its user begins again under its old id.
    """
    query = "SELECT position, turn FROM turns WHERE conversation = ? ORDER BY position DESC LIMIT 1"
    if not (rows := db.query(query, [conversation])):
        return not turns
    position, last = rows[0]
    return bool(position == len(turns) - 1 and _parse_turn(last).time == turns[-1].time)


def finish(db: Transaction, transcript: Transcript) -> None:
    """Give the conversation the next number among its user's finished ones."""
    db.execute(
        "UPDATE conversations SET finished = (SELECT coalesce(max(finished), 0) + 1 "
        f"FROM conversations WHERE {OF_USER}) WHERE id = ?",
        [transcript.catalog, db.user_key(transcript.user), transcript.id],
    )


def reopen(db: Transaction, transcript: Transcript) -> None:
    """Mark a conversation as open again, and renumber its user's later finished ones."""
    owner = transcript.catalog, db.user_key(transcript.user)
    ((place,),) = db.query("SELECT finished FROM conversations WHERE id = ?", [transcript.id])
    db.execute("UPDATE conversations SET finished = NULL WHERE id = ?", [transcript.id])
    # By way of negative numbers, since no two may be equal at any step.
    renumber = "UPDATE conversations SET finished = {} WHERE {} AND finished {} ?"
    db.execute(renumber.format("1 - finished", OF_USER, ">"), [*owner, place])
    db.execute(renumber.format("-finished", OF_USER, "<"), [*owner, 0])


def delete(db: Transaction, catalog: str, user: str) -> int:
    """Delete a user's conversations, and count them."""
    theirs = f"SELECT id FROM conversations WHERE {OF_USER}"
    owner = catalog, db.user_key(user)
    db.erase("turns", TURN_COLUMNS, f"conversation IN ({theirs})", owner)
    return db.execute(f"DELETE FROM conversations WHERE {OF_USER}", owner)


def unfinished(db: Transaction, catalog: str, user: str) -> list[str]:
    """Return the ids of a user's open conversations, oldest first."""
    query = f"SELECT id FROM conversations WHERE {OF_USER} AND finished IS NULL ORDER BY rowid"
    return [key for (key,) in db.query(query, [catalog, db.user_key(user)])]


def endings(db: Transaction, catalog: str) -> list[tuple[str, int]]:
    """Return the id and last turn's index of each finished conversation, oldest first."""
    return db.query(
        "SELECT id, (SELECT max(position) FROM turns WHERE conversation = id) "
        "FROM conversations WHERE catalog = ? AND finished IS NOT NULL ORDER BY rowid",
        [catalog],
    )


def transcripts(
    db: Transaction, where: str, values: Sequence[object], order: str = BY_FINISH
) -> list[Transcript]:
    """Return the conversations that meet the SQL condition `where`, given its `values`."""
    rows = db.query(
        f"SELECT id, catalog, {db.user_name_sql}, policy, turn FROM conversations "
        f"JOIN turns ON conversation = id WHERE {where} ORDER BY {order}, position",
        values,
    )
    return [
        Transcript(key, catalog, user, policy, tuple(_parse_turn(turn) for *_, turn in turns))
        for (key, catalog, user, policy), turns in groupby(rows, key=lambda row: row[:4])
    ]


def _parse_turn(stored: str) -> Turn:
    try:
        return Turn.from_dict(json.loads(stored))
    except (ValueError, KeyError, TypeError, AdvisorError) as error:
        raise DamageError(f"a turn cannot be read: {error}") from error
