"""While another program holds the store's lock."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from types import SimpleNamespace

import pytest

from advisor import Advisor
from advisor.moves import Describe
from advisor.store import StoreError, deadlines, open_store
from advisor.store.deadlines import seconds_left, time_limit
from tests.postgres import connect


@contextmanager
def locked(database):
    is_file = not isinstance(database, str)
    with closing(sqlite3.connect(database) if is_file else connect(database)) as other:
        other.execute(
            "BEGIN IMMEDIATE"
            if is_file
            else "BEGIN; SET search_path = adaptive_advisor; LOCK turns, catalogs IN EXCLUSIVE MODE"
        )
        yield


def test_waits_share_the_outermost_deadline(monkeypatch):
    clock = SimpleNamespace(monotonic=lambda: 100)
    monkeypatch.setattr(deadlines, "time", clock)
    with time_limit():
        clock.monotonic = lambda: 120
        with time_limit():
            assert seconds_left() == 10
            clock.monotonic = lambda: 200
            assert seconds_left() == deadlines.MIN_WAIT_SECONDS
    assert seconds_left() == 30


def test_reading_and_opening_go_on_while_writers_queue(village, database, talk):
    advisor = Advisor(village, policy="paper", store=database)
    chat = talk(advisor, "Thai")
    with ThreadPoolExecutor(6) as pool, locked(database):
        writers = [pool.submit(advisor.start, f"user{number}") for number in range(6)]
        for reader in (Advisor(village, policy="paper", store=database), advisor):
            assert reader.resume(chat.id).transcript == chat.transcript
            assert reader.profile("ann").conversations == 0
        assert not any(writer.done() for writer in writers)
    assert len({writer.result().id for writer in writers}) == 6


def test_a_writer_gives_up_at_its_own_deadline_even_behind_others(village, database, talk):
    advisor = Advisor(village, policy="paper", store=database)
    chat = talk(advisor, "Thai")
    with ThreadPoolExecutor(4) as pool, locked(database):
        patient = [pool.submit(advisor.start, f"user{number}") for number in range(4)]
        for hasty in (Advisor(village, store=database).resume(chat.id), chat):
            with pytest.raises(StoreError, match="locked by another writer"), time_limit(0):
                hasty.say("in Oakland")
        assert not any(writer.done() for writer in patient)
    chat.say("in Oakland")
    assert open_store(database).transcript(chat.id) == chat.transcript


def test_a_search_does_not_wait_to_save_its_word_index(village, store, monkeypatch):
    monkeypatch.setattr(deadlines, "PATIENCE_SECONDS", 3600)
    kept = open_store(store)
    kept.added_catalogs.add(village, replacing=False)
    advisor = Advisor(kept.added_catalogs.open("village"), store=kept)
    with ThreadPoolExecutor(1) as pool, locked(store):
        found = pool.submit(advisor.find, [Describe(all_of=("barge",), attribute="name")])
        assert [item.name for item in found.result(60).items] == ["Lotus Barge"]
