import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from advisor.frontends.cli import main

PLACES = """name,cuisine,city
Lotus,Thai,Oakland
Basil,Thai,Berkeley
Roma,Italian,Oakland
Napoli,Italian,Berkeley
Olive,Greek,Oakland
Delphi,Greek,Berkeley
"""


@pytest.fixture(autouse=True)
def store(tmp_path, monkeypatch):
    path = tmp_path / "store.db"
    monkeypatch.setenv("ADVISOR_STORE", str(path))
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    return path


@pytest.fixture
def places(tmp_path):
    path = tmp_path / "places.csv"
    path.write_text(PLACES)
    return path


@pytest.fixture
def chat_command(places):
    program = str(Path(sys.executable).with_name("advisor"))
    return [program, "chat", "--policy", "paper", "--user", "ann", "--catalog", str(places)]


@pytest.fixture
def run():
    """Runs the command in this process, where an exception that escapes fails the test."""

    def run(*arguments, typed=""):
        return CliRunner().invoke(main, list(map(str, arguments)), typed, catch_exceptions=False)

    return run
