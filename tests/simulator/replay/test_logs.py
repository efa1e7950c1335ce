import numpy as np
import pytest

from advisor import AdvisorError, Catalog
from simulator.datasets import Events
from simulator.replay import Hit, Overlap, replay_log


class Repeat:
    def fit(self, history):
        self.count = len(history.item_ids)

    def score(self, query):
        return np.where(np.arange(self.count) == query.item, 1, np.nan)


class RankedLists:
    """A measure that keeps the lists."""

    length = 5

    def __init__(self):
        self.seen = []

    def __call__(self, listed, coming):
        self.seen.append(listed)
        return {"length": len(listed)}


def visit(items, ids="abcde"):
    return Events(["ann"], list(ids), np.zeros(len(items), int), np.array([*map(ids.index, items)]))


def means(report):
    return {row["metric"]: row["mean"] for row in report.rows}


def lists(log, recommender, **options):
    measure = RankedLists()
    replay_log(log, [recommender], measures=[measure], **options)
    return measure.seen


@pytest.fixture
def log(tmp_path):
    def write(*lines):
        (tmp_path / "log.csv").write_text("\n".join(lines))
        return tmp_path / "log.csv"

    return write


def test_repeating_the_last_item_on_a_a_b_b_hits_two_of_three():
    row = replay_log(visit("aabb"), [Repeat()]).rows[0]
    assert (row["metric"], row["mean"], row["events"]) == ("hit_rate", pytest.approx(2 / 3), 3)


def test_skipped_repeats_are_not_predicted_but_are_learned_from():
    assert lists(visit("abbba"), "popular", skip_repeats=True) == [[0], [1, 0]]


def test_a_hit_is_weighted_by_rank_and_ties_go_to_the_lowest_position():
    # Ranks: unheard of, then second of two that tie, then second.
    assert means(replay_log(visit("abba"), ["popular"])) == pytest.approx(
        {"hit_rate": 2 / 3, "mrr": 1 / 3}, abs=1e-6
    )
    assert means(replay_log(visit("abba"), ["popular"], measures=[Hit(1)]))["hit_rate"] == 0


def test_overlap_looks_ahead_within_the_visit_only(log):
    path = log("user,item", "ann,a", "bo,b", "ann,a", "bo,b", "ann,c")
    # The lists are all [a, b]; what comes is [a, c], [b] and [c].
    assert means(replay_log(path, ["popular"], measures=[Overlap(2)])) == {"overlap": 0.5}


def test_events_go_by_time_and_then_by_line(log):
    path = log("user,item,time", "ann,c,30", "ann,b,10", "ann,a,10", "ann,a,40")
    assert lists(path, Repeat()) == [[1], [0], [2]]


@pytest.mark.parametrize(
    ("lines", "notes"),
    [
        (["user,item,time", "ann,a,2", "bo,a,2", "ann,b,1"], []),
        (["user,item", "ann,a", "ann,b"], ["no time column, so it is replayed in file order"]),
        (["user,item,seen_ts", "ann,a,2", "ann,b,1"], ["--column time=seen_ts", "file order"]),
        (["user,item,time", "ann,a,2", "bo,a,2", "ann,b,2"], ["file order: 1 of 3"]),
    ],
)
def test_it_says_when_the_files_order_stands_in_for_time(log, lines, notes):
    for said, expected in zip(replay_log(log(*lines), ["popular"]).notes, notes, strict=True):
        assert expected in said


def test_users_may_share_a_session_number(log):
    path = log("user,session,item", "ann,1,a", "bo,1,b", "ann,1,c", "ann,2,c", "ann,1,c")
    assert lists(path, Repeat()) == [[0], [2]]


def test_the_interest_and_the_prediction_can_be_supplied():
    seen = lists(
        visit("abab"),
        "popular",
        predict=lambda event, previous: event.item == 1 or previous is None,
        prediction=lambda recommender, query: -recommender.score(query),
    )
    assert seen == [[], [0], [1, 0]]


def test_a_recommender_that_tries_to_see_the_future_cannot():
    given = []

    class Cheat:
        """Recommends what it can find in its history, or else every item that has an id."""

        def fit(self, history):
            self.count = len(history.item_ids)
            arrays = [value for value in vars(history).values() if isinstance(value, np.ndarray)]
            given.extend(x for a in arrays for x in (a if a.base is None else a.base).tolist())
            given.extend(history.matrix.indices)

        def observe(self, event):
            given.append(event.item)

        def score(self, query):
            given.append("asked")
            return np.ones(self.count)

    assert means(replay_log(visit("abc"), [Cheat()]))["hit_rate"] == 0
    assert given == [0, "asked", 1, "asked", 2]


@pytest.mark.parametrize("recommender", ["popular", "follows", "advisor", "random", "bias"])
def test_changing_later_events_changes_no_earlier_prediction(log, village, recommender):
    random = np.random.default_rng(0)

    def lines(first):
        actions = random.choice(["browse", "cheaper", "skip"], 40)
        return [
            f"u{at // 4 % 3},{at // 4},{random.integers(1, 13)},{action}"
            for at, action in enumerate(actions, first)
        ]

    past = ["user,session,item,action", *lines(0)]
    one, other = (lists(log(*past, *lines(40)), recommender, catalog=village) for _ in range(2))
    assert one[:30] == other[:30]
    assert one[30:] != other[30:]


def test_only_a_catalog_offers_items_before_their_first_event(log, village):
    path = log("user,item", "ann,12", "ann,10")
    assert lists(path, "popular") == [[1]]
    assert lists(path, "popular", catalog=village) == [[11, 0, 1, 2, 3]]


def test_the_mean_is_over_events_and_the_interval_over_users(log):
    hits, misses = ["ann,a"] * 51, ["bo,a", "bo,b"] * 75 + ["bo,a"]
    report = replay_log(log("user,item", *hits, *misses), [Repeat()])
    assert [report.rows[0][key] for key in ("mean", "low", "high", "events")] == [0.25, 0, 1, 200]
    over_time = [row for row in report.tables["over_time"] if row["metric"] == "hit_rate"]
    assert [row["mean"] for row in over_time] == [1] * 5 + [0] * 15


@pytest.mark.parametrize(
    ("lines", "options", "message"),
    [
        (["user,item,action", "u,1,view", "u,2,end"], {"predict": "ned"}, "from: end, view"),
        (["user,item", "u,1", "u,2"], {"predict": "end"}, "no action column"),
        (["user,item", "u,1", "v,2"], {}, "no event to predict"),
        (["user,item", "u,x", "u,y"], {}, "No item of the events is in the catalog"),
        (["user,item", "u,1", "u,2"], {"prediction": lambda *_: {}["x"]}, "KeyError.*test_logs"),
    ],
)
def test_what_cannot_be_replayed_says_why(log, village, lines, options, message):
    with pytest.raises(AdvisorError, match=message):
        replay_log(log(*lines), ["popular"], catalog=village, **options)


def test_the_reference_values_on_entree(real_data):
    report = replay_log(
        real_data / "logs/entree-sessions.csv.gz",
        ["popular", "follows", "follows(actions=true)"],
        catalog=Catalog.load(real_data / "catalogs/entree.csv"),
        predict="end",
    )
    reference = [0.096, 0.020, 0.675, 0.305, 0.709, 0.414]
    assert [row["mean"] for row in report.rows] == pytest.approx(reference, abs=0.001)
    assert {row["events"] for row in report.rows} == {26_188}
