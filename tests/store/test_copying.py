import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from advisor import Advisor
from advisor.frontends.cli import main
from advisor.store import Remark, open_store

RELEASED = Path(__file__).with_name("format_1") / "store.db"


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def contents(path):
    with closing(sqlite3.connect(path)) as db:
        tables = db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        names = dict(db.execute("SELECT number, name FROM users"))
        db.row_factory = sqlite3.Row
        return {
            table: [
                {**row, "user": names.get(dict(row).get("user"))}
                for row in db.execute(f"SELECT * FROM {table}")
            ]
            for (table,) in tables
            if table not in ("users", "choice_changes")  # each store numbers these by itself
        }


def test_there_and_back_every_table_is_as_it_was(village, store, postgres, talk, tmp_path):
    kept = open_store(store)
    kept.added_catalogs.add(village, replacing=False)
    advisor = Advisor(kept.added_catalogs.open("village"), store=kept)
    advisor.import_history([("bob", "2")])
    talk(advisor, "cheap Thai in Oakland", "yes")
    chat = talk(advisor, "somewhere on Quay Road with a barge")
    kept.remarks.add(Remark("village", "ann", chat.id, "topic", {"tab": "\t\\N"}))
    assert "conversations: 2; turns: 5" in run("store", "copy", store, postgres).output
    run("store", "copy", postgres, tmp_path / "back.db")
    assert all(contents(store).values())
    assert contents(tmp_path / "back.db") == contents(store)
    assert Advisor(village, store=postgres).resume(chat.id).say("quit").done


def test_a_released_store_is_copied_whole_and_left_as_it_is(store, postgres):
    shutil.copy(RELEASED, store)
    assert json.loads(run("store", "copy", store, postgres, "--json").output)[0]["added"] == 1
    assert store.read_bytes() == RELEASED.read_bytes()
    for command in (["profile", "export", "--user", "ann"], ["catalog", "list"]):
        old, new = (run(*command, "--store", place).output for place in (store, postgres))
        assert "tents" in new
        assert old == new


def test_a_store_with_data_is_not_written_over(village, store, database, talk, tmp_path):
    talk(Advisor(village, store=tmp_path / "other.db"), "quit")
    chat = talk(Advisor(village, store=database), "Thai")
    for source in (tmp_path / "other.db", database):
        assert "is not empty" in run("store", "copy", source, database).output
    assert open_store(database).all_transcripts() == [chat.transcript]


def test_a_copy_that_fails_leaves_the_target_empty(village, store, postgres, talk):
    talk(Advisor(village, store=store), "cheap Thai in Oakland", "yes")
    with closing(sqlite3.connect(store)) as db, db:
        db.execute("UPDATE choices SET time = 'noon'")
    assert run("store", "copy", store, postgres).exit_code == 1
    assert open_store(postgres).all_transcripts() == []


@pytest.mark.parametrize("source", ["missing.db", "mysql://127.0.0.1/shop"])
def test_a_source_that_is_no_store_makes_no_target(source, store):
    assert run("store", "copy", source, store).exit_code == 1
    assert not store.exists()
