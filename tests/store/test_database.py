import gc
import shutil
import sqlite3
from contextlib import closing

import pytest

from advisor.errors import AdvisorError
from advisor.store.sqlite import format
from advisor.store.sqlite.database import SqliteDatabase
from advisor.store.sqlite.migrations import MIGRATIONS


def query(path, sql):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        return db.execute(sql).fetchall()


def assert_refused_untouched(path, reason):
    before = path.read_bytes()
    with pytest.raises(AdvisorError, match=reason):
        SqliteDatabase(path)
    gc.collect()  # closing the connection is when SQLite would write
    assert path.read_bytes() == before


@pytest.fixture
def used(open_advisor, talk, store):
    talk(open_advisor(), "Thai", "yes")
    gc.collect()
    return store


@pytest.mark.parametrize(
    "damage",
    [
        lambda _: b"x",
        lambda _: b"name,cuisine\n" * 500,
        lambda whole: whole[: len(whole) // 2],
        lambda whole: whole[:8192] + b"\xff" * 4096 + whole[12288:],
    ],
    ids=["one byte", "text", "cut short", "page overwritten"],
)
def test_a_damaged_file_is_refused(used, damage):
    used.write_bytes(damage(used.read_bytes()))
    assert_refused_untouched(used, "damaged")


def test_opening_does_not_read_a_large_store_and_damage_is_told_when_it_is_met(used, monkeypatch):
    monkeypatch.setattr(format, "CHECKED_BYTES", 0)
    ((page,),) = query(used, "SELECT rootpage FROM sqlite_master WHERE name = 'turns'")
    with used.open("r+b") as file:
        file.seek(4096 * (page - 1))
        file.write(b"\xff" * 4096)
    opened = SqliteDatabase(used)
    with pytest.raises(AdvisorError, match="damaged"), opened.reading() as db:
        db.query("SELECT turn FROM turns")


def test_another_programs_database_is_refused(store):
    query(store, "CREATE TABLE recipes (name)")
    assert_refused_untouched(store, "another program")


def test_a_newer_format_is_refused(used):
    query(used, f"PRAGMA user_version = {len(MIGRATIONS) + 1}")
    assert_refused_untouched(used, "newer release")


def test_a_newer_format_is_refused_even_with_the_log_of_a_crash(used, tmp_path):
    crashed = tmp_path / "crashed.db"
    with closing(sqlite3.connect(used)) as db:
        db.execute(f"PRAGMA user_version = {len(MIGRATIONS) + 1}")
        for suffix in ("", "-wal"):
            shutil.copy(f"{used}{suffix}", f"{crashed}{suffix}")
    assert_refused_untouched(crashed, "newer release")


def test_a_new_store_is_private_to_its_owner(used):
    assert used.stat().st_mode & 0o077 == 0


def add_notes(db):
    db.table("notes").create({"text": str})


def test_a_new_migration_runs_once_and_keeps_the_data(used, open_advisor, monkeypatch):
    monkeypatch.setattr(format, "MIGRATIONS", [*MIGRATIONS, add_notes])
    open_advisor()
    assert open_advisor().profile("ann").conversations == 1
    assert query(used, "SELECT * FROM notes") == []
    assert query(used, "PRAGMA user_version") == [(len(MIGRATIONS) + 1,)]


def test_a_migration_that_fails_changes_nothing(used, monkeypatch):
    def fail(db):
        db.table("notes").insert({"text": "half done"})
        db.table("profiles").delete_where()
        db.execute("SELECT * FROM nowhere")

    monkeypatch.setattr(format, "MIGRATIONS", [*MIGRATIONS, add_notes, fail])
    assert_refused_untouched(used, "nowhere")
