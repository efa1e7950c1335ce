"""The table that caches each user model's memory of each user. Transcripts can rebuild it."""

import json
from functools import lru_cache

from advisor.errors import AdvisorError
from advisor.personalization import Memory, Tally, UserModel
from advisor.store.sql.conversations import transcripts
from advisor.store.sql.database import OF_USER, Transaction
from advisor.store.summaries import has_stale_ids, sum_tallies

USERS_TALLIED = 200
_parsed_tally = lru_cache(4 * USERS_TALLIED)(json.loads)  # nearly all come again in the next sum


def current_memory(
    db: Transaction, catalog: str, user: str, model: UserModel
) -> tuple[int, Memory]:
    """Return the number of finished conversations, and the memory after learning from all."""
    owner = catalog, db.user_key(user)
    query = f"SELECT through, memory FROM profiles WHERE {OF_USER} AND model = ?"
    through, cached = next(iter(db.query(query, [*owner, model.key])), (0, "{}"))
    try:
        memory: Memory = json.loads(cached)
    except ValueError:
        through, memory = 0, {}
    if has_stale_ids(memory, model):
        through, memory = 0, {}
    newer = transcripts(db, f"{OF_USER} AND finished > ?", [*owner, through])
    for transcript in newer:
        memory = model.learn(memory, transcript)
    return through + len(newer), memory


def refresh(db: Transaction, catalog: str, user: str, model: UserModel) -> None:
    """Cache a user's current memory in a new row, so that the latest users come last."""
    through, memory = current_memory(db, catalog, user, model)
    try:
        texts = json.dumps(memory), json.dumps(memory.get("tally", {}))
    except TypeError as error:
        raise AdvisorError(
            f"The user model {model.key} made a memory that cannot be stored: {error}. "
            "Keep to dicts, lists, texts and numbers."
        ) from error
    owner = catalog, db.user_key(user)
    db.execute(f"DELETE FROM profiles WHERE {OF_USER} AND model = ?", [*owner, model.key])
    db.execute(
        'INSERT INTO profiles (catalog, "user", model, through, memory, tally) '
        "VALUES (?, ?, ?, ?, ?, ?)",
        [*owner, model.key, through, *texts],
    )


def delete(db: Transaction, catalog: str, user: str) -> None:
    """Delete every model's cached memory of a user."""
    db.execute(f"DELETE FROM profiles WHERE {OF_USER}", [catalog, db.user_key(user)])


def tally(db: Transaction, catalog: str, model: UserModel) -> Tally:
    """Return the sum of the latest users' tallies."""
    query = "SELECT tally FROM profiles WHERE catalog = ? AND model = ? ORDER BY rowid DESC LIMIT ?"
    rows = db.query(query, [catalog, model.key, USERS_TALLIED])
    return sum_tallies(_parsed_tally(own) for (own,) in rows if own)
