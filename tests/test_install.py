"""The package as others get it: built, and installed away from the checkout."""

import os
import shutil
import subprocess
import sys
import tomllib
from importlib.util import find_spec
from pathlib import Path
from zipfile import ZipFile

import pytest

pytestmark = pytest.mark.install

ROOT = Path(__file__).resolve().parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
EXTRAS = sorted(PROJECT["optional-dependencies"].keys() - {"test", "lint"})
UV = [sys.executable, "-m", "uv", "--system-certs"]


def run(*command, cwd, typed=""):
    # Nothing may lead back to the checkout: neither its modules nor its repository.
    ours = ("PYTHONPATH", "VIRTUAL_ENV", "GIT_DIR", "GIT_INDEX_FILE", "GIT_WORK_TREE")
    env = {name: value for name, value in os.environ.items() if name not in ours}
    result = subprocess.run(command, cwd=cwd, env=env, input=typed, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The tracked files as they stand, committed or not."""
    if not (ROOT / ".git").exists():
        pytest.skip("needs a git checkout")
    folder = tmp_path_factory.mktemp("repository")
    for name in run("git", "ls-files", "-z", cwd=ROOT).split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    settings = ["user.name=Test", "user.email=test@example.com", "commit.gpgsign=false"]
    git = ["git", *(part for setting in settings for part in ("-c", setting))]
    for step in (["init"], ["add", "."], ["commit", "-m", "Copy the working tree"]):
        run(*git, *step, cwd=folder)
    return folder


@pytest.fixture(scope="module")
def wheel(repository, tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    run(*UV, "build", "--python", sys.executable, "--out-dir", folder, cwd=repository)
    return next(folder.glob("*.whl"))


def use_after_installing(package, folder):
    run(*UV, "venv", "--python", sys.executable, "venv", cwd=folder)
    run(*UV, "pip", "install", "--python", "venv", package, cwd=folder)
    chat = [folder / "venv/bin/advisor", "chat", "--policy", "paper", "--store", "store.db"]
    said = run(*chat, cwd=folder, typed="cheap Chinese in Palo Alto\nyes\n")
    duel = [folder / "venv/bin/advisor-sim", "duel", "simulate", "adaptive", "paper"]
    run(*duel, "--users", "2", "--out", "out", cwd=folder)
    return said, {path.name for path in (folder / "out").iterdir()}


def test_the_wheel_holds_the_type_marker_and_the_data(wheel, repository):
    with ZipFile(wheel) as archive:
        names = set(archive.namelist())
    data = [*(repository / "data").glob("demo.*"), *(repository / "data/words").rglob("*.toml")]
    data += (repository / "data/prompts").iterdir()
    assert {f"advisor/{path.relative_to(repository).as_posix()}" for path in data} <= names
    page = (repository / "advisor/frontends/web/static").rglob("*.*")
    assert {path.relative_to(repository).as_posix() for path in page} <= names
    assert {"advisor/py.typed", "simulator/py.typed"} <= names
    assert not any(name.startswith(("data/", "tests/")) for name in names)


@pytest.mark.parametrize("extras", ["", f"[{','.join(EXTRAS)}]"], ids=["no extras", "all extras"])
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_both_commands_run_outside_the_checkout(source, extras, wheel, repository, tmp_path):
    if extras and find_spec("onnxruntime") is None:
        pytest.skip("speech needs onnxruntime, which has no wheel for this Python")
    url = wheel.as_uri() if source == "wheel" else f"git+{repository.as_uri()}"
    said, written = use_after_installing(f"adaptive-advisor{extras} @ {url}", tmp_path)
    assert "two cheap Chinese restaurants" in said
    assert {"summary.csv", "curve.png"} <= written
