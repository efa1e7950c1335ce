"""The order of a search's matches."""

import numpy as np

from advisor.catalog import Floats, Rows
from advisor.catalog.geography.position import POSITION
from advisor.moves import AskBest, Constraint, Critique
from advisor.retrieval.descriptions import relevance
from advisor.retrieval.distance import metres_away
from advisor.retrieval.filtering import allowed_codes, filter_by_constraints
from advisor.retrieval.similarity import AttributePreferences, item_similarity
from advisor.retrieval.state import SearchState
from advisor.retrieval.variants import matching_heights

PROFILE_WEIGHT = 0.1  # beside the text's relevance, which spans about 1
NEAR_MISS = 0.95  # the most that a soft wish counts for when it is not met


def rank_matches(
    search: SearchState, scores: Floats, preferences: AttributePreferences, count: int | None
) -> Rows:
    """Return the rows of the best `count` matches, or of all, best first.

    They are sorted by the soft constraints that they meet, then in any order that was asked for,
    then by their text's relevance and the user's `scores`.
    """
    rows = search.rows
    keys = [
        *_soft_constraint_key(search),
        *_requested_order_key(search, preferences),
        _with_relevance(search, scores),
    ]
    if count == len(keys) == 1:
        return rows[[keys[0].argmax()]]
    if count and count < len(rows):
        contenders = np.flatnonzero(keys[0] >= np.partition(keys[0], -count)[-count])
        rows, keys = rows[contenders], [key[contenders] for key in keys]
    return rows[np.lexsort([-key for key in reversed(keys)])[:count]]


def is_first_in_order(search: SearchState, order: AskBest, item_id: str, rows: Rows) -> bool:
    """Return whether none of the rows comes before an item in an order, soft wishes aside."""
    own = _order_key(search, order, np.array([search.catalog.row_of(item_id)]))
    return bool((_order_key(search, order, rows) <= own).all())


def _soft_constraint_key(search: SearchState) -> list[Floats]:
    """How many soft constraints each match meets, with part credit for near misses."""
    if not search.soft_constraints:
        return []
    met = np.zeros(len(search.catalog))
    for wish in search.soft_constraints.values():
        credit = np.zeros(len(search.catalog))
        credit[search.rows] = NEAR_MISS * _share_missing_by_more(search, wish)
        credit[filter_by_constraints(search.catalog, [wish], search.rows)] = 1
        met += credit
    return [met.take(search.rows)]


def _share_missing_by_more(search: SearchState, wish: Constraint) -> Floats:
    """For each match, the share of the matches that are further from a wish on a scale."""
    column = search.catalog.columns[wish.attribute]
    if ranks := column.attribute.ranks:
        wanted = [float(ranks[code]) for code in allowed_codes(column, wish)]
    else:
        wanted = [float(value) for value in wish.any_of if column.is_numeric]
    if not wanted and not wish.is_bounded:
        return np.zeros(search.match_count)
    low = min(wanted, default=-np.inf) if wish.min is None else wish.min
    high = max(wanted, default=np.inf) if wish.max is None else wish.max
    heights = column.heights(search.rows)
    gaps = np.nan_to_num(np.maximum(low - heights, heights - high).clip(0), nan=np.inf)
    shares: Floats = 1 - np.sort(gaps).searchsorted(gaps, "right") / len(gaps)
    return shares


def _requested_order_key(search: SearchState, preferences: AttributePreferences) -> list[Floats]:
    catalog = search.catalog
    match search.ordering:
        case AskBest() as order:
            return [_order_key(search, order, search.rows)]
        case Critique(item_id=str(item_id)) if (row := catalog.row_of(item_id)) is not None:
            weights = {name: preferences.weight(name) for name in catalog.weights}
            return [item_similarity(catalog, search.rows, row, weights)]
    return []


def _order_key(search: SearchState, order: AskBest, rows: Rows) -> Floats:
    """A higher key comes first, and an unknown value last."""
    name, up = order.attribute, order.direction == "more"
    if name == POSITION:
        heights = metres_away(search, rows)
    else:
        heights = matching_heights(search.catalog, search.conditions, name, rows, highest=up)
    return np.nan_to_num(heights if up else -heights, nan=-np.inf)


def _with_relevance(search: SearchState, scores: Floats) -> Floats:
    """If words are sought, their relevance leads, and the user's scores only tip the balance."""
    descriptions = [wish for wish in search.descriptions.values() if wish.wanted]
    descriptions += search.soft_descriptions.values()
    if not descriptions:
        return scores
    known = scores[np.isfinite(scores)]
    low, spread = (known.min(), np.ptp(known)) if len(known) else (0, 0)
    scaled: Floats = (scores - low).clip(0, spread) / (spread or 1)
    return relevance(search.catalog, descriptions, search.rows) + PROFILE_WEIGHT * scaled
