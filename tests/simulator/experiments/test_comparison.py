import gc
import tracemalloc
from dataclasses import replace

import pytest
from distributed import LocalCluster

from advisor import AdvisorError, Conversation
from advisor.language.generation.verbalizer import Verbalizer
from advisor.moves import Close, RecommendItem
from simulator import Experiment, compare_policies, reproduce_paper

SMALL = Experiment(policies=["adaptive", "random"], warm_up=4, users=12, conversations=3, seed=7)


def means(report, policy):
    return {row["metric"]: row["mean"] for row in report.rows if row["policy"] == policy}


class Deaf:
    def decide(self, search, profile):
        return RecommendItem(search.catalog.id_at(len(search.rejected)))


class Quitter:
    def decide(self, search, profile):
        return Close()


class Pushy:
    """Closes on an item that nobody accepted."""

    def decide(self, search, profile):
        return Close(search.best(profile))


def test_ignoring_constraints_giving_up_and_pushing_all_score_badly():
    report = compare_policies(replace(SMALL, policies=["paper", Deaf(), Quitter(), Pushy()]))
    paper, deaf = means(report, "paper"), means(report, "Deaf")
    assert deaf["success"] < 0.6 < 0.95 < paper["success"]
    assert deaf["replies"] > paper["replies"] + 2
    for name in ("Quitter", "Pushy"):
        assert (means(report, name)["replies"], means(report, name)["success"]) == (15, 0)


def test_adding_a_policy_changes_no_other_policys_figures():
    more = compare_policies(replace(SMALL, policies=["entropy", "random", "adaptive"]))
    for policy in SMALL.policies:
        assert means(more, policy) == means(compare_policies(SMALL), policy)


def test_a_policy_paired_with_itself_differs_by_nothing():
    report = compare_policies(
        replace(SMALL, policies={"a": "random", "b": "random"}, mishear=0.2, drift=0.2)
    )
    assert {(row["low"], row["high"]) for row in report.tables["differences"]} == {(0, 0)}


def test_a_dask_cluster_gives_the_same_result():
    with LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as cluster:
        remote = compare_policies(SMALL, cluster=cluster.scheduler_address)
        served = cluster.scheduler.task_prefixes
    local = compare_policies(SMALL)
    assert served
    assert (remote.tables, remote.texts) == (local.tables, local.texts)


class Fragile:
    def decide(self, search, profile):
        return RecommendItem(search.best(profile)) if "user5 " not in search.seed else 1 / 0


def test_an_exception_stops_the_run_and_names_what_reproduces_it():
    message = "seed 7, user 5, conversation 1: ZeroDivisionError.*--seed 7 --first-user 5 --users 1"
    for settings in ({}, {"first_user": 5, "users": 1}):
        with pytest.raises(AdvisorError, match=message):
            compare_policies(replace(SMALL, policies=[Fragile()], **settings))


@pytest.fixture
def no_cycle_collector():
    """The worst case. When the collector runs depends on all that the process did before."""
    gc.disable()
    yield
    gc.enable()


@pytest.mark.usefixtures("no_cycle_collector")
@pytest.mark.parametrize("policy", ["paper", "adaptive"])
def test_nothing_of_a_users_conversations_outlives_them(village, policy):
    def held():
        return sum(type(thing) in (Conversation, Verbalizer) for thing in gc.get_objects())

    before = held()
    compare_policies(replace(SMALL, policies=[policy], catalog=village))
    assert held() <= before


@pytest.mark.usefixtures("no_cycle_collector")
def test_memory_grows_only_by_the_result_rows(village):
    def run(users):
        compare_policies(
            Experiment(policies=["paper"], catalog=village, users=users, conversations=20)
        )

    def peak(users):
        tracemalloc.start()
        run(users)
        try:
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    run(45), run(45)  # Python's bounded free lists take two runs to fill, and tracing is slow
    many, few = peak(45), peak(5)
    assert (many - few) / (40 * 20) < 500  # bytes a conversation; a transcript takes thousands


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"users": 0}, "users must be a whole number from 1"),
        ({"seed": -1}, "seed must be"),
        ({"mishear": 2}, "from 0 to 1"),
        ({"policies": "paper"}, "a list"),
        ({"policies": ["paper", "paper"]}, "named differently"),
        ({"users": 10**9}, "at most 10,000,000"),
        ({"user_kind": "gaol"}, 'Did you mean "goal"'),
    ],
)
def test_bad_settings_are_refused(settings, message):
    with pytest.raises(AdvisorError, match=message):
        compare_policies(replace(SMALL, **settings))


def test_the_papers_figure():
    loss = {(row["model"], row["conversation"]): row["loss"] for row in reproduce_paper().rows}
    assert loss["paper", 0] == pytest.approx(0.5, abs=0.05)
    assert loss["paper", 10] <= 0.20
    assert loss["adaptive", 10] <= 0.15
    assert all(0.45 <= loss["wrong_user", n] <= 0.55 for n in range(11))
