"""What a start and an erasure cost as a store grows, beside their cost in the smallest store.

Each user has one finished conversation and two imported choices. To measure PostgreSQL too, give
the address of a server on which you may create databases.
"""

import random
import secrets
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

from advisor import Advisor, Catalog
from advisor.frontends.tables import Row, print_rows
from advisor.moves import AcceptItem
from advisor.store import open_store
from advisor.store.copying import copy_store
from advisor.store.sql.store import SqlStore

USERS = (100, 5_000, 50_000)
ROUNDS = 25
LINES = ["cheap Chinese in Palo Alto", "Thai in Oakland", "pizza in Berkeley", "sushi in San Jose"]
COPY_CONVERSATION = """INSERT INTO conversations
    SELECT ?, catalog, ?, policy, finished FROM conversations WHERE id = ?"""
COPY_TURNS = "INSERT INTO turns SELECT ?, position, turn FROM turns WHERE conversation = ?"
COPY_PROFILE = """INSERT INTO profiles
    SELECT catalog, ?, model, through, tally, padding, memory FROM profiles WHERE user = ?"""
COPY_CHOICE = """INSERT INTO choices
    SELECT NULL, catalog, ?, item, ?, time, fingerprint FROM choices WHERE user = ?"""


def choose(advisor: Advisor, user: str, line: str) -> str:
    """Hold a conversation that accepts the first match of a line, and return its id."""
    chat = advisor.start(user)
    item = chat.say(line).search.item_at(int(chat.reply.search.rows[0]))
    assert chat.send([AcceptItem(item.id)]).done
    return chat.id


def fill(path: Path, catalog: Catalog, users: int) -> None:
    """Fill a store with users, by holding a few conversations and copying their rows."""
    store, rng = open_store(path), random.Random(0)
    assert isinstance(store, SqlStore)
    advisor = Advisor(catalog, store=store)
    held = [(choose(advisor, f"model{n}", line), f"model{n}") for n, line in enumerate(LINES)]
    with store.database.writing() as db:
        for number in range(users):
            (old, owner), new = rng.choice(held), secrets.token_hex(16)
            was, key = db.user_key(owner), db.user_key(f"user{number}", adding=True)
            db.execute(COPY_CONVERSATION, [new, key, old])
            db.execute(COPY_TURNS, [new, old])
            db.execute(COPY_PROFILE, [key, was])
            db.execute(COPY_CHOICE, [key, new, was])
    rows = (int(len(catalog) * rng.random() ** 3) for _ in range(2 * users))
    advisor.import_history((f"user{n // 2}", catalog.id_at(row)) for n, row in enumerate(rows))


def milliseconds(call: Callable[..., object], *arguments: object) -> float:
    """Return how long a call takes."""
    start = time.perf_counter()
    call(*arguments)
    return 1000 * (time.perf_counter() - start)


def one_round(place: str, advisor: Advisor, other: Advisor, number: int) -> dict[str, float]:
    """Time each step once. `other` has its own connections and caches, like another process."""
    advisor.start("warm")
    taken = {
        "start, new user": milliseconds(advisor.start, f"new{number}"),
        "start, returning user": milliseconds(advisor.start, f"user{number}"),
    }
    choose(other, f"chooser{number}", LINES[0])
    taken["start, after a choice"] = milliseconds(advisor.start, f"user{ROUNDS + number}")
    taken["forget"] = milliseconds(other.forget, f"user{2 * ROUNDS + number}")
    taken["start, after a forget"] = milliseconds(advisor.start, f"user{3 * ROUNDS + number}")
    taken["open and find a user"] = milliseconds(lambda: open_store(place).catalogs_of("user0"))
    fresh = Advisor(advisor.catalog, store=place)
    taken["a process's first start"] = milliseconds(fresh.start, f"first{number}")
    return taken


def rows_for(kind: str, places: dict[int, str], catalog: Catalog) -> list[Row]:
    """Return each step's median time by size. The sizes take turns, so a busy moment slows all."""
    pairs = {
        n: (Advisor(catalog, store=at), Advisor(catalog, store=at)) for n, at in places.items()
    }
    rounds = [{n: one_round(places[n], *pairs[n], at) for n in places} for at in range(ROUNDS)]
    rows: list[Row] = []
    for step in rounds[0][USERS[0]]:
        times = {f"{n:,} users, ms": median(one[n][step] for one in rounds) for n in places}
        least, *_, most = times.values()
        rows.append({"store": kind, "step": step, **times, "ratio": most / least})
    return rows


def on_postgres(server: str, files: dict[int, str], catalog: Catalog) -> list[Row]:
    """Copy the stores to new PostgreSQL databases, measure those, and drop them."""
    import psycopg

    names = {users: f"advisor_growth_{users}" for users in files}
    places = {n: f"{server}{'&' if '?' in server else '?'}dbname={names[n]}" for n in files}
    with psycopg.connect(server, autocommit=True) as owner:
        try:
            for users, place in places.items():
                owner.execute(f"CREATE DATABASE {names[users]}")
                copy_store(files[users], place)
                with psycopg.connect(place, autocommit=True) as own:
                    own.execute("VACUUM ANALYZE")  # as the server would soon do by itself
            return rows_for("PostgreSQL", places, catalog)
        finally:
            for name in names.values():
                owner.execute(f"DROP DATABASE IF EXISTS {name} WITH (FORCE)")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        demo, files = Catalog.demo(), {n: str(Path(folder, f"{n}.db")) for n in USERS}
        for count, file in files.items():
            fill(Path(file), demo, count)
        shared = on_postgres(sys.argv[1], files, demo) if sys.argv[1:] else []
        print_rows([*rows_for("SQLite", files, demo), *shared])
