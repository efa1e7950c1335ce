"""Talking to the memory, in words, with each kind of store."""

from itertools import count

import pytest

from advisor import Advisor

SOUPS = """name,course,description
Forest Soup,starter,Mushrooms and barley in a dark broth
Garden Soup,starter,Peas and mint in a light broth
Harbour Stew,main,Mussels and fennel simmered with saffron
Hunter Pie,main,Mushrooms and venison under a crust
"""


@pytest.fixture(params=["memory", "file"])
def make(request, tmp_path):
    store = tmp_path / "store.db" if request.param == "file" else None
    return lambda catalog, **keys: Advisor(catalog, store=store, clock=count().__next__, **keys)


@pytest.fixture(params=["adaptive", "paper"])
def advisor(request, make, village):
    return make(village, policy=request.param)


def talk(advisor, *lines):
    chat = advisor.start("ann")
    for line in lines:
        chat.follow_up(line)
    return chat


def names(chat):
    return {item.name for item in chat.matches()}


@pytest.fixture
def regular(advisor):
    """An advisor with whom Ann has chosen Siam Porch."""
    assert talk(advisor, "Thai in Berkeley", "yes").reply.item.name == "Siam Porch"
    return advisor


@pytest.mark.parametrize(
    "lines",
    [
        ["I hate Thai, remember that"],
        ["remember that I don't eat Thai"],
        ["no Thai", "remember that"],
        ["Somewhere in Oakland. I can't stand Thai, don't forget that"],
        ["Greek in Berkeley", "yes", "by the way I hate Thai, keep that in mind"],
    ],
)
def test_a_rule_holds_even_if_its_conversation_is_left_unfinished(advisor, lines):
    talk(advisor, *lines)
    (rule,) = talk(advisor).reply.constraints
    assert (rule.attribute, rule.none_of, rule.always) == ("cuisine", ("Thai",), True)


@pytest.mark.parametrize(
    "line",
    [
        "I've never had Thai",
        "I've always wanted Thai",
        "I always wanted Thai",
        "I can't remember, Thai I think",
    ],
)
def test_a_line_that_only_sounds_like_a_rule_makes_none(advisor, line):
    assert names(talk(advisor, line)) == {"Lotus Barge", "Green Mango", "Siam Porch"}
    assert not advisor.profile("ann").rules


def test_to_always_want_something_makes_a_rule(advisor):
    talk(advisor, "I always want parking")
    assert [rule.attribute for rule in advisor.profile("ann").rules] == ["parking"]


def test_a_rule_that_the_catalog_cannot_honour_is_refused_aloud(advisor):
    reply = talk(advisor, "I'm vegetarian, remember that").reply
    assert 'I can\'t make a rule of "vegetarian"' in reply.text
    assert not advisor.profile("ann").history.rules


@pytest.mark.parametrize("line", ["Thai please", "it's for my dad", "forget the cuisine"])
def test_a_rule_is_never_set_aside_without_a_word(advisor, line):
    talk(advisor, "never Thai")
    chat = talk(advisor, line)
    assert "Siam Porch" in names(chat)
    assert "setting aside your rule of restaurants other than Thai" in chat.reply.text
    assert "Siam Porch" not in names(talk(advisor))


def test_a_wish_sets_aside_only_the_part_of_a_rule_that_it_contradicts(advisor):
    talk(advisor, "never Greek", "never seafood")
    assert names(talk(advisor, "Greek")) == {"Olive Press"}


@pytest.mark.parametrize(
    "line", ["forget that I hate Thai", "I don't hate Thai any more", "drop the Thai rule"]
)
def test_one_value_can_be_withdrawn_from_a_rule(advisor, line):
    talk(advisor, "never Thai", "never Greek")
    talk(advisor, line)
    assert [rule.none_of for rule in advisor.profile("ann").rules] == [("Greek",)]


def test_a_rule_that_is_set_aside_can_still_be_withdrawn(advisor):
    talk(advisor, "never Thai")
    chat = talk(advisor, "Thai", "forget that I hate Thai")
    assert names(chat) == {"Lotus Barge", "Green Mango", "Siam Porch"}
    assert not advisor.profile("ann").rules


def test_choosing_an_item_that_breaks_a_rule_brings_a_warning(advisor):
    reply = talk(advisor, "never Thai").follow_up([{"act": "accept_item", "item_id": "3"}])
    assert "does not meet your rule" in reply.text


def test_the_opening_tells_of_a_rule_whose_column_is_gone(load, tmp_path):
    rows = [f"Place {n},{'ab'[n % 2]}town,{'yes' if n % 3 else 'no'}" for n in range(9)]
    before = load("\n".join(["name,city,parking", *rows]))
    talk(Advisor(before, store=tmp_path / "s.db"), "I always need parking")
    after = load("\n".join(["name,city", *(row.rpartition(",")[0] for row in rows)]))
    opening = talk(Advisor(after, store=tmp_path / "s.db")).reply.text
    assert 'I can\'t keep to your rule about "parking" ("yes")' in opening


