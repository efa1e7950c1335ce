"""The package as others get it: built, and installed away from the checkout."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

pytestmark = pytest.mark.install

ROOT = Path(__file__).resolve().parents[1]
UV = [sys.executable, "-m", "uv", "--native-tls"]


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


def chat_after_installing(package, folder):
    run(*UV, "venv", "--python", sys.executable, "venv", cwd=folder)
    run(*UV, "pip", "install", "--python", "venv", package, cwd=folder)
    command = [folder / "venv/bin/advisor", "chat", "--policy", "paper", "--store", "store.db"]
    return run(*command, cwd=folder, typed="cheap Chinese in Palo Alto\nyes\n")


def test_the_wheel_holds_the_type_marker_and_the_data(wheel, repository):
    with ZipFile(wheel) as archive:
        names = set(archive.namelist())
    data = [repository / "data/demo.csv", *(repository / "data/words").rglob("*.toml")]
    assert {f"advisor/{path.relative_to(repository).as_posix()}" for path in data} <= names
    assert "advisor/py.typed" in names
    assert not any(name.startswith(("data/", "tests/")) for name in names)


def test_the_chat_runs_when_installed_from_the_wheel(wheel, tmp_path):
    assert "two cheap Chinese restaurants" in chat_after_installing(wheel, tmp_path)


def test_the_chat_runs_when_installed_from_a_git_url(repository, tmp_path):
    said = chat_after_installing(f"git+{repository.as_uri()}", tmp_path)
    assert "two cheap Chinese restaurants" in said
