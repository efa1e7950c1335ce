"""Proposes references to an item on show by what it is like: "the Greek one", "the cheaper one"."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from advisor.language.understanding.lexicon.cues import Cue
from advisor.language.understanding.lexicon.senses import (
    ColumnName,
    Degree,
    ItemReference,
    Range,
    ValueSet,
)
from advisor.language.understanding.readings.evidence import Evidence
from advisor.language.understanding.readings.numbers.ranges import is_in_range
from advisor.language.understanding.readings.reading import Reading
from advisor.language.understanding.readings.utterance import Utterance
from advisor.language.understanding.tokens.word_classes import word_class

_ASKING_CUES = (Cue.WHICH, Cue.COMPARE, Cue.SHOW)
_THE_ONE_WITHIN = 5  # tokens before the property

_RowsInView = dict[str, int]  # by item id, the offer first


class _Frame(NamedTuple):
    """The words around a property, which say whether it points at an item."""

    determiner: str  # the word before
    has_noun: bool  # "the Greek place"
    follows_the_one: bool  # "the one with parking"
    is_definite: bool  # either of those, or "I'll take the Greek"


def propose_items_by_property(utterance: Utterance, others: Sequence[Reading]) -> Iterator[Reading]:
    """Yield a reference to an item for each of the other readings that singles one out."""
    context = utterance.context
    if context.on_show:
        item_ids = (*context.on_show, *context.options)
    else:
        item_ids = context.last_list.item_ids if context.last_list else ()
    rows = {item: row for item in item_ids if (row := utterance.catalog.row_of(item)) is not None}
    if not rows:
        return
    for reading in others:
        frame = _frame_of(utterance, reading, is_one_of_several=len(rows) > 1)
        if isinstance(reading.sense, Degree) and len(rows) > 1:
            named = _item_by_degree(utterance, reading.sense, frame, rows)
        else:
            named = _item_by_value(utterance, reading, frame, rows)
        if named:
            yield Reading(reading.start, reading.end, named, (*reading.evidence, Evidence.ON_SHOW))


def _frame_of(utterance: Utterance, reading: Reading, *, is_one_of_several: bool) -> _Frame:
    start = reading.start
    determiner, has_noun = utterance[start - 1].word, utterance.is_item_noun(reading.end)
    before = [token.word for token in utterance.tokens[max(start - _THE_ONE_WITHIN, 0) : start]]
    while before and before[-1] in word_class("after_the_one"):
        before.pop()
    follows_the_one = is_one_of_several and before[-2:] == ["the", "one"]
    follows_the = determiner == "the" and (has_noun or utterance.follows_cue(start - 1, Cue.TAKE))
    return _Frame(determiner, has_noun, follows_the_one, follows_the_one or follows_the)


def _has_options_on_show(utterance: Utterance) -> bool:
    return bool(utterance.context.on_show and utterance.context.options)


def _item_by_degree(
    utterance: Utterance, degree: Degree, frame: _Frame, rows: _RowsInView
) -> ItemReference | None:
    if utterance.has_any_cue(*_ASKING_CUES):
        return None
    if _has_options_on_show(utterance):
        # "The cheapest one" is sought among all the matches, as after a lone offer.
        is_meant = frame.is_definite and not degree.extreme
        return _best_option(_scores_by_degree(utterance, degree, rows)) if is_meant else None
    follows_the = frame.determiner == "the" and (frame.has_noun or not degree.extreme)
    if not (frame.follows_the_one or follows_the):
        return None
    best = _top_scorers(_scores_by_degree(utterance, degree, rows))
    return ItemReference(best[0]) if len(best) == 1 else None


def _scores_by_degree(utterance: Utterance, degree: Degree, rows: _RowsInView) -> dict[str, float]:
    """Score each item by how far it goes in a degree's direction; NaN for a blank."""
    catalog = utterance.catalog
    heights = catalog.columns[degree.attribute].heights(catalog.rows[list(rows.values())])
    scores = -heights if degree.direction == "less" else heights
    return dict(zip(rows, scores.tolist(), strict=True))


def _top_scorers(scores: dict[str, float]) -> list[str]:
    highest = np.nanmax([*scores.values(), -np.inf])
    return [item for item, score in scores.items() if score == highest]


def _best_option(scores: dict[str, float]) -> ItemReference | None:
    """Return the option with the top score. It is sure only if it alone beats the offer."""
    best, offer = _top_scorers(scores), next(iter(scores))
    if not best or (offer in best and len(best) > 1):
        return None
    better_count = sum(score > scores[offer] for score in scores.values())
    return ItemReference(best[0], tuple(best[1:]), is_unsure=better_count != 1)


def _item_by_value(
    utterance: Utterance, reading: Reading, frame: _Frame, rows: _RowsInView
) -> ItemReference | None:
    if not (frame.is_definite or frame.determiner in ("this", "that")):
        return None
    matches = [item for item, row in rows.items() if _row_meets(utterance, reading, row)]
    if matches and _has_options_on_show(utterance):
        return _option_among(utterance, matches, frame, option_count=len(rows))
    return ItemReference(matches[0]) if len(matches) == 1 else None


def _option_among(
    utterance: Utterance, matches: list[str], frame: _Frame, option_count: int
) -> ItemReference | None:
    """Return the option that is meant, of those that have the property."""
    current = utterance.context.focus or utterance.context.on_show[0]
    if current in matches:
        # "The Thai place" is the offer where all are Thai. Where only some are, it may be either.
        is_shared = len(matches) > 1 and (frame.follows_the_one or len(matches) < option_count)
        return ItemReference(current, is_unsure=frame.is_definite and is_shared)
    # "That Greek place" points at one, and "a place that serves beer" does not.
    if frame.is_definite or (frame.determiner == "that" and frame.has_noun):
        return ItemReference(matches[0], tuple(matches[1:]), is_unsure=not frame.is_definite)
    return None


def _row_meets(utterance: Utterance, reading: Reading, row: int) -> bool:
    catalog, features = utterance.catalog, utterance.lexicon.features
    match reading.sense:
        case ValueSet(name, values):
            return not set(catalog.columns[name].values_at(row)).isdisjoint(values)
        case ColumnName(name, loose=False) if name in features:
            return not set(catalog.columns[name].values_at(row)).isdisjoint(features[name][1])
        case Range(name) as wanted:
            return is_in_range(wanted, catalog.columns[name].heights(catalog.rows[[row]]).item())
    return False
