"""Replay of the advisor's own chats: how well would a user model have predicted them?"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from heapq import heappop, heappush
from inspect import signature
from typing import Any

import numpy as np

from advisor.catalog import Catalog
from advisor.errors import AdvisorError
from advisor.moves import AcceptItem, Constraint, Transcript
from advisor.personalization import Profile, UserModel
from advisor.policies import Policy, load_policy, model_of
from advisor.policies.loading import POLICIES
from advisor.policies.plug_ins import import_named
from advisor.retrieval import Search
from advisor.retrieval.filtering import allowed_codes
from advisor.store import MemoryStore, StoreSource, store_name
from advisor.store.profiles import load_profile
from simulator.recommenders import names_of
from simulator.recommenders.ranking import best_items
from simulator.replay.monitor import monitor_replay
from simulator.replay.results import ReplayResult, summarize_replay
from simulator.replay.steps import Hit
from simulator.replay.stored_chats import read_chats
from simulator.reports import Report

ModelSpec = str | Policy | UserModel | Callable[[Catalog], UserModel]


def replay_store(
    store: StoreSource,
    policies: Sequence[ModelSpec],
    *,
    catalog: Catalog | str | None = None,
    top: int = 10,
) -> Report:
    """Have each user model predict the answers and accepted items of a store's chats.

    Each chat is predicted from those that ended before it began. The store is never changed.

    Args:
        store: A path, a postgresql:// address or a `Store`.
        policies: User models, or policies that stand for theirs: names, classes or objects.
        catalog: A `Catalog`, or its name in the store, to replay only the chats about that one.
        top: The length of the list in which a prediction is looked for.

    Returns:
        The tables `summary`, `differences` and `over_time`.

    Raises:
        AdvisorError: If the store has nothing to predict, a name is unknown, or a model fails.
    """
    if isinstance(policies, str) or not policies:
        raise AdvisorError("Give the policies as a list of one or more.")
    specs: Sequence[Any] = policies
    hit, results = Hit(top), {name: ReplayResult() for name in names_of(specs)}
    users: dict[str, int] = {}
    for items, chats in read_chats(store, catalog):
        for spec, (name, result) in zip(specs, results.items(), strict=True):
            with monitor_replay(name, chats, len(chats)) as in_order:
                for chat, profile in _with_profiles(in_order, items, _load_model(spec, items)):
                    for figures in _accuracies(items, chat, profile, hit):
                        result.add(users.setdefault(chat.user, len(users)), figures)
    if not any(result.figures for result in results.values()):
        raise AdvisorError(
            f"No chat in {store_name(store)} has an answer or an accepted item that the catalog "
            "knows, so there is nothing to predict. Have more conversations, or check --catalog."
        )
    return summarize_replay(results)


def _load_model(spec: Any, catalog: Catalog) -> UserModel:
    found = import_named(spec, "policy", POLICIES) if isinstance(spec, str) else spec
    if callable(found) and "catalog" in signature(found).parameters:
        found = found(catalog=catalog)
    elif isinstance(found, type) and hasattr(found, "learn"):
        found = found(catalog) if signature(found).parameters else found()
    model: UserModel = found if hasattr(found, "learn") else model_of(load_policy(found), catalog)
    return model


def _with_profiles(
    chats: Iterable[Transcript], catalog: Catalog, model: UserModel
) -> Iterator[tuple[Transcript, Profile]]:
    """Yield each chat with its user's profile at its start.

    A chat is learned from only once it has ended, which may be after later ones began.
    """
    learned = MemoryStore()
    under_way: list[tuple[float, int, Transcript]] = []
    for number, chat in enumerate(chats):
        while under_way and under_way[0][0] <= chat.turns[0].time:
            *_, ended = heappop(under_way)
            learned.record(replace(ended, catalog=catalog.name), model)  # it may be renamed
        yield chat, load_profile(learned, catalog, model, chat.user)
        heappush(under_way, (chat.turns[-1].time, number, chat))


def _accuracies(
    catalog: Catalog, chat: Transcript, profile: Profile, hit: Hit
) -> Iterator[dict[str, float]]:
    for _, turn in chat.steps():
        for move in turn.moves:
            match move:
                case Constraint(name) if name in catalog.weights and not move.is_exclusion:
                    if codes := allowed_codes(catalog.columns[name], move):
                        yield _answer_accuracy(profile, name, codes, hit.length)
                case AcceptItem(str(item_id)) if (row := catalog.row_of(item_id)) is not None:
                    search = Search(catalog, catalog.rows)
                    opening = _item_accuracy(profile, search, row, hit)
                    for wish in turn.constraints:
                        if wish.attribute in catalog.columns:
                            search = search.constrained(wish)
                    yield _item_accuracy(profile, search, row, hit)
                    yield {f"opening_{metric}": figure for metric, figure in opening.items()}


def _answer_accuracy(
    profile: Profile, attribute: str, codes: list[int], top: int
) -> dict[str, float]:
    """Score the guess at an answer.

    Only the first guess is a hit, as many attributes have fewer values than a list has room for.
    """
    guesses = best_items(profile.liking(attribute), top)
    rank = next((rank for rank, code in enumerate(guesses, 1) if code in codes), np.inf)
    return {"answer_hit_rate": float(rank == 1), "answer_mrr": 1 / rank}


def _item_accuracy(profile: Profile, search: Search, row: int, hit: Hit) -> dict[str, float]:
    return hit(search.ranked(profile)[: hit.length].tolist(), np.array([row]))
