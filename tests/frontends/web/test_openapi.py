import json
import re

import pytest
from fastapi.testclient import TestClient
from jsonschema import validate

from advisor import Advisor
from advisor.dialogue.acts import ADVISOR_ACTS, USER_ACTS
from advisor.frontends.web import create_app
from advisor.moves import SuggestConstraints
from advisor.moves.constraint import Constraint
from advisor.policies import Policy

STEP = re.compile(r"```http\n(\w+) (\S+)\n(.*?)```\s+```json\n(.*?)```", re.DOTALL)


class Suggesting(Policy):
    def decide(self, search, profile):
        return SuggestConstraints((Constraint("parking", ("yes",)),))


def client_of(advisor):
    return TestClient(create_app(advisor), "http://localhost")


@pytest.fixture(scope="module")
def spec(village):
    return client_of(Advisor(village)).get("/openapi.json").json()


def part_of(whole, like):
    """As much of an answer as the example gives."""
    if isinstance(like, dict):
        return {key: part_of(whole[key], value) for key, value in like.items()}
    if isinstance(like, list):
        return [part_of(*pair) for pair in zip(whole, like, strict=True)]
    return whole


def test_the_example_gives_what_it_says(spec, demo):
    client, answer = client_of(Advisor(demo)), {}
    steps = STEP.findall(spec["info"]["description"])
    for method, path, body, shown in steps:
        answer = client.request(
            method, path.format(**answer), json=json.loads(body or "null")
        ).json()
        assert part_of(answer, json.loads(shown)) == json.loads(shown)
    assert answer["reply"]["done"]


def test_the_schema_of_a_reply_has_just_the_fields_that_replies_have(spec, village):
    chat = Advisor(village, policy="paper").start("ann")
    chat.send([{"act": "describe", "any_of": ["road"]}])
    for line in ("Thai, ideally cheap", "show me a few", "compare them", "why?", "the first"):
        chat.say(line)
    replies = [*chat.replies, Advisor(village, policy=Suggesting()).start("bo").reply]
    plain = [reply.to_dict() for reply in replies]
    for one in plain:
        validate(one, {"$ref": "#/components/schemas/Reply", **spec})
    assert set().union(*plain) == spec["components"]["schemas"]["Reply"]["properties"].keys()


def test_every_move_has_its_meaning_and_every_field_of_a_view_its_description(spec):
    schemas = spec["components"]["schemas"]
    moves = [one["$ref"] for name in ("UserMove", "SystemMove") for one in schemas[name]["oneOf"]]
    acts = {reference.rpartition("/")[2] for reference in moves}
    assert acts >= {*USER_ACTS, *ADVISOR_ACTS, "clarify", "compare_items"}
    meanings = {schemas[act]["description"].splitlines()[0] for act in acts}
    # A class with no docstring has its signature, or its parent's.
    assert len({meaning for meaning in meanings if meaning.endswith((".", '"'))}) == len(acts)
    for name in ("View", "FollowUp", "Reply", "Exchange", "Card", "Item", "Values"):
        assert all("description" in field for field in schemas[name]["properties"].values()), name