def test_words_make_a_rule_that_outlasts_starting_over(make, load):
    advisor = make(load(SOUPS))
    talk(advisor, "I hate mushrooms, remember that")
    assert names(talk(advisor, "a main", "start over")) == {"Garden Soup", "Harbour Stew"}
    talk(advisor, "forget that I hate mushrooms")
    assert len(names(talk(advisor))) == 4


@pytest.mark.parametrize("line", ["same as last time", "the same place again please", "the usual"])
def test_the_same_again_is_offered_at_once(regular, line):
    reply = talk(regular, line).reply
    assert (reply.act, reply.item.name) == ("recommend_item", "Siam Porch")


def test_the_same_with_a_change_keeps_the_other_wishes(regular):
    chat = talk(regular, "same as last time but in Oakland")
    assert names(chat) == {"Lotus Barge", "Green Mango"}
    assert "Siam Porch, which does not fit today" in chat.reply.text


def test_a_stranger_is_told_that_there_was_no_last_time(advisor):
    assert "not chosen anything" in talk(advisor, "same as last time").reply.text


@pytest.mark.parametrize(
    "line",
    [
        "Thai, somewhere I haven't been",
        "a Thai place I've never tried",
        "a Thai one that we don't already own",
        "Thai, but not the same as last time",
    ],
)
def test_earlier_choices_can_be_left_out_for_one_conversation(regular, line):
    assert names(talk(regular, line)) == {"Lotus Barge", "Green Mango"}
    assert "Siam Porch" in names(talk(regular))


def test_the_last_choice_is_a_standard_for_a_critique(regular):
    assert names(talk(regular, "cheaper than last time")) == {
        "Lotus Barge",
        "Red Pagoda",
        "Corner Perk",
    }


@pytest.mark.parametrize(
    "line",
    [
        "last time's place was awful",
        "I didn't like the place you recommended",
        "Siam Porch was terrible",
    ],
)
def test_a_bad_choice_is_not_offered_again_until_it_is_praised(regular, line):
    talk(regular, line, "quit")
    assert "Siam Porch" not in names(talk(regular))
    assert "I know no other" in talk(regular, "Thai in Berkeley").reply.text
    talk(regular, "Siam Porch was great")
    assert "Siam Porch" in names(talk(regular))


def test_a_complaint_about_the_offer_is_not_about_the_last_choice(regular):
    chat = talk(regular, "Greek in Berkeley", "it was awful there last time")
    assert not names(chat)
    assert not regular.profile("ann").history.disliked


@pytest.mark.parametrize(
    "lines",
    [
        ["it's for my dad", "Thai in Berkeley", "yes"],
        ["I'm asking for a friend: Thai in Berkeley", "yes"],
        ["Thai in Berkeley", "yes", "don't remember this one"],
        ["Thai in Berkeley", "yes", "that was for my sister"],
    ],
)
def test_nothing_is_learned_from_a_search_for_someone_else(advisor, lines):
    assert talk(advisor, *lines).reply.done
    profile = advisor.profile("ann")
    assert (profile.conversations, profile.favourites("cuisine")) == (0, [])


def test_a_meal_with_someone_is_still_learned_from(advisor):
    talk(advisor, "it's for my wife and me", "Thai in Berkeley", "yes")
    assert advisor.profile("ann").favourites("cuisine") == ["Thai"]


def test_the_profile_names_only_what_came_up_as_mattering(regular):
    told = talk(regular, "what do you know about me?").reply.text
    assert "You have asked for Thai ones (once) and ones in Berkeley (once)." in told
    assert "My guess at what matters to you, most first: cuisine, city." in told


@pytest.mark.parametrize(
    "lines",
    [
        ["Greek", "quit"],
        ["Greek", "start over", "Italian", "yes"],
        ["anything but Thai, in Palo Alto", "quit"],
    ],
)
def test_abandoned_searches_make_no_favourites(advisor, lines):
    talk(advisor, *lines)
    assert set(advisor.profile("ann").favourites("cuisine")) <= {"Italian"}


def test_forget_that_takes_back_a_new_rule(advisor):
    talk(advisor, "never Thai", "forget that", "quit")
    assert not advisor.profile("ann").rules


def test_erasing_needs_a_yes_and_the_conversation_goes_on(regular):
    chat = talk(regular, "Greek in Berkeley", "forget everything you know about me", "no")
    assert regular.profile("ann").conversations == 1
    chat.say("delete my data")
    assert not chat.say("yes").done
    assert regular.profile("ann").conversations == 0
    assert [turn.text for turn in chat.transcript.turns] == [None]
    assert chat.say("Italian").item.name == "Nonna's Stove"


def test_a_confirmation_that_was_not_asked_for_erases_nothing(regular):
    talk(regular).send({"act": "forget_user", "confirmed": True})
    assert regular.profile("ann").conversations == 1


def test_a_report_that_is_neither_praise_nor_blame_is_asked_about(regular):
    chat = talk(regular, "last time's place was an experience")
    assert "I can't tell if you liked it" in chat.reply.text
    assert "Siam Porch" in names(chat)
