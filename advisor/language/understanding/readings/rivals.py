"""Whether two readings of one span would really give different items."""

import numpy as np

from advisor.catalog import Catalog
from advisor.language.understanding.lexicon.senses import Values
from advisor.language.understanding.readings.evidence import CLOSE, Evidence
from advisor.language.understanding.readings.item_counts import rows_with
from advisor.language.understanding.readings.reading import Reading

_SAME_ITEMS_FROM = 0.5  # of the smaller set are in the larger
_NEGLIGIBLE_BELOW = 0.25  # of the larger set's size


def rivals_of(winner: Reading, readings: list[Reading], catalog: Catalog) -> list[Reading]:
    """The other columns' readings of a span that score as well, and would give other items."""
    if not (wish := winner.wish):
        return []
    has_most = Evidence.MOST_ITEMS in winner.evidence
    bar = winner.score - CLOSE - Evidence.MOST_ITEMS.weight * has_most
    close = (
        r for r in readings if (r.start, r.end) == (winner.start, winner.end) and r.score >= bar
    )
    rivals = {r.wish.attribute: r for r in close if r.wish and type(r.wish) is type(wish)}
    del rivals[wish.attribute]
    return [r for name, r in rivals.items() if _differ(winner, r, (wish.attribute, name), catalog)]


def _differ(winner: Reading, other: Reading, names: tuple[str, str], catalog: Catalog) -> bool:
    columns = [catalog.columns[name] for name in names]
    meanings = [column.attribute.meaning for column in columns]
    if {meaning.topic for meaning in meanings} in ({"place"}, {"price"}) or meanings[
        0
    ].pair == names[1]:
        return False
    if not (isinstance(winner.sense, Values) and isinstance(other.sense, Values)):
        return (
            Evidence.HAS_BOUND in winner.evidence and Evidence.NAMED_BESIDE not in winner.evidence
        )
    if all(column.is_graded for column in columns):
        return True
    own, others = rows_with(catalog, [winner.sense]), rows_with(catalog, [other.sense])
    shared = len(np.intersect1d(own, others, assume_unique=True))
    is_substantial = len(others) >= _NEGLIGIBLE_BELOW * len(own)
    return is_substantial and shared < _SAME_ITEMS_FROM * min(len(own), len(others))
