import socket
from concurrent.futures import ThreadPoolExecutor

import pytest

from advisor import Advisor
from advisor.personalization.choices import DatedChoice
from advisor.store import Remark, StoreError, existing_store, open_store
from advisor.store.postgres.migrations import MIGRATIONS
from advisor.store.sql import choices
from advisor.store.sqlite import migrations as sqlite_migrations
from tests.personalization.user_numbers import user_numbers
from tests.postgres import connect


def test_both_databases_have_the_same_format():
    assert max(MIGRATIONS) == len(sqlite_migrations.MIGRATIONS)


def test_processes_that_start_together_make_the_tables_once(postgres):
    with ThreadPoolExecutor(6) as pool:
        stores = list(pool.map(open_store, [postgres] * 6))
    assert [store.all_transcripts() for store in stores] == [[]] * 6


def test_the_databases_other_tables_are_left_alone(postgres, village, talk):
    with connect(postgres) as shop:
        shop.execute("CREATE TABLE conversations AS SELECT 'ours' AS whose")
        talk(Advisor(village, store=postgres), "quit")
        assert shop.execute("SELECT * FROM conversations").fetchall() == [("ours",)]
        shop.execute("DROP TABLE conversations")


def test_a_newer_format_is_refused(postgres):
    open_store(postgres)
    with connect(postgres) as owner:
        owner.execute("UPDATE adaptive_advisor.format SET version = 99")
    with pytest.raises(StoreError, match="newer release"):
        open_store(postgres)


def test_a_store_that_is_opened_to_be_read_cannot_be_changed(postgres):
    open_store(postgres)
    with pytest.raises(StoreError, match="read-only"):
        existing_store(postgres, read_only=True).remarks.add(Remark("a", "b", "", "d", {}))


def test_broken_connections_are_replaced_unnoticed(postgres, village, talk):
    advisor = Advisor(village, store=postgres)
    with ThreadPoolExecutor(4) as pool:
        chat, *_ = pool.map(lambda _: talk(advisor, "cheap Thai in Oakland"), range(8))
    with connect(postgres) as owner:
        owner.execute(
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity "
            "WHERE datname = current_database() AND pid != pg_backend_pid()"
        )
    assert chat.say("yes").done


def test_a_choice_that_is_slow_to_commit_is_not_passed_over(postgres, village):
    slow, quick, reader = (open_store(postgres) for _ in range(3))
    quick.enrol(village)
    with ThreadPoolExecutor(1) as pool, slow.database.writing() as db:
        choices.add(db, "village", [DatedChoice("ann", "1")])
        later = pool.submit(quick.import_choices, "village", [("bob", "2")])
        with pytest.raises(TimeoutError):
            later.result(timeout=0.3)
        assert len(reader.choices(village)) == 0
        db.execute("COMMIT")
    assert list(user_numbers(reader.choices(village))) == ["ann", "bob"]


@pytest.mark.parametrize(("password", "cause"), [("s3cret", "refused"), ("s3c%ret", "escaped")])
def test_a_wrong_address_is_told_without_its_password(password, cause):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(StoreError, match=cause) as raised:
            open_store(f"postgresql://ann:{password}@127.0.0.1:{deaf.getsockname()[1]}/shop")
    assert "s3c" not in str(raised.value)


def test_a_store_of_format_4_is_migrated(postgres, village):
    with connect(postgres) as owner:
        owner.execute("CREATE SCHEMA adaptive_advisor; SET search_path = adaptive_advisor")
        owner.execute(f"{MIGRATIONS[4]}; UPDATE format SET version = 4")
        owner.execute(
            """INSERT INTO choices (catalog, "user", item) VALUES ('village', 'ann', '1')"""
        )
    assert list(user_numbers(open_store(postgres).choices(village))) == ["ann"]
