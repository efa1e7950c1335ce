import csv
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from simulator import Report

RUN = [
    "run",
    "--policy",
    "adaptive",
    "--policy",
    "random",
    "--users",
    "11",
    "--conversations",
    "2",
    "--seed",
    "3",
]


def sim(*arguments, cwd=None, **environment):
    command = [Path(sys.executable).with_name("advisor-sim"), *map(str, arguments)]
    return subprocess.run(
        command, capture_output=True, text=True, cwd=cwd, env=os.environ | environment, check=False
    )


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_output_is_the_same_bytes_across_jobs_hash_seeds_and_saved_settings(tmp_path, village_file):
    noisy = [
        "--catalog",
        village_file,
        "--text",
        "--mishear",
        "0.1",
        "--volunteer",
        "0.2",
        "--drift",
        "0.1",
        "--warm-up",
        "3",
    ]
    first = sim(*RUN, *noisy, "--json", "--out", tmp_path / "a", PYTHONHASHSEED="1")
    again = sim(
        "run",
        "--config",
        tmp_path / "a/settings.toml",
        "--jobs",
        2,
        "--json",
        "--out",
        tmp_path / "b",
        PYTHONHASHSEED="2",
    )
    assert (first.stderr, again.stderr) == ("", "")
    assert first.stdout == again.stdout
    assert list(json.loads(first.stdout)[0]) == ["policy", "metric", "mean", "low", "high"]
    assert files(tmp_path / "a") == files(tmp_path / "b")
    assert {"summary.csv", "differences.csv", "learning_curves.png", "transcripts.txt"} <= files(
        tmp_path / "a"
    ).keys()


def test_a_users_own_policy_runs_in_workers_and_its_crash_is_one_message(tmp_path):
    (tmp_path / "mine.py").write_text(
        "class Mine:\n    def decide(self, search, profile):\n        return {}['x']\n"
    )
    result = sim("run", "--policy", "mine:Mine", "--users", 6, "--jobs", 2, cwd=tmp_path)
    assert result.returncode == 1
    assert "KeyError: 'x' (mine.py, line 3)" in result.stderr
    assert "Traceback" not in result.stderr


@pytest.mark.parametrize(
    ("settings", "message"), [("user = 3", 'Did you mean "users"'), ("users = [", "Cannot read")]
)
def test_a_bad_settings_file_is_refused(tmp_path, settings, message):
    (tmp_path / "s.toml").write_text(settings)
    assert message in sim("run", "--config", tmp_path / "s.toml").stderr


def test_paper_writes_its_rows_and_its_figure(tmp_path):
    rows = json.loads(sim("paper", "--users", 3, "--json", "--out", tmp_path).stdout)
    assert [row["conversation"] for row in rows if row["model"] == "wrong_user"] == list(range(11))
    assert (tmp_path / "figure_1.png").read_bytes().startswith(b"\x89PNG")


def test_written_text_is_never_a_formula(tmp_path):
    Report({"t": [{"name": "=1+1", "mean": -2.0}]}).write(tmp_path)
    assert list(csv.reader((tmp_path / "t.csv").read_text().splitlines()))[1] == ["'=1+1", "-2.0"]


def test_an_added_catalog_is_found_by_name_and_again_from_the_settings(village_file, tmp_path):
    store = {"ADVISOR_STORE": str(tmp_path / "store.db")}
    add = [Path(sys.executable).with_name("advisor"), "catalog", "add", village_file, "--name", "v"]
    subprocess.run(add, env=os.environ | store, check=True, capture_output=True)
    by_file = sim(*RUN, "--catalog", village_file, "--json")
    by_name = sim(*RUN, "--catalog", "v", "--out", tmp_path / "out", "--json", **store)
    again = sim("run", "--config", tmp_path / "out/settings.toml", "--json", **store)
    assert json.loads(by_file.stdout) == json.loads(by_name.stdout) == json.loads(again.stdout)


def test_a_policy_is_reported_under_its_label(village_file):
    policies = ["--policy", "eager=entropy(few=30)", "--policy", "paper(few=2)"]
    small = ["--users", 2, "--conversations", 1]
    result = sim("run", "--catalog", village_file, *policies, *small, "--json")
    assert {row["policy"] for row in json.loads(result.stdout)} == {"eager", "paper(few=2)"}


def test_two_policies_cannot_share_a_label():
    result = sim("run", "--policy", "mine=entropy", "--policy", "mine=paper")
    assert (result.returncode, "the same label" in result.stderr) == (2, True)
