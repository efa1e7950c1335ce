import json

import pytest
from click.testing import CliRunner

from advisor import Advisor, AdvisorError
from advisor.moves import AcceptItem, AskDetail, RecommendItem, RejectItem
from advisor.policies import Policy
from simulator import Duel, report_duel, simulate_duel
from simulator.cli import main

QUICK = ["cheap Thai in Oakland", "yes"]
SLOW = ["Thai", "in Oakland", "cheap", "yes"]
FAILED = ["quit"]
LEFT = ["Thai"]


class ByName:
    def score(self, search, profile):
        return [-ord(item.name[0]) for item in search.items]


class Backwards:
    def score(self, search, profile):
        return [ord(item.name[0]) for item in search.items]


@pytest.fixture
def store(tmp_path):
    return tmp_path / "store.db"


@pytest.fixture
def duel(village, store):
    return Duel(village, "adaptive", "paper", store=store)


def hold(duel, lines, rating=None, user="ann"):
    chat = duel.start(user)
    for line in lines:
        chat.say(line)
    if rating:
        duel.rate(chat.id, rating)
    return chat


def command(*arguments, typed=""):
    return CliRunner().invoke(main, ["duel", *map(str, arguments)], typed, catch_exceptions=False)


def test_adaptive_beats_paper_with_a_hundred_users():
    result = command("simulate", "adaptive", "paper", "--users", 100, "--seed", 1, "--json")
    (row,) = json.loads(result.stdout)
    assert row["winner"] == "adaptive"
    assert row["wins"] + row["losses"] + row["ties"] == 100
    assert 0.5 < row["low"] < row["high"] <= 1


@pytest.mark.parametrize("presentation", ["conversations", "merged", "contrasting", "cascading"])
def test_a_simulated_duel_is_repeatable_and_its_store_gives_the_same_report(presentation, store):
    options = {"presentation": presentation, "users": 4, "conversations": 4, "seed": 3, "lead": 1}
    kept = simulate_duel("paper", "paper", store=store, **options)
    assert kept.rows == simulate_duel("paper", "paper", **options).rows
    assert kept.tables == report_duel(store).tables
    assert kept.rows[0]["first"] != kept.rows[0]["second"]


def test_policies_alternate_for_each_user_across_restarts_and_a_coin_says_who_begins(
    village, store
):
    held = {user: [] for user in "abcdefgh"}
    for sides in [("adaptive", "paper"), ("paper", "adaptive")] * 2:
        duel = Duel(village, *sides, store=store)
        for user, policies in held.items():
            policies.append(hold(duel, FAILED, user=user).transcript.policy)
    assert set(map(tuple, held.values())) == {("adaptive", "paper") * 2, ("paper", "adaptive") * 2}


@pytest.mark.parametrize(
    ("better", "worse"),
    [
        ((SLOW, 1), (FAILED, 5)),
        ((SLOW, 5), (QUICK, 4)),
        ((FAILED, 2), (FAILED, 1)),
        ((QUICK, None), (SLOW, 5)),
        ((SLOW, None), (LEFT, None)),
    ],
    ids=["success first", "then rating", "even of failures", "then length", "leaving is failing"],
)
def test_conversations_are_judged(duel, better, worse):
    hold(duel, *worse)
    winner = hold(duel, *better).transcript.policy
    assert duel.report().tables["slots"][0]["round_winner"] == winner


def test_giving_up_sooner_is_no_win(duel):
    hold(duel, FAILED), hold(duel, [*LEFT, *FAILED])
    assert duel.report().rows[0]["rounds_tied"] == 1


def test_an_open_conversation_is_not_judged_and_resumes_with_its_side(duel, village, store):
    hold(duel, QUICK)
    chat = hold(duel, ["cheap Thai in Oakland"])
    assert duel.report().tables["slots"] == []
    Duel(village, "paper", "adaptive", store=store).resume(chat.id).say("yes")
    assert duel.report().tables["slots"][1]["owner"] == chat.transcript.policy


def test_both_policies_learn_from_every_conversation(duel, village, store):
    hold(duel, QUICK), hold(duel, QUICK)
    for policy in ("adaptive", "paper"):
        assert Advisor(village, policy=policy, store=store).profile("ann").conversations == 2


def test_forgetting_a_user_takes_their_rounds(duel):
    for user in ("ann", "ann", "bob", "bob"):
        hold(duel, QUICK, 3, user)
    duel.forget("ann")
    assert {slot["user"] for slot in duel.report().tables["slots"]} == {"bob"}


@pytest.mark.parametrize("request_", ["Thai or Greek, show me a few", "cheap Thai"])
def test_every_list_is_a_round_which_the_owner_of_the_chosen_slot_wins(village, store, request_):
    duel = Duel(village, ByName(), Backwards(), store=store, top=2)
    chat = hold(duel, [request_])
    first, last = sorted(chat.reply.items, key=lambda item: item.name)
    chat.send([AskDetail(item_id=first.id)])
    chat.send([AcceptItem(last.id)])
    slots = duel.report().tables["slots"]
    assert {s["item"]: s["owner"] for s in slots} == {first.id: "ByName", last.id: "Backwards"}
    assert slots[0]["round_winner"] == "Backwards"
    assert duel.report(weights={"ask_detail": 2}).tables["slots"][0]["round_winner"] == "ByName"


