import subprocess
import sys
from pathlib import Path

import pytest

from advisor import Advisor, AdvisorError
from advisor.moves import AcceptItem, RejectItem
from advisor.personalization import AdaptiveModel
from advisor.policies import load_policy
from advisor.policies.adaptive import AdaptivePolicy
from advisor.policies.paper import PaperPolicy

WORKING = [
    *("learning", "others", "unspoken", "relaxing", "alternatives", "steady", "drifting"),
    *("any", "new", "again", "particular", "browsing"),
]
NO_EFFECT = ["combining", "exploring", "suggesting", "varying"]


def replies(catalog, policy):
    """What a user is told in three conversations, in each of which they refuse an item."""
    advisor, texts = Advisor(catalog, policy=policy, seed=0), []
    for _ in range(3):
        chat = advisor.start("ann")
        texts += [chat.reply.text, chat.send(RejectItem("1")).text, chat.send(AcceptItem("2")).text]
    return texts


def test_an_unknown_mechanism_is_refused_with_the_nearest_and_the_known_ones(village):
    for make in (
        lambda: AdaptivePolicy(without=frozenset({"others", "lerning"})),
        lambda: AdaptiveModel(village, without=["lerning"]),
        lambda: load_policy('adaptive(without=["lerning"])'),
    ):
        with pytest.raises(AdvisorError, match=r'"lerning"\. Did you mean "learning"') as raised:
            make()
        assert all(name in str(raised.value) for name in WORKING + NO_EFFECT)


@pytest.mark.parametrize("line", ["advisor chat --store store.db", "advisor-sim run"])
def test_a_command_refuses_an_unknown_mechanism(tmp_path, line):
    program, *arguments = *line.split(), "--policy", 'adaptive(without=["lerning"])'
    command = [Path(sys.executable).with_name(program), *arguments]
    result = subprocess.run(command, cwd=tmp_path, input="", capture_output=True, text=True)
    assert result.returncode != 0
    assert 'Did you mean "learning"? Choose from: learning, others' in result.stderr
    assert "Traceback" not in result.stderr


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", WORKING)
def test_the_policy_works_without_any_one_mechanism(village, name):
    assert "Enjoy" in replies(village, f'adaptive(without=["{name}"])')[-1]


def test_some_mechanisms_are_accepted_and_change_nothing(village):
    assert replies(village, AdaptivePolicy(without=frozenset(NO_EFFECT))) == replies(
        village, "adaptive"
    )


@pytest.mark.parametrize("written", ['"learning"', '["learning"]'])
def test_one_mechanism_needs_no_list(written):
    expected = AdaptivePolicy(without=frozenset({"learning"}))
    assert load_policy(f"adaptive(without={written})") == expected


@pytest.mark.parametrize(
    ("policy", "message"),
    [
        ("adaptive(without=3)", "without must list mechanisms"),
        ("adaptive(without=[[3]])", "has no mechanism"),
        ('adaptive(without=["steady", "drifting"])', 'needs "steady" or "drifting"'),
        ('adaptive(without=["any", "new"])', 'needs "any" or "new"'),
        ("adaptive(doubt=-1)", "doubt must be a number, 0 or more, not -1"),
        ("adaptive(doubt=nan)", "doubt must be"),
        ('entropy(few="many")', "few must be"),
        ("paper(few=true)", "few must be"),
        ("paper(rate=-1)", "rate must be"),
        (PaperPolicy(few=-3), "few must be"),
        ("random(few=[3])", "few must be"),
    ],
)
def test_a_setting_that_makes_no_sense_is_refused(village, policy, message):
    with pytest.raises(AdvisorError, match=message):
        Advisor(village, policy=policy)


@pytest.mark.parametrize("policy", ["paper(few=0, rate=0)", "entropy(few=1e4)", "static(few=inf)"])
def test_the_ends_of_a_settings_range_are_accepted(village, policy):
    assert Advisor(village, policy=policy).start("ann").reply.text
