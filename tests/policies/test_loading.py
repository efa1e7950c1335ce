import pytest

from advisor import Advisor, AdvisorError
from advisor.moves import AttemptConstrain, RecommendItem
from advisor.policies import load_policy


class Eager:
    def decide(self, search, profile):
        return RecommendItem(search.best(profile))


def test_an_object_with_only_a_decide_method_is_a_policy(village):
    assert Advisor(village, policy=Eager()).start("ann").reply.act == "recommend_item"


def test_a_policy_is_found_in_the_working_folder_by_module_and_name(village, tmp_path, monkeypatch):
    (tmp_path / "own_policy.py").write_text(
        "from advisor.moves import AttemptConstrain\n"
        "class Parking:\n"
        "    def decide(self, search, profile): return AttemptConstrain('parking')\n"
    )
    monkeypatch.chdir(tmp_path)
    assert Advisor(village, policy="own_policy:Parking").start("ann").reply.attribute == "parking"


@pytest.mark.parametrize(
    ("policy", "message"),
    [
        ("papr", 'Did you mean "paper"'),
        ("no_such:Thing", "Cannot load"),
        (3, "give it a decide method"),
    ],
)
def test_what_is_no_policy_is_refused(village, policy, message):
    with pytest.raises(AdvisorError, match=message):
        Advisor(village, policy=policy)


@pytest.mark.parametrize("move", [None, AttemptConstrain("colour"), RecommendItem("99")])
def test_an_impossible_decision_is_refused(village, move):
    class Broken:
        def decide(self, search, profile):
            return move

    with pytest.raises(AdvisorError, match=r"The policy returned"):
        Advisor(village, policy=Broken()).start("ann")


def test_settings_follow_a_name():
    assert load_policy("entropy(few=300)").few == 300


@pytest.mark.parametrize(
    ("spec", "cure"), [("entropy(fwe=3)", "Its settings: few"), ("entropy(3)", "Write them like")]
)
def test_wrong_settings_are_explained(spec, cure):
    with pytest.raises(AdvisorError, match=cure):
        load_policy(spec)
