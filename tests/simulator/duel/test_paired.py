from collections import Counter
from dataclasses import dataclass
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from advisor import AdvisorError
from benchmarks.fairness import false_winner, no_history
from simulator import Event, PairedRecommender, Query
from simulator.duel.presentation import PRESENTATIONS, contrasting, merged

EACH_PRESENTATION = pytest.mark.parametrize("presentation", PRESENTATIONS)
RANKING = st.lists(st.sampled_from("abcdefgh"), unique=True)


@dataclass
class Fixed:
    scores: list

    def fit(self, history):
        pass

    def score(self, query):
        return self.scores


def paired(first, second, users=1, **options):
    both = PairedRecommender(first, second, **options)
    both.fit(no_history(users, items=4))
    return both


@EACH_PRESENTATION
@pytest.mark.parametrize("places", [4, 1], ids=["anywhere", "at the top"])
def test_random_clicks_favour_neither_of_abcd_and_bcda(presentation, places):
    """Plain alternation gives them 25% and 75%."""
    rng, users = Random(0), 2000
    sides = Fixed([4, 3, 2, 1]), Fixed([1, 4, 3, 2])
    both = paired(*sides, users, presentation=presentation, top=4)
    for user in range(users):
        both.observe(Event(user, rng.choice(both.slots(Query(user))[:places])[0]))
    (row,) = both.report().rows
    assert row["wins"] / (row["wins"] + row["losses"]) == pytest.approx(0.5, abs=0.04)
    assert row["winner"] is None


@EACH_PRESENTATION
def test_against_itself_a_recommender_rarely_wins_though_checked_after_every_round(presentation):
    duels = [false_winner(presentation, 30, visits=6, lead=2, seed=seed) for seed in range(200)]
    assert sum(duels) <= 0.05 * len(duels)


@EACH_PRESENTATION
def test_the_side_whose_items_are_wanted_wins(presentation):
    both = paired(Fixed([1, 2, 3, 4]), Fixed([4, 3, 2, 1]), 20, presentation=presentation, top=2)
    for user in [*range(20)] * 2:
        if not np.isnan(both.score(Query(user))[0]):
            both.observe(Event(user, 0))
    (row,) = both.report().rows
    assert (row["wins"], row["losses"], row["winner"]) == (0, 20, row["second"])


def test_one_eager_user_counts_once():
    both = paired(Fixed([4, 3, 2, 1]), Fixed([1, 2, 3, 4]), top=2)
    for _ in range(50):
        both.score(Query(0))
        both.observe(Event(0, 0))
    (row,) = both.report().rows
    assert (row["rounds_won"], row["wins"], row["winner"]) == (50, 1, None)


@pytest.mark.parametrize(("lead", "outcome"), [(1, "wins"), (2, "losses"), (3, "ties")])
def test_a_user_goes_for_good_to_the_first_side_with_the_lead(lead, outcome):
    both = paired(Fixed([4, 3, 2, 1]), Fixed([1, 2, 3, 4]), top=2)
    for click in (0, 3, 3, 3, 0, 0, 0):
        both.score(Query(0))
        both.observe(Event(0, click))
    assert both.report(lead=lead).rows[0][outcome] == 1


@pytest.mark.parametrize(("buy", "outcome"), [(3, "wins"), (2, "ties"), (1, "losses")])
def test_actions_earn_their_weights_once_each(buy, outcome):
    weights = {"Buy": buy, "view": 1}
    both = paired(Fixed([4, 3, 2, 1]), Fixed([1, 2, 3, 4]), top=4, weights=weights)
    both.score(Query(0))
    for item, action in [(0, "buy"), (2, "view"), (3, "view"), (3, "view"), (3, "scroll")]:
        both.observe(Event(0, item, action=action))
    assert both.report().rows[0][outcome] == 1


def test_both_sides_learn_from_all_feedback():
    both = paired("popular", "popular", top=1, presentation="cascading")
    both.observe(Event(0, 2))
    assert sorted(both.slots(Query(0)) + both.slots(Query(0))) == [(2, 0), (2, 1)]


def test_only_allowed_items_are_shown():
    both = paired(Fixed([4, 3, 2, 1]), Fixed([1, 2, 3, 4]), top=4)
    assert np.isnan(both.score(Query(0), allowed=np.array([1, 2]))).tolist() == [1, 0, 0, 1]


@given(RANKING, RANKING, st.integers(1, 10), st.integers())
def test_a_draft_is_full_has_no_repeats_and_gives_each_its_best(first, second, size, seed):
    slots = merged([first, second], size, 0, Random(seed))
    shown = [slot.item for slot in slots]
    assert len(set(shown)) == len(shown) == min(size, len({*first, *second}))
    for place, (item, owner) in enumerate(slots):
        assert item == next(i for i in [first, second][owner] if i not in shown[:place])


def test_a_coin_says_which_contrasting_set_comes_first():
    firsts = Counter(contrasting(["ab", "cd"], 4, 0, Random(n))[0].owner for n in range(1000))
    assert firsts[0] == pytest.approx(500, abs=50)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"presentation": "merge"}, 'Did you mean "merged"'),
        ({"top": 0}, "top"),
        ({"weights": {"buy": float("nan")}}, "Give a number"),
    ],
)
def test_bad_settings_are_refused(options, message):
    with pytest.raises(AdvisorError, match=message):
        PairedRecommender("popular", "random", **options)
