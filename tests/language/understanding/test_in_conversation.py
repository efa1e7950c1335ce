"""Language over several turns, and with any input."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from advisor import Advisor, AdvisorError, Catalog
from advisor.catalog.data_files import word_list
from advisor.moves import AttemptConstrain


def left(chat):
    return {int(item.id) for item in chat.matches()}


@pytest.mark.parametrize(
    ("lines", "ids"),
    [
        (["Thai", "make that Greek"], {4, 5}),
        (["French", "or Italian"], {9, 11}),
        (["in Oakland", "not Thai", "not Indian"], set()),
        (["Thai or Greek", "hmm, not Thai"], {4, 5}),
        (["Thai in Berkeley", "oh, anywhere is fine"], {1, 2, 3}),
        (["Greek", "cheap", "go back"], {4, 5}),
        (["Greek", "restart"], set(range(1, 13))),
        (["takes mobile", "it should also take cards"], {3, 5}),
        (["Greek", "can I pay cash there?"], {4, 5}),
    ],
)
def test_wishes_build_up_over_turns(chat, lines, ids):
    for line in lines:
        chat.say(line)
    assert left(chat) == ids


def test_a_shared_value_is_asked_about_and_then_settled(advisors):
    chat = advisors["bistros"].start("ann")
    assert chat.say("excellent").text == 'Is "excellent" about the food or the service?'
    assert [c.to_dict()["attribute"] for c in chat.say("the service").constraints] == ["service"]


def test_a_missing_value_is_named_with_near_ones_and_the_rest_is_taken(chat):
    reply = chat.say("cheap Korean")
    assert 'I have no "Korean" under cuisine. I do have Chinese, Japanese' in reply.text
    assert "cheap restaurants" in reply.text


def test_the_cheapest_is_offered_first_and_then_the_next(chat):
    assert [chat.say(line).item.id for line in ("the cheapest Thai", "another")] == ["1", "3"]


def test_an_interpreter_of_ones_own_may_answer_in_dicts(village):
    class Model:
        def understand(self, text, after):
            return json.loads(text)

    chat = Advisor(village, interpreter=Model()).start("ann")
    chat.say('[{"act": "provide_constrain", "attribute": "cuisine", "any_of": ["greek"]}]')
    assert left(chat) == {4, 5}
    assert chat.say("[]").act == "clarify"
    with pytest.raises(AdvisorError, match="no act"):
        chat.say('[{"act": "dance"}]')


CUE_WORDS = sorted(
    {
        word
        for listed in word_list("cues")["cues"].values()
        for word in listed.translate(str.maketrans("(|)", "   ")).split()
    }
)
ENTITIES = [
    "thai",
    "cheap",
    "$",
    "20",
    "4.5",
    "-3",
    "stars",
    "parking",
    "price",
    "cheaper",
    "Green Mango",
    "the second",
    "excellent",
    "food",
    "ram",
    "kg",
    "hdmi",
    "?",
    ",",
    "phone",
]
LINES = st.text() | st.lists(
    st.sampled_from(CUE_WORDS) | st.sampled_from(ENTITIES), max_size=12
).map(" ".join)


@settings(max_examples=400)
@given(
    st.sampled_from(["village", "laptops", "bistros"]),
    st.sampled_from(["", "pick one", "show me a few"]),
    st.lists(LINES, max_size=4),
)
def test_any_text_gives_moves_or_a_clarification(advisors, catalog, opening, lines):
    chat = advisors[catalog].start("anyone")
    for line in [opening, *lines]:
        if not chat.reply.done:
            assert advisors[catalog].understand(line, after=chat.reply.move)
            assert chat.say(line).text.replace("\n", "").isprintable() or not line.isprintable()


WORDS = st.sampled_from([*CUE_WORDS, "Señor", "3.5", "A/B", "東京"]) | st.text(
    st.characters(categories=["L", "N", "P", "S"]), min_size=1, max_size=8
)


@settings(max_examples=40)
@given(st.lists(st.lists(WORDS, min_size=1, max_size=3).map(" ".join), min_size=2, max_size=6))
def test_any_value_typed_as_spelled_answers_its_question(load, values):
    rows = "".join(
        'item {},"{}"\n'.format(n, value.replace('"', '""'))
        for n, value in enumerate([*values, "plain"])
    )
    catalog = load("name,sort\n" + rows, attributes=["sort"])
    advisor = Advisor(catalog)
    for value in catalog.attributes[0].values:
        (move,) = advisor.understand(value, after=AttemptConstrain("sort"))
        assert value in move.any_of


@pytest.mark.parametrize("name", ["village", "laptops", "bistros"])
def test_every_likely_answer_can_be_typed_back(advisors, send, name):
    for attribute in advisors[name].catalog.attributes:
        for value in send(
            advisors[name].start("ann"), "query_values", attribute=attribute.name
        ).values:
            (move,) = advisors[name].understand(str(value), after=AttemptConstrain(attribute.name))
            assert (move.act, move.attribute) == ("provide_constrain", attribute.name)


def test_a_users_own_synonyms_outrank_the_built_in_words(village_file):
    words = {"names": ["kitchen"], "synonyms": {"greek": ["sushi", "the usual"]}}
    advisor = Advisor(Catalog.load(village_file, schema={"columns": {"cuisine": words}}))
    assert [advisor.understand(text)[0].any_of for text in ("sushi", "the usual")] == [
        ("Greek",)
    ] * 2
    assert advisor.understand("any kitchen")[0].act == "reject_constrain"


def test_striking_an_item_off_a_list_leaves_the_others(chat):
    shown = chat.say("show me a few").items
    assert chat.say("not the first one").items == shown[1:]


@pytest.mark.parametrize(
    "line",
    ["I'll take the first one", "the first was fine after all", "{word} was good, let's go there"],
)
def test_an_earlier_offer_can_be_taken_after_all(village, line):
    advisor = Advisor(village)
    chat = advisor.start("ann")
    first = chat.say("Thai").item
    assert chat.say("what else?").item != first
    assert chat.say(line.format(word=first.name)).to_dict()["move"] == {
        "act": "close",
        "item_id": first.id,
    }
    assert advisor.profile("ann").verdicts()[first.id] == (1, 0)


@pytest.mark.parametrize(
    "line", ["ok, let me ask the others", "{name} sounded dull, I'll take this one"]
)
def test_a_doubtful_line_chooses_no_earlier_offer(chat, line):
    first = chat.say("Thai").item
    chat.say("what else?")
    assert not chat.say(line.format(name=first.name)).done


def test_a_complaint_about_the_price_does_not_widen_the_budget(demo):
    chat = Advisor(demo, policy="paper").start("ann")
    chat.say("cheap")
    assert chat.say("that is out of my budget").constraints[0].any_of == ("cheap",)


SHOP = """\
name,brand,food,veggie options?,delivers,closed on,in stock,sizes,wheel,seal,price,parking
a,Nothing,Pizza/Greek,yes,yes,Monday,yes,S|M,29",IPX4,$10,free
b,Acme,Greek,some,no,"Sunday, Monday",yes,M|L,700c,IPX5,$20,street
c,Acme,Thai,no,yes,Tuesday,yes,L|XL,700c,IPX7,$30,none
d,Bolt,Thai,no,no,,yes,S,29",IPX5,$40,garage
e,Bolt,Thai,no,no,,no,S,700c,IPX5,$50,none
"""


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("open on Monday", "cd"),
        ("closed on Sunday", "b"),
        ("Greek", "ab"),
        ("with veggie options", "ab"),
        ("delivery", "ac"),
        ("not sold out", "abcd"),
        ("size large", "bc"),
        ("29 inch wheels", "ad"),
        ("nothing over $20", "ab"),
        ("I don't want to pay for parking", "a"),
    ],
)
def test_columns_as_people_name_them(load, line, names):
    chat = Advisor(load(SHOP)).start("ann")
    chat.say(line)
    assert sorted(item.name for item in chat.matches()) == list(names)


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("IPX5 or better", "can't compare"),
        ("no covered parking", '"covered parking"'),
        ("no idea, something cosy", '"cosy"'),
    ],
)
def test_what_cannot_be_taken_is_told_and_not_guessed(load, line, told):
    reply = Advisor(load(SHOP), policy="paper").start("ann").say(line)
    assert (told in reply.text, reply.constraints) == (True, ())
