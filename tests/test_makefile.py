"""How make comes by a usable .venv."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(not shutil.which("make"), reason="needs make")

MAKEFILE = Path(__file__).resolve().parents[1] / "Makefile"


def make(target, python, folder):
    command = ["make", "-f", MAKEFILE, target, f"PYTHON={python}"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


@pytest.fixture
def old_python(tmp_path):
    """It gives its version, and fails any check of it."""
    (tmp_path / "pyproject.toml").touch()
    (path := tmp_path / "old").write_text('#!/bin/sh\n[ "$1" = --version ] && echo Python 3.9.18\n')
    path.chmod(0o700)
    return path


@pytest.mark.parametrize(("name", "found"), [("old", "Python 3.9.18"), ("none", "not installed")])
def test_an_unfit_python_is_named_and_leaves_nothing(old_python, tmp_path, name, found):
    done = make("chat", tmp_path / name, tmp_path)
    assert f"needs Python 3.11 or later, and {tmp_path / name} is {found}" in done.stderr
    assert done.returncode
    assert not (tmp_path / ".venv").exists()


@pytest.mark.parametrize("name", ["old", "gone"])
def test_an_unusable_venv_is_replaced_and_a_usable_one_kept(old_python, tmp_path, name):
    venv = tmp_path / ".venv"
    (venv / "bin").mkdir(parents=True)
    (venv / "bin/python").symlink_to(tmp_path / name)
    (venv / "pyvenv.cfg").touch()
    for is_kept in (False, True):
        (venv / ".base").touch()
        assert make(".venv/pyvenv.cfg", sys.executable, tmp_path).returncode == 0
        assert (venv / ".base").exists() == is_kept
