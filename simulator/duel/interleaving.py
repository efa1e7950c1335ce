"""Interleaving of the two sides' rankings of a search into the list that the user sees."""

import json
from collections.abc import Sequence
from hashlib import sha256
from random import Random
from typing import NamedTuple

import numpy as np

from advisor.moves import AskBest, Critique
from advisor.personalization import Profile
from advisor.retrieval import Search
from simulator.duel.presentation import Rankings, Slot, get_presentation, merged


class InterleavedList(NamedTuple):
    """A list of items, each with the side that put it there."""

    slots: Sequence[Slot]
    uncredited: Sequence[str] = ()  # placed by the user's own sort order, not by a side
    search: str = ""  # the fingerprint of the search that it answers


def ranking_of(search: Search, profile: Profile, top: int) -> list[str]:
    """Return the ids of the `top` best matches, by the search's ranker.

    After a critique, similarity alone would give both sides the same list. So each ranks the most
    similar items instead.
    """
    if isinstance(search.ordering, Critique):
        similar = search.ranked(profile, max(top, min(2 * top, search.match_count // 2)))
        search = search.changed(rows=np.sort(similar), ordering=None)
    return list(map(search.catalog.id_at, search.ranked(profile, top).tolist()))


def interleave(
    search: Search, rankings: Rankings, presentation: str, turn: int, rng: Random
) -> InterleavedList:
    """Make a list as long as one ranking, by the presentation policy.

    If the user asked for an order, such as the cheapest, its first item stays first, and the items
    on whose place both sides agree earn no credit.
    """
    is_ordered_by_user, size = isinstance(search.ordering, AskBest), len(rankings[0])
    if is_ordered_by_user and presentation == "contrasting":
        drafted = merged(rankings, size, turn, rng)
        slots = sorted(drafted, key=lambda slot: slot.owner != drafted[0].owner)
    else:
        slots = get_presentation(presentation)(rankings, size, turn, rng)
    uncredited = _shared_positions(*rankings) if is_ordered_by_user else ()
    return InterleavedList(slots, uncredited, search_fingerprint(search))


def _shared_positions(one: Sequence[str], other: Sequence[str]) -> list[str]:
    """Return the items that take the same place in the list whichever side picks."""
    return [
        item
        for place, item in enumerate(one)
        if item == other[place] and set(one[:place]) == set(other[:place])
    ]


def search_fingerprint(search: Search) -> str:
    """Return a hash that is equal for searches with the same wishes, order and refusals."""
    asked = sorted(
        json.dumps(move.to_dict()) for move in (*search.all_wishes, search.ordering) if move
    )
    left_out = sorted({*search.rejected, *search.avoided})
    return sha256(json.dumps([asked, left_out]).encode()).hexdigest()[:16]
