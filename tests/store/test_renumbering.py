"""What every store makes of earlier choices after the catalog's ids have been renumbered."""

import pytest

from advisor import Advisor, Catalog
from advisor.moves import AcceptItem, RateChoice
from advisor.personalization.choices import DatedChoice
from advisor.store import open_store

NAMES = ["Alder", "Birch", "Cedar", "Dogwood", "Elm"]


@pytest.fixture
def advisor_of(any_store):
    def advisor_of(names):
        rows = [
            {"id": number, "name": name, "colour": ["red", "blue"][NAMES.index(name) % 2]}
            for number, name in enumerate(names, 1)
        ]
        return Advisor(Catalog.from_records(rows, name="tents"), store=any_store)

    return advisor_of


def chosen(advisor, user="ann"):
    catalog, item_ids = advisor.catalog, advisor.profile(user).history.choices
    return [None if catalog.row_of(i) is None else catalog.item(i).name for i in item_ids]


def test_choices_follow_their_items_and_do_not_pass_to_others(advisor_of):
    old = advisor_of(NAMES)
    old.import_history([("ann", 1), ("ann", 5)])
    for item_id in "23":
        old.start("ann").send(AcceptItem(item_id))
    new = advisor_of(["Cedar", "Dogwood", "Elm"])
    assert chosen(new) == ["Cedar", None, "Elm", None]
    assert new.profile("bob").everyones_choices.popularity.tolist() == [1, 0, 1]
    assert "one that I no longer have" not in new.start("ann").say("same as last time").text


def test_choices_from_both_versions_are_right_in_each(advisor_of):
    old, new = advisor_of(NAMES), advisor_of(NAMES[::-1])
    for advisor in (old, new, old):
        advisor.start("ann").send(AcceptItem("1"))
    assert chosen(old) == chosen(new) == ["Alder", "Elm", "Alder"]


def test_a_file_of_orders_is_merged_by_item_and_not_by_id(advisor_of, any_store):
    old, new = advisor_of(NAMES), advisor_of(NAMES[1:])
    store = open_store(any_store)
    store.enrol(old.catalog)
    assert store.merge_choices(old.catalog, [DatedChoice("ann", "2", 10)]) == 1
    assert chosen(new) == ["Birch"]
    exported_again = [DatedChoice("ann", "1", 10), DatedChoice("ann", "2", 20)]
    assert store.merge_choices(new.catalog, exported_again) == 1
    assert chosen(new) == ["Cedar", "Birch"]


def test_a_bad_report_in_an_unfinished_conversation_follows_its_item(advisor_of):
    advisor_of(NAMES).start("ann").send(RateChoice(liked=False, item_id="2"))
    matches = advisor_of(NAMES[1:]).start("ann").matches()
    assert {item.name for item in matches} == {"Cedar", "Dogwood", "Elm"}


def test_a_resumed_conversation_goes_on_under_the_new_ids(advisor_of):
    chat = advisor_of(NAMES).start("ann")
    offered = chat.say("blue, pick one").item.name
    new = advisor_of(NAMES[1:])
    assert new.resume(chat.id).is_current()
    assert new.resume(chat.id).say("yes").item.name == offered
    assert chosen(new) == [offered]
