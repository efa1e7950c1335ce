import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from simulator.metrics.e_values import confidence_sequence, is_significant, log_e_value


@pytest.mark.parametrize(
    ("wins", "losses", "evidence", "decided"),
    [
        (7, 0, 16, False),
        (8, 0, 28.444444, True),
        (60, 40, 0.913050, False),
        (70, 30, 427.306647, True),
    ],
)
def test_the_evidence_against_an_even_chance(wins, losses, evidence, decided):
    assert math.exp(log_e_value(wins, losses)) == pytest.approx(evidence, abs=1e-6)
    assert is_significant(wins, losses) == is_significant(losses, wins) == decided


@pytest.mark.parametrize(
    ("wins", "losses", "interval"),
    [(60, 40, (0.440774, 0.746036)), (70, 30, (0.542754, 0.830554)), (0, 0, (0, 1))],
)
def test_the_interval(wins, losses, interval):
    assert confidence_sequence(wins, losses) == pytest.approx(interval, abs=1e-6)


@given(st.integers(0, 30) | st.integers(0, 10**6), st.integers(0, 30) | st.integers(0, 10**6))
def test_a_winner_is_named_just_when_the_interval_leaves_out_a_half(wins, losses):
    low, high = confidence_sequence(wins, losses)
    assert is_significant(wins, losses) == (not low < 0.5 < high)
    assert confidence_sequence(losses, wins) == pytest.approx((1 - high, 1 - low))
