"""Answers to offers, lists, relaxations and suggestions; questions; commands."""

import pytest

from advisor.moves import Constraint, ListItems, RecommendItem, SuggestConstraints, SuggestRelax

TO_AN_OFFER = {
    "yep": "accept_item",
    "that'll do nicely, thanks": "accept_item",
    "let's go with that": "accept_item",
    "not bad at all": "accept_item",
    "Green Mango sounds great": "accept_item 2",
    "nah": "reject_item",
    "I don't like it": "reject_item",
    "that doesn't sound good": "reject_item",
    "good, but what else have you got?": "reject_item",
    "been there, next": "reject_item",
    "no, somewhere in Berkeley": "city = Berkeley; reject_item",
    "yes, but in Berkeley": "city = Berkeley",
    "the Thai place is fine": "accept_item 2",
    "but it has no parking": "parking = yes; reject_item",
    "as long as it's not in Berkeley": "city not Berkeley",
    "can you check if parking is available at that place?": "ask_detail parking",
    "is the food expensive?": "ask_detail price",
    "what's the address of Zanzibob?": "ask_detail address Zanzibob",
    "what's the phone number for Pagoda": "ask_detail phone 6",
    "is it quiet?": "ask_detail quiet",
    "that's a bit pricey": "critique price less",
    "it's not too expensive, I'll take it": "accept_item",
    "don't start over": "proceed",
    "perfect, no need for another": "accept_item",
    "nicer and cheaper": "critique price less; critique rating more",
    "the rating is too low": "critique rating more",
    "$5 cheaper": "critique price less; unclear not_understood $5",
    "not Thai": "cuisine not Thai",
    "too pricey": "critique price less",
    "anything cheaper?": "critique price less",
    "something nicer": "critique rating more",
    "a higher rating please": "critique rating more",
    "a different cuisine": "critique cuisine other",
    "more like this": "critique similar",
    "something like Gilt Ladle": "critique similar 11",
    "cheaper than White Sail": "critique price less 5",
    "is it expensive?": "ask_detail price",
    "is it in Berkeley": "ask_detail city",
    "do they take cards": "ask_detail payment",
    "is there parking?": "ask_detail parking",
    "any parking?": "ask_detail parking",
    "is there a place with parking?": "parking = yes",
    "how much is it?": "ask_detail cost",
    "where is it?": "ask_detail address",
    "Great, what's the phone number?": "ask_detail phone",
    "address and phone please": "ask_detail address; ask_detail phone",
    "what kind of food do they serve?": "ask_detail cuisine",
    "do they have wifi?": "ask_detail wifi",
    "tell me more": "ask_detail",
    "is it any good?": "ask_detail rating",
    "how come?": "ask_why",
    "hold on a second": "proceed",
    "I'm not sure": "proceed",
    "no thanks, bye": "quit",
    "perfect, thanks, goodbye": "accept_item",
    "scratch that": "undo",
    "let's begin again with Greek": "cuisine = Greek; start_over",
}
TO_A_LIST = {
    "the second one": "accept_item 5",
    "2": "accept_item 5",
    "I'll take the last": "accept_item 5",
    "olive press": "accept_item 4",
    "the third": "unclear which_item the third",
    "tell me about the first": "ask_detail 4",
    "does the second one have parking?": "ask_detail parking 5",
    "not the first one": "reject_item 4",
    "the expensive one": "accept_item 5",
    "the cheaper one": "accept_item 4",
    "the second one's phone number": "ask_detail phone 5",
    "more": "ask_list; reject_item",
    "none of those": "reject_item",
    "show me more": "ask_list; reject_item",
}
TO_A_RELAXATION = {
    "sure": "accept_relax",
    "I don't mind": "accept_relax",
    "okay, drop it": "accept_relax",
    "no": "reject_relax",
    "keep the city": "reject_relax",
    "don't drop it": "reject_relax",
    "no, drop the cuisine instead": "provide_relax cuisine; reject_relax",
    "try Berkeley": "city = Berkeley",
}
TO_A_SUGGESTION = {
    "Yes, but not in Berkeley this time.": "accept_suggestion; city not Berkeley",
    "sounds good": "accept_suggestion",
    "not today": "reject_suggestion",
    "no, Greek": "cuisine = Greek; reject_suggestion",
    "something different": "reject_suggestion",
    "not really": "reject_suggestion",
    "whatever, something different": "reject_suggestion",
    "I don't care": "reject_constrain cuisine",
    "no, it doesn't matter": "reject_constrain cuisine",
    "whatever, Greek": "cuisine = Greek",
    "show me some": "ask_list",
    "I don't mind, show me some": "ask_list; reject_constrain cuisine",
}
UNPROMPTED = {
    "which cities do you have?": "query_values city",
    "what kinds of food are there": "query_values cuisine",
    "is Siam Porch expensive?": "ask_detail price 3",
    "what's nonnas stove's address": "ask_detail address 9",
    "tell me about corner perk": "ask_detail 8",
    "I'll go with Paper Crane": "accept_item 7",
    "Thai, and I need the phone number": "ask_detail phone; cuisine = Thai",
    "show me a few": "ask_list",
    "can you show me some, please?": "ask_list",
    "show me some options": "ask_list",
    "show me some Thai places": "cuisine = Thai",
    "show me five Thai places": "ask_list 5; cuisine = Thai",
    "just pick one": "ask_list 1",
    "help": "ask_help",
    "help me find Thai": "cuisine = Thai",
    "thanks for the help": "quit",
    "that's all for today": "quit",
    "stop": "quit",
    "Thai, so we can stop for lunch": "cuisine = Thai",
}
CASES = [
    (RecommendItem("2"), TO_AN_OFFER),
    (ListItems(("4", "5")), TO_A_LIST),
    (SuggestRelax("city"), TO_A_RELAXATION),
    (SuggestConstraints((Constraint("cuisine", ("Thai",)),)), TO_A_SUGGESTION),
    (None, UNPROMPTED),
]


@pytest.mark.parametrize(
    ("text", "moves", "after"),
    [(*case, after) for after, cases in CASES for case in cases.items()],
)
def test_a_reply(heard, text, moves, after):
    assert heard(text, after) == moves


def test_bigger_is_about_whatever_has_a_size(heard):
    assert (
        heard("something bigger", RecommendItem("Aero One"), "laptops")
        == "critique screen size [in] more"
    )
