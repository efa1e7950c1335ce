import sys
from types import SimpleNamespace

import pytest

from advisor import Advisor, AdvisorError
from advisor.store import MemoryStore, existing_store, open_store, store_name


def test_two_advisors_share_a_store_object(village):
    store = MemoryStore()
    chat = Advisor(village, store=store).start("ann")
    assert Advisor(village, store=store).resume(chat.id).reply.text == chat.reply.text


@pytest.mark.parametrize(
    ("given", "message"),
    [
        (7, "is not a store"),
        (MemoryStore, "is not a store"),
        (SimpleNamespace(enrol=print), "lacks added_catalogs, remarks, schema_of"),
        ("mysql://ann:secret@127.0.0.1/shop", "not in a form"),
        ("host=127.0.0.1 dbname=shop password=secret", "not in a form"),
        ("jdbc:postgresql://ann:secret@127.0.0.1/shop", "not in a form"),
        (" postgresql://127.0.0.1/shop", "not in a form"),
        ("postgresql+psycopg://127.0.0.1/shop", "not in a form"),
        ("postgresql:/127.0.0.1/shop", "not in a form"),
    ],
)
def test_what_is_no_store_is_refused_and_makes_no_file(given, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(AdvisorError, match=message) as raised:
        open_store(given)
    assert "secret" not in str(raised.value)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "address",
    [
        "postgresql://ann:secret@db/shop",
        "postgresql://ann:se?c@r/et@db/shop?sslmode=require",
        "postgresql://db/shop?user=ann&password=sec@ret",
    ],
)
def test_a_message_never_shows_a_password(address):
    assert store_name(address) == "postgresql://db/shop"


def test_looking_makes_no_store(database):
    assert [existing_store(database), existing_store(database, read_only=True)] == [None, None]
    open_store(database)
    assert existing_store(database).all_transcripts() == []


def test_without_the_extra_the_cure_is_told(monkeypatch):
    for name in [name for name in sys.modules if name.startswith("advisor.store.postgres")]:
        monkeypatch.delitem(sys.modules, name)
    monkeypatch.setitem(sys.modules, "psycopg", None)
    with pytest.raises(AdvisorError, match=r'pip install "\.\[postgres\]"'):
        open_store("postgresql://127.0.0.1/shop")
