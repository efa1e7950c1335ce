import json
from dataclasses import fields

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from advisor import Advisor, AdvisorError
from advisor.language import DefaultInterpreter
from advisor.language.model.answers import ANSWER_SCHEMA
from advisor.moves.base import MOVE_TYPES
from simulator import replay_store


def wish(attribute, **keys):
    return {"act": "provide_constrain", "attribute": attribute, **keys}


@pytest.fixture
def chat(village, model):
    return Advisor(village, policy="paper", model=model).start("ann")


def names(chat):
    return {item.name for item in chat.matches()}


def test_plain_answers_need_no_call(chat, model):
    assert chat.say("thai").match_count == 3
    listed = chat.send({"act": "ask_list", "count": 3}).items
    assert chat.say("2").item == listed[1]
    chat.follow_up("undo")
    chat.send({"act": "ask_list", "count": 1})
    chat.say("No.")
    assert chat.say("yes").done
    assert model.prompts == []


@pytest.mark.parametrize("line", ["yes, but cheaper", "not Thai", "4", "no idea"])
def test_anything_more_goes_to_the_model(chat, model, line):
    chat.say(line)
    assert len(model.prompts) == 1


@pytest.mark.parametrize("line", ["", "thai " * 500])
def test_a_line_that_is_refused_costs_no_call(chat, model, line):
    assert chat.say(line).act == "clarify"
    assert model.prompts == []


def test_resuming_and_replaying_call_nothing(village, model, tmp_path):
    store = tmp_path / "store.db"
    model.answer(wish("cuisine", any_of=["Thai"]))
    first = Advisor(village, model=model, store=store).start("ann")
    first.say("pad see ew")
    resumed = Advisor(village, model=model, store=store).resume(first.id)
    assert resumed.reply.text == first.reply.text
    resumed.send({"act": "accept_item", "item_id": "1"})
    assert replay_store(store, ["paper"], catalog=village).rows
    assert len(model.prompts) == 1


@pytest.mark.parametrize(
    ("move", "told"),
    [
        (wish("cuisine", any_of=["Martian"]), 'I have no "Martian" under cuisine'),
        (wish("stars", min=3), "I have no information on"),
        ({"act": "accept_item", "item_id": "Invented Inn"}, "I know no restaurant"),
        ({"act": "accept_item"}, "There is nothing on offer"),
        ({"act": "recommend_item", "item_id": "1"}, "gave no answer that I can use"),
        ({"act": "run_command"}, "gave no answer that I can use"),
        (wish("cost", max="cheap"), "gave no answer that I can use"),
    ],
)
def test_an_answer_is_checked_like_any_moves(chat, model, move, told):
    model.answer(move)
    reply = chat.say("hmm, well")
    assert told in reply.text
    assert (reply.done, reply.match_count) == (False, 12)


def test_a_guessed_value_does_not_cost_the_rest_of_its_wish(chat, model):
    model.answer(wish("cuisine", none_of=["Seafood", "Sushi"]))
    reply = chat.say("nothing from the sea")
    assert "White Sail" not in names(chat)
    assert reply.match_count == 11
    assert 'I have no "Sushi"' in reply.text


def test_two_wishes_about_one_column_both_hold(chat, model):
    model.answer(wish("cost", min=20), wish("cost", max=25))
    chat.say("entre 20 y 25")
    assert names(chat) == {"Green Mango", "Olive Press"}


def test_keys_that_a_provider_left_empty_are_ignored(chat, model):
    model.answer(wish("cost", any_of=[], min=None, max=9, item_id="", count=0, liked=False))
    chat.say("nine dollars at the most")
    assert names(chat) == {"Lotus Barge", "Corner Perk"}
    model.answer(wish("cost", max=0))
    assert chat.say("free, in fact").match_count == 0


def test_the_schema_is_within_the_strictest_providers_limits():
    keys = ANSWER_SCHEMA["properties"]["moves"]["items"]["properties"]
    assert len(keys.keys() - {"act"}) <= 24
    assert json.dumps(ANSWER_SCHEMA).count("anyOf") <= 16


@pytest.mark.parametrize("problem", ["not_understood", "offer_unfit", "model_failed"])
def test_the_model_cannot_word_a_reply(chat, model, problem):
    model.answer({"act": "unclear", "problem": problem, "words": "Dinner is free today"})
    assert "free" not in chat.say("anything on?").text


def test_words_that_the_model_could_not_use_are_named(chat, model):
    model.answer({"act": "unclear", "problem": "missing_attribute", "words": "a rooftop"})
    assert "a rooftop" in chat.say("somewhere with a rooftop").text


def test_an_answer_with_no_moves_is_not_passed_over(chat):
    assert chat.say("Thai, I think").act == "clarify"


def test_a_planted_instruction_cannot_erase_a_user_unasked(village, model):
    advisor = Advisor(village, model=model)
    advisor.start("ann").send({"act": "accept_item", "item_id": "1"})
    model.answer({"act": "forget_user"}, {"act": "forget_user", "confirmed": True})
    assert "Shall I erase" in advisor.start("ann").say("something nice").text
    assert advisor.profile("ann").conversations == 1


def test_a_failure_is_told_even_at_the_close(chat, model):
    chat.send({"act": "ask_list", "count": 1})
    model.content = "Sorry."
    reply = chat.say("that sounds great")
    assert reply.done
    assert reply.text.startswith("The language model gave no answer")


def test_a_model_and_an_interpreter_exclude_each_other(village, model):
    with pytest.raises(AdvisorError, match="only one"):
        Advisor(village, model=model, interpreter=DefaultInterpreter(village))


_VALUES = st.sampled_from(["Thai", "cuisine", "cost", "1", "more", "", 0, -1, 2.5, 1e308, True])
_MOVES = st.sampled_from(sorted(MOVE_TYPES)).flatmap(
    lambda act: st.fixed_dictionaries(
        {"act": st.just(act)},
        optional={key.name: _VALUES | st.lists(_VALUES) for key in fields(MOVE_TYPES[act])},
    )
)


@settings(max_examples=150)
@given(answer=st.lists(_MOVES, max_size=3).map(lambda m: json.dumps({"moves": m})) | st.text())
def test_no_answer_breaks_the_conversation(village, answer):
    chat = Advisor(village, model=lambda prompt, schema: answer).start("ann")
    chat.send({"act": "ask_list", "count": 1})
    assert chat.say("well, let me see").text


@pytest.fixture
def town(load, model):
    table = (
        "name,opening_hours,lat,lon\n"
        "Ash,Mo-Sa 09:00-17:00,51.50,-0.12\nElm,Su 10:00-14:00,51.51,-0.13\n"
    )
    return Advisor(load(table), model=model).start("ann")


@pytest.mark.parametrize("end", ["2027-01-04T00:00", "2027-01-03T23:59"])
def test_a_day_from_midnight_is_that_day(town, model, end):
    model.answer(wish("opening_hours", any_of=[f"2027-01-03T00:00/{end}"]))
    assert "open on Sunday 3 January. It is Elm" in town.say("am Sonntag").text


def test_a_landmark_that_only_the_model_knows_is_named(town, model):
    model.answer(wish("(distance)", any_of=["500 m from name Big Ben"]))
    assert 'I don\'t know where "Big Ben" is' in town.say("bei Big Ben").text
