"""Everyone's choices, in every kind of store."""

import subprocess
import sys
from collections import namedtuple

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from advisor import Advisor, AdvisorError, Catalog
from advisor.moves import AcceptItem, AskList, ForgetUser, Quit, SkipLearning, Undo
from advisor.personalization.choices import Choices
from advisor.personalization.history import MOST_CHOICES
from tests.personalization.user_numbers import user_numbers

Row = namedtuple("Row", "user item")
IndexedRow = namedtuple("IndexedRow", "Index user item")


@pytest.fixture
def advisor(village, any_store):
    return Advisor(village, policy="paper", store=any_store)


def arrays(advisor):
    choices = advisor.profile("anyone").everyones_choices
    return user_numbers(choices), choices.users.tolist(), choices.rows.tolist()


def pairs(advisor):
    numbers, users, rows = arrays(advisor)
    names = {number: name for name, number in numbers.items()}
    return {(names[u], advisor.catalog.id_at(row)) for u, row in zip(users, rows, strict=True)}


def choose(advisor, user, item_id, *before):
    chat = advisor.start(user)
    for move in (*before, AskList(), AcceptItem(item_id)):
        chat.send([move])
    assert chat.reply.done
    return chat


def test_imports_add_up_and_come_after_conversations(advisor):
    advisor.import_history([("ann", "1"), ("bob", "2"), ("ann", "3")])
    choose(advisor, "ann", "5")
    advisor.import_history([("ann", "1")])
    profile = advisor.profile("ann")
    assert (profile.history.choices, profile.conversations) == (["5", "1", "3", "1"], 1)
    assert pairs(advisor) == {("ann", "1"), ("ann", "3"), ("ann", "5"), ("bob", "2")}


def test_a_history_holds_the_latest_imports_and_everyones_choices_hold_all(advisor):
    advisor.import_history([("ann", "1"), *[("ann", "2")] * MOST_CHOICES])
    assert advisor.profile("ann").history.choices == ["2"] * MOST_CHOICES
    assert pairs(advisor) == {("ann", "1"), ("ann", "2")}


@pytest.mark.parametrize(
    "spelled",
    [
        lambda: [["7", "3"]],
        lambda: [(7, 3)],
        lambda: [(np.int64(7), np.int32(3))],
        lambda: [(np.str_("7"), np.str_("3"))],
        lambda: np.array([[7, 3]]),
        lambda: zip(["7"], ["3"], strict=True),
        lambda: (pair for pair in [Row("7", 3)]),
    ],
)
def test_pairs_come_in_many_types_and_are_kept_as_plain_text(village, spelled):
    advisor = Advisor(village)
    advisor.import_history(spelled())
    (item_id,), (user,) = advisor.profile("7").history.imported, arrays(advisor)[0]
    assert (user, item_id, type(user), type(item_id)) == ("7", "3", str, str)


@pytest.mark.parametrize("choices", [None, 7, "", "orders.csv", b"a1", {"a1": "2"}])
def test_what_is_no_list_of_pairs_is_refused(village, choices):
    advisor = Advisor(village)
    with pytest.raises(AdvisorError, match="is not a list of choices"):
        advisor.import_history(choices)


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        ("a1", "is not a choice"),
        (None, "is not a choice"),
        (("bob",), "is not a choice"),
        (("bob", None), "is not a choice"),
        ((float("nan"), "1"), "is not a choice"),
        ((True, "1"), "is not a choice"),
        ({"user": "bob", "item": "1"}, "is not a choice"),
        (IndexedRow(0, "bob", "1"), r"itertuples\(index=False\)"),
        ((" ", "1"), "cannot name a user"),
        (("b\x1b[2Job", "1"), "cannot name a user"),
        (("bob", "99"), 'no item with the id "99"'),
    ],
)
def test_one_wrong_pair_stops_them_all(village, wrong, message):
    advisor = Advisor(village)
    with pytest.raises(AdvisorError, match=message):
        advisor.import_history([("ann", "1"), wrong])
    assert pairs(advisor) == set()


def test_undoing_a_close_takes_back_that_choice_alone(advisor):
    advisor.import_history([("ann", "1"), ("bob", "2")])
    before = arrays(advisor)
    for item_id in ("1", "4"):
        chat = choose(advisor, "ann", item_id)
        assert ("ann", item_id) in pairs(advisor)
        chat.follow_up([Undo()])
        assert arrays(advisor) == before


def test_a_conversation_that_is_not_learned_from_or_is_quit_adds_no_choice(advisor):
    choose(advisor, "ann", "1", SkipLearning())
    advisor.start("bob").send([Quit()])
    assert pairs(advisor) == set()


