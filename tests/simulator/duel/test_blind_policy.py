"""Nothing but a side's own moves may tell the user which side it is."""

import json

import pytest

from advisor import Advisor
from advisor.moves import AskList, AttemptConstrain, ListItems, RecommendItem
from advisor.personalization import AdaptiveModel, PaperModel
from simulator import Duel


class Forgetful:
    """Asks about the city, and then offers the first match."""

    reason = "I never learn"

    def user_model(self, catalog):
        return PaperModel(catalog, learns=False)

    def decide(self, search, profile):
        if "city" in search.unasked:
            return AttemptConstrain("city", reason=self.reason)
        return RecommendItem(search.items[0].id, reason=self.reason)

    def shortlist(self, search, profile, count):
        return ListItems(("3", "2"), reason=self.reason)

    def offer_in_order(self, search, profile):
        return RecommendItem("11", reason=self.reason)


class Attentive(Forgetful):
    """Makes the same moves, for other reasons and with another model."""

    reason = "chosen_before"

    def user_model(self, catalog):
        return AdaptiveModel(catalog)


@pytest.fixture
def store(tmp_path):
    return tmp_path / "store.db"


def test_two_sides_that_make_the_same_moves_give_the_same_replies(village, store):
    for _ in range(3):
        earlier = Advisor(village, policy="paper", store=store).start("ann")
        earlier.say("cheap Thai in Oakland"), earlier.say("yes")
    duel = Duel(village, Attentive, Forgetful, store=store)
    lines = ["why?", "Oakland", "why?", "what do you know about me?", "show me a few", "why?"]
    told = []
    for chat in duel.start("ann"), duel.start("ann"):
        replies = [chat.reply, *map(chat.say, [*lines, "the cheapest", "why?"])]
        told.append([{**reply.to_dict(), "values": None} for reply in replies])
    assert told[0][2:] == told[1][2:]
    assert told[0][1]["move"] == told[1][1]["move"]
    assert "You have gone for" in told[0][3]["text"]
    assert "reason" not in json.dumps(told)


def test_a_side_keeps_its_name_its_model_and_its_optional_methods(village, store):
    seen = []

    class Watchful(Attentive):
        def decide(self, search, profile):
            seen.append(type(profile).__name__)
            return super().decide(search, profile)

        def after_turn(self, transcript):
            seen.append(len(transcript.turns))

    duel = Duel(village, "paper", Watchful(), store=store)
    chats = {chat.transcript.policy: chat for chat in (duel.start("ann"), duel.start("ann"))}
    assert chats.keys() == {"paper", "Watchful"}
    assert chats["Watchful"].send([AskList()]).move.item_ids == ("3", "2")
    assert chats["Watchful"].say("the cheapest").item.id == "11"
    assert seen == ["AdaptiveProfile", 1, 2, 3]


def test_why_a_list_is_shown_is_told_by_the_users_wishes(village, store):
    chat = Duel(village, "adaptive", "popular", store=store).start("ann")
    chat.say("Thai, show me a few")
    assert chat.say("why?").text.startswith("Each is a Thai restaurant, as you asked. Which")
