import json
from dataclasses import replace
from typing import ClassVar

import pytest
from click.testing import CliRunner

from advisor import AdvisorError
from advisor.moves import RecommendItem
from simulator import Experiment, compare_policies
from simulator.cli import main
from simulator.experiments.trial import Setup

HISTORY = "user,item,time\nann,3,20\nann,1,10\nann,9,30\nbob,9,10\nbob,77,20\ncy,3,10\n"
TARGETS = "user,item,time\nann,4,60\nann,9,50\nbob,2,50\ndee,5,50\ndee,88,60\n"


class Spy:
    """Notes what the advisor knows as each conversation opens, and offers in order."""

    seen: ClassVar[dict] = {}

    def decide(self, search, profile):
        counts = enumerate(profile.everyones_choices.popularity.tolist())
        popularity = {search.catalog.id_at(row): count for row, count in counts if count}
        self.seen[search.user, profile.conversations] = profile.history.choices, popularity
        return RecommendItem(search.items[0].id)


@pytest.fixture
def experiment(tmp_path, village_file):
    (tmp_path / "history.csv").write_text(HISTORY)
    (tmp_path / "targets.csv").write_text(TARGETS)
    return Experiment.on_targets(
        tmp_path / "targets.csv", history=tmp_path / "history.csv", catalog=village_file
    )


def test_the_advisor_knows_the_history_and_no_target_but_those_that_this_user_took(experiment):
    Spy.seen.clear()
    compare_policies(replace(experiment, policies=[Spy()], warm_up=0))
    everyone = {"1": 1, "3": 2, "9": 1}  # 9 is bob's choice, and ann's target
    assert Spy.seen == {
        ("ann", 0): (["3", "1"], everyone),
        ("ann", 1): (["9", "3", "1"], everyone | {"9": 2}),
        ("bob", 0): (["9"], everyone),
        ("dee", 0): ([], everyone),
    }


def test_what_was_left_out_is_said(experiment):
    assert compare_policies(replace(experiment, conversations=1)).notes == [
        'Left out 1 row of the targets: village has no such item ("88").',
        'Left out 1 row of the history: village has no such item ("77").',
        "Left out 1 row of the history: the item is that user's target.",
        "Users with targets and no history: 1 of 3.",
        "Ran 3 of 4 targets. To run all: --users 3 --conversations 2",
        "paper has the paper's user model, which does not use the history. "
        'For a baseline that does, try hybrid(policy="entropy", model="adaptive").',
    ]


@pytest.mark.parametrize("policy", ["adaptive", "halving", 'hybrid(model="adaptive")'])
def test_a_policy_that_uses_the_history_gets_no_warning(experiment, policy):
    notes = compare_policies(replace(experiment, policies=[policy], conversations=1)).notes
    assert not any("does not use the history" in note for note in notes)


def test_the_warm_up_learns_from_the_history_and_not_from_the_targets(experiment):
    def learned(**settings):
        return Setup.prepare(replace(experiment, policies=["adaptive"], **settings)).populations

    assert learned() == learned(targets={"user": ["ann"], "item": ["9"]})
    assert learned() != learned(history=None)


def test_a_users_result_is_the_same_alone_or_in_several_processes(experiment):
    users = [f"u{n}" for n in range(12)] * 2
    many = replace(
        experiment,
        policies=["adaptive", "halving(top=2)"],
        history={"user": users, "item": [1 + n % 5 for n in range(24)]},
        targets={"user": users, "item": [6 + n % 7 for n in range(24)]},
        accept="any",
    )
    rows = compare_policies(many).tables["by_user"]
    assert compare_policies(many, jobs=2).tables["by_user"] == rows
    assert compare_policies(replace(many, first_user=11)).tables["by_user"] == rows[11::12]


def test_the_command_runs_every_target_and_its_settings_run_again(experiment, tmp_path):
    def run(*options):
        result = CliRunner().invoke(main, ["run", "--json", "--table", "by_user", *options])
        return json.loads(result.stdout)

    files = [f"--{name}={getattr(experiment, name)}" for name in ("catalog", "history", "targets")]
    rows = run(*files, "--policy", f"{__name__}:Spy", "--out", tmp_path / "out")
    assert {row["user"]: row["success"] for row in rows} == {"ann": 1, "bob": 1, "dee": 1}
    assert "\nNonna's Stove it is" in (tmp_path / "out/transcripts.txt").read_text()
    assert "utility" not in rows[0]
    assert run("--config", tmp_path / "out/settings.toml") == rows


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"targets": None}, "Give --targets too"),
        ({"user_kind": "paper"}, "left out with --targets"),
        ({"accept": "all"}, "target or any"),
        ({"drift": 0.1}, "needs users with tastes"),
        ({"first_user": 3}, "numbered 0 to 2"),
        ({"targets": {"user": ["ann"], "item": ["x"]}}, 'No item of the targets .* like "1"'),
    ],
)
def test_mistakes_are_explained(experiment, settings, message):
    with pytest.raises(AdvisorError, match=message):
        compare_policies(replace(experiment, **settings))
