"""An erased user leaves no byte in SQLite's files, however their rows were moved about before."""

import json
import random
import re
import sqlite3
from contextlib import closing

import pytest
from sqlite_utils import Database

from advisor import Advisor
from advisor.moves import Close, QuitStartMod, Transcript, Turn
from advisor.store import Remark, StoreError, deadlines, open_store
from advisor.store.sqlite import database as sqlite_database
from advisor.store.sqlite.format import APPLICATION_ID
from advisor.store.sqlite.migrations import MIGRATIONS


class Quoting:
    """A user model whose memory holds what the user typed."""

    key = "quoting"

    def learn(self, memory, transcript):
        return {"said": [*memory.get("said", ()), transcript.turns[-1].text]}


@pytest.fixture(autouse=True)
def _without_waiting_for_the_disk(monkeypatch, lasting_log):
    def connect(path, plain=sqlite_database._connect):
        connection = plain(path)
        connection.execute("PRAGMA synchronous = OFF")
        return connection

    monkeypatch.setattr(sqlite_database, "_connect", connect)


def new_user(rng):
    return f"user-{rng.getrandbits(32):08x}"


def text_of(user, rng):
    """Of any length up to two pages, with the user's name all through it."""
    return f"{user:50}" * int(160 ** rng.random())


def users_in_files(store):
    data = b"".join(path.read_bytes() for path in store.parent.glob(f"{store.name}*"))
    return {name.decode() for name in re.findall(rb"user-[0-9a-f]{8}", data)}


def converse(kept, user, rng):
    chat = Transcript(f"{rng.getrandbits(64):x}", "village", user, "paper")
    for reply in (QuitStartMod(), Close("1"))[: rng.randint(1, 2)]:
        chat = chat.with_turn(Turn((), (), reply, rng.random(), text_of(user, rng)))
        kept.record(chat, Quoting())
    if rng.random() < 0.3:
        kept.remarks.add(Remark("village", user, chat.id, "topic", {"said": text_of(user, rng)}))


def test_nothing_is_left_of_any_user_who_is_erased_while_others_come_and_go(village, store):
    rng, kept, other = random.Random(0), open_store(store), open_store(store)
    kept.enrol(village)
    present = [new_user(rng) for _ in range(150)]
    for _ in range(6):
        for user in [*present, *rng.choices(present, k=100)]:
            converse(kept, user, rng)
        kept.import_choices("village", [(user, "2") for user in rng.choices(present, k=300)])
        rng.shuffle(present)
        for _ in range(90):
            other.forget("village", present.pop())
        assert users_in_files(store) == set(present)
        present += [new_user(rng) for _ in range(90)]


def test_the_stray_copies_in_a_store_of_the_first_release_go_too(store):
    rng = random.Random(0)
    users = [new_user(rng) for _ in range(400)]
    with closing(sqlite3.connect(store)) as old:
        MIGRATIONS[0](Database(old))
        old.executescript(f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = 1")
        old.execute("PRAGMA secure_delete = ON")
        for number, user in enumerate(rng.choices(users, k=3000)):
            turn = json.dumps(Turn((), (), Close("1"), 0, user).to_dict())
            old.execute(
                "INSERT INTO conversations VALUES (?, 'a', ?, 'b', ?)", [number, user, number]
            )
            old.execute("INSERT INTO turns VALUES (?, 0, ?)", [number, turn])
            old.execute(
                "REPLACE INTO profiles VALUES ('a', ?, 'b', 1, ?)", [user, text_of(user, rng)]
            )
        old.commit()
    kept = open_store(store)
    assert len(kept.all_transcripts()) == 3000
    for user in users[1:]:
        kept.forget("a", user)
    assert users_in_files(store) == {users[0]}


def test_an_erasure_rewrites_few_of_the_files_pages(village, store):
    kept = open_store(store)
    kept.enrol(village)
    kept.import_choices("village", [(f"user{number}", "1") for number in range(10_000)])
    kept.purge_deleted()
    before = store.read_bytes()
    kept.forget("village", "user7")
    after, starts = store.read_bytes(), range(0, len(before), 4096)
    assert len(starts) > 200
    assert 0 < sum(before[at : at + 4096] != after[at : at + 4096] for at in starts) < 10


def test_a_reader_that_keeps_the_traces_alive_is_told_of(village, store, talk, monkeypatch):
    monkeypatch.setattr(deadlines, "PATIENCE_SECONDS", 0.1)
    advisor = Advisor(village, store=store)
    talk(advisor, "Thai", user="user-00000000")
    with closing(sqlite3.connect(store)) as reader:
        reader.executescript("BEGIN; SELECT * FROM turns")
        with pytest.raises(StoreError, match="traces of what was erased may remain"):
            advisor.forget("user-00000000")
    advisor.forget("user-00000000")
    assert users_in_files(store) == set()
