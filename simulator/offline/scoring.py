"""Off-line evaluation of lists that were made elsewhere."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from advisor.errors import AdvisorError
from simulator.arrays import Floats, Ints, Mask
from simulator.datasets import Events
from simulator.datasets.ids import shared_ids
from simulator.datasets.reading import ROLES, open_event_table, with_optional_columns
from simulator.datasets.role_table import RoleTable, TableSource
from simulator.metrics.top_n import Convention, RankedLists
from simulator.offline.list_evaluator import ListEvaluator
from simulator.offline.notes import event_notes, list_notes, overlap_notes
from simulator.offline.selector_parser import as_selector
from simulator.offline.selectors import Selector
from simulator.offline.splits import Split
from simulator.offline.summary import RecommenderResult, summarize
from simulator.reports import Report

_LIST_ROLES = ("user", "item", "rank", "score", "recommender")
_OPTIONAL_ROLES = ("rating", "time", "action", "session")


def score_lists(
    lists: TableSource,
    test: TableSource,
    *,
    train: TableSource | None = None,
    top: int = 10,
    good: str | Selector = "test",
    convention: Convention = "lenskit",
    columns: Mapping[str, str] | None = None,
) -> Report:
    """Measure ranked lists that were made elsewhere against test ratings.

    Every user in `test` counts, with or without a list. A table is a file, a DataFrame or a dict of
    columns.

    Args:
        lists: A table with the columns user, item, rank or score, and maybe recommender.
        test: A table with the columns user and item, and maybe rating.
        train: The training ratings. They add popularity, novelty, diversity and catalog coverage.
        top: The length at which each list is cut.
        good: The items that count as hits: a `Selector` or its text, such as "rating >= 4".
        convention: Whose definitions of the discount and of precision to use: "lenskit" or "trec".
        columns: Headers by role, for any of the tables.

    Returns:
        The tables `summary`, `differences` and `by_user`. The `notes` say what was ignored, and how
        many test rows are in `train` too.

    Raises:
        AdvisorError: If a table cannot be read, a list has an item twice, or no listed user is in
            `test`.
    """
    evaluator = ListEvaluator(top, as_selector(good), convention)
    given = columns or {}
    of_lists = {role: given[role] for role in given if role in _LIST_ROLES or role not in ROLES}
    of_events = {role: given[role] for role in given if role in ROLES}
    source = RoleTable(lists, _LIST_ROLES, of_lists, shared=("user", "item"))
    costs = source.order_keys()
    event_tables = [open_event_table(test, of_events)]
    if train is not None:  # only its users and items are measured, so it may lack the rest
        event_tables.append(open_event_table(train, of_events, shared=_OPTIONAL_ROLES))
    user_ids, (users, *raters) = shared_ids([each.ids("user") for each in (source, *event_tables)])
    item_ids, (items, *others) = shared_ids([each.ids("item") for each in (source, *event_tables)])
    test_events, *train_events = (
        with_optional_columns(Events(user_ids, item_ids, own_users, own_items), each)
        for own_users, own_items, each in zip(raters, others, event_tables, strict=True)
    )
    split = Split(train_events[0] if train_events else test_events.take(np.arange(0)), test_events)
    if not (tested := (np.diff(test_events.matrix.indptr) > 0)[users]).any():
        raise AdvisorError(
            f'No user in the lists, such as "{user_ids[users[0]]}", is in the test ratings, which '
            f'have "{user_ids[test_events.users[0]]}". Use the same ids in both.'
        )
    results = {}
    for name, own in _by_recommender(source).items():
        rows = _in_order(np.flatnonzero(tested & own), users, costs)
        owners, listed = users[rows], items[rows]
        _refuse_repeats(source, rows, owners * len(item_ids) + listed)
        ranked = RankedLists.from_rows(owners, listed, top)
        results[name] = RecommenderResult(evaluator.measure(ranked, split), [ranked.items])
    report = summarize(results, evaluator, user_ids, len(item_ids) if train_events else None)
    notes = [
        *event_notes(test_events, evaluator.good),
        *overlap_notes(split),
        *list_notes(results, users[~tested]),
    ]
    if not np.bincount(test_events.items, minlength=len(item_ids))[items].any():
        notes.append(
            f'No listed item, such as "{item_ids[items[0]]}", is in the test ratings, which have '
            f'"{item_ids[test_events.items[0]]}". Check that both use the same ids.'
        )
    return replace(report, notes=notes)


def _by_recommender(source: RoleTable) -> dict[str, Mask | bool]:
    if "recommender" not in source:
        return {"": True}
    cells = source.cells("recommender")
    return {name: cells.holds(name) for name in cells.texts}


def _in_order(rows: Ints, users: Ints, costs: Floats) -> Ints:
    """Sort the rows by user, and then best first. Ties keep their order."""
    # Complex numbers sort by both parts in one pass, which is quick on rows already in order.
    return rows[np.argsort(users[rows] + 1j * costs[rows], kind="stable")]


def _refuse_repeats(source: RoleTable, rows: Ints, pairs: Ints) -> None:
    ordered = np.sort(pairs)
    if len(twice := ordered[1:][ordered[1:] == ordered[:-1]]):
        row = int(rows[pairs == twice[0]].max())
        raise source.row_error(row, "item", "is in this user's list twice")
