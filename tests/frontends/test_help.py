import subprocess
import sys

import pytest

from advisor.frontends.cli import main as advisor
from simulator.cli import main as advisor_sim

HEAVY = {"numpy", "scipy", "sklearn", "matplotlib", "prompt_toolkit", "sqlite_utils", "transitions"}
HEAVY |= {"bs4", "advisor.catalog.inference", "rich", "rapidfuzz", "fastapi", "faster_whisper"}


def commands(command, *path):
    yield path, command
    for name, own in getattr(command, "commands", {}).items():
        yield from commands(own, *path, name)


@pytest.mark.parametrize(
    ("module", "main"), [("advisor.frontends.cli", advisor), ("simulator.cli", advisor_sim)]
)
def test_no_help_imports_a_heavy_library(module, main):
    script = f"""
import sys
from {module} import main
for path in {[path for path, _ in commands(main)]}:
    main([*path, "--help"], standalone_mode=False)
print(*sys.modules)
"""
    shown = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert not HEAVY & set(shown.splitlines()[-1].split())


def test_every_command_takes_json_and_explains_its_options():
    for path, command in (*commands(advisor), *commands(advisor_sim)):
        options = {p.opts[0]: p.help for p in command.params if p.param_type_name == "option"}
        assert all(options.values()), path
        assert "--json" in options or hasattr(command, "commands"), path


def test_the_first_question_waits_for_no_library_that_it_does_not_use(store):
    script = """
import sys
from advisor.frontends.cli import main
main(["chat"], standalone_mode=False)
print(*sys.modules)
"""
    for needed in ({"numpy", "transitions", "sqlite_utils"}, {"numpy", "transitions"}):
        shown = subprocess.check_output([sys.executable, "-c", script], text=True, input="")
        assert HEAVY & set(shown.splitlines()[-1].split()) == needed  # only a new store migrates
