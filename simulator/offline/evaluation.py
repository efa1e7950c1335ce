"""Off-line evaluation: train recommenders on a part of the ratings, and test on the rest."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
from scipy import sparse

from advisor.frontends.catalogs import CatalogSource, as_catalog
from advisor.progress import progress
from simulator.arrays import Floats
from simulator.datasets import Events, read_events
from simulator.datasets.role_table import TableSource
from simulator.metrics.prediction import prediction_accuracy, rating_scale
from simulator.metrics.top_n import Convention, RankedLists
from simulator.offline.list_evaluator import ListEvaluator
from simulator.offline.notes import event_notes
from simulator.offline.selector_parser import as_selector
from simulator.offline.selectors import Selector
from simulator.offline.splits import Split, make_splits
from simulator.offline.summary import RecommenderResult, summarize
from simulator.recommenders import Query, Recommender, load_recommender, names_of
from simulator.recommenders.ranking import best_items
from simulator.reports import Report


def evaluate(
    ratings: TableSource | Events,
    recommenders: Sequence[str | Recommender],
    *,
    split: str = "user",
    holdout: float = 0.2,
    folds: int = 1,
    top: int = 10,
    candidates: str | Selector = "all",
    exclude: str | Selector = "train",
    good: str | Selector = "test",
    convention: Convention = "lenskit",
    catalog: CatalogSource = None,
    columns: Mapping[str, str] | None = None,
    seed: int = 0,
) -> Report:
    """Train recommenders on a part of the ratings, and measure them on the rest.

    Every recommender meets the same split and the same candidates. A selector is a `Selector` or
    its text, such as "add_random(test, 100)".

    Args:
        ratings: Ratings or clicks: a file, a DataFrame, a dict of columns or `Events`.
        recommenders: Built-in names, `module:name`s or objects.
        split: What to hold out: each "user"'s random ratings, their "last" ones, or all after one
            "time".
        holdout: The share to hold out, or from 1 up a count.
        folds: How many times to train, each time to test other users.
        top: The length of each list.
        candidates: The selector of the items to rank.
        exclude: The selector of the items never to list.
        good: The selector of the items that count as hits.
        convention: Whose definitions of the discount and of precision to use: "lenskit" or "trec".
        catalog: A `Catalog`, a file or a name, for recommenders that need to know the items.
        columns: Headers by role, as for `read_events`.
        seed: Decides all that is random.

    Returns:
        The tables `summary`, `differences` and `by_user`. The `notes` say what was ignored.

    Raises:
        AdvisorError: If the ratings cannot be read or split, or a name or a setting is not valid.
    """
    catalog = as_catalog(catalog)
    evaluator = ListEvaluator(top, as_selector(good), convention)
    offered, excluded = as_selector(candidates), as_selector(exclude)
    specs = dict(zip(names_of(recommenders), recommenders, strict=True))
    for spec in recommenders:  # a misspelt name should not wait for the others to finish
        load_recommender(spec, catalog=catalog)
    if not isinstance(ratings, Events):
        ratings = read_events(ratings, columns=columns)
    events = ratings.latest()
    results = {name: RecommenderResult() for name in specs}
    predictions: dict[str, list[Floats]] = {name: [] for name in specs}
    tests = []
    for part in make_splits(events, split, holdout, folds, seed):
        tests.append(part.test.matrix.tocoo())
        for name, spec in specs.items():
            recommender = load_recommender(spec, seed=seed, catalog=catalog)
            recommender.fit(part.train.copy())  # it may change what it is given
            lists = _recommend(recommender, name, part, top, offered, excluded)
            results[name].add(evaluator.measure(lists, part))
            results[name].listed.append(lists.items)
            predictions[name].append(_predict(recommender, part))
    for name, result in results.items():
        result.add(_prediction_figures(events, tests, np.concatenate(predictions[name])))
    report = summarize(results, evaluator, events.user_ids, len(events.item_ids))
    return replace(report, notes=list(event_notes(ratings, evaluator.good)))


def _recommend(
    recommender: Recommender,
    name: str,
    split: Split,
    top: int,
    candidates: Selector,
    exclude: Selector,
) -> RankedLists:
    lists = []
    for user in progress(split.users, name):
        is_candidate = split.select(candidates, user, exclude)
        scores = np.where(is_candidate, recommender.score(Query(user)), np.nan)
        lists.append(best_items(scores, top))
    return RankedLists.from_rows(
        np.repeat(split.users, list(map(len, lists))), np.concatenate(lists), top
    )


def _predict(recommender: Recommender, split: Split) -> Floats:
    """Predict the test ratings, in the order of the test matrix's entries."""
    test = split.test.matrix
    if split.test.ratings is None:
        return np.full(test.nnz, np.nan)
    items = np.split(test.indices.astype(np.intp), test.indptr[1:-1])
    return np.concatenate([recommender.predict(user, items[user]) for user in split.users])


def _prediction_figures(
    events: Events, tests: Sequence[sparse.coo_array], predictions: Floats
) -> dict[str, Floats]:
    if events.ratings is None or np.isnan(predictions).all():
        return {}
    users = np.concatenate([test.row for test in tests]).astype(np.intp)
    ratings = np.concatenate([test.data for test in tests])
    return prediction_accuracy(
        users, ratings, predictions, len(events.user_ids), rating_scale(events.ratings)
    )
