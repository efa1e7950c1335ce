import json

import pytest

from advisor import Advisor
from advisor.language.generation.profile_words import profile_words
from simulator import Experiment, compare_policies


def visit(advisor, user, *lines):
    """Say the lines, waive whatever else is asked, and take the offer."""
    chat = advisor.start(user)
    for line in lines:
        chat.say(line)
    while chat.reply.act != "recommend_item":
        chat.say("I don't care")
    return chat.say("yes").item


def test_the_papers_second_dialogue(demo):
    advisor = Advisor(demo)
    for city in ("Oakland", "San Jose", "Berkeley", "Berkeley"):
        visit(advisor, "ann", f"cheap Chinese in {city}")
    chat = advisor.start("ann")
    assert (
        chat.say("Where do you think I should eat tonight?").text
        == "Would you like a cheap Chinese restaurant again?"
    )
    assert chat.say("Yes, but not in Berkeley this time.").text.endswith(
        "What location do you prefer?"
    )
    assert chat.say("How about Palo Alto?").text.startswith(
        "I know two cheap Chinese restaurants in Palo Alto."
    )
    assert chat.say("Sure, that sounds fine.").done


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


def test_a_price_is_learned_together_with_a_cuisine(demo):
    advisor = Advisor(demo)
    for wish in ["cheap Mexican", "expensive Italian", "expensive Italian", "cheap Mexican"] * 4:
        visit(advisor, "ann", wish)
    for cuisine, price in [("Mexican", "cheap"), ("Italian", "expensive")]:
        chat = advisor.start("ann")
        chat.say(cuisine)
        assert chat.matches()[0].values["price"] == price
    assert "depends on what else you ask for" in profile_words(advisor.profile("ann"))


def test_a_user_who_likes_a_change_is_not_expected_to_repeat(demo):
    advisor = Advisor(demo)
    for cuisine in ["Thai", "Mexican", "Thai", "Italian"] * 4 + ["Thai"]:
        visit(advisor, "ann", cuisine)
    assert advisor.start("ann").matches()[0].values["cuisine"] in ("Mexican", "Italian")
    assert "I guess that you like a change of cuisine" in profile_words(advisor.profile("ann"))


def test_a_recent_choice_comes_back_until_it_is_turned_down(demo):
    advisor = Advisor(demo)
    first = visit(advisor, "ann", "cheap Chinese in Berkeley")
    assert visit(advisor, "ann", "cheap Chinese in Berkeley") == first
    second = visit(advisor, "ann", "cheap Chinese in Berkeley", "something else")
    assert visit(advisor, "ann", "cheap Chinese in Berkeley") not in (first, second)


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
    memory = json.loads(json.dumps(advisor._parts.store.memory("demo", "ann", None)))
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
