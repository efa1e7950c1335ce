"""Wishes do what was meant, whatever came before them."""

import pytest

from advisor import Advisor
from advisor.moves import AttemptConstrain, RejectRelax

INNS = """\
name,cuisine,price,rating,features
Ash,French,40,4.5,Valet Parking; Vegan
Elm,French,30,4.0,Brunch
Fir,Thai,20,3.5,Vegan
Oak,Thai,10,3.0,Valet Parking; Brunch
Yew,Seafood,25,4.2,Brunch
"""


@pytest.fixture
def inns(load):
    return Advisor(load(INNS))


def names_after(advisor, *lines):
    chat = advisor.start("ann")
    for line in lines:
        chat.say(line)
    return {item.name for item in chat.matches()}


@pytest.mark.parametrize(
    ("lines", "names"),
    [
        (["French with valet parking", "I can do without valet parking"], {"Ash", "Elm"}),
        (["valet parking and brunch", "we can live without the brunch"], {"Ash", "Oak"}),
        (["French or Thai", "forget the Thai"], {"Ash", "Elm"}),
        (["vegan and brunch", "no I'm vegan, drop the brunch"], {"Ash", "Fir"}),
        (["vegan Seafood", "no I'm vegan, drop the seafood"], {"Ash", "Fir"}),
        (["never seafood", "Thai", "remove the rule"], {"Fir", "Oak"}),
        (["never seafood", "forget that rule"], {"Ash", "Elm", "Fir", "Oak", "Yew"}),
    ],
)
def test_only_what_is_dropped_goes(inns, lines, names):
    assert names_after(inns, *lines) == names


class Asks:
    def decide(self, search, profile):
        return AttemptConstrain("cuisine")


def test_cheaper_goes_by_the_refused_item_while_a_question_is_open(load):
    advisor = Advisor(load(INNS), policy=Asks())
    chat = advisor.start("ann")
    chat.send({"act": "reject_item", "item_id": "Yew"})
    chat.say("something cheaper")
    assert {item.name for item in chat.matches()} == {"Fir", "Oak"}


def test_cheaper_than_a_list_is_cheaper_than_all_of_it(inns):
    assert names_after(inns, "show me the three best rated", "something cheaper") == {"Fir", "Oak"}


def test_not_caring_about_a_question_keeps_an_exclusion(load):
    advisor = Advisor(load(INNS), policy=Asks())
    assert names_after(advisor, "anything but French", "doesn't matter") == {"Fir", "Oak", "Yew"}


def test_neither_wish_of_a_refused_relaxation_is_proposed_again(inns):
    chat = inns.start("ann")
    proposal = chat.say("under $5 and rated at least 4.9").move
    assert {proposal.attribute, *proposal.along_with} == {"price", "rating"}
    assert chat.send(RejectRelax()).act == "quit_start_mod"


def test_the_three_best_rated_are_three(inns):
    reply = inns.start("ann").say("show me the three best rated")
    assert [item.name for item in reply.items] == ["Ash", "Yew", "Elm"]


def test_a_comparison_leads_with_what_the_user_cares_about(inns):
    chat = inns.start("ann")
    chat.say("show me a few rated above 3.9")
    reply = chat.send({"act": "ask_compare", "item_ids": ["Ash", "Elm"]})
    assert reply.comparison[:2] == (("", "Ash", "Elm"), ("Rating", "4.5", "4"))
    assert reply.move.open.act == "list_items"


def test_which_is_cheaper_names_it(inns):
    chat = inns.start("ann")
    chat.say("show me a few French places")
    assert chat.say("which is cheaper?").text.startswith("Elm has the lower price: 30, against 40")


def test_an_exclusion_and_a_wish_about_one_list_both_hold(chat):
    chat.say("Greek")
    chat.say("no seafood")
    assert [item.name for item in chat.matches()] == ["Olive Press"]
    chat.say("Greek")
    assert [item.name for item in chat.matches()] == ["Olive Press"]


def test_one_of_two_refused_values_can_be_allowed_again(chat):
    chat.say("no Thai or Chinese")
    assert chat.say("Thai is fine actually").constraints[0].none_of == ("Chinese",)


def test_asking_for_the_cheapest_outranks_what_was_favoured_before(chat):
    chat.say("ideally French")
    assert chat.say("the lowest cost").item.name == "Corner Perk"


def test_an_offer_is_not_called_the_cheapest_if_a_favoured_wish_put_it_first(chat):
    reply = chat.say("the lowest cost, ideally French")
    assert reply.item.name == "Gilt Ladle"
    assert "of those that fit best" in reply.text


def test_changed_plans_are_no_goodbye(chat):
    chat.say("Thai in Oakland")
    assert chat.say("our plans changed, we'll be in Berkeley instead").item.name == "Siam Porch"


def test_compared_namesakes_are_numbered(load):
    chat = Advisor(load("name,price\nSprint,4000\nSprint,5200\n")).start("ann")
    cheaper = 1 + [item.values["price"] for item in chat.say("show me a few").items].index(4000)
    assert f"Sprint (no. {cheaper}) has the lower price" in chat.say("which is cheaper?").text


@pytest.mark.parametrize("line", ["show me the three best rated", "3 highest rated", "the 3 best"])
def test_a_count_of_the_best_is_no_rating(demo, line):
    reply = Advisor(demo).start("ann").say(line)
    assert [item.values["rating"] for item in reply.items] == [5, 5, 5]


def test_not_caring_answers_the_open_question_after_a_side_question(demo):
    chat = Advisor(demo).start("ann")
    asked = chat.say("anything but Chinese").attribute
    chat.say("what cuisines are there?")
    assert chat.say("doesn't matter").constraints[0].none_of == ("Chinese",)
    assert chat.transcript.turns[-1].moves[0].attribute == asked


def test_a_cuisine_that_is_lacking_is_named_and_not_guessed(meaning, load):
    rows = (f"Inn {n},{('Italian', 'Thai', 'Greek')[n % 3]}" for n in range(12))
    reply = Advisor(load("\n".join(["name,cuisine", *rows]))).start("ann").say("French")
    assert 'I have no "French"' in reply.text
    assert not reply.wishes


def test_a_value_that_was_ruled_out_is_not_given_as_an_option(inns):
    chat = inns.start("ann")
    chat.say("not French")
    reply = chat.send({"act": "query_values", "attribute": "cuisine"})
    assert set(reply.values) == {"Thai", "Seafood"}
