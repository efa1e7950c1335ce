"""`advisor catalog add` reaches running servers."""

import time
from functools import partial

import httpx
import pytest
from fastapi.testclient import TestClient

from advisor import Advisor, AdvisorError, Catalog
from advisor.frontends.web import create_app
from advisor.frontends.web.reloading import ReloadingBackend
from advisor.store import MemoryStore, StoreError, open_store


def teas(**prices):
    prices = {"Mint": 6, "Smoke": 13, "Malt": 8, **prices}
    kinds = {"Mint": "herbal", "Smoke": "black", "Malt": "black", "Field": "green"}
    rows = [{"name": n, "type": kinds[n], "price": f"${p}"} for n, p in prices.items() if p]
    return Catalog.from_records(rows, name="teas")


@pytest.fixture
def kept():
    store = MemoryStore()
    store.added_catalogs.add(teas(), replacing=True)
    return store


@pytest.fixture
def backend(kept):
    def open_backend():
        return Advisor(kept.added_catalogs.open("teas"), policy="paper", store=kept)

    return ReloadingBackend(open_backend, partial(kept.added_catalogs.version, "teas"))


@pytest.fixture
def add(kept, backend):
    def add(**prices):
        kept.added_catalogs.add(teas(**prices), replacing=True)
        backend.check()

    return add


@pytest.fixture
def visitor(backend):
    return TestClient(create_app(backend), "http://localhost")


def conversation(visitor, *lines):
    path = f"/api/conversations/{visitor.post('/api/conversations').json()['id']}"
    for line in lines:
        say(visitor, path, line)
    return path


def say(visitor, path, line):
    return visitor.post(f"{path}/turns", json={"text": line}).json()["reply"]


def test_an_open_conversation_and_every_route_get_the_new_version(visitor, add):
    path = conversation(visitor, "herbal")
    assert "green" not in visitor.get("/api/schema").text
    add(Mint=7, Field=9)
    assert "$7" in say(visitor, path, "how much is it?")["text"]
    assert say(visitor, path, "green instead")["item"]["name"] == "Field"
    assert "green" in visitor.get("/api/schema").text
    assert visitor.get("/api/items/Mint").json()["values"]["price"] == 7


@pytest.mark.parametrize("lines", [["herbal"], ["black, show me a few", "compare them"]])
def test_a_conversation_about_an_item_that_has_gone_goes_on(visitor, add, lines):
    path = conversation(visitor, *lines)
    add(Mint=None, Malt=None, Field=9)
    assert visitor.get(path).json()["turn"] == len(lines)
    assert say(visitor, path, "green instead")["item"]["name"] == "Field"


def test_one_that_ended_on_such_an_item_is_gone_too_unless_that_was_undone(visitor, add):
    ended, undone = (conversation(visitor, "herbal", "yes") for _ in range(2))
    visitor.post(f"{undone}/follow-ups", json={"text": "undo"})
    add(Mint=None, Field=9)
    assert (visitor.get(ended).status_code, visitor.get(undone).json()["turn"]) == (404, 3)


def test_a_yes_does_not_take_what_replaced_the_offer_unseen(visitor, add):
    path = conversation(visitor, "black under $10")
    add(Malt=20, Smoke=9)
    assert not say(visitor, path, "yes")["done"]


def test_a_removed_catalog_is_served_as_it_was(kept, backend):
    kept.added_catalogs.remove("teas")
    backend.check()
    assert len(backend.catalog) == 3


@pytest.mark.parametrize(("error", "attempts"), [(StoreError, 3), (AdvisorError, 1)])
def test_a_version_that_cannot_be_opened_leaves_the_old_one(error, attempts, caplog):
    versions, backends = iter("abbb"), [Advisor(teas())]

    def open_backend():
        if not backends:
            raise error("It has no coordinates.")
        return backends.pop()

    backend = ReloadingBackend(open_backend, versions.__next__)
    for _ in range(3):
        backend.check()
    assert (len(backend.catalog), caplog.text.count("no coordinates")) == (3, attempts)


def test_two_workers_share_conversations_and_both_follow_the_catalog(serving, store):
    open_store(store).added_catalogs.add(teas(), replacing=True)
    with serving("advisor", "serve", "--catalog", "teas", "--workers", "2") as url:
        # A connection for each request, so that either worker may take it.
        visitor = httpx.Client(base_url=url, headers={"Connection": "close"}, timeout=60)
        path = conversation(visitor, "herbal", *["help"] * 8)
        open_store(store).added_catalogs.add(teas(Mint=7), replacing=True)
        prices, deadline = [], time.monotonic() + 60
        while prices[-12:] != [7] * 12 and time.monotonic() < deadline:
            prices.append(visitor.get("/api/items/Mint").json()["values"]["price"])
            time.sleep(0.1)
        assert say(visitor, path, "yes")["item"]["values"]["price"] == 7
        assert visitor.get(path).json()["turn"] == 10
