"""A duel with simulated users."""

from math import isqrt
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory

from numpy.random import default_rng

from advisor.catalog import Catalog
from advisor.engine import DEFAULT_POLICY
from advisor.errors import AdvisorError
from advisor.policies import Policy
from simulator.duel.duel import Duel, Side
from simulator.duel.judging import weights_with
from simulator.duel.rounds import Weights
from simulator.recommenders.settings import whole_number
from simulator.reports import Report
from simulator.reports.progress import progress
from simulator.users import Manner, converse, make_user

_SECONDS_A_DAY = 86_400


def simulate_duel(
    first: Side,
    second: Side,
    *,
    catalog: Catalog | None = None,
    presentation: str | None = None,
    policy: str | Policy = DEFAULT_POLICY,
    top: int = 4,
    weights: Weights | None = None,
    lead: int | None = None,
    user_kind: str = "goal",
    users: int = 100,
    conversations: int = 10,
    store: str | PathLike[str] | None = None,
    seed: int = 0,
) -> Report:
    """Each day, every user has one conversation. `store` is a new file in which to keep them."""
    catalog, weights = catalog or Catalog.demo(), weights_with(weights)
    if store and Path(store).expanduser().exists():
        raise AdvisorError(f"{store} exists. Give a new file, to keep simulated users apart.")
    seed = whole_number("seed", seed, least=0)
    visits = whole_number("users", users) * whole_number("conversations", conversations)
    # Even sides take lead² rounds to part, so this is the most that users have the time to reach.
    lead = isqrt(conversations // 2) or 1 if lead is None else whole_number("lead", lead)
    # Tastes, wishes and answers each have a generator, so that no side can shift a user's goals.
    rngs = [default_rng([seed, n]).spawn(3) for n in range(users)]
    people = [make_user(user_kind, catalog, tastes) for tastes, _, _ in rngs]
    day = 0
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        duel = Duel(
            catalog,
            first,
            second,
            store=store or Path(folder, "duel.db"),
            presentation=presentation,
            policy=policy,
            top=top,
            seed=seed,
            clock=lambda: day * _SECONDS_A_DAY,
        )
        for visit in progress(range(visits), "Conversations"):
            day, number = divmod(visit, users)
            _, wishes, answers = rngs[number]
            people[number].begin(wishes)
            converse(duel.start(f"user{number}"), people[number], Manner(), answers)
        return duel.report(weights=weights, lead=lead)
