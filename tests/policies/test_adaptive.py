import json

import pytest

from advisor import Advisor
from advisor.language.generation.profile_words import profile_words
from advisor.moves import RejectConstrain
from advisor.policies.adaptive import AdaptivePolicy
from simulator import Experiment, compare_policies


def visit(advisor, user, *lines):
    """Say the lines, waive whatever else is asked, and take the offer."""
    chat = advisor.start(user)
    for line in lines:
        chat.say(line)
    while chat.reply.act != "recommend_item":
        chat.say("I don't care")
    return chat.say("yes").item


def test_the_papers_second_dialogue_skips_what_is_known(demo):
    advisor = Advisor(demo)
    for city in ("Oakland", "San Jose", "Berkeley", "Fremont"):
        visit(advisor, "ann", f"cheap Chinese in {city}")
    chat = advisor.start("ann")
    assert chat.say("Where do you think I should eat tonight?").attribute == "location"
    offer = chat.say("How about Palo Alto?").item
    assert (offer.values["cuisine"], offer.values["price"]) == ("Chinese", "cheap")


def test_the_papers_first_dialogue_ends_the_same_way(demo):
    chat = Advisor(demo).start("ann")
    for line in (
        "Oh, maybe an Indian place with free parking.",
        "I don't care, as long as it's cheap.",
        "No, I think I'd like Chinese instead.",
    ):
        chat.say(line)
    assert chat.say("How about Berkeley?").text.startswith(
        "I know three cheap Chinese restaurants in Berkeley"
    )


def test_what_a_user_never_cares_about_is_no_longer_asked(demo):
    advisor = Advisor(demo)
    for cuisine in ("Thai", "Mexican", "Italian", "Indian", "French", "Greek"):
        visit(advisor, "ann", cuisine)
    assert advisor.start("ann").say("Korean").act == "recommend_item"
    assert advisor.start("bob").say("Korean").act == "attempt_constrain"


def test_a_learned_taste_ranks_but_hides_nothing(demo):
    advisor = Advisor(demo)
    for _ in range(6):
        visit(advisor, "ann", "Thai")
    matches = advisor.start("ann").matches()
    assert (matches[0].values["cuisine"], len(matches)) == ("Thai", 1900)


def test_a_stranger_is_offered_the_better_rated_of_equals(demo):
    chat = Advisor(demo).start("ann")
    chat.say("cheap Chinese in Palo Alto")
    assert [item.values["rating"] for item in chat.matches()] == [4.5, 2.5]


def test_one_wish_recalls_the_choice_that_went_with_it(demo):
    advisor = Advisor(demo)
    for wish in ["cheap Mexican", "expensive Italian", "expensive Italian", "cheap Mexican"] * 4:
        visit(advisor, "ann", wish)
    for cuisine, price in [("Mexican", "cheap"), ("Italian", "expensive")]:
        chat = advisor.start("ann")
        chat.say(cuisine)
        assert chat.matches()[0].values["price"] == price


def test_a_new_taste_soon_outweighs_an_old_one(demo):
    advisor = Advisor(demo)
    for cuisine in ["Thai"] * 12 + ["Mexican"] * 6:
        visit(advisor, "ann", cuisine)
    assert advisor.start("ann").matches()[0].values["cuisine"] == "Mexican"
    assert "your taste in cuisine has changed lately" in profile_words(advisor.profile("ann"))


def test_a_regular_is_offered_their_place_at_once(demo):
    advisor = Advisor(demo)
    places = {visit(advisor, "ann", "cheap Chinese in Berkeley") for _ in range(3)}
    chat = advisor.start("ann")
    assert {chat.reply.item} == places
    assert not chat.reply.items
    assert "because you have chosen it before" in chat.say("why?").text
    assert "you like to go back to the same restaurant" in profile_words(advisor.profile("ann"))


def test_whoever_turns_down_their_earlier_choices_is_offered_none(demo):
    advisor, been = Advisor(demo), []
    for _ in range(7):
        chat, refusals = advisor.start("ann"), 0
        chat.say("Thai in Oakland")
        while chat.reply.item is None or chat.reply.item in been:
            refusals += chat.reply.item is not None
            chat.say("no" if chat.reply.item else "I don't care")
        been.append(chat.say("yes").item)
    assert refusals == 0


def test_imported_orders_make_a_regular_until_they_are_forgotten(demo):
    advisor = Advisor(demo)
    advisor.import_history([("ann", "r0934")] * 6)
    assert advisor.start("ann").reply.item.id == "r0934"
    advisor.forget("ann")
    assert advisor.start("ann").reply.act == "attempt_constrain"


def test_an_earlier_choice_is_called_one_unless_it_was_asked_for(demo):
    advisor = Advisor(demo)
    advisor.import_history([("ann", "r0934")] * 6)
    chat = advisor.start("ann")
    assert "You have chosen it before." in chat.reply.text
    assert "You have chosen it before." not in chat.say("the usual").text


def test_what_like_minded_users_chose_comes_first_until_they_are_forgotten(demo):
    shared, theirs, others = "r0010", "r0020", "r0030"
    advisor, alone = Advisor(demo), Advisor(demo)
    for each in (advisor, alone):
        each.import_history([("ann", shared)])
    advisor.import_history((f"like{n}", item) for n in range(4) for item in (shared, theirs))
    advisor.import_history((f"unlike{n}", others) for n in range(6))
    order = [item.id for item in advisor.start("ann").matches()]
    assert order.index(theirs) < min(order.index(others), 3)
    for user in (f"{kind}{n}" for kind in ("like", "unlike") for n in range(6)):
        advisor.forget(user)
    assert advisor.start("ann").matches() == alone.start("ann").matches()


