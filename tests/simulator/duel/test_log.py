"""A duel's report before anyone has come, after erasures, and from an older store."""

import json

import pytest
from click.testing import CliRunner

from advisor import Advisor, AdvisorError
from advisor.frontends import cli
from advisor.moves import AcceptItem
from advisor.store import MemoryStore, Remark, open_store
from simulator import Duel, report_duel, simulate_duel
from simulator.cli import main

SIDES = {"conversations": ("paper", "entropy"), "merged": ("popular", "paper")}
EACH_KIND = pytest.mark.parametrize("sides", SIDES.values(), ids=SIDES)


@pytest.fixture
def store():
    return MemoryStore()


def play(duel, user="ann"):
    """Two conversations, which are at least one round."""
    for _ in range(2):
        chat = duel.start(user)
        chat.say("Thai, show me a few")
        chat.send([AcceptItem("1")])


def summary(store):
    (row,) = report_duel(store).rows
    rounds = row["rounds_won"] + row["rounds_lost"] + row["rounds_tied"]
    return (row["first"], row["second"]), rounds, row["erased"]


@EACH_KIND
def test_a_duel_that_has_just_begun_is_the_one_played_last(village, store, sides):
    play(Duel(village, "static", "random", store=store))
    Duel(village, *sides, store=store)
    assert summary(store) == (sides, 0, 0)


def test_a_beginning_is_noted_again_only_after_another_duel(village, store):
    for sides in ["paper entropy", "entropy paper", "static random", *["paper entropy"] * 2]:
        play(duel := Duel(village, *sides.split(), store=store))
        duel.forget("ann")
    begun = [r.content["sides"][0] for r in store.remarks.all() if "begun" in r.content]
    assert begun == ["paper", "static", "paper"]


def test_a_duel_that_is_refused_has_not_begun(village, store):
    with pytest.raises(AdvisorError):
        Duel(village, "paper", "entrpy", store=store, presentation="conversations")
    assert store.remarks.all() == []


@EACH_KIND
def test_erasing_the_only_visitor_leaves_a_report_that_counts_it(village, tmp_path, sides):
    path = tmp_path / "store.db"
    play(Duel(village, "static", "random", store=path), "bob")
    play(Duel(village, *sides, store=path), "annabel")
    CliRunner().invoke(cli.main, f"profile forget --user annabel --store {path} --yes".split())
    assert summary(path) == (sides, 0, 1)
    assert "annabel" not in repr(open_store(path).remarks.all())
    assert "Erasures: 1." in CliRunner().invoke(main, f"duel report --store {path}".split()).stdout


@EACH_KIND
def test_an_erasure_counts_even_before_any_round(village, store, sides):
    duel = Duel(village, *sides, store=store, policy="paper")
    duel.start("ann")
    duel.forget("ann"), duel.forget("ann"), duel.forget("nobody")
    assert summary(store) == (sides, 0, 1)


def test_an_erasure_does_not_change_which_duel_was_played_last(village, store):
    older, newer = (Duel(village, *sides, store=store) for sides in SIDES.values())
    play(older)
    older.forget("ann")
    assert summary(store) == (SIDES["conversations"], 0, 1)
    play(older), play(newer, "bob")
    older.forget("ann")
    assert summary(store)[::2] == (SIDES["merged"], 0)


@pytest.mark.parametrize("earlier", [0, 1], ids=["one side", "the other"])
def test_a_conversation_erased_from_inside_goes_on_with_its_side(village, store, earlier):
    duel = Duel(village, "paper", "entropy", store=store)
    chat = [duel.start("ann") for _ in range(1 + earlier)][-1]
    chat.say("forget me"), chat.say("yes")
    assert summary(store)[1:] == (0, 1)
    resumed = Duel(village, "entropy", "paper", store=store).resume(chat.id)
    acts = {"paper": "attempt_constrain", "entropy": "recommend_item"}
    assert resumed.say("Thai or Greek").act == acts[chat.transcript.policy]
    resumed.send([AcceptItem("1")])
    duel.start("ann").say("quit")
    assert {s["round_winner"] for s in duel.report().tables["slots"]} == {chat.transcript.policy}


def test_lists_count_again_after_an_erasure_from_inside(village, store):
    duel = Duel(village, "popular", "paper", store=store, policy="paper")
    chat = duel.start("ann")
    for line in ["Thai, show me a few", "forget me", "yes"]:
        chat.say(line)
    assert summary(store)[1:] == (0, 1)
    chat.say("Thai, show me a few"), chat.say("the first one")
    first = duel.report().tables["slots"][0]
    assert (summary(store)[1], first["round_winner"]) == (1, first["owner"])


def test_a_turn_that_comes_after_an_erasure_elsewhere_leaves_no_trace(village, store):
    duel = Duel(village, "popular", "paper", store=store)
    chat = duel.start("annabel")
    duel.forget("annabel")
    with pytest.raises(AdvisorError, match="erased"):
        chat.say("Thai, show me a few")
    assert "annabel" not in repr(store.remarks.all())


def test_the_notes_of_the_first_release_are_reported(village, store):
    chat = Advisor(village, store=store).start("ann")
    one, two = (item.id for item in chat.say("cheap Thai, show me a few").items)
    chat.send([AcceptItem(two)])
    topic = "duel " + json.dumps(["merged", "a", "b"])
    for slots in [[["9", "a"], ["8", "b"]], [[one, "a"], [two, "b"]]]:  # the first was never shown
        content = {"slots": slots, "sides": ["b", "a"]}
        store.remarks.add(Remark(village.name, "ann", chat.id, topic, content))
    assert (summary(store), report_duel(store).rows[0]["wins"]) == ((("b", "a"), 1, 0), 1)
    store.forget(village.name, "ann")
    assert summary(store) == (("a", "b"), 0, 1)


def test_a_simulated_duel_takes_an_empty_store_object(village, store):
    options = {"catalog": village, "users": 2, "conversations": 2, "store": store}
    assert simulate_duel("paper", "entropy", **options).rows == report_duel(store).rows
    with pytest.raises(AdvisorError, match="keep simulated users apart"):
        simulate_duel("paper", "entropy", **options)
