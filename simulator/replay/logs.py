"""Robbes's Algorithm 1: the accuracy of a recommender on a recorded history."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from advisor.catalog.attribute import value_key
from advisor.errors import AdvisorError, unknown_name
from advisor.frontends.catalogs import CatalogSource, as_catalog
from simulator.datasets import Event, Events, read_events
from simulator.datasets.role_table import TableSource
from simulator.recommenders import Query, Recommender, load_recommender, names_of
from simulator.recommenders.loading import has_observe
from simulator.recommenders.ranking import best_items
from simulator.replay.monitor import monitor_replay
from simulator.replay.recording import EventInContext, Recording
from simulator.replay.results import ReplayResult, summarize_replay
from simulator.replay.steps import Hit, Interest, Measure, Prediction, default_prediction
from simulator.reports import Report


def replay_log(
    log: TableSource | Events,
    recommenders: Sequence[str | Recommender],
    *,
    catalog: CatalogSource = None,
    predict: str | Interest | None = None,
    skip_repeats: bool = False,
    prediction: Prediction = default_prediction,
    top: int = 10,
    measures: Sequence[Measure] | None = None,
    columns: Mapping[str, str] | None = None,
    seed: int = 0,
) -> Report:
    """Have each recommender predict the events of a log, knowing only those before each.

    Args:
        log: A file, a DataFrame, a dict of columns or `Events`.
        recommenders: Built-in names, `module:name`s or objects.
        catalog: A `Catalog`, a file or a name. Without one, an item can be listed only after its
            first event.
        predict: The events to predict; by default, all but a visit's first. An action narrows that.
            A function of the event and the one before it in the visit, or None, replaces it.
        skip_repeats: Whether to pass over an event whose item is the previous one's.
        prediction: A function of the recommender and a `Query`, which returns a score for every
            item. The default calls `score`.
        top: The length of the list for the default measure, `Hit`.
        measures: The `Measure`s to use in place of that one.
        columns: Headers by role, as for `read_events`.
        seed: Decides all that is random.

    Returns:
        The tables `summary`, `differences` and `over_time`. The `notes` say what was ignored.

    Raises:
        AdvisorError: If the log cannot be read or has nothing to predict, a name is unknown, or a
            recommender fails.
    """
    catalog = as_catalog(catalog)
    names = names_of(recommenders)
    loaded = [load_recommender(spec, seed=seed, catalog=catalog) for spec in recommenders]
    measures = [Hit(top)] if measures is None else measures
    if not measures:
        raise AdvisorError("There is nothing to measure. Give measures, such as [Hit(10)].")
    events = log if isinstance(log, Events) else read_events(log, columns=columns)
    recording = Recording(events, catalog)
    interest = _interest(events, predict, skip_repeats)
    if not any(interest(step.event, step.previous) for step in recording):
        raise AdvisorError(
            "The log has no event to predict. One must follow another in the same visit, and pass "
            "--predict and --skip-repeats. Check those, and the user and session columns."
        )
    results = {}
    for name, recommender in zip(names, loaded, strict=True):
        with monitor_replay(name, recording, len(events)) as steps:
            recommender.fit(recording.empty_history())
            results[name] = _replay(recording, steps, recommender, interest, prediction, measures)
    notes = [
        f"{name} has no observe method, so it learned nothing from the log."
        for name, recommender in zip(names, loaded, strict=True)
        if not has_observe(recommender)
    ]
    return replace(summarize_replay(results), notes=[*recording.notes(), *notes])


def _replay(
    recording: Recording,
    steps: Iterable[EventInContext],
    recommender: Recommender,
    interest: Interest,
    prediction: Prediction,
    measures: Sequence[Measure],
) -> ReplayResult:
    result, length = ReplayResult(), max(measure.length for measure in measures)
    # That an item exists is itself news from the future, until the catalog or an event names it.
    unknown_items = np.where(recording.in_catalog, 0, np.nan)
    for event, previous, coming in steps:
        if interest(event, previous):
            query = (
                Query(event.user, previous.item, previous.action) if previous else Query(event.user)
            )
            listed = best_items(prediction(recommender, query) + unknown_items, length).tolist()
            for measure in measures:
                result.add(event.user, measure(listed[: measure.length], coming))
        recommender.observe(event)
        unknown_items[event.item] = 0
    return result


def _interest(events: Events, predict: str | Interest | None, skip_repeats: bool) -> Interest:
    """Return the test of whether an event is to be predicted."""
    action = _known_action(events, predict) if isinstance(predict, str) else None

    def interest(event: Event, previous: Event | None) -> bool:
        if skip_repeats and previous and previous.item == event.item:
            return False
        if callable(predict):
            return predict(event, previous)
        return previous is not None and action in (None, event.action)

    return interest


def _known_action(events: Events, action: str) -> str:
    if events.actions is None:
        raise AdvisorError(
            f'The log has no action column in which to find "{action}". '
            "Name it with --column action=HEADER, or leave out --predict."
        )
    known = sorted(filter(None, set(events.actions.tolist())))
    for spelling in (action, value_key(action)):
        if spelling in known:
            return spelling
    raise unknown_name("The log has no action", action, known)
