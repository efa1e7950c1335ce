"""What is a round in a duel of lists, and what earns credit in it."""

import pytest

from advisor import AdvisorError, Catalog
from advisor.moves import (
    AcceptItem,
    AskList,
    AttemptConstrain,
    RateChoice,
    RecommendItem,
    RejectItem,
)
from simulator import Duel

PRESENTATIONS = ["merged", "contrasting", "cascading"]


class Dearest:
    def score(self, search, profile):
        return [item.values["price"] for item in search.items]


class Cheapest:
    def score(self, search, profile):
        return [-item.values["price"] for item in search.items]


class AsksOnce:
    def decide(self, search, profile):
        if "colour" in search.unasked and not search.rejected:
            return AttemptConstrain("colour")
        return RecommendItem(search.best(profile))


@pytest.fixture(scope="module")
def lamps(tmp_path_factory):
    """Lamp n costs 10 n dollars. Every fourth has its colour, and every third its rating."""
    colours = ["red", "green", "blue", "white"]
    rows = [f"{n},Lamp {n},{colours[n % 4]},${10 * n},{3 + n % 3}" for n in range(1, 41)]
    path = tmp_path_factory.mktemp("catalogs") / "lamps.csv"
    path.write_text("\n".join(["id,name,colour,price,rating", *rows]))
    return Catalog.load(path)


@pytest.fixture
def duel_of(lamps, tmp_path):
    def duel_of(presentation="contrasting", sides=(Dearest, Cheapest), catalog=lamps):
        store = tmp_path / "store.db"
        return Duel(catalog, *sides, store=store, presentation=presentation, policy=AsksOnce)

    return duel_of


def listed(duel, user="ann"):
    chat = duel.start(user)
    chat.send([AskList()])
    return chat


def rounds(duel):
    """Each round's slots, as rows by item."""
    found = {}
    for slot in duel.report().tables["slots"]:
        found.setdefault(slot["round"], {})[slot["item"]] = slot
    return list(found.values())


def winners(duel):
    return [next(iter(slots.values()))["round_winner"] for slots in rounds(duel)]


def selections(reply):
    item_ids, split = reply.move.open.item_ids, reply.move.open.split
    return item_ids[:split], item_ids[split:]


@pytest.mark.parametrize("place", range(4))
def test_two_selections_stay_apart_when_an_item_is_struck(duel_of, place):
    chat = listed(duel := duel_of())
    before, struck = selections(chat.reply), chat.reply.items[place].id
    one, other = (tuple(item for item in part if item != struck) for part in before)
    reply = chat.send([RejectItem(struck)])
    assert selections(reply) == selections(duel_of().resume(chat.id).reply) == (one, other)
    assert reply.text.splitlines()[1 :: len(one) + 1][:2] == ["One:", "The other:"]
    assert selections(chat.say("undo")) == before
    assert len(rounds(duel)) == 1


@pytest.mark.parametrize("emptied", [0, 1])
def test_a_round_goes_on_with_one_selection_and_then_one_item(duel_of, emptied):
    chat = listed(duel := duel_of())
    struck, kept = selections(chat.reply)[emptied], selections(chat.reply)[1 - emptied]
    reply = chat.send(list(map(RejectItem, struck)))
    assert selections(reply) == ((), kept)
    assert "That leaves one selection:\n1. " in reply.text
    assert chat.send([RejectItem(kept[0])]).move == RecommendItem(kept[1])
    chat.say("yes")
    assert winners(duel) == [rounds(duel)[0][kept[1]]["owner"]]


def test_a_list_that_comes_with_an_answer_is_spelled_out(duel_of):
    reply = duel_of().start("ann").send([AskList(), {"act": "ask_why"}])
    assert [item.name in reply.text for item in reply.items] == [True] * 4


@pytest.mark.parametrize("presentation", PRESENTATIONS)
@pytest.mark.parametrize(
    "line", ["more like the second", "the cheapest", "the highest rating", "just pick one"]
)
def test_offers_are_still_rounds_after_an_order(duel_of, presentation, line):
    chat = listed(duel := duel_of(presentation))
    chat.say(line)
    before = len(rounds(duel))
    for _ in range(2):
        shown = chat.send([RejectItem()]).items
        assert list(rounds(duel)[-1]) == [item.id for item in shown]
    assert len(rounds(duel)) == before + 2


