"""Finds the readings that nearly won a span, and would lead to different items."""

import numpy as np

from advisor.catalog import Catalog, Column
from advisor.language.understanding.lexicon.senses import ValueSet
from advisor.language.understanding.readings.evidence import CLOSE, Evidence
from advisor.language.understanding.readings.reading import Reading
from advisor.language.understanding.readings.scoring.match_counts import rows_with_values

_SAME_ITEMS_FROM = 0.5  # of the smaller set are in the larger
_NEGLIGIBLE_BELOW = 0.25  # of the winner's items
_INTERCHANGEABLE_TOPICS = ("place", "price")


def find_ambiguous_readings(
    winner: Reading, readings: list[Reading], catalog: Catalog
) -> list[Reading]:
    """Return other columns' readings of the winner's span that score as well, but match otherwise.

    If there are any, the user is asked which column was meant.
    """
    if not (wish := winner.wish):
        return []
    lowest = winner.score - CLOSE
    if Evidence.MOST_ITEMS in winner.evidence:  # having more items does not settle what was meant
        lowest -= Evidence.MOST_ITEMS.weight
    span = winner.start, winner.end
    close = (r for r in readings if (r.start, r.end) == span and r.score >= lowest)
    rivals = {r.wish.attribute: r for r in close if r.wish and type(r.wish) is type(wish)}
    del rivals[wish.attribute]
    column = catalog.columns[wish.attribute]
    return [
        rival
        for name, rival in rivals.items()
        if not _are_interchangeable(column, catalog.columns[name])
        and _match_different_items(winner, rival, catalog)
    ]


def _are_interchangeable(column: Column, other: Column) -> bool:
    """Return whether two columns are both places, both prices, or a minimum and its maximum."""
    meaning = column.attribute.meaning
    if meaning.pair == other.attribute.name:
        return True
    is_same_topic = meaning.topic == other.attribute.meaning.topic
    return is_same_topic and meaning.topic in _INTERCHANGEABLE_TOPICS


def _match_different_items(winner: Reading, rival: Reading, catalog: Catalog) -> bool:
    if not (isinstance(winner.sense, ValueSet) and isinstance(rival.sense, ValueSet)):
        evidence = winner.evidence
        return Evidence.HAS_BOUND in evidence and Evidence.NAMED_BESIDE not in evidence
    if all(catalog.columns[sense.attribute].is_graded for sense in (winner.sense, rival.sense)):
        return True
    own = rows_with_values(catalog, [winner.sense])
    others = rows_with_values(catalog, [rival.sense])
    shared = len(np.intersect1d(own, others, assume_unique=True))
    is_substantial = len(others) >= _NEGLIGIBLE_BELOW * len(own)
    return is_substantial and shared < _SAME_ITEMS_FROM * min(len(own), len(others))
