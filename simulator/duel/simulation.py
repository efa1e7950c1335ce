"""A duel with simulated users."""

from math import isqrt
from typing import Any

from numpy.random import default_rng

from advisor.engine import DEFAULT_POLICY
from advisor.errors import AdvisorError, unknown_name
from advisor.frontends.catalogs import CatalogSource
from advisor.policies import Policy
from advisor.progress import progress
from advisor.store import MemoryStore, StoreSource, existing_store, store_name
from simulator.duel.duel import Duel, Side
from simulator.duel.lists.rounds import action_weights
from simulator.duel.rounds import Weights
from simulator.experiments import Experiment
from simulator.experiments.trial import SECONDS_A_DAY
from simulator.reports import Report
from simulator.users import converse, make_user
from simulator.users.user import require_tastes
from simulator.validation import check_integer

_USER_OPTIONS = ("user_kind", "patience", "volunteer", "mishear", "drift", "text", "model")


def simulate_duel(
    first: Side,
    second: Side,
    *,
    catalog: CatalogSource = None,
    presentation: str | None = None,
    policy: str | Policy = DEFAULT_POLICY,
    top: int = 4,
    weights: Weights | None = None,
    lead: int | None = None,
    users: int = 100,
    conversations: int = 10,
    store: StoreSource | None = None,
    seed: int = 0,
    **manner: Any,
) -> Report:
    """Run a duel with simulated users, each of whom has one conversation a day.

    Args:
        first: One side: a policy, a ranker or a recommender, as a name or an object.
        second: The other side.
        catalog: A `Catalog`, a file or a name. The default is the demo.
        presentation: How the sides take part, as for `Duel`.
        policy: The policy that asks the questions in a duel of lists.
        top: The length of each list.
        weights: Changes to what actions on a listed item earn, such as `{"ask_detail": 0.5}`.
        lead: How many rounds ahead a side must get to win a user. The default is the square root of
            half the conversations, rounded down.
        users: How many users there are.
        conversations: How many conversations each user has.
        store: A new file, database or `Store` in which to keep the conversations.
        seed: Decides all that is random.
        **manner: How users behave: an `Experiment`'s `user_kind`, `patience`, `volunteer`,
            `mishear`, `drift`, `text` and `model`.

    Returns:
        The same tables as `report_duel`.

    Raises:
        AdvisorError: If a name or a setting is not valid, or the store is already in use.
    """
    for name in manner.keys() - _USER_OPTIONS:
        raise unknown_name("simulate_duel has no option", name, _USER_OPTIONS)
    run = Experiment(catalog=catalog, users=users, conversations=conversations, seed=seed, **manner)
    catalog, weights = run.load_catalog(), action_weights(weights)
    if store and _is_in_use(store):
        raise AdvisorError(
            f"{store_name(store)} exists. Give a new file or database, "
            "to keep simulated users apart."
        )
    if lead is None:
        # Even sides take lead² rounds to part, so this is the most that users have time to reach.
        lead = max(isqrt(conversations // 2), 1)
    lead = check_integer("lead", lead)
    # Each purpose has a generator, so that no side can shift a user's goals.
    rngs = [default_rng([seed, n]).spawn(4) for n in range(users)]
    people = [make_user(run.user_kind, catalog, tastes) for tastes, *_ in rngs]
    day = 0
    duel = Duel(
        catalog,
        first,
        second,
        store=store or MemoryStore(),
        presentation=presentation,
        policy=policy,
        model=run.model,
        top=top,
        seed=seed,
        clock=lambda: day * SECONDS_A_DAY,
    )
    for visit in progress(range(users * conversations), "Conversations"):
        day, number = divmod(visit, users)
        _, wishes, answers, drift = rngs[number]
        if run.drift and day:
            require_tastes(people[number], "--drift").drift(run.drift, drift)
        people[number].begin(wishes)
        converse(duel.start(f"user{number}"), people[number], run.manner, answers)
    return duel.report(weights=weights, lead=lead)


def _is_in_use(store: StoreSource) -> bool:
    """Return whether a file or database has a store, or a store object has a conversation."""
    kept = existing_store(store, read_only=True)
    return kept is not None and (kept is not store or bool(kept.all_transcripts()))
