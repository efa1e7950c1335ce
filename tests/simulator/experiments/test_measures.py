from dataclasses import replace

import pytest

from advisor import AdvisorError
from advisor.moves import AcceptItem, ListItems, RecommendItem, RejectItem
from simulator import Experiment, compare_policies


class WantsSeven:
    """Has no tastes."""

    wishes = ()

    def __init__(self, catalog, rng):
        pass

    def begin(self, rng):
        pass

    def respond(self, reply, rng):
        shown = [item.id for item in reply.items or [reply.item]]
        return [AcceptItem("7") if "7" in shown else RejectItem()]


class FourAtATime:
    def decide(self, search, profile):
        return ListItems(tuple(item.id for item in search.items[:4]))


class BestFirst:
    def decide(self, search, profile):
        return RecommendItem(search.best(profile))


class Dearest:
    def score(self, search, profile):
        return [item.values["cost"] or 0 for item in search.items]


@pytest.fixture
def experiment(village):
    return Experiment(
        policies=[FourAtATime()], catalog=village, user_kind=WantsSeven, users=2, conversations=1
    )


def means(experiment):
    return {row["metric"]: row["mean"] for row in compare_policies(experiment).rows}


def test_each_item_beyond_the_first_of_a_reply_costs_a_fifth_of_a_reply(experiment):
    figures = means(experiment)
    assert (figures["replies"], figures["effort"]) == (2, 2 + 6 * 0.2)


def test_a_failure_costs_all_the_patience_and_what_was_read(experiment):
    figures = means(replace(experiment, patience=1))
    assert (figures["success"], figures["effort"]) == (0, 1 + 3 * 0.2)


def test_figures_that_need_tastes_are_left_out_for_users_who_have_none(experiment):
    report = compare_policies(replace(experiment, policies=[FourAtATime(), BestFirst()]))
    for table in ("summary", "differences", "by_conversation"):
        metrics = {row["metric"] for row in report.tables[table]}
        assert "effort" in metrics
        assert metrics.isdisjoint({"utility", "attribute_loss", "value_loss"})
    assert all(panel.curves for panel in report.plots["learning_curves"])


def test_drift_is_refused_for_users_without_tastes(experiment):
    with pytest.raises(AdvisorError, match=r"^--drift needs users with tastes, and WantsSeven"):
        means(replace(experiment, drift=0.5))


def test_a_ranker_orders_the_offers_and_is_saved_with_the_settings(experiment):
    ranked = replace(experiment, policies=[BestFirst()], ranker=Dearest())
    assert means(ranked)["effort"] == 2  # only the Gilt Ladle is dearer
    assert ":Dearest" in ranked.to_toml()


def test_a_misspelt_ranker_is_not_reported_as_a_crash(experiment):
    with pytest.raises(AdvisorError, match=r"^Cannot load the ranker"):
        means(replace(experiment, ranker="nowhere:Mine"))
