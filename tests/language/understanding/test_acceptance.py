"""What is said to an offer or a list. No line may close the chat on an item that was not chosen."""

import pytest

from advisor import Advisor

TAKES = [
    "yep, that one",
    "sounds like a plan",
    "go on then",
    "brilliant, cheers",
    "ok",
    "that one",
    "oh that's perfect!",
    "fine by me",
    "alright, I'm sold",
    "I think we'll go with that",
    "I'll take it, my wife loves Thai",
    "not my first choice but I'll take it",
    "great, book a table for 4 at 7pm",
    "yes, {0}",
    "{0} it is",
    "let's do that one then",
    "sure, why not",
    "that's the one",
    "yeah that looks good to me",
    "you had me at Thai, I'll take it",
    "count me in",
    "I'd love that",
    "ok fine, we'll try it",
    "excellent, just what I was after",
]
REFUSES = [
    "I found a hair in my soup there",
    "we went there last week",
    "their service is terrible",
    "yeah no",
    "sounds awful",
    "I've already been",
    "that place made me sick",
    "oh great, that dump again",
    "it's lovely but not tonight",
    "no, I'm good",
    "{0} is overrated",
    "I don't fancy that one",
    "not really my scene",
    "god no",
    "I've heard bad things about it",
    "pass",
    "been there done that",
    "don't like the sound of that",
    "not {0}",
    "I won't take it",
    "that one's too far",
]
STAYS = [
    "thanks",
    "ok thanks",
    "thanks for the suggestion",
    "interesting",
    "my friend recommended that one",
    "I'll take a look",
    "I'll have a think",
    "sure, if I win the lottery",
    "would you go there?",
    "is that one good",
    "yes I know it",
    "maybe",
    "good to know",
    "great question",
    "I walk past {0} every day",
    "ok, let me check with my wife",
    "sounds good but is it far?",
    "nice name",
    "should I take it?",
    "I might take it",
    "what does {0} serve",
    "perfect weather for it",
    "I'll take it if it's quiet",
    "can I book that one online?",
    "I went there once and loved it",
]
PICKS = {
    "second": 1,
    "the middle one": 1,
    "yes, {2}": 2,
    "number 3 please": 2,
    "I'll take 2": 1,
    "3": 2,
    "the bottom one": 2,
    "not the first, the second": 1,
    "ooh the first one looks great": 0,
    "let's go with the 2nd": 1,
    "{1} please": 1,
    "I'd like the third one": 2,
    "we'll try the last one, thanks": 2,
    "option one": 0,
    "scrap the first one, I'll go for the last": 2,
}
PICKS_NOTHING = [
    "the first one is closed on Mondays",
    "I've been to the second",
    "my sister works at {0}",
    "more like the second",
    "what about the third",
    "is the second one good",
    "the last time was a disaster",
    "first, tell me about parking",
    "give me a second",
    "definitely not the last one",
    "the first one's phone number",
    "how much is 2",
    "maybe the second",
    "I like the first but the third is closer",
    "yes",
    "thanks",
]
COMPARES = {
    "compare them": [0, 1, 2],
    "the first or the last?": [0, 2],
    "{1} or {2}?": [1, 2],
    "what's the difference between 1 and 2": [0, 1],
    "which is cheaper?": [0, 1, 2],
    "which one has parking": [0, 1, 2],
    "is {0} cheaper than {1}?": [0, 1],
    "put the top two side by side": [0, 1],
    "how does the second stack up against the third": [1, 2],
    "1 vs 3": [0, 2],
    "which of the last two is better rated?": [1, 2],
    "tell me about the first two": [0, 1],
}


@pytest.fixture
def offered(village):
    chat = Advisor(village).start("ann")
    return chat, chat.say("Thai").item


@pytest.fixture
def listed(village):
    chat = Advisor(village).start("ann")
    return chat, chat.say("show me a few Thai places").items


@pytest.mark.parametrize("line", TAKES)
def test_a_choice_closes(offered, line):
    chat, item = offered
    reply = chat.say(line.format(item.name))
    assert (reply.done, reply.item) == (True, item)


@pytest.mark.parametrize("line", REFUSES + STAYS)
def test_any_other_line_goes_on_and_only_a_refusal_removes_the_offer(offered, line):
    chat, item = offered
    assert not chat.say(line.format(item.name)).done
    assert (item in chat.matches()) == (line in STAYS)


@pytest.mark.parametrize(("answer", "is_done"), [("yes", True), ("no", False)])
def test_in_doubt_it_asks(offered, answer, is_done):
    chat, item = offered
    assert chat.say("thanks").text == f"Just to be sure: would you like {item.name}, yes or no?"
    assert chat.say(answer).done == is_done


@pytest.mark.parametrize(("line", "place"), PICKS.items())
def test_a_pick_from_a_list(listed, line, place):
    chat, items = listed
    reply = chat.say(line.format(*(item.name for item in items)))
    assert (reply.done, reply.item) == (True, items[place])


@pytest.mark.parametrize("line", PICKS_NOTHING)
def test_to_mention_a_listed_item_is_not_to_pick_it(listed, line):
    chat, items = listed
    assert not chat.say(line.format(*(item.name for item in items))).done


@pytest.mark.parametrize(("line", "places"), COMPARES.items())
def test_a_comparison(listed, line, places):
    chat, items = listed
    reply = chat.say(line.format(*(item.name for item in items)))
    assert (reply.act, reply.items) == ("compare_items", tuple(items[n] for n in places))


@pytest.mark.parametrize(
    "between", ["tell me about the first", "more like the third", "compare the last two", "why?"]
)
def test_a_place_means_the_list_as_last_shown(listed, between):
    chat, items = listed
    chat.say(between)
    assert chat.say("I'll take the second").item == items[1]


def test_the_list_is_shown_again_as_it_was(listed):
    chat, items = listed
    chat.say("more like the third")
    assert chat.say("show me the list again").items == items


def test_an_item_is_picked_by_a_value(listed):
    chat, items = listed
    (item,) = (one for one in items if one.values["cost"] == 22)
    assert chat.say("the one that costs $22").move.item_id == item.id


@pytest.mark.parametrize("line", ["how many stars does it have?", "how much does it cost"])
def test_how_many_asks_and_wishes_for_nothing(offered, line):
    chat, _ = offered
    assert chat.say(line).act == "provide_detail"


def test_the_last_one_is_the_offer_before_this(offered):
    chat, first = offered
    second = chat.say("no").item
    assert set(chat.say("is it cheaper than the last one?").items) == {first, second}


def test_asking_about_another_item_makes_it_the_topic(offered):
    chat, _ = offered
    assert chat.say("tell me about Olive Press").text.endswith("like Olive Press instead?")
    assert chat.say("how much is it?").item.name == "Olive Press"
    assert chat.say("yes").text == "Olive Press it is. Enjoy!"
