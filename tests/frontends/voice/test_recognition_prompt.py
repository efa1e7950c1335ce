from advisor import Advisor
from advisor.frontends.voice.recognition_prompt import LONGEST_PROMPT, recognition_prompt


def expected(reply, catalog):
    return recognition_prompt(reply, catalog).rstrip(".").split(", ")[::-1]


def test_a_question_expects_all_its_values_before_any_other(demo):
    reply = Advisor(demo).start("ann").reply
    words, cuisines = expected(reply, demo), demo.columns[reply.attribute].values
    assert words[:5] == list(reply.values)
    assert max(map(words.index, cuisines)) < words.index("San Francisco")


def test_an_offer_expects_yes_or_no_and_a_list_its_names(chat, village):
    assert expected(chat.say("Thai in Oakland"), village)[:2] == ["Yes", "No"]
    assert {"Lotus Barge", "Green Mango"} <= set(expected(chat.say("show me a few"), village)[:4])


def test_a_large_catalog_fits_in_the_prompt(load):
    rows = "".join(f"thing {n},long sort of name {n % 300:03}x\n" for n in range(3000))
    catalog = load(f"name,sort\n{rows}", attributes=["sort"])
    reply = Advisor(catalog, policy="paper").start("ann").reply
    assert LONGEST_PROMPT - 30 < len(recognition_prompt(reply, catalog)) <= LONGEST_PROMPT
