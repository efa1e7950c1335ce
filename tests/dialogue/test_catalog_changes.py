"""The catalog changes between two visits, or in the middle of a conversation."""

import csv
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from advisor import Advisor, Catalog
from advisor.frontends.web.views import ViewBuilder
from advisor.moves import AcceptItem, Constraint, Describe, RejectItem, SuggestConstraints
from advisor.policies import Policy
from advisor.store import MemoryStore


def renamed(old, new):
    return lambda rows: [{new if key == old else key: v for key, v in r.items()} for r in rows]


def rewritten(column, change):
    return lambda rows: [row | {column: change(row)} for row in rows]


def renumbered(*gone):
    def change(rows):
        kept = (row for row in rows if row["name"] not in gone)
        return [row | {"id": str(number)} for number, row in enumerate(kept, 1)]

    return change


PRICES_AS_NUMBERS = rewritten("price", lambda row: row["cost"])
COSTS_AS_WORDS = rewritten("cost", lambda row: row["price"])
SEAFOOD_AS_FISH = rewritten("cuisine", lambda row: row["cuisine"].replace("Seafood", "Fish"))
CHANGES = [
    *(PRICES_AS_NUMBERS, COSTS_AS_WORDS, renamed("cuisine", "food"), renamed("address", "where")),
    *(renamed("parking", "car park"), renamed("price", "class"), renamed("phone", "tel")),
    rewritten("cuisine", lambda row: row["cuisine"].replace("Thai", "Siamese")),
    *(renumbered("Lotus Barge"), renumbered("Green Mango", "Siam Porch", "Red Pagoda")),
    lambda rows: renumbered()(rows[::-1]),
    lambda rows: rows[3:],
]


@pytest.fixture(scope="module")
def catalog_with(village_file):
    """Makes the village as it is after some changes."""
    with village_file.open(encoding="utf-8") as file:
        original = list(csv.DictReader(file))

    @cache
    def catalog_with(*changes):
        rows = original
        for change in changes:
            rows = change(rows)
        return Catalog.from_records(rows, name="village")

    return catalog_with


@pytest.fixture
def visit(catalog_with):
    """Says some lines on a new visit. All visits share a store."""
    store = MemoryStore()

    def visit(change, *lines):
        chat = Advisor(catalog_with(change), store=store).start("ann")
        for line in lines:
            chat.say(line) if isinstance(line, str) else chat.send(line)
        return chat

    return visit


@pytest.mark.parametrize(
    ("rule", "change", "notice"),
    [
        (
            "never seafood",
            renamed("cuisine", "food"),
            'rule about "cuisine" (not "Seafood"): I no longer have that column.',
        ),
        (
            "always cheap",
            PRICES_AS_NUMBERS,
            'rule about "price" ("cheap"): that column now holds numbers.',
        ),
        (
            Constraint("cost", max=20, always=True),
            COSTS_AS_WORDS,
            'rule about "cost" (at most 20): that column no longer holds numbers.',
        ),
        (
            "never seafood",
            SEAFOOD_AS_FISH,
            '(not "Seafood"): none of my restaurants is now listed that way.',
        ),
        (
            Constraint("cost", max=8, always=True),
            rewritten("cost", lambda row: row["cost"] and row["cost"] + "0"),
            "(at most 8): none of my restaurants meets it.",
        ),
        (
            Describe(("quay",), attribute="address", always=True),
            renamed("address", "where"),
            'rule about "address" ("quay"): I no longer have that column.',
        ),
    ],
)
def test_a_rule_that_cannot_be_applied_is_announced_and_kept(visit, rule, change, notice):
    allowed = visit(list, rule).reply.match_count
    chat = visit(change)
    assert (notice in chat.reply.text, chat.reply.match_count) == (True, 12)
    assert notice in chat.say("what are my rules?").text
    assert notice not in chat.say("Oakland").text
    assert visit(list).reply.match_count == allowed < 12


def test_the_rest_of_a_rule_still_holds_and_outlasts_the_lost_part(visit):
    visit(list, "never seafood", "never Thai", "I always need parking")
    assert visit(SEAFOOD_AS_FISH, "forget that rule").reply.match_count == 4
    opening = visit(SEAFOOD_AS_FISH).reply
    assert ("Seafood" in opening.text, opening.match_count) == (False, 4)


def test_a_rule_for_either_of_two_values_needs_no_word_while_one_is_left(visit):
    visit(list, Constraint("cuisine", ("Seafood", "French"), always=True))
    opening = visit(SEAFOOD_AS_FISH).reply
    assert ("can't" in opening.text, opening.match_count) == (False, 1)


@pytest.mark.parametrize(
    ("rule", "change", "lines", "left"),
    [
        ("never seafood", renamed("cuisine", "food"), ["never seafood"], 11),
        ("never seafood", renamed("cuisine", "food"), ["forget that rule"], 12),
        ("never seafood", SEAFOOD_AS_FISH, ["forget that I don't eat seafood"], 12),
        ("never expensive", PRICES_AS_NUMBERS, [Constraint("price", max=10, always=True)], 2),
    ],
)
def test_a_lost_rule_can_be_stated_anew_or_withdrawn(visit, rule, change, lines, left):
    visit(list, rule)
    visit(change, *lines)
    opening = visit(change).reply
    assert ("can't" in opening.text, opening.match_count) == (False, left)


