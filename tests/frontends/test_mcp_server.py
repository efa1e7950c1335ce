"""The SDK's own client, against the real command and against the server in this process."""

import json
import os
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from anyio.from_thread import start_blocking_portal
from jsonschema import ValidationError, validate
from mcp import Client, StdioServerParameters, stdio_client

from advisor import Advisor, Catalog
from advisor.frontends.mcp_server import create_server


def wish(attribute, **keys):
    return {"act": "provide_constrain", "attribute": attribute, **keys}


class Agent:
    def __init__(self, portal, client):
        self._portal, self._client = portal, client
        self.tools = {tool.name: tool for tool in portal.call(client.list_tools).tools}

    def __call__(self, tool, **arguments):
        result = self._portal.call(self._client.call_tool, tool, arguments)
        assert not result.is_error, result.content
        return result.structured_content

    def error(self, tool, **arguments):
        result = self._portal.call(self._client.call_tool, tool, arguments)
        assert result.is_error
        return result.content[0].text


@contextmanager
def connected(server):
    with (
        start_blocking_portal() as portal,
        portal.wrap_async_context_manager(Client(server)) as client,
    ):
        yield Agent(portal, client)


@pytest.fixture
def advisor(village, store):
    return Advisor(village, store=store)


@pytest.fixture
def agent(advisor):
    with connected(create_server(advisor, "ann")) as agent:
        yield agent


def test_the_command_serves_six_tools_and_shares_the_chats_store(village_file, advisor):
    command = StdioServerParameters(
        command=str(Path(sys.executable).with_name("advisor")),
        args=["mcp", "--catalog", str(village_file), "--user", "ann"],
        env=dict(os.environ),
    )
    with connected(stdio_client(command)) as agent:
        assert list(agent.tools) == [
            *("describe_catalog", "find_items", "get_item"),
            *("compare_items", "record_choice", "get_profile"),
        ]
        assert agent("describe_catalog")["item_count"] == 12
        moves = [wish("cuisine", any_of=["Greek"])]
        first, second = (item["id"] for item in agent("find_items", moves=moves)["items"])
        assert {first, second} == {"4", "5"}
        assert agent("get_item", item_id="4")["values"]["phone"] == "555-0104"
        assert agent("compare_items", item_ids=["1", "2"])["shared"] == {
            "cuisine": ["Thai"],
            "city": "Oakland",
        }
        assert 'Did you mean "cuisine"' in agent.error("find_items", moves=[wish("cusine", max=1)])
        agent("record_choice", item_id=second, moves=moves, rejected=[first])
        assert "Greek" in agent("get_profile")["profile"]
    assert advisor.profile("ann").verdicts() == {first: (0, 1), second: (1, 0)}


def test_one_interrupt_stops_the_command_while_it_waits_for_a_line(village_file):
    command = [Path(sys.executable).with_name("advisor"), "mcp", "--catalog", village_file]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        server.stdin.write(b'{"jsonrpc": "2.0", "id": 1, "method": "ping"}\n')
        server.stdin.flush()
        server.stdout.readline()
        server.send_signal(signal.SIGINT)
        assert server.wait(30) == -signal.SIGINT


def test_a_user_who_was_erased_elsewhere_is_a_stranger_at_once(village, tmp_path):
    serving, erasing = (Advisor(village, store=tmp_path / "shared.db") for _ in range(2))
    with connected(create_server(serving, "ann")) as agent:
        before = agent("get_profile"), agent("find_items", moves=[])
        agent("record_choice", item_id="7")
        assert agent("find_items", moves=[]) != before[1]
        erasing.forget("ann")
        assert (agent("get_profile"), agent("find_items", moves=[])) == before


def test_the_tools_schema_describes_the_moves(agent):
    schema = agent.tools["find_items"].input_schema
    validate({"moves": [wish("cost", max=20), {"act": "describe", "any_of": ["a"]}]}, schema)
    with pytest.raises(ValidationError):
        validate({"moves": [wish("cost", most=20)]}, schema)


def test_with_no_match_it_gives_the_moves_that_help(agent):
    moves = [wish("cuisine", any_of=["Thai"]), wish("city", any_of=["Palo Alto"])]
    found = agent("find_items", moves=moves)
    assert (found["match_count"], found["items"]) == (0, [])
    relaxed = agent("find_items", moves=moves + found["relax"]["moves"])
    assert relaxed["match_count"] == found["relax"]["match_count"] > 0


def test_the_question_is_one_that_tells_the_matches_apart(agent):
    moves = [wish("city", any_of=["Oakland"]), wish("price", any_of=["moderate"])]
    question = agent("find_items", moves=moves)["question"]
    assert (question["attribute"], set(question["values"])) == ("cuisine", {"Thai", "Indian"})
    assert "question" not in agent("find_items", moves=[wish("cuisine", any_of=["French"])])


@pytest.mark.parametrize(
    ("value", "nearest"),
    [("Berkley", '["Berkeley"]'), ("Francisco", '["San Francisco","South San Francisco"]')],
)
def test_a_wrong_value_is_answered_with_the_nearest(agent, value, nearest):
    assert nearest in agent.error("find_items", moves=[wish("city", any_of=[value])])


def test_a_rule_that_was_recorded_holds_in_later_searches(agent):
    agent("record_choice", item_id="1", moves=[wish("cuisine", none_of=["Greek"], always=True)])
    assert agent("find_items", moves=[])["match_count"] == 10


@pytest.mark.parametrize(
    "arguments",
    [
        {"item_id": "99"},
        {"item_id": "1", "rejected": ["99"]},
        {"item_id": "1", "moves": [wish("city", any_of=["Atlantis"])]},
        {"item_id": "1", "moves": [{"act": "forget_user"}]},
    ],
    ids=str,
)
def test_a_wrong_choice_records_nothing(agent, advisor, arguments):
    agent.error("record_choice", **arguments)
    assert (advisor.profile("ann").conversations, advisor.unfinished("ann")) == (0, [])


def test_results_are_small_and_public_whatever_the_table():
    catalog = Catalog.from_records(
        {
            "name": f"Gadget {row}",
            "supplier": "Zorblax",
            "description": "A long story. " * 2_000 + str(row),
            **{f"feature {n}": f"kind {row % 9} of sort {n}" for n in range(300)},
        }
        for row in range(40)
    )
    ids = [item.id for item in catalog]
    with connected(create_server(Advisor(catalog), "ann")) as agent:
        results = [
            agent("describe_catalog"),
            agent("find_items", moves=[], count=20),
            agent("get_item", item_id=ids[0]),
            agent("compare_items", item_ids=ids[:10]),
            agent.error("find_items", moves=[wish("suplier", any_of=["x"])]),
        ]
    for result in map(json.dumps, results):
        assert len(result) < 20_000
        assert "Zorblax" not in result
        assert "supplier" not in result
