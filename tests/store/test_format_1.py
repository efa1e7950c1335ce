"""A store that the release 1ee52db wrote opens whole."""

import json
import shutil
from pathlib import Path

import pytest

from advisor import Advisor, Catalog
from advisor.catalog import Measure
from advisor.frontends.catalogs import open_catalog
from advisor.moves import Constraint, Describe
from tests.personalization.user_numbers import user_numbers

RELEASED = Path(__file__).with_name("format_1")
ITEMS = json.loads((RELEASED / "items.json").read_text())


@pytest.fixture
def old_store(store):
    shutil.copy(RELEASED / "store.db", store)
    return store


def test_an_added_catalog_has_its_items_and_attributes(old_store):
    tents = open_catalog("tents", old_store)
    assert [item.to_dict() for item in tents] == ITEMS
    assert [a.name for a in tents.attributes][:3] == ["Brand", "Sleeps", "Price"]


def test_an_added_catalog_gains_meanings_and_search(old_store):
    tents = open_catalog("tents", old_store)
    assert tents.main_column(Measure.MONEY).attribute.name == "Price"
    found = Advisor(tents, store=old_store).find([Describe(all_of=("storm",))])
    assert [item.name for item in found.items] == ["Bothy"]


def test_its_file_gives_the_same_ids():
    assert [item.id for item in Catalog.load(RELEASED / "tents.csv")] == [i["id"] for i in ITEMS]


def test_profiles_and_rules_are_kept(old_store, demo):
    tents = Advisor(open_catalog("tents", old_store), store=old_store).profile("ann")
    assert tents.rules == (Constraint("Freestanding", any_of=("yes",), always=True),)
    profile = Advisor(demo, store=old_store).profile("ann")
    assert (profile.conversations, profile.favourites("cuisine")) == (1, ["Chinese"])


def test_an_unfinished_conversation_resumes(old_store, demo):
    advisor = Advisor(demo, store=old_store)
    (unfinished,) = advisor.unfinished("bob")
    assert advisor.resume(unfinished).reply.constraints == (Constraint("cuisine", ("Thai",)),)


def test_the_finished_conversations_become_everyones_choices(old_store, demo):
    for catalog, name in ((demo, "Pearl Peony"), (open_catalog("tents", old_store), "Longhouse")):
        profile = Advisor(catalog, store=old_store).profile("ann")
        choices = profile.everyones_choices
        chosen = [catalog.id_at(row) for row in choices.rows]
        assert (list(user_numbers(choices)), chosen) == (["ann"], profile.history.choices)
        assert catalog.item(chosen[0]).name == name
        assert not profile.history.imported
