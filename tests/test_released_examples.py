"""The examples in the released version's docs still run. What they print may have improved."""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

RELEASE = "1ee52db"
ROOT = Path(__file__).parents[1]
FILE = re.compile(r"```\w+ title=\"(.+?)\"\n(.*?)```", re.DOTALL)
CONSOLE = re.compile(r"```console\n(.*?)```", re.DOTALL)
# A command, without the "| head" that would hide its failure, and what the page shows after it.
RUN = re.compile(r"^\$ (.*?)(?: \| head .*)?\n((?:(?!\$ ).*\n)*)", re.MULTILINE)


def git(*arguments):
    command = ["git", "-C", ROOT, *arguments]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False).stdout


def released_pages():
    """None in a copy without the history, and the test then skips."""
    if not (ROOT / ".git").exists():
        return []
    found = git("grep", "-lE", "```(console|pycon)", RELEASE, "--", "README.md", "docs")
    return found.split()


@pytest.mark.parametrize("page", released_pages())
def test_its_commands_succeed_and_its_python_raises_nothing(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ADVISOR_STORE", str(tmp_path / "store.db"))
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    text = git("show", page)
    for name, content in FILE.findall(text):
        (tmp_path / name).write_text(content, "utf-8")

    for command, shown in RUN.findall("".join(CONSOLE.findall(text))):
        typed = "".join(re.findall(r"^> (.*\n)", shown, re.MULTILINE))
        shell = ["sh", "-ec", command]
        result = subprocess.run(shell, input=typed, capture_output=True, text=True, check=False)
        assert result.returncode == 0, f"{command}\n{result.stderr}"

    names = {}
    for example in doctest.DocTestParser().get_examples(text):
        exec(example.source, names)
