import pickle

import numpy as np
import pytest

from advisor import Advisor, AdvisorError
from advisor.moves import Critique
from simulator.datasets import Event, Events
from simulator.recommenders import Query
from simulator.recommenders.advisor import AdvisorRecommender

# An item's position is its id in the village, which has no item "0".
IDS = [str(number) for number in range(13)]
THAI, GREEK = 3, 4


def history(*events):
    columns = [None if None in c else np.array(c) for c in zip(*events, strict=True)]
    return Events(["ann", "bo"], IDS, *(columns or [np.zeros(0, int)] * 2))


def fitted(catalog, *events):
    recommender = AdvisorRecommender(catalog)
    recommender.fit(history(*events))
    return recommender


def ranking(recommender, query):
    scores = recommender.score(query)
    return [IDS[item] for item in (-scores).argsort(kind="stable") if not np.isnan(scores[item])]


def test_an_item_alone_gives_what_a_chat_gives_for_more_like_this(village):
    for item in range(1, 13):
        chat = Advisor(village).start("ann")
        chat.send([Critique(direction="similar", item_id=IDS[item])])
        assert ranking(fitted(village), Query(item=item)) == [one.id for one in chat.matches()]


def test_a_critique_keeps_only_the_items_that_answer_it(village):
    recommender = fitted(village)
    under_22_dollars = {"1", "3", "6", "8", "10"}
    assert set(ranking(recommender, Query(item=2, action="cheaper"))) == under_22_dollars
    assert not {"1", "3"} & set(ranking(recommender, Query(item=2, action="different_cuisine")))


@pytest.mark.parametrize(("item", "action"), [(2, "browse"), (2, "end"), (8, "cheaper")])
def test_an_action_that_asks_nothing_possible_leaves_more_like_this(village, item, action):
    recommender = fitted(village)
    assert ranking(recommender, Query(None, item, action)) == ranking(recommender, Query(item=item))


def test_ratings_teach_each_user_their_own_taste(village):
    ann = [Event(0, 1, 5.0), Event(0, 2, 5.0), Event(0, 5, 1.0)]
    bo = [Event(1, 1, 1.0), Event(1, 2, 1.0), Event(1, 5, 5.0)]
    recommender = fitted(village, *ann, *bo)
    anns, bos = recommender.score(Query(0)), recommender.score(Query(1))
    assert anns[THAI] / anns[GREEK] > bos[THAI] / bos[GREEK]


def test_a_visit_accepts_its_last_item_and_ignores_those_only_browsed(village):
    browsed, ended = Event(0, 5, action="browse", session=0), Event(0, 1, action="end", session=0)
    whole, last = fitted(village, browsed, ended), fitted(village, ended)
    np.testing.assert_array_equal(whole.score(Query(0)), last.score(Query(0)))
    anns, bos = (whole.score(Query(user)) for user in (0, 1))
    assert anns[1] / np.nansum(anns) > bos[1] / np.nansum(bos)


def test_a_critiqued_item_counts_against_itself(village):
    recommender = fitted(village, Event(0, 8, action="cheaper", session=0))
    assert recommender.score(Query(0))[8] < recommender.score(Query(1))[8]


def test_asking_along_the_way_changes_nothing_that_is_learned(village):
    steps = [(5, "cheaper", 0), (2, "end", 0), (9, "cheaper", 1), (1, "end", 1)]
    events = [Event(0, item, action=action, session=visit) for item, action, visit in steps]
    observing = fitted(village)
    for event in events:
        observing.observe(event)
        observing.score(Query(0))[:] = 0
        observing.score(Query(0, event.item, event.action))[:] = 0
    copy = pickle.loads(pickle.dumps(observing))
    for query in (Query(0), Query(0, 9, "cheaper")):
        np.testing.assert_array_equal(copy.score(query), fitted(village, *events).score(query))


def test_refitting_forgets(village):
    recommender = fitted(village, Event(0, 1))
    recommender.fit(history())
    np.testing.assert_array_equal(recommender.score(Query(0)), recommender.score(Query()))


def test_an_item_that_the_catalog_lacks_has_no_score(village):
    recommender = fitted(village, Event(0, 0))
    for query in (Query(), Query(0), Query(99), Query(0, 0, "cheaper")):
        assert np.isnan(recommender.score(query)).tolist() == [True] + [False] * 12


def test_a_catalog_of_other_items_is_refused(village):
    with pytest.raises(AdvisorError, match='like "x9", and its ids like "1"'):
        AdvisorRecommender(village).fit(Events(["ann"], ["x9"], np.array([0]), np.array([0])))
