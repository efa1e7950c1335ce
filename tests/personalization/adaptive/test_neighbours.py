import numpy as np
import pytest

from advisor.personalization.adaptive import neighbours
from advisor.personalization.choices import Choices


def test_a_user_who_shares_a_choice_counts_for_more(tiles):
    choices = Choices(tiles).with_choices([("ann", "0"), ("ann", "1"), ("bob", "1"), ("cy", "2")])
    ann, other = 1.5**2 / (2 + 10), 0.5**2 / (1 + 10)
    everyone = (ann + 2 * other) * (3 + 3) / 3
    appeal, odds_per_appeal = neighbours.estimate_appeal(choices, np.array([0]))
    assert appeal == pytest.approx([0, (ann + other) / everyone, other / everyone, 0])
    # Two of the four choices are shared, so the four items' odds sum to 4 × (2 + 1) / (2 + 1).
    assert odds_per_appeal * appeal.sum() == pytest.approx(4)
