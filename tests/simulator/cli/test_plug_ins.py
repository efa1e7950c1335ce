"""A researcher's own code, right and wrong."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from advisor import AdvisorError
from advisor.policies.adaptive import AdaptivePolicy
from advisor.policies.baselines import EntropyPolicy
from simulator import Experiment, compare_policies, replay_log, score_lists, simulate_duel
from simulator.users.target import TargetUser

FAULTY = """\
class Policy:
    def decide(self, search, profile):
        return search.bets(profile)
class Recommender:
    def fit(self, history):
        history.matrics
    def score(self, query): ...
"""
LOG = {"user": [1, 1, 1, 2, 2], "item": [1, 2, 3, 1, 2], "time": [1, 2, 3, 4, 5]}


@pytest.fixture
def fail(tmp_path):
    (tmp_path / "faulty.py").write_text(FAULTY)
    rows = [f"{user},{item},{user + item}" for user in range(4) for item in range(6)]
    (tmp_path / "log.csv").write_text("\n".join(["user,item,time", *rows]))

    def fail(line, **environment):
        program, *arguments = line.split()
        result = subprocess.run(
            [Path(sys.executable).with_name(program), *arguments],
            cwd=tmp_path,
            env=os.environ | {"ADVISOR_STORE": "store.db"} | environment,
            input="",
            capture_output=True,
            text=True,
        )
        assert result.returncode == 1
        return result.stderr

    return fail


@pytest.mark.parametrize(
    ("line", "number"),
    [
        ("advisor chat --policy faulty:Policy", 3),
        ("advisor-sim run --policy faulty:Policy", 3),
        ("advisor-sim duel simulate faulty:Policy paper", 3),
        ("advisor-sim evaluate log.csv --recommender faulty:Recommender", 6),
        ("advisor-sim replay log.csv --recommender faulty:Recommender", 6),
    ],
)
def test_a_bug_in_a_plug_in_is_one_line_that_points_to_it(fail, line, number):
    (message,) = fail(line).splitlines()
    assert f"(faulty.py, line {number})" in message


def test_the_traceback_can_be_had(fail):
    assert "Traceback" in fail("advisor-sim run --policy faulty:Policy", ADVISOR_TRACEBACK="1")


def test_an_option_that_a_duel_would_ignore_is_refused(fail):
    assert "--top does not apply" in fail("advisor-sim duel simulate adaptive paper --top 7")


def test_the_settings_of_objects_repeat_the_run(tmp_path):
    run = Experiment(policies=[EntropyPolicy(900)], user_kind=TargetUser, users=3, conversations=2)
    (report := compare_policies(run)).write(tmp_path)
    assert compare_policies(Experiment.from_toml(tmp_path / "settings.toml")).rows == report.rows
    assert (tmp_path / "learning_curves.pdf").read_bytes().startswith(b"%PDF")


def test_settings_that_cannot_be_written_do_not_run_something_else(tmp_path):
    run = Experiment(policies=[AdaptivePolicy(without=frozenset({"learning"}))])
    (tmp_path / "settings.toml").write_text(run.to_toml())
    with pytest.raises(AdvisorError, match=r"without=\.\.\."):
        compare_policies(Experiment.from_toml(tmp_path / "settings.toml"))


def test_a_duel_takes_a_catalogs_path_and_the_users_manner(village_file):
    def ties(**manner):
        report = simulate_duel("adaptive", "paper", catalog=village_file, users=8, **manner)
        return report.rows[0]["rounds_tied"]

    assert ties(patience=1) > ties()


def test_a_recommender_that_cannot_learn_in_a_replay_is_pointed_out():
    class Still:
        def fit(self, history):
            self.count = len(history.item_ids)

        def score(self, query):
            return [0] * self.count

    (note,) = replay_log(LOG, [Still, "popular"], top=1).notes
    assert note.startswith("Still has no observe")


def test_lists_with_other_ids_and_headers_than_the_test_ratings():
    lists, test = {"user": [1], "item": ["m7"], "rank": [1]}, {"buyer": [1], "item": ["7"]}
    (note,) = score_lists(lists, test, columns={"user": "buyer"}).notes
    assert 'such as "m7"' in note
