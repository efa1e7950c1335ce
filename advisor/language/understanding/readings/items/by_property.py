"""Pointing at an item on show by what it is like: "the Greek one", "the cheaper one"."""

import numpy as np

from advisor.language.understanding.lexicon.cues import Cue
from advisor.language.understanding.lexicon.senses import Degree, Name, Named, Range, Values
from advisor.language.understanding.readings.ranges import holds
from advisor.language.understanding.readings.reading import Reading
from advisor.language.understanding.readings.utterance import Utterance
from advisor.language.understanding.tokens.word_classes import word_class

_ASKING = {Cue.WHICH, Cue.COMPARE, Cue.SHOW}


def described_item(utterance: Utterance, reading: Reading) -> Named | None:
    """The item that a reading singles out, if the words around it point at one."""
    catalog, context = utterance.catalog, utterance.context
    options = context.options if context.on_show else ()
    shown = context.on_show or (context.last_list.item_ids if context.last_list else ())
    rows = {item: row for item in (*shown, *options) if (row := catalog.row_of(item)) is not None}
    determiner = utterance[reading.start - 1].word
    has_noun = Cue.NOUN in utterance.cues_of(reading.end, reading.end + 1)
    is_the_one = _follows_the_one(utterance, reading.start) and len(rows) > 1
    is_taken = utterance.cue_until(reading.start - 1, Cue.TAKE) is not None
    is_the = is_the_one or (determiner == "the" and (has_noun or is_taken))
    if isinstance(degree := reading.sense, Degree) and len(rows) > 1:
        if any(cues & _ASKING for cues in utterance.cues.values()):
            return None
        if options:  # "the cheapest one" is sought among all the matches, as after a lone offer
            is_meant = is_the and not degree.extreme
            return _furthest_option(utterance, degree, rows) if is_meant else None
        is_meant = is_the_one or (determiner == "the" and (has_noun or not degree.extreme))
        furthest = _furthest(_lags(utterance, degree, rows)) if is_meant else []
        return Named(furthest[0]) if len(furthest) == 1 else None
    if not (is_the or determiner in ("this", "that")):
        return None
    having = [item for item, row in rows.items() if _has(utterance, reading, row)]
    if not (options and having):
        return Named(having[0]) if len(having) == 1 else None
    at_hand = context.focus or shown[0]
    if at_hand not in having:
        # "That Greek place" points at one, and "a place that serves beer" does not.
        is_meant = is_the or (determiner == "that" and has_noun)
        return Named(having[0], tuple(having[1:]), is_unsure=not is_the) if is_meant else None
    # "The Thai place" is the offer where all are Thai. Where only some are, it may be either.
    is_shared = len(having) > 1 and (is_the_one or len(having) < len(rows))
    return Named(at_hand, is_unsure=is_the and is_shared)


def _follows_the_one(utterance: Utterance, start: int) -> bool:
    before = [token.word for token in utterance.tokens[max(start - 5, 0) : start]]
    while before and before[-1] in word_class("after_the_one"):
        before.pop()
    return before[-2:] == ["the", "one"]


def _furthest_option(utterance: Utterance, degree: Degree, rows: dict[str, int]) -> Named | None:
    """It is sure only if it alone goes beyond the offer."""
    lags = _lags(utterance, degree, rows)
    furthest, offer = _furthest(lags), next(iter(rows))
    if not furthest or (offer in furthest and len(furthest) > 1):
        return None
    beyond = sum(lag < lags[offer] for lag in lags.values())
    return Named(furthest[0], tuple(furthest[1:]), is_unsure=beyond != 1)


def _lags(utterance: Utterance, degree: Degree, rows: dict[str, int]) -> dict[str, float]:
    """The lower an item's figure, the further it goes in the direction; NaN for a blank."""
    catalog = utterance.catalog
    heights = catalog.columns[degree.attribute].heights(catalog.rows[list(rows.values())])
    lags = heights if degree.direction == "less" else -heights
    return dict(zip(rows, lags.tolist(), strict=True))


def _furthest(lags: dict[str, float]) -> list[str]:
    least = np.nanmin([*lags.values(), np.inf])
    return [item for item, lag in lags.items() if lag == least]


def _has(utterance: Utterance, reading: Reading, row: int) -> bool:
    catalog, features = utterance.catalog, utterance.lexicon.features
    match reading.sense:
        case Values(name, values):
            return not set(catalog.columns[name].values_at(row)).isdisjoint(values)
        case Name(name, loose=False) if name in features:
            return not set(catalog.columns[name].values_at(row)).isdisjoint(features[name][1])
        case Range(name) as span:
            return holds(span, catalog.columns[name].heights(catalog.rows[[row]]).item())
    return False