def test_an_undone_choice_earns_nothing(village, store):
    duel = Duel(village, ByName(), Backwards(), store=store, top=2)
    chat = hold(duel, ["cheap Thai"])
    first, last = sorted(chat.reply.items, key=lambda item: item.name)
    chat.send([AcceptItem(first.id)])
    chat.follow_up("undo")
    assert duel.report().rows[0]["rounds_tied"] == 1
    chat.send([AcceptItem(last.id)])
    assert [slot["round_winner"] for slot in duel.report().tables["slots"]] == ["Backwards"] * 2


def test_an_undone_ending_loses_its_rating_and_is_not_judged_until_the_next(duel):
    winner = hold(duel, QUICK, 1).transcript.policy
    chat = hold(duel, QUICK, 5)
    chat.follow_up("undo")
    assert duel.report().tables["slots"] == []
    chat.say("yes")
    assert duel.report().tables["slots"][0]["round_winner"] == winner


def test_a_choice_can_be_undone_in_place_of_a_rating(store):
    typed = "cheap Chinese in Palo Alto\nyes\nundo\nyes\n4\n"
    shown = command("chat", "adaptive", "paper", "--store", store, typed=typed).output
    assert (shown.count("took that back"), shown.count("How was this")) == (1, 2)


def test_a_refusal_can_count_against_a_side(village, store):
    duel = Duel(village, ByName(), Backwards(), store=store, top=2)
    hold(duel, ["cheap Thai"]).send([RejectItem("1")])
    assert duel.report().rows[0]["ties"] == 1
    assert duel.report(weights={"reject_item": -1}).rows[0]["losses"] == 1


def test_a_recommender_ranks_by_what_others_have_chosen(village, store):
    duel = Duel(village, "popular", "popular", store=store, presentation="cascading")
    for user, item in [("ann", "3"), ("bob", "3"), ("cy", "2")]:
        hold(duel, ["Thai, show me a few"], user=user).send([AcceptItem(item)])
    listed = hold(duel, ["Thai, show me a few"], user="di").reply.items
    assert [item.id for item in listed] == ["3", "2", "1"]


def test_a_recommender_unlearns_a_choice_that_was_taken_back(village, store):
    duel = Duel(village, "popular", "popular", store=store, presentation="cascading")
    chat = hold(duel, ["Thai, show me a few"])
    chat.send([AcceptItem("3")])
    assert hold(duel, ["Thai, show me a few"]).reply.items[0].id == "3"
    chat.follow_up("undo")
    chat.send([AcceptItem("2")])
    assert hold(duel, ["Thai, show me a few"]).reply.items[0].id == "2"


def test_a_terminal_duel_is_blind_takes_ratings_and_is_reported(store, tmp_path):
    for rating in ("9\n5", "1"):
        typed = f"cheap Chinese in Palo Alto\nyes\n{rating}\n"
        shown = command("chat", "adaptive", "paper", "--store", store, typed=typed).output
        assert "How was this conversation" in shown
        assert "adaptive" not in shown
        assert "paper" not in shown
    result = command("report", "--store", store, "--json", "--out", tmp_path / "out")
    (row,) = json.loads(result.stdout)
    assert (row["wins"] + row["losses"], row["winner"]) == (1, None)
    assert (tmp_path / "out/curve.png").read_bytes().startswith(b"\x89PNG")
    assert report_duel(store, ["paper", "adaptive"]).rows[0]["wins"] == row["losses"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("simulate adaptve paper", 'Did you mean "adaptive"'),
        ("simulate adaptive paper --users 0", "users"),
        ("simulate adaptive popular --weight acept_item=1", 'Did you mean "accept_item"'),
        ("simulate adaptive popular --presentation conversations", "popular"),
        ("simulate adaptive popular --top 1", "Give 2 to 10"),
        ("report --store nowhere.db", "holds no duel"),
    ],
)
def test_mistakes_are_told(arguments, message):
    result = command(*arguments.split())
    assert result.exit_code == 1
    assert message in result.output


def test_simulated_users_stay_out_of_a_real_store(duel, store):
    with pytest.raises(AdvisorError, match="Give a new file"):
        simulate_duel("adaptive", "paper", store=store)


def test_a_policys_alternatives_give_way_to_the_two_sides_list(village, store):
    class WithAlternatives(Policy):
        def decide(self, search, profile):
            return RecommendItem("1", ("2", "3"))

    duel = Duel(village, ByName(), Backwards(), store=store, policy=WithAlternatives(), top=2)
    assert {item.name for item in duel.start("ann").reply.items} == {"Corner Perk", "White Sail"}