def test_a_chat_erases_a_user_who_has_only_imports(advisor):
    advisor.import_history([("ann", "1"), ("bob", "2")])
    chat = advisor.start("ann")
    chat.send([ForgetUser()])
    chat.send([ForgetUser(confirmed=True)])
    assert arrays(advisor) == ({"bob": 0}, [0], [1])
    assert advisor.profile("ann").history.choices == []
    assert "Lotus Barge" not in chat.say("what did I have last time?").text


def test_an_open_store_sees_another_process_erase_and_import(village, village_file, database):
    advisor = Advisor(village, store=database)
    advisor.import_history([("bob", "2"), ("ann", "1")])
    assert len(pairs(advisor)) == 2
    # The new row takes the erased one's number.
    script = """
import sys
from advisor import Advisor, Catalog
advisor = Advisor(Catalog.load(sys.argv[1]), store=sys.argv[2])
advisor.forget("ann")
advisor.import_history([("cy", "3")])
"""
    subprocess.run([sys.executable, "-c", script, village_file, database], check=True)
    assert arrays(advisor) == ({"bob": 0, "cy": 1}, [0, 1], [1, 2])


def test_catalogs_keep_their_choices_apart(open_advisor):
    places, cafes = open_advisor(), open_advisor(name="cafes")
    places.import_history([("ann", "Lotus")])
    cafes.import_history([("ann", "Roma")])
    assert pairs(places) == {("ann", "Lotus")}
    places.forget("ann")
    assert (pairs(places), pairs(cafes)) == (set(), {("ann", "Roma")})


def test_imports_alone_keep_another_catalog_of_that_name_out(open_advisor, village_file, store):
    open_advisor().import_history([("ann", "Lotus")])
    with pytest.raises(AdvisorError, match="another catalog named"):
        Advisor(Catalog.load(village_file, name="places"), store=store)


STEPS = st.tuples(
    st.sampled_from(["import", "choose", "undo", "skip", "forget"]),
    st.sampled_from(["ann", "bob", "cy"]),
    st.sampled_from("1234"),
)


def take(advisor, step, user, item_id):
    match step:
        case "import":
            advisor.import_history([(user, item_id)])
        case "choose":
            choose(advisor, user, item_id)
        case "undo":
            choose(advisor, user, item_id).follow_up([Undo()])
        case "skip":
            choose(advisor, user, item_id, SkipLearning())
        case "forget":
            advisor.forget(user)


@settings(max_examples=25)
@given(steps=st.lists(STEPS, min_size=3, max_size=10))
def test_both_stores_equal_one_that_only_ever_had_what_still_counts(
    village, tmp_path_factory, steps
):
    paths = None, tmp_path_factory.mktemp("choices") / "store.db"
    advisors = [Advisor(village, policy="paper", store=path) for path in paths]
    counting = []
    for step, user, item_id in steps:
        if step in ("import", "choose"):
            counting.append((user, item_id))
        elif step == "forget":
            counting = [pair for pair in counting if pair[0] != user]
        fresh = Advisor(village, policy="paper")
        fresh.import_history(counting)
        for advisor in advisors:
            take(advisor, step, user, item_id)
            assert pairs(advisor) == set(counting)
            assert arrays(advisor) == arrays(fresh)
        in_memory, on_disk = (advisor.profile(user).history.choices for advisor in advisors)
        assert in_memory == on_disk


def test_an_erasure_or_an_undo_does_not_make_another_process_read_all_choices(
    village, database, monkeypatch
):
    reader, writer = (Advisor(village, policy="paper", store=database) for _ in range(2))
    writer.import_history([("ann", "1"), ("bob", "2"), ("ann", "3"), ("cy", "2"), ("di", "4")])
    chats = [choose(writer, "bob", item_id) for item_id in ("2", "5")]
    assert len(pairs(reader)) == 6
    for chat in chats:
        chat.follow_up([Undo()])
    writer.forget("ann")
    writer.forget("cy")
    writer.import_history([("ann", "6")])
    read, with_choices = [], Choices.with_choices

    def noting(self, choices):
        read.extend(given := list(choices))
        return with_choices(self, given)

    monkeypatch.setattr(Choices, "with_choices", noting)
    assert arrays(reader) == ({"bob": 0, "di": 1, "ann": 2}, [0, 1, 2], [1, 3, 5])
    assert read == [("ann", "6")]


def test_choices_follow_their_items_when_the_ids_are_renumbered(write_catalog, rows, any_store):
    def opened(rows):
        numbered = [f"{number},{row}" for number, row in enumerate(rows, 1)]
        catalog = Catalog.load(write_catalog(numbered, header="id,name,cuisine,city"))
        return Advisor(catalog, policy="paper", store=any_store)

    old = opened(rows)
    old.import_history([("ann", "2")])
    choose(old, "bob", "3")
    new = opened(rows[1:])
    assert pairs(new) == {("ann", "1"), ("bob", "2")}
    assert new.profile("ann").history.choices == ["1"]
