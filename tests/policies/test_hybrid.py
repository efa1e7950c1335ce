import pytest

from advisor import Advisor, AdvisorError
from advisor.moves import RecommendItem


def first_offer(catalog, policy, history=()):
    advisor = Advisor(catalog, policy=policy)
    advisor.import_history(history)
    return advisor.start("ann").reply.move


def test_a_baseline_uses_the_history_only_with_the_adaptive_model(village):
    history = [(f"user{number}", "12") for number in range(20)]
    assert first_offer(village, "entropy", history) != RecommendItem("12")
    hybrid = 'hybrid(policy="entropy(few=30)", model="adaptive")'
    assert first_offer(village, hybrid, history) == RecommendItem("12")


@pytest.mark.parametrize("policy", ["entropy", "random(few=99)"])
@pytest.mark.parametrize("shown", [1, 2, 3])
def test_an_offer_stays_the_same_and_gains_alternatives(village, policy, shown):
    offer = first_offer(village, f'hybrid(policy="{policy}", shown={shown})')
    assert offer.item_id == first_offer(village, policy).item_id
    assert len({offer.item_id, *offer.alternatives}) == shown


def test_more_than_three_items_are_refused(village):
    with pytest.raises(AdvisorError, match="shown must be 1, 2 or 3, not 4"):
        first_offer(village, 'hybrid(policy="paper", shown=4)')