def test_a_search_without_a_conversation_names_the_lost_rule(catalog_with):
    store = MemoryStore()
    Advisor(catalog_with(), store=store).start("ann").say("always cheap")
    found = Advisor(catalog_with(PRICES_AS_NUMBERS), store=store).find([], "ann").to_dict()
    assert found["match_count"] == 12
    assert 'rule about "price" ("cheap")' in found["lost_rules"][0]


@pytest.fixture
def resume(catalog_with, offering):
    """Says some lines, changes the catalog, and gives a function that resumes."""
    store = MemoryStore()

    def resume(change, *lines, make=offering):
        chat = make(catalog_with(), store=store).start("ann")
        for line in lines:
            chat.say(line)
        return lambda: make(catalog_with(change), store=store).resume(chat.id)

    return resume


def test_a_wish_whose_column_is_gone_is_named_once(resume):
    resumed = resume(renamed("cuisine", "food"), "Thai in Oakland")
    notice = 'I can\'t keep to your wish about "cuisine" ("Thai")'
    assert notice in resumed().reply.text
    assert notice in resumed().say("cheap").text
    assert notice not in resumed().say("with parking").text


def test_cheaper_still_holds_when_the_dearer_item_is_gone(resume):
    resumed = resume(renumbered("Olive Press"), "moderate in Berkeley", "cheaper")
    assert [item.name for item in resumed().matches()] == ["Siam Porch"]


@pytest.mark.parametrize("answer", [AcceptItem(), RejectItem()])
def test_an_answer_about_a_deleted_item_is_not_taken_for_the_heir_to_its_id(resume, answer):
    reply = resume(renumbered("Lotus Barge"))().send(answer)
    assert (reply.done, reply.item.name) == (False, "Green Mango")
    assert "no longer to be had" in reply.text


def test_a_program_that_accepts_an_id_which_has_changed_hands_is_asked(resume):
    chat = resume(renumbered("Lotus Barge"))()
    reply = chat.send(AcceptItem("1"))
    assert (reply.done, "would you like Green Mango" in reply.text) == (False, True)
    assert chat.send(AcceptItem("1")).done


def test_a_yes_takes_the_offered_item_under_its_new_id(resume):
    reply = resume(renumbered("Lotus Barge"), "French")().say("yes")
    assert (reply.done, reply.item.name, reply.item.id) == (True, "Gilt Ladle", "10")


def test_a_rejected_item_stays_rejected_under_its_new_id(resume):
    chat = resume(renumbered("Lotus Barge"), "Greek", "not that one")()
    assert [item.name for item in chat.matches()] == ["White Sail"]


def test_a_yes_to_one_suggestion_does_not_take_another(resume):
    class Suggesting(Policy):
        def decide(self, search, profile):
            name = "cuisine" if "cuisine" in search.catalog.columns else "city"
            return SuggestConstraints((Constraint(name, search.catalog.columns[name].values[:1]),))

    def make(catalog, store):
        return Advisor(catalog, policy=Suggesting(), store=store)

    assert resume(renamed("cuisine", "food"), make=make)().say("yes").constraints == ()


LINES = [
    *("Thai", "cheap", "under $20", "ideally with parking", "not in Oakland", "on Quay Road"),
    *("Greek in Palo Alto", "the cheapest", "show me a few", "show me the list again", "yes", "no"),
    *("the second", "more like the first", "cheaper", "doesn't matter", "undo", "why?"),
    *("compare them", "what's the phone number?", "tell me about Siam Porch", "always cheap"),
    *("what cuisines are there?", "I never eat Thai", "the usual", "same as last time"),
    *("what do you know about me?", "forget that rule", "last time's place was awful"),
    *("somewhere I haven't been", "have I been there?", "cheaper than last time"),
]
SOME_LINES = st.lists(st.sampled_from(LINES), min_size=1, max_size=4)


@settings(max_examples=40)
@given(SOME_LINES, st.sampled_from(CHANGES), SOME_LINES)
def test_after_any_change_every_turn_can_be_shown_and_a_yes_takes_what_was_seen(
    catalog_with, before, change, after
):
    store = MemoryStore()
    advisor = Advisor(catalog_with(), store=store)
    earlier = advisor.start("ann")
    for line in ("cheap Thai in Oakland", "yes"):
        earlier.say(line)
    chat = advisor.start("ann")
    for line in before:
        if chat.say(line).done:
            chat.follow_up("undo")
    changed = Advisor(catalog_with(change), store=store)
    viewer, seen = ViewBuilder(changed.catalog, asks_rating=False), chat.reply.item
    for talk, lines in ((changed.resume(chat.id), after), (changed.start("ann"), before)):
        if (reply := talk.say("yes")).done and talk.id == chat.id:
            assert reply.item.name == seen.name
        for line in lines:
            talk.follow_up(line).to_dict()
        assert len(viewer.view(talk).exchanges) == len(talk.transcript.turns)
