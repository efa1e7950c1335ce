import pytest

from advisor import Advisor, Catalog
from advisor.catalog.search.word_index import WordIndex
from advisor.moves import Describe
from advisor.store import open_store


@pytest.fixture
def catalogs(database, write_catalog):
    catalogs = open_store(database).added_catalogs
    catalogs.add(Catalog.load(write_catalog()), replacing=True)
    return catalogs


def named(catalog, word):
    return [item.name for item in Advisor(catalog).find([Describe(all_of=(word,))]).items]


def test_the_first_prompt_builds_no_index(catalogs, monkeypatch):
    monkeypatch.delattr(WordIndex, "build")
    assert Advisor(catalogs.open("places")).start("ann").reply.text


def test_an_index_is_built_once_and_then_kept(catalogs, monkeypatch):
    assert named(catalogs.open("places"), "basil") == ["Basil"]
    monkeypatch.delattr(WordIndex, "build")
    assert named(catalogs.open("places"), "roma") == ["Roma"]


def test_a_replaced_catalog_is_indexed_afresh(catalogs, write_catalog):
    stale = catalogs.open("places")
    catalogs.add(
        Catalog.load(write_catalog(["Sage,Thai,Albany", "Dill,Greek,Rodeo"])), replacing=True
    )
    assert named(stale, "basil") == ["Basil"]
    assert named(catalogs.open("places"), "basil") == []
    assert named(catalogs.open("places"), "sage") == ["Sage"]
