import pytest

from advisor import Advisor, Catalog
from advisor.personalization.paper import RATE
from advisor.retrieval import Search

GROWN = 1 + RATE


@pytest.fixture
def advisor(load):
    rows = "a,Alpha,red,round\nb,Beta,red,flat\nc,Gamma,blue,flat\n"
    return Advisor(load("id,name,hue,shape\n" + rows), policy="paper")


def test_accepting_raises_the_item_and_its_constrained_attributes_and_values(advisor, send):
    chat = advisor.start("ann")
    send(chat, "provide_constrain", attribute="shape", any_of=["round"])
    send(chat, "accept_item")
    profile = advisor.profile("ann")

    hue, shape = 1 / (1 + 0.95 * GROWN), 0.95 * GROWN / (1 + 0.95 * GROWN)
    round_, flat = GROWN / (1 + GROWN), 1 / (1 + GROWN)
    other = 9 / 10 * (hue / 2 + shape * flat)
    assert profile.attribute_weights == pytest.approx({"hue": hue, "shape": shape})
    assert profile.score(Search(advisor.catalog, advisor.catalog.rows)) == pytest.approx(
        [10 / 11 * (hue / 2 + shape * round_), other, other]
    )


def test_rejecting_lowers_only_the_item(advisor, send):
    chat = advisor.start("ann")
    send(chat, "provide_constrain", attribute="hue", any_of=["red"])
    send(chat, "reject_item")
    send(chat, "quit")
    profile = advisor.profile("ann")
    assert profile.attribute_weights == pytest.approx(advisor.catalog.weights)
    assert profile.score(Search(advisor.catalog, advisor.catalog.rows)) == pytest.approx(
        [9 / 22, 0.45, 0.45]
    )


def test_accepting_a_relaxation_raises_what_had_been_asked_for(advisor, send):
    chat = advisor.start("ann")
    assert chat.say("blue and round").attribute == "shape"
    send(chat, "accept_relax")
    send(chat, "quit")
    profile = advisor.profile("ann")
    assert (profile.favourites("hue"), profile.favourites("shape")) == (["blue"], ["round"])


def test_what_was_undone_is_not_learned(advisor, send):
    chat = advisor.start("ann")
    for act in ("reject_item", "undo", "quit"):
        send(chat, act)
    assert advisor.profile("ann").verdicts() == {}


def test_users_are_kept_apart_and_can_be_forgotten(advisor, send):
    for user in ("ann", "bob"):
        send(advisor.start(user), "accept_item")
    advisor.start("ann")
    advisor.forget("bob")
    assert [advisor.profile(user).conversations for user in ("ann", "bob")] == [1, 0]


def test_weights_stay_finite_after_very_many_updates(advisor):
    model = advisor._parts.model
    profile = model.profile({"attributes": {"hue": 10_000}, "values": {"hue": {"red": 10_000}}})
    assert profile.weight("hue") == 1
    assert profile.liking("hue").tolist() == [0, 1]


def test_history_shapes_a_returning_users_questions_and_ranking_on_real_restaurants(real_data):
    advisor = Advisor(Catalog.load(real_data / "catalogs/entree.csv"), policy="paper")
    for _ in range(3):
        chat = advisor.start("ann")
        chat.say("cheap, in New York")
        while chat.reply.act != "recommend_item":
            chat.say("I don't care")
        chat.say("sounds good")
    stranger, regular = advisor.start("bob"), advisor.start("ann")
    assert (stranger.reply.attribute, regular.reply.attribute) == ("cuisine", "city")
    regular.say("Italian")
    best = regular.matches()[0].values
    assert (best["city"], best["price"]) == ("New York", "below $15")
    assert "Italian" in best["cuisine"]
