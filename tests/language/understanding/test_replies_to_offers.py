"""Replies to an offer or a list, one for each kind of wording. The lines are model-written."""

import pytest

from advisor import Advisor

THAI = {"act": "provide_constrain", "attribute": "cuisine", "any_of": ["Thai"]}


@pytest.fixture
def offered(village):
    """A chat in which the first of three Thai places is on offer."""
    chat = Advisor(village, policy="paper").start("ann")
    assert chat.send(THAI).act == "recommend_item"
    return chat


@pytest.fixture
def listed(offered):
    offered.send({"act": "ask_list"})
    return offered


@pytest.mark.parametrize(
    "line",
    [
        "yesss pls",
        "👍",
        "yes, my kids will love it",
        "book it for 7",
        "it's dear but I'll take it",
        "good call",
    ],
)
def test_a_choice_closes(offered, line):
    offer = offered.reply.item
    assert (offered.say(line).done, offered.reply.item) == (True, offer)


@pytest.mark.parametrize(
    "line",
    [
        "noooo",
        "I'm not going there",
        "the waiter was so rude",
        "I'll take anything other than that",
        "forget it",
    ],
)
def test_a_refusal_needs_no_plain_no(offered, line):
    offer = offered.reply.item
    assert not offered.say(line).done
    assert offer not in offered.matches()


@pytest.mark.parametrize(
    "line",
    [
        "yeah I've heard it's amazing",
        "nice, I love questions",
        "okay so",
        "I'll take it, no wait",
        "hang on, someone's at the door",
        "I'd have to check with the others",
        "is it the one next to the cinema?",
        "is there karaoke?",
        "how many tables?",
    ],
)
def test_a_remark_leaves_the_offer_and_the_wishes_alone(offered, line):
    before = offered.reply
    reply = offered.say(line)
    assert (reply.move.open, reply.wishes) == (before.move, before.wishes)


@pytest.mark.parametrize("line", ["gotta run, bye", "I'll just cook, thanks anyway"])
def test_leaving_with_a_reason_chooses_nothing(offered, line):
    reply = offered.say(line)
    assert (reply.done, reply.item) == (True, None)


@pytest.mark.parametrize(
    "line",
    [
        "{2}, since it's closest to work",
        "put us down for the second",
        "book number two",
        "{1} is always packed, so {2} it is",
    ],
)
def test_a_choice_from_a_list_may_give_its_reason(listed, line):
    items = listed.reply.items
    reply = listed.say(line.format(None, *(item.name for item in items)))
    assert (reply.done, reply.item) == (True, items[1])


@pytest.mark.parametrize(
    "line", ["I've heard {1} is good", "I'll take a look at the third", "{1}, because I hated it"]
)
def test_a_mention_in_a_list_is_no_choice(listed, line):
    assert not listed.say(line.format(None, listed.reply.items[0].name)).done


def test_an_offer_that_was_passed_over_can_be_gone_back_to(offered):
    first = offered.reply.item
    offered.say("Italian instead")
    reply = offered.say("let's go back to the first place you suggested")
    assert (reply.item, reply.constraints[0].any_of) == (first, ("Italian",))


def test_the_list_comes_back_after_a_dead_end(listed):
    items = listed.reply.items
    assert listed.say("very expensive").act == "suggest_relax"
    assert listed.say("no, go back to the list").items == items


def test_a_comparison_answers_each_column_that_is_named(listed):
    text = listed.say("compare them on rating and parking").text
    assert "As for the rating" in text
    assert "As for the parking" in text


def test_a_figure_outweighs_the_comparative_beside_it(offered):
    offer = offered.reply.item
    _, rating = offered.say("something better rated, at least 3 stars").constraints
    assert (rating.attribute, rating.min) == ("rating", 3)
    assert offer not in offered.matches()


def test_allowing_a_refused_value_does_not_ask_for_it_alone(chat):
    chat.say("anything but Thai")
    assert chat.say("actually Thai is fine").match_count == 12


def test_restating_a_wish_refuses_to_relax_it(chat):
    proposal = chat.say("French in Oakland")
    again = "French" if proposal.attribute == "cuisine" else "Oakland"
    assert chat.say(f"no, it has to be {again}").attribute != proposal.attribute


def test_a_required_range_replaces_a_favoured_one(chat):
    chat.say("ideally rated at least 4.5")
    assert not chat.say("rated at most 3").favoured


@pytest.mark.parametrize("reason", ["", " because it's close"])
def test_a_name_that_several_items_share_is_shown_before_it_is_taken(load, reason):
    rows = [f"{name},{city}" for name in ("Noodle Works", "Pie Shop") for city in ("Leeds", "York")]
    chat = Advisor(
        load("\n".join(["name,city", *rows, *(f"Inn {n},Hull" for n in range(8))])), policy="paper"
    ).start("ann")
    assert chat.say(f"I'll take Noodle Works{reason}").act == "provide_detail"


def test_listed_items_that_read_alike_are_told_apart(load):
    chat = Advisor(load("name,price\nSprint,4000\nSprint,5200\nRambler,7000\n")).start("ann")
    lines = chat.say("show me a few").text.splitlines()[1:4]
    assert len({line[3:] for line in lines}) == 3


@pytest.mark.parametrize(
    ("line", "reopens"), [("no wait", True), ("never read", False), ("why?", False)]
)
def test_only_a_regret_takes_back_the_close(offered, line, reopens):
    offered.say("yes")
    assert offered.follow_up(line).done is not reopens


def test_another_item_can_be_chosen_after_the_close(listed):
    second = listed.reply.items[1]
    listed.say("the first")
    assert listed.follow_up("I'll take the second instead").item == second


def test_a_compared_feature_takes_no_article(load):
    chat = Advisor(load("name,vegan\nAlder,yes\nBirch,no\n")).start("ann")
    chat.say("show me a few")
    assert "As for whether it is vegan:" in chat.say("compare them").text


@pytest.mark.parametrize(
    "line",
    [
        "say that again",
        "say it one more time",
        "show me again",
        "tell me again",
        "show them one more time",
        "which ones were they?",
    ],
)
def test_asking_for_a_list_to_be_repeated_turns_nothing_down(listed, line):
    shown = listed.reply.move
    assert listed.say(line).move == shown


def test_asking_for_an_offer_to_be_repeated_does_not_turn_it_down(offered):
    offer = offered.reply.move
    assert offered.say("say that again").move == offer