def test_a_stranger_is_offered_what_most_others_chose_whatever_its_rating(demo):
    advisor = Advisor(demo)
    last = advisor.find(advisor.understand("Thai in Oakland")).items[-1]
    advisor.import_history((f"user{n}", last.id) for n in range(10))
    assert advisor.start("ann").say("Thai in Oakland").item == last


def test_a_table_with_nothing_to_ask_about_gets_an_offer(load):
    assert len(Advisor(load("name\nAsh\nElm\nOak\nYew\n")).start("ann").reply.item.name) == 3


def test_alternatives_come_only_while_the_offer_is_in_doubt(demo):
    chat = Advisor(demo).start("ann")
    reply = chat.say("Thai in Oakland")
    assert reply.items[0] == reply.item
    assert list(reply.items) == chat.matches()[: len(reply.items)]
    assert len(reply.items) > 1
    waivers = [RejectConstrain(name) for name in list(demo.weights)[2:]]
    assert chat.send(waivers).move.alternatives == ()
    lone = Advisor(demo, policy=AdaptivePolicy(without=frozenset({"alternatives"})))
    assert lone.start("ann").say("Thai in Oakland, whatever the price").items == ()


def test_a_lower_doubt_trades_refusals_for_questions():
    policies = {"wary": AdaptivePolicy(doubt=0.1), "usual": "adaptive"}
    report = compare_policies(Experiment(policies=policies, users=10, conversations=8))
    assert means(report, "refusals")["wary"] < 0.6 * means(report, "refusals")["usual"]
    assert means(report, "replies")["wary"] > means(report, "replies")["usual"]


def test_new_tastes_overtake_a_longer_past(demo):
    advisor = Advisor(demo)
    for cuisine in ["Thai"] * 12 + ["Greek"] * 5:
        visit(advisor, "ann", cuisine)
    assert advisor.start("ann").matches()[0].values["cuisine"] == "Greek"


def test_a_refusal_without_a_reason_steers_away_from_the_same_again(demo):
    advisor = Advisor(demo)
    for _ in range(8):
        visit(advisor, "ann", "Thai")
    chat = advisor.start("ann")
    assert chat.reply.item.values["cuisine"] == "Thai"
    acts = [chat.say("no").act for _ in range(2)]
    assert "attempt_constrain" in acts


@pytest.mark.parametrize("stored", [False, True])
def test_newcomers_start_from_other_users_until_those_are_forgotten(demo, tmp_path, stored):
    advisor = Advisor(demo, store=tmp_path / "store.db" if stored else None)
    untouched = advisor.profile("newcomer").attribute_weights
    for user in map(str, range(12)):
        visit(advisor, user, "Ethiopian, paying by mobile")
    assert advisor.start("newcomer").matches()[0].values["cuisine"] == "Ethiopian"
    for user in map(str, range(12)):
        advisor.forget(user)
    assert advisor.profile("newcomer").attribute_weights == untouched


def test_a_memory_is_plain_json_and_outlives_its_values(demo, village):
    advisor = Advisor(demo)
    visit(advisor, "ann", "cheap Thai in Oakland rated at least 4")
    parts = advisor._parts
    memory = json.loads(json.dumps(parts.store.memory("demo", "ann", parts.model)))
    profile = Advisor(village)._parts.model.profile(memory)
    assert (profile.favourites("cuisine"), profile.favourites("city")) == (["Thai"], [])


@pytest.mark.parametrize(
    ("line", "proposal", "left"),
    [
        ("French under $60", "Shall I drop the cost? That gives one.", {"11"}),
        ("Greek under $20", "Shall I try ones priced up to $25? That gives one.", {"4"}),
        ("cheap Greek", "Shall I widen the price to cheap or moderate? That gives one.", {"4"}),
        (
            "Café taking both cards and mobile",
            "Shall I widen the payment to mobile? That gives one.",
            {"8"},
        ),
        ("Seafood in Oakland with parking", "Shall I drop the city? That gives one.", {"5"}),
        (
            "Japanese in Oakland paying mobile",
            "Shall I drop the city and the payment? That gives one.",
            {"7"},
        ),
    ],
)
def test_a_relaxation_frees_what_it_says(village, line, proposal, left):
    chat = Advisor(village).start("ann")
    reply = chat.say(line)
    assert reply.text.endswith(proposal)
    chat.say("yes")
    assert {item.id for item in chat.matches()} == left


def test_nothing_useless_is_proposed(village):
    chat = Advisor(village).start("ann")
    assert chat.say("Seafood in Oakland with parking").attribute == "city"
    assert chat.say("no").attribute == "cuisine"
    assert chat.say("no").act == "quit_start_mod"


def test_why_gives_the_reasons(demo):
    advisor = Advisor(demo)
    assert "chance of guessing it wrong" in advisor.start("ann").say("why?").text
    for city in ("Oakland", "San Jose", "Fremont", "Berkeley", "Palo Alto"):
        visit(advisor, "ann", f"Thai in {city}")
    chat = advisor.start("ann")
    chat.say("in San Francisco, just pick one")
    assert "as you asked. You have gone for Thai restaurants before" in chat.say("why?").text


def means(report, metric):
    return {row["policy"]: row["mean"] for row in report.rows if row["metric"] == metric}


@pytest.mark.parametrize("users", [{}, {"mishear": 0.1}, {"drift": 0.1}])
def test_it_needs_far_fewer_replies_than_the_baselines(users):
    experiment = Experiment(
        policies=["adaptive", "paper", "entropy"], users=20, conversations=10, warm_up=10, **users
    )
    replies = means(compare_policies(experiment), "replies")
    assert replies["adaptive"] < 0.8 * min(replies["paper"], replies["entropy"])
