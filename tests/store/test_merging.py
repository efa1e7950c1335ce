import pytest

from advisor.personalization.choices import DatedChoice
from advisor.store.merging import find_new_choices


def teas(*times):
    return [DatedChoice("ann", "tea", time) for time in times]


@pytest.mark.parametrize(
    ("kept", "given", "new"),
    [
        pytest.param([1, 1, 2], [1, 1, 2], [], id="the same file"),
        pytest.param([2, 3], [1, 2, 3, 3, 4], [1, 3, 4], id="a longer one"),
        pytest.param([1, 2], [3, 4], [3, 4], id="the next month"),
        pytest.param([1, 2, 3], [3, 4], [4], id="an overlap"),
        pytest.param([None], [None, None], [None], id="no times"),
        pytest.param([None], [1, 2], [2], id="times only now"),
        pytest.param([1, 2], [None, None], [], id="times only then"),
        pytest.param([61, 122], [60, 120, 180], [180], id="rounded times"),
    ],
)
def test_only_new_occasions_are_taken(kept, given, new):
    assert find_new_choices(teas(*given), teas(*kept)) == teas(*new)


def test_another_user_or_item_at_the_same_time_is_new():
    others = [DatedChoice("bob", "tea", 1), DatedChoice("ann", "bun", 1)]
    assert find_new_choices(others, teas(1)) == others