def test_a_recalled_item_is_offered_alone_and_rounds_follow(duel_of):
    chosen = listed(duel := duel_of()).say("the first one").item
    chat = duel.start("ann")
    before = len(rounds(duel))
    assert chat.say("same as last time").move == RecommendItem(chosen.id)
    assert len(rounds(duel)) == before
    chat.say("no"), chat.send([AskList()])
    assert len(rounds(duel)) == before + 1


def test_each_side_chooses_among_the_most_similar(duel_of):
    chat = duel_of().start("ann")
    reply = chat.send({"act": "critique", "direction": "similar", "item_id": "20"})
    assert {item.values["colour"] for item in reply.items} == {"red"}
    low, high = sorted([int(item) for item in part] for part in selections(reply))
    assert max(low) < 20 < min(high)


@pytest.mark.parametrize("presentation", PRESENTATIONS)
def test_an_order_that_leaves_the_sides_no_choice_is_kept_and_earns_nothing(duel_of, presentation):
    duel = duel_of(presentation)
    for user in "abcdef":
        chat = duel.start(user)
        shown = [item.id for item in chat.say("the cheapest").items]
        assert (shown[0], sorted(shown)) == ("1", ["1", "2", "3", "4"])
        chat.say("the first one")
    assert winners(duel) == [None] * 6


def test_the_sides_compete_where_the_users_order_ties(duel_of):
    chat = (duel := duel_of()).start("ann")
    shown = chat.say("the highest rating").items
    assert {item.id for item in shown} == {"2", "5", "35", "38"}
    chat.send([AcceptItem("38")])
    assert winners(duel) == ["Dearest"]


def test_the_advisors_own_pick_earns_neither_side_anything(duel_of):
    duel = duel_of(sides=("paper", Dearest))
    chat = listed(duel)
    assert chat.say("just pick one").item.id in rounds(duel)[0]
    chat.say("yes")
    assert winners(duel) == [None]


@pytest.mark.parametrize("presentation", PRESENTATIONS)
@pytest.mark.parametrize(
    "lines",
    [
        ["show me the list again"],
        ["what were they?"],
        ["show me a few"],
        ["show me five"],
        ["hello"],
        ["why?", "show me those again"],
        ["red", "undo"],
        ["start over", "show me a few"],
    ],
    ids=" / ".join,
)
def test_a_list_that_is_shown_again_is_the_same_round(duel_of, presentation, lines):
    chat = listed(duel := duel_of(presentation, ("random", "random")))
    shown = chat.reply.move
    for line in lines:  # each in another process
        reply = duel_of(presentation, ("random", "random")).resume(chat.id).say(line)
    assert reply.move == shown
    assert [tuple(slots) for slots in rounds(duel)].count(shown.item_ids) == 1
    assert len(rounds(duel)) == 1 or "red" in lines


def test_after_undo_a_choice_counts_for_the_list_that_is_back_on_show(duel_of):
    chat = listed(duel := duel_of())
    assert "40" in [item.id for item in chat.say("red, show me a few").items]
    chat.say("undo")
    chat.send([AcceptItem("40")])
    assert winners(duel) == ["Dearest", None]


def test_a_list_whose_turn_was_not_recorded_is_no_round_and_takes_no_sides_turn(duel_of):
    duel = duel_of("cascading")
    chat = duel.start("ann")
    late = duel_of("cascading").resume(chat.id)
    chat.send([AskList()])
    with pytest.raises(AdvisorError):
        late.say("red, show me a few")
    chat.say("green, show me a few")
    owners = [slot["owner"] for slots in rounds(duel) for slot in slots.values()]
    assert sorted(owners) == ["Cheapest"] * 4 + ["Dearest"] * 4


def test_resuming_after_the_catalog_lost_an_item_keeps_the_round(duel_of, load):
    chat = listed(duel := duel_of())
    rows = [f"{n},Lamp {n},red,${10 * n}" for n in range(1, 40)]
    smaller = load("\n".join(["id,name,colour,price", *rows]), "lamps.csv")
    resumed = duel_of(catalog=smaller).resume(chat.id)
    assert sorted(selections(resumed.reply)) == [("1", "2"), ("39",)]
    resumed.send([AcceptItem("39")])
    assert winners(duel) == ["Dearest"]


def test_an_action_with_no_weight_earns_nothing(duel_of):
    listed(duel := duel_of()).send([RateChoice(liked=True, item_id="40")])
    assert winners(duel)[0] is None
