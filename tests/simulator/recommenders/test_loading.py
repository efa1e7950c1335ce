import numpy as np
import pytest

from advisor.errors import AdvisorError
from simulator.datasets import Event, Events
from simulator.recommenders import Query, load_recommender, names_of
from simulator.recommenders.popular import Popular

HISTORY = Events(["ann", "bo"], ["a", "b", "c"], np.array([0, 0, 1]), np.array([0, 1, 1]))


class Bare:
    def fit(self, history):
        self.size = len(history.item_ids)

    def score(self, query):
        return list(range(self.size))


class Short(Bare):
    def score(self, query):
        return [1.0]


def scores(spec, **supplied):
    recommender = load_recommender(spec, **supplied)
    recommender.fit(HISTORY)
    return recommender.score(Query(user=0)).tolist()


def test_settings_are_read_as_numbers_and_switches():
    model = load_recommender("cf (shrink=true, neighbours = 4, caution=0.25)").inner
    assert (model.shrink, model.neighbours, model.caution) == (True, 4, 0.25)
    assert load_recommender("cf()").inner.shrink is False


@pytest.mark.parametrize("name", ["random", "mf"])
def test_the_seed_is_supplied_unless_it_is_a_setting(name):
    assert scores(name, seed=1) != scores(name, seed=2)
    assert scores(f"{name}(seed=1)", seed=2) == scores(name, seed=1)


def test_the_catalog_is_supplied_to_a_function_that_asks_for_it(village):
    given = []
    load_recommender(lambda catalog: given.append(catalog) or Bare(), catalog=village)
    assert given == [village]


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("populer", 'Did you mean "popular"'),
        ("nowhere_at_all:Mine", "Write it as module:name"),
        ("advisor", "Give --catalog"),
        ("fractions:Fraction", "give it a fit method"),
        ("math:pi(digits=3)", "takes no settings. Name its class"),
        ("mf(50)", r"Write them like mf\(factors=50"),
        ("cf(shrink=True)", r"cf\(shrink=true\)"),
        ("mf(factor=50)", "'factor'.*Its settings: factors, "),
        ("mf(factors=0)", "factors cannot be 0. Give a whole number, 1 or more"),
        ('mf(factors="many")', "factors cannot be 'many'. Give a whole number"),
        ("mf(factors=2.5)", "factors cannot be 2.5"),
        ("mf(factors=true)", "factors cannot be True"),
        ("mf(regularization=0)", "regularization cannot be 0. Give a number above 0"),
        ("mf(seed=-1)", "seed cannot be -1. Give a whole number, 0 or more"),
        ("bias(damping=-1)", "damping cannot be -1. Give a number, 0 or more"),
        ("bias(damping=nan)", "damping cannot be nan"),
        ('cf(shrink="no")', "shrink cannot be 'no'. Give true or false"),
        ("weights(neighbours=0)", "neighbours cannot be 0"),
        ("rules(rules=-3)", "rules cannot be -3"),
    ],
)
def test_a_bad_name_or_setting_is_told_with_its_cure(spec, message):
    with pytest.raises(AdvisorError, match=message):
        load_recommender(spec)


def test_an_object_is_copied_so_the_callers_stays_unfitted():
    mine = Popular()
    assert scores(mine) == [1, 2, 0]
    assert mine.counts.size == 0


def test_predict_and_observe_may_be_left_out():
    recommender = load_recommender(Bare)
    recommender.fit(HISTORY)
    recommender.observe(Event(1, 2))
    assert np.isnan(recommender.predict(0, np.array([0, 2]))).tolist() == [True, True]


def test_too_few_scores_are_refused():
    with pytest.raises(AdvisorError, match=r"Short\.score gave 1 numbers, not 3"):
        scores(Short)


def test_two_objects_of_one_class_get_different_names():
    assert names_of([Bare(), "mf(factors=2)", Bare()]) == ["Bare", "mf(factors=2)", "Bare #2"]


@pytest.mark.parametrize("specs", ["mf", []])
def test_recommenders_come_as_a_list(specs):
    with pytest.raises(AdvisorError, match="list of one or more"):
        names_of(specs)
