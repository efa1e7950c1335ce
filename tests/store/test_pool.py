"""No turn is acknowledged and lost when the store's files change under a running program."""

import gc
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from advisor import Advisor
from advisor.store import ConflictError, StoreError, open_store
from advisor.store.sqlite import pool
from tests.personalization.user_numbers import user_numbers

RELEASED = Path(__file__).with_name("format_1") / "store.db"


@pytest.fixture
def store(tmp_path):
    return tmp_path / "folder" / "store.db"


@pytest.fixture(params=["busy", "idle"])
def pause(request, store, monkeypatch):
    """Lets the store close its files, or else has them stay open."""
    monkeypatch.setattr(pool, "IDLE_SECONDS", 0.01 if request.param == "idle" else 60)
    monkeypatch.setattr(pool, "RELEASE_SECONDS", 0.05)

    def pause():
        while request.param == "idle" and Path(f"{store}-wal").exists():
            time.sleep(0.01)

    return pause


@pytest.fixture
def advisor(village, store, pause):
    return Advisor(village, policy="paper", store=store)


def back_up(store, name):
    with closing(sqlite3.connect(store)) as db:
        db.execute("VACUUM INTO ?", [str(backup := store.with_name(name))])
    return backup


def remove(store, *suffixes):
    for suffix in suffixes:
        Path(f"{store}{suffix}").unlink(missing_ok=True)


@pytest.mark.parametrize(
    "lose",
    [
        lambda store: remove(store, ""),
        lambda store: remove(store, "", "-wal", "-shm"),
        lambda store: shutil.rmtree(store.parent),
    ],
    ids=["the file", "all three files", "the folder"],
)
def test_a_deleted_store_takes_no_turn_until_there_is_another(advisor, store, talk, pause, lose):
    chat = talk(advisor, "Thai")
    pause()
    lose(store)
    for call in (lambda: chat.say("in Oakland"), lambda: advisor.start("bob"), chat.is_current):
        with pytest.raises(StoreError, match="deleted, moved or emptied"):
            call()
    new = open_store(store)
    with pytest.raises(ConflictError):
        chat.say("in Oakland")
    assert [talk(advisor, "Greek").transcript] == new.all_transcripts()


def test_a_moved_store_has_every_turn_and_serves_again_once_it_is_back(advisor, store, talk, pause):
    chat = talk(advisor, "Thai")
    pause()
    moved = store.rename(store.with_name("moved.db"))
    with pytest.raises(StoreError):
        chat.say("in Oakland")
    assert open_store(shutil.copy(moved, store)).all_transcripts() == [chat.transcript]
    chat.say("in Oakland")
    assert open_store(store).all_transcripts() == [chat.transcript]


@pytest.mark.parametrize("suffixes", [["-wal"], ["-shm"], ["-wal", "-shm"]], ids=" ".join)
def test_a_deleted_log_loses_nothing(advisor, store, talk, pause, suffixes):
    chat = talk(advisor, "Thai")
    pause()
    remove(store, *suffixes)
    chat.say("in Oakland")
    for path in store.parent.iterdir():  # what a crash would leave
        shutil.copy(path, store.parent.parent)
    assert open_store(store.parent.parent / store.name).all_transcripts() == [chat.transcript]


def test_a_restored_backup_takes_the_next_turns_and_gives_its_choices(advisor, store, talk, pause):
    early = talk(advisor, "Thai")
    backup = back_up(store, "backup.db")
    other = Advisor(advisor.catalog, policy="paper", store=backup)
    other.import_history([("cy", "3")])
    del other
    gc.collect()
    advisor.import_history([("bob", "2")])
    late = talk(advisor, "Greek")
    pause()
    backup.replace(store)
    early.say("in Oakland")
    with pytest.raises(ConflictError):
        late.say("in Oakland")
    assert list(user_numbers(advisor.profile("ann").everyones_choices)) == ["cy"]
    assert open_store(store).all_transcripts() == [early.transcript]


@pytest.mark.parametrize("pause", ["idle"], indirect=True)
def test_an_idle_store_can_be_written_over_even_with_an_older_format(advisor, store, talk, pause):
    talk(advisor, "Thai")
    pause()
    shutil.copy(RELEASED, store)
    chat = talk(advisor, "Greek")
    assert open_store(store).transcripts("village", "ann") == [chat.transcript]
    assert set(open_store(store).catalogs_of("ann")) == {"demo", "tents", "village"}


def test_a_write_during_which_the_store_goes_is_not_acknowledged(store):
    database = open_store(store).database
    with pytest.raises(StoreError, match="deleted or replaced"), database.writing():
        store.unlink()
