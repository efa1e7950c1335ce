"""Each command that takes --model, against the model on loopback."""

import json

import pytest
from click.testing import CliRunner

from simulator.cli import main as simulator

THAI = {"act": "provide_constrain", "attribute": "cuisine", "any_of": ["Thai"]}
OAKLAND = {"act": "provide_constrain", "attribute": "city", "any_of": ["Oakland"]}


def simulate(*arguments, typed=""):
    return CliRunner().invoke(simulator, list(map(str, arguments)), typed, catch_exceptions=False)


def test_the_chat_takes_its_model_from_the_environment(run, places, model_server, monkeypatch):
    monkeypatch.setenv("ADVISOR_MODEL", "local")
    model_server.answer(THAI, OAKLAND)
    assert "Lotus it is" in run("chat", "--catalog", places, typed="tailandés\nyes\n").output
    assert len(model_server.requests) == 1


@pytest.mark.parametrize("command", ["chat", "serve"])
def test_an_unknown_model_stops_the_command_before_it_starts(run, model_server, command):
    result = run(command, "--model", "gpt-none")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "llm models" in result.stderr


def test_a_duel_reads_with_the_model(places, model_server):
    model_server.answer(THAI, OAKLAND)
    options = "--catalog", places, "--model", "local"
    assert "Lotus" in simulate("duel", "chat", "paper", "adaptive", *options, typed="sí\n").output


@pytest.mark.parametrize(
    "command",
    [("run", "--policy", "paper", "--jobs", 2), ("duel", "simulate", "paper", "adaptive")],
    ids=["run", "duel"],
)
def test_simulated_users_speak_to_the_model(places, model_server, command):
    model_server.answer({"act": "quit"})
    sizes = "--catalog", places, "--users", 4, "--conversations", 1, "--volunteer", 1
    assert json.loads(simulate(*command, *sizes, "--text", "--model", "local", "--json").stdout)
    assert model_server.requests
    assert "--text" in simulate(*command, *sizes, "--model", "local").stderr
