import pytest

from advisor import Advisor, Catalog
from advisor.catalog.search.word_index import WordIndex
from advisor.moves import Describe
from advisor.store.catalogs import Shelf
from advisor.store.database import StoreFile


@pytest.fixture
def shelf(store, write_catalog):
    shelf = Shelf(StoreFile(store))
    shelf.add(Catalog.load(write_catalog()), replacing=True)
    return shelf


def named(catalog, word):
    return [item.name for item in Advisor(catalog).find([Describe(all_of=(word,))]).items]


def test_the_first_prompt_builds_no_index(shelf, monkeypatch):
    monkeypatch.delattr(WordIndex, "build")
    assert Advisor(shelf.open("places")).start("ann").reply.text


def test_an_index_is_built_once_and_then_kept(shelf, monkeypatch):
    assert named(shelf.open("places"), "basil") == ["Basil"]
    monkeypatch.delattr(WordIndex, "build")
    assert named(shelf.open("places"), "roma") == ["Roma"]


def test_a_replaced_catalog_is_indexed_afresh(shelf, write_catalog):
    stale = shelf.open("places")
    shelf.add(Catalog.load(write_catalog(["Sage,Thai,Albany", "Dill,Greek,Rodeo"])), replacing=True)
    assert named(stale, "basil") == ["Basil"]
    assert named(shelf.open("places"), "basil") == []
    assert named(shelf.open("places"), "sage") == ["Sage"]
