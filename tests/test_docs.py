"""Every `console` block in the docs is real output.

A line after "$ " is a command, and a line after "> " is typed into it. A page's commands share one
new store and folder. To rewrite the blocks from what the commands print: make docs
"""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
BLOCK = re.compile(r"(?<=```console\n).*?(?=```)", re.DOTALL)
FILE = re.compile(r"```\w+ title=\"(.+?)\"\n(.*?)```", re.DOTALL)
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
ECHO_INPUT = """
import sys
from advisor.frontends import channel, cli
def read(self, reply, read=channel.Pipe.read):
    line = read(self, reply)
    print(">", line)
    return line
channel.Pipe.read = read
cli.main(sys.argv[1:])
"""


def output_of(command, typed, folder):
    environment = os.environ | {
        "ADVISOR_STORE": str(folder / "store.db"),
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "COLUMNS": "120",
        "ECHO_INPUT": ECHO_INPUT,
    }
    if typed:
        command = command.replace("advisor", 'python -c "$ECHO_INPUT"', 1)
    return subprocess.run(
        command,
        shell=True,
        input=typed,
        cwd=folder,
        env=environment,
        text=True,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        check=False,
    ).stdout


def rerun(block, folder):
    runs = re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE)
    return "".join(
        f"$ {command}\n"
        + output_of(command, "".join(re.findall(r"^> (.*\n)", shown, re.MULTILINE)), folder)
        for command, shown in runs
    )


@pytest.mark.parametrize(
    "page", [p for p in PAGES if BLOCK.search(p.read_text("utf-8"))], ids=lambda page: page.name
)
def test_the_examples_are_real(page, tmp_path):
    text = page.read_text("utf-8")
    for name, content in FILE.findall(text):
        (tmp_path / name).write_text(content, "utf-8")
    real = BLOCK.sub(lambda block: rerun(block[0], tmp_path), text)
    if os.environ.get("REWRITE_DOCS"):
        page.write_text(real, "utf-8")
    assert page.read_text("utf-8") == real
