"""What a user is after in one conversation, and how often each user is after each thing.

Arrays run over `INTENTS`.
"""

from collections.abc import Iterable, Sequence

import numpy as np

from advisor.catalog import Floats
from advisor.personalization.model import Tally

INTENTS = (
    "any",  # any item that meets every wish
    "new",  # the same, unless they have chosen it before
    "again",  # one of their earlier choices
    "particular",  # one item, which they have not chosen before
    "browsing",  # such an item, or any other new one that appeals to them
)
ANY, NEW, AGAIN, PARTICULAR, BROWSING = range(len(INTENTS))
FIRST_SHARES = np.array([0.55, 0.1, 0.2, 0.08, 0.07])
STRENGTH = 2.0  # how many conversations the other users' shares are worth
CATALOG_STRENGTH = 2.0  # how many users `FIRST_SHARES` are worth
MIN_LIKELIHOOD = 0.01  # relative to the likeliest intent, so that none is ever ruled out
_EM_ITERATIONS = 8

_TALLY_KEYS = [f"\0{intent}" for intent in INTENTS]
# An imported choice shows only whether it was a repeat.
_REPEAT = [0.1, MIN_LIKELIHOOD, 1, MIN_LIKELIHOOD, MIN_LIKELIHOOD]
_FIRST_TIME = [1, 1, MIN_LIKELIHOOD, 1, 1]


def population_shares(prior: Floats, everyone: Tally) -> Floats:
    """Return how often users in general have each intent, given their summed tallies."""
    counts = CATALOG_STRENGTH * prior + [everyone.get(key, 0) for key in _TALLY_KEYS]
    return np.asarray(counts / counts.sum())


def user_shares(prior: Floats, likelihoods: Sequence[Sequence[float]]) -> Floats:
    """Return how often a user has each intent, by expectation-maximisation.

    `likelihoods` has a row for each of their conversations.
    """
    if not likelihoods:
        return prior
    return np.asarray(
        (STRENGTH * prior + _counts(prior, np.array(likelihoods))) / (STRENGTH + len(likelihoods))
    )


def user_tally(prior: Floats, likelihoods: Sequence[Sequence[float]]) -> dict[str, float]:
    """Return a user's contribution to `population_shares`, which sums to 1 or is empty."""
    if not likelihoods:
        return {}
    shares = _counts(prior, np.array(likelihoods)) / len(likelihoods)
    return dict(zip(_TALLY_KEYS, shares.round(3).tolist(), strict=True))


def stored_likelihood(likelihood: Floats) -> list[float]:
    """Scale likelihoods to a maximum of 1, and floor and round them, as a memory keeps them."""
    scaled = likelihood / (likelihood.max() or 1)
    stored: list[float] = np.maximum(scaled, MIN_LIKELIHOOD).round(3).tolist()
    return stored


def imported_likelihoods(item_ids: Iterable[str]) -> list[Sequence[float]]:
    """Return each intent's likelihood for imported choices, which come latest first.

    The oldest is left out, since it could not have been a repeat.
    """
    ids = list(item_ids)
    oldest = {item_id: place for place, item_id in enumerate(ids)}
    return [_REPEAT if oldest[i] > place else _FIRST_TIME for place, i in enumerate(ids[:-1])]


def _counts(prior: Floats, likelihoods: Floats) -> Floats:
    """Return the expected number of the conversations that had each intent."""
    weights = prior
    for _ in range(_EM_ITERATIONS):
        counts: Floats = weights * ((1 / (likelihoods @ weights)) @ likelihoods)
        weights = STRENGTH * prior + counts
    return counts
