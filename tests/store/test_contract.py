"""What every store must do. See also test_conversations.py and test_choices.py."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from advisor import Advisor, AdvisorError, Catalog
from advisor.moves import AcceptItem, AskHelp, Constraint, ForgetUser, Quit, Undo
from advisor.personalization.choices import DatedChoice
from advisor.policies import load_policy, model_of
from advisor.store import ConflictError, MemoryStore, Remark, open_store
from tests.personalization.user_numbers import user_numbers

ODD = 'Zoë\'s "50%" ? %s \\ ; -- 日本'


@pytest.fixture
def kept(any_store):
    return open_store(any_store)


@pytest.fixture
def advisor(village, any_store):
    return Advisor(village, policy="paper", store=any_store)


def choose(advisor, user, item_id="1"):
    chat = advisor.start(user)
    chat.send([AcceptItem(item_id)])
    return chat


def ids(transcripts):
    return [transcript.id for transcript in transcripts]


def test_a_store_that_is_empty_says_so(kept, village):
    assert [kept.transcript(key) for key in ("none", "\0", "\ud800")] == [None] * 3
    assert kept.all_transcripts() == kept.transcripts("a", "b") == kept.unfinished("a", "b") == []
    assert kept.endings("a") == kept.imported("a", "b") == kept.remarks.all() == []
    assert kept.catalogs_of("b") == kept.schema_of("a") == {}
    assert (
        kept.added_catalogs.open("a"),
        kept.added_catalogs.version("a"),
        kept.added_catalogs.listing(),
    ) == (None, None, [])
    assert (len(kept.choices(village)), kept.forget("a", "b"), kept.purge_deleted()) == (0, 0, None)


def test_odd_text_comes_back_as_it_was(any_store, kept):
    catalog = Catalog.from_records(
        [{"name": ODD, "kind": "a"}, {"name": "b", "kind": "b"}], name=ODD
    )
    chat = Advisor(catalog, store=any_store).start(ODD)
    chat.say(f"{ODD}\0\n")
    chat.send([AcceptItem(catalog.id_at(0))])
    assert kept.transcripts(ODD, ODD) == [chat.transcript]
    assert (list(user_numbers(kept.choices(catalog))), kept.catalogs_of(ODD)) == ([ODD], {ODD: ""})


def test_conversations_are_listed_in_the_stated_orders(advisor, kept):
    first, second, third, fourth = (advisor.start("ann") for _ in range(4))
    other = choose(advisor, "bob")
    for chat in (fourth, first, second):
        chat.send([AcceptItem("1")])
    first.follow_up([Undo()])
    assert kept.unfinished("village", "ann") == ids([first, third])
    assert ids(kept.transcripts("village", "ann")) == ids([fourth, second, first, third])
    assert ids(kept.all_transcripts()) == ids([first, second, third, fourth, other])
    assert kept.endings("village") == [(second.id, 1), (fourth.id, 1), (other.id, 1)]


def test_a_copy_of_a_conversation_knows_when_it_is_stale(advisor):
    chat = advisor.start("ann")
    copy = advisor.resume(chat.id)
    assert (chat.is_current(), copy.is_current()) == (True, True)
    chat.say("Thai")
    assert (chat.is_current(), copy.is_current()) == (True, False)
    advisor.forget("ann")
    assert not chat.is_current()


def test_a_copy_from_before_an_erasure_cannot_add_to_what_began_after_it(village, any_store):
    advisor = Advisor(village, store=any_store, clock=count().__next__)
    chat = advisor.start("ann")
    chat.say("Thai")
    stale = advisor.resume(chat.id)
    for move in (ForgetUser(), ForgetUser(confirmed=True), AskHelp()):
        chat.send([move])
    assert len(chat.transcript.turns) == len(stale.transcript.turns)
    assert not stale.is_current()
    with pytest.raises(ConflictError):
        stale.say("yes")


def test_of_copies_that_race_for_a_turn_one_wins(village, any_store, kept):
    advisors = [Advisor(village, policy="paper", store=any_store) for _ in range(4)]
    chat = advisors[0].start("ann")

    def accept(copy):
        with suppress(ConflictError):
            return copy.send([AcceptItem("1")])

    with ThreadPoolExecutor(4) as pool:
        replies = list(pool.map(accept, [advisor.resume(chat.id) for advisor in advisors]))
    assert (replies.count(None), len(kept.transcript(chat.id).turns)) == (3, 2)


def test_writers_at_once_lose_no_conversation_and_a_reader_misses_no_choice(village, any_store):
    advisors = [Advisor(village, policy="paper", store=any_store) for _ in range(4)]

    def visit(number):
        for user in ("ann", f"user{number}"):
            choose(advisors[number % 4], user)

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(visit, range(24)))
    for profile in (advisor.profile("ann") for advisor in advisors):
        assert (profile.conversations, len(profile.everyones_choices)) == (24, 25)


def test_a_turn_whose_learning_fails_is_not_kept(advisor, kept, village):
    class Failing:
        key = "failing"

        def learn(self, memory, transcript):
            raise AdvisorError("no")

    chat = advisor.start("ann")
    ending = choose(Advisor(village), "ann").transcript.turns[-1]
    with pytest.raises(AdvisorError, match="no"):
        kept.record(chat.transcript.with_turn(ending), Failing())
    assert (kept.transcript(chat.id), kept.unfinished("village", "ann")) == (
        chat.transcript,
        [chat.id],
    )


def test_erasing_takes_all_of_one_user_in_one_catalog(advisor, any_store, kept, village_file):
    cafes = Advisor(Catalog.load(village_file, name="cafes"), store=any_store)
    stays = [choose(advisor, "bob"), choose(cafes, "ann")]
    advisor.import_history([("ann", "2")])
    chats = [choose(advisor, "ann"), advisor.start("ann")]
    for user, topic in [("ann", "a"), ("ann", "a"), ("bob", "a"), ("ann", "b")]:
        kept.remarks.add(Remark("village", user, chats[0].id, topic, {"about": user}))
    assert len(kept.remarks.about("village", "ann")) == 3
    assert kept.forget("village", "ann") == 2
    kept.remarks.add(Remark("village", "ann", chats[0].id, "a", {"too": "late"}))
    assert kept.catalogs_of("ann") == {"cafes": str(village_file)}
    assert ids(kept.all_transcripts()) == ids(stays)
    assert list(user_numbers(advisor.profile("bob").everyones_choices)) == ["bob"]
    assert (advisor.profile("ann").history.choices, kept.imported("village", "ann")) == ([], [])
    assert [(r.user, r.topic, r.content) for r in kept.remarks.all()] == [
        ("bob", "a", {"about": "bob"}),
        ("", "a", {"erased": True}),
        ("", "b", {"erased": True}),
    ]


def test_older_orders_that_are_imported_later_stay_older(village, kept):
    kept.enrol(village)
    kept.import_choices("village", [("ann", "1")])
    kept.merge_choices(village, [DatedChoice("ann", "3", 30)])
    kept.import_choices("village", [("ann", "4")])
    again = [DatedChoice("ann", *pair) for pair in [("2", 20), ("3", 30), ("5", 1.7e9 + 0.5)]]
    assert kept.merge_choices(village, again) == 2
    imported = kept.imported("village", "ann")
    assert [choice.item_id for choice in imported] == list("12345")
    assert imported[-1].time == again[-1].time


def test_an_added_catalog_is_opened_listed_replaced_and_removed(kept, village, write_catalog):
    places = Catalog.load(write_catalog())
    for catalog in (village, places):
        kept.added_catalogs.add(catalog, replacing=False)
    assert list(kept.added_catalogs.open("village")) == list(village)
    assert [(row["name"], row["items"]) for row in kept.added_catalogs.listing()] == [
        ("places", 6),
        ("village", 12),
    ]
    assert kept.schema_of("places")["columns"].keys() == {"name", "cuisine", "city"}
    edition, namesake = kept.added_catalogs.version("village"), Catalog("village", places.contents)
    with pytest.raises(AdvisorError, match="another catalog named"):
        kept.added_catalogs.add(namesake, replacing=False)
    assert kept.added_catalogs.version("village") == edition
    kept.added_catalogs.add(namesake, replacing=True)
    assert (
        len(kept.added_catalogs.open("village")),
        kept.added_catalogs.version("village") != edition,
    ) == (6, True)
    kept.added_catalogs.remove("village")
    assert (kept.added_catalogs.open("village"), kept.added_catalogs.version("village")) == (
        None,
        None,
    )


def test_a_name_is_free_again_once_its_users_are_erased(advisor, any_store, write_catalog):
    namesake = Catalog.load(write_catalog(), name="village")
    choose(advisor, "ann")
    with pytest.raises(AdvisorError, match="another catalog named"):
        Advisor(namesake, store=any_store)
    advisor.forget("ann")
    assert choose(Advisor(namesake, store=any_store), "ann", "Roma").reply.done


THAI = Constraint("cuisine", ("Thai",))
TURNS = [[THAI], [replace(THAI, always=True)], [AcceptItem("2")], [Undo()], [Quit()]]
STEPS = st.tuples(st.sampled_from(["ann", "bob"]), st.sampled_from(["start", "forget", *TURNS * 3]))


@settings(max_examples=12)
@given(steps=st.lists(STEPS, min_size=6, max_size=14))
def test_every_store_learns_what_one_that_keeps_no_transcripts_does(village, any_store, steps):
    stores = open_store(any_store), MemoryStore(keeps_transcripts=False)
    model, learned = model_of(load_policy("adaptive"), village), []
    for store in stores:
        advisor, chats = Advisor(village, store=store, clock=count().__next__), {}
        for user in ("ann", "bob"):
            advisor.forget(user)  # from the last example
        for user, step in steps:
            if step == "forget":
                advisor.forget(user)
            if step in ("start", "forget") or user not in chats:
                chats[user] = advisor.start(user)
            if step in TURNS:
                chats[user].follow_up(step)
        profiles = [advisor.profile(user) for user in ("ann", "bob")]
        tally = {key: round(sum, 6) for key, sum in store.tally("village", model).items() if sum}
        learned.append([tally, *((p.conversations, p.rules, p.history.choices) for p in profiles)])
    assert learned[0] == learned[1]
