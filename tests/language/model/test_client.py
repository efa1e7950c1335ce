"""The real llm library, against a server on loopback."""

import sys

import pytest
from jsonschema import validate

from advisor import Advisor, AdvisorError

THAI = {"act": "provide_constrain", "attribute": "cuisine", "any_of": ["Thai"]}


def test_a_line_in_any_language_costs_one_call_with_a_schema(village, model_server):
    model_server.answer(THAI)
    reply = Advisor(village, model="local").start("ann").say("quelque chose de thaïlandais")
    assert reply.match_count == 3
    (request,) = model_server.requests
    assert request["messages"][-1]["content"].endswith('"quelque chose de thaïlandais"')
    validate({"moves": [THAI]}, request["response_format"]["json_schema"]["schema"])


def test_a_model_that_takes_no_schema_may_wrap_its_answer(village, model_server):
    model_server.answer(THAI)
    model_server.content = f"Here you are:\n```json\n{model_server.content}\n```"
    assert Advisor(village, model="plain").start("ann").say("pad see ew").match_count == 3
    assert "response_format" not in model_server.requests[0]


@pytest.mark.parametrize(
    ("fault", "notice"),
    [
        ({"status": 500}, "could not be reached"),
        ({"status": 429}, "could not be reached"),
        ({"status": 401}, "could not be reached"),
        ({"body": "<html>Welcome to the hotel's network</html>"}, "could not be reached"),
        ({"content": "I can't help with that."}, "gave no answer that I can use"),
        ({"content": None}, "gave no answer that I can use"),
        ({"content": '{"moves": [{"act": "provide_con'}, "gave no answer that I can use"),
    ],
    ids=str,
)
def test_a_failure_falls_back_and_says_so(village, model_server, fault, notice):
    vars(model_server).update(fault)
    reply = Advisor(village, model="local").start("ann").say("Thai food in Oakland")
    assert reply.match_count == 2
    assert f"The language model {notice}" in reply.text


def test_a_slow_model_is_not_waited_for(village, model_server, monkeypatch):
    monkeypatch.setenv("ADVISOR_MODEL_TIMEOUT", "0.2")
    model_server.is_slow = True
    reply = Advisor(village, model="local").start("ann").say("Thai food in Oakland")
    assert reply.match_count == 2
    assert "The language model took too long" in reply.text


@pytest.mark.parametrize(
    ("model", "cure"),
    [("gpt-none", "llm models"), ("", "llm models"), ("gpt-4o", "llm keys set"), (4, "a name")],
)
def test_a_missing_model_or_key_is_an_error_at_the_start(village, model_server, model, cure):
    with pytest.raises(AdvisorError, match=cure):
        Advisor(village, model=model)


def test_a_missing_library_names_the_extra(village, monkeypatch):
    monkeypatch.setitem(sys.modules, "llm", None)
    with pytest.raises(AdvisorError, match=r"pip install .*\[llm\]"):
        Advisor(village, model="local")


@pytest.mark.parametrize("seconds", ["soon", "0", "nan"])
def test_a_time_limit_must_be_seconds(village, model, monkeypatch, seconds):
    monkeypatch.setenv("ADVISOR_MODEL_TIMEOUT", seconds)
    with pytest.raises(AdvisorError, match="ADVISOR_MODEL_TIMEOUT"):
        Advisor(village, model=model)
