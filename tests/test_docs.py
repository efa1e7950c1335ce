"""Every `console` block in the docs is real output.

A line after "$ " is a command, and a line after "> " is typed into it. A page's commands share one
new store and folder. To rewrite the blocks from what the commands print: make docs
"""

import os
import re
import subprocess
import sys
from contextlib import nullcontext
from pathlib import Path
from unittest.mock import patch

import pytest
from click.testing import CliRunner

from advisor.frontends import cli as advisor_cli
from advisor.frontends.channel import Pipe
from simulator import cli as simulator_cli

ROOT = Path(__file__).parents[1]
BLOCK = re.compile(r"(?<=```console\n).*?(?=```)", re.DOTALL)
FILE = re.compile(r"```\w+ title=\"(.+?)\"\n(.*?)```", re.DOTALL)
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
PROGRAMS = {"advisor": advisor_cli.main, "advisor-sim": simulator_cli.main}
# One of the programs with plain arguments, and then maybe a pipe.
PLAIN = re.compile(r"(advisor|advisor-sim) ([^|;&<>$*~`]*)(?:\| (.*))?")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ADVISOR_STORE", str(tmp_path / "store.db"))
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    monkeypatch.setenv("COLUMNS", "120")
    monkeypatch.setattr(sys, "path", [*sys.path])  # a plug-in's folder is added to it
    return tmp_path


def in_shell(command, typed):
    return subprocess.run(
        command,
        shell=True,
        input=typed,
        text=True,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        check=False,
    ).stdout


def echoing(self, reply, read=Pipe.read):
    line = read(self, reply)
    print(">", line, flush=True)
    return line


def output_of(command, typed):
    """A plain command runs in this process, since a new one spends seconds on its imports."""
    if not (plain := PLAIN.fullmatch(command)):
        return in_shell(command, typed)
    program, arguments, piped_to = plain.groups()
    with patch.object(Pipe, "read", echoing) if typed else nullcontext():
        result = CliRunner().invoke(
            PROGRAMS[program], arguments, typed, catch_exceptions=False, prog_name=program
        )
    return result.stderr + in_shell(piped_to, result.stdout) if piped_to else result.output


def rerun(block):
    runs = re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE)
    return "".join(
        f"$ {command}\n"
        + output_of(command, "".join(re.findall(r"^> (.*\n)", shown, re.MULTILINE)))
        for command, shown in runs
    )


@pytest.mark.parametrize(
    "page", [p for p in PAGES if BLOCK.search(p.read_text("utf-8"))], ids=lambda page: page.name
)
def test_the_examples_are_real(page, folder):
    text = page.read_text("utf-8")
    for name, content in FILE.findall(text):
        (folder / name).write_text(content, "utf-8")
    real = BLOCK.sub(lambda block: rerun(block[0]), text)
    if os.environ.get("REWRITE_DOCS"):
        page.write_text(real, "utf-8")
    assert page.read_text("utf-8") == real
