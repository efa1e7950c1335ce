"""Proposing references to an item: by its place in a list, its name, or a word of its name."""

from collections.abc import Iterator

import numpy as np

from advisor.language.understanding.lexicon.cues import Cue
from advisor.language.understanding.lexicon.senses import Degree, Name, Named, Range, Values
from advisor.language.understanding.readings.evidence import Evidence
from advisor.language.understanding.readings.positions import propose_positions
from advisor.language.understanding.readings.ranges import holds
from advisor.language.understanding.readings.reading import Reading, holding
from advisor.language.understanding.readings.utterance import Utterance
from advisor.language.understanding.tokens.numerals import numeral_at
from advisor.language.understanding.tokens.word_classes import (
    RARE_BELOW,
    frequency,
    is_content,
    word_class,
)
from advisor.moves import AskList

LONGEST_NAME = 8  # tokens
_INTRODUCE_AN_ITEM = (Cue.ABOUT, Cue.SIMILAR, Cue.TAKE, Cue.DOES, Cue.THAN, Cue.ASKS, Cue.COMPARE)
_ASKING = {Cue.WHICH, Cue.COMPARE, Cue.SHOW}
_MOST_LISTED = 100
_ANY_OF_A_KIND = ("a", "an", "any", "some")


def propose_items(utterance: Utterance, others: list[Reading]) -> Iterator[Reading]:
    """Readings for every way to point at an item."""
    yield from propose_positions(utterance)
    yield from _by_count(utterance)
    yield from _by_name(utterance)
    yield from _by_word(utterance)
    for reading in others:
        if item_id := _described_on_show(utterance, reading):
            yield Reading(
                reading.start, reading.end, Named(item_id), (*reading.evidence, Evidence.ON_SHOW)
            )


def _by_count(utterance: Utterance) -> Iterator[Reading]:
    """How many to list: "show me five", "the top 3", "the three cheapest"."""
    for at in range(len(utterance)):
        numeral = numeral_at(utterance.tokens, at)
        if not numeral or numeral.number not in range(2, _MOST_LISTED):
            continue
        before = at - (utterance[at - 1].word in ("the", "all"))
        before -= utterance[before - 1].word in ("me", "us")
        is_asked = utterance.cue_until(before, Cue.SHOW, Cue.LIST, Cue.TELL) is not None
        extremes = (s for start, _, s in utterance.column_senses if start == numeral.end)
        is_extreme = utterance[numeral.end].word in ("best", "most") or any(
            isinstance(s, Degree) and s.extreme for s in extremes
        )
        if is_asked or is_extreme or utterance[at - 1].word == "best":
            counts = is_extreme and (is_asked or before < at or at == 0)
            evidence = (Evidence.LIST_LENGTH, *holding({Evidence.OF_THE_EXTREMES: counts}))
            yield Reading(at, numeral.end, AskList(int(numeral.number)), evidence)


def _by_name(utterance: Utterance) -> Iterator[Reading]:
    """A name that is neither offered nor spoken of as one item is searched for as words."""
    items, offered = utterance.lexicon.items, utterance.context.seen
    for start, end in utterance.spans(LONGEST_NAME):
        tokens, text = utterance.tokens[start:end], utterance.typed(start, end)
        item_id = items.among(text, offered) if offered else None
        if not item_id and len(tokens) > 1 and all(token.is_capitalised for token in tokens):
            item_id = (
                None if utterance.lexicon.values.find(text) else items.among_by_part(text, offered)
            )
        is_name_like = any(token.is_capitalised for token in tokens) or (
            sum(map(is_content, tokens)) > 1 or frequency(tokens[0].word) < RARE_BELOW
        )
        if not item_id and is_name_like and _is_spoken_of(utterance, start, end):
            is_value = len(tokens) == 1 and utterance.lexicon.values.find(text)
            item_id = None if is_value else items.anywhere(text)
        if item_id and not all(token.number is not None for token in tokens):
            yield Reading(start, end, Named(item_id), (Evidence.ITEM_NAME,))


def _by_word(utterance: Utterance) -> Iterator[Reading]:
    """A rare word out of a name. If no item has it, it stands as an id that the dialogue lacks."""
    items, offered = utterance.lexicon.items, utterance.context.seen
    for at, token in enumerate(utterance.tokens):
        is_strange = (
            token.word.isalpha() and is_content(token) and frequency(token.word) < RARE_BELOW
        )
        if not is_strange or token.is_mended or utterance.lexicon.values.find(token.text):
            continue
        item_id = items.among_by_part(token.text, offered) if len(offered) > 1 else None
        if not item_id and token.is_capitalised and _is_spoken_of(utterance, at, at + 1):
            is_unknown = not utterance.catalog.words.hits_by_column(token.text)
            typed = utterance.typed(at, at + 1)
            item_id = typed if is_unknown else items.anywhere_by_word(token.text)
        if item_id:
            yield Reading(at, at + 1, Named(item_id), (Evidence.WORD_OF_A_NAME,))


def _is_spoken_of(utterance: Utterance, start: int, end: int) -> bool:
    """As in "tell me about X", "does X have", "the address of X" and "X's address"."""
    if utterance[start - 1].word in _ANY_OF_A_KIND:
        return False
    before = start - (utterance[start - 1].word == "the")
    is_introduced = utterance.cue_until(before, *_INTRODUCE_AN_ITEM) is not None
    is_owner = utterance[before - 1].word in ("of", "for", "at") and any(
        mention.end == before - 1 and not mention.name.loose for mention in utterance.mentions
    )
    has_detail = utterance[end - 1].text.endswith("'s") and utterance.names_after(end)
    is_predicate = (
        utterance[before - 1].word in ("is", "has")
        and before > 1
        and not utterance[before - 2].word.startswith("wh")
    )
    return (is_introduced and not is_predicate) or is_owner or bool(has_detail)


def _described_on_show(utterance: Utterance, reading: Reading) -> str | None:
    """The one item on show that "the Greek one", "the one rated 5" or "the cheaper one" means."""
    catalog, context = utterance.catalog, utterance.context
    shown = context.on_show or (context.last_list.item_ids if context.last_list else ())
    rows = {item: row for item in shown if (row := catalog.row_of(item)) is not None}
    before = [token.word for token in utterance.tokens[max(reading.start - 5, 0) : reading.start]]
    while before and before[-1] in word_class("after_the_one"):
        before.pop()
    determiner = utterance[reading.start - 1].word
    has_noun = Cue.NOUN in utterance.cues_of(reading.end, reading.end + 1)
    is_the_one = before[-2:] == ["the", "one"]
    is_taken = utterance.cue_until(reading.start - 1, Cue.TAKE) is not None
    is_pointed_at = (
        determiner in ("this", "that")
        or (determiner == "the" and (has_noun or is_taken))
        or (is_the_one and len(rows) > 1)
    )
    if (
        isinstance(degree := reading.sense, Degree)
        and (determiner == "the" or is_the_one)
        and len(rows) > 1
    ):
        has_noun = has_noun or is_the_one
        is_asked = any(cues & _ASKING for cues in utterance.cues.values())
        heights = catalog.columns[degree.attribute].heights(catalog.rows[list(rows.values())])
        heights = heights if degree.direction == "less" else -heights
        is_the_only = (heights == np.nanmin([*heights, np.inf])).sum() == 1
        is_meant = is_the_only and not is_asked and (has_noun or not degree.extreme)
        return list(rows)[int(np.nanargmin(heights))] if is_meant else None
    having = [item for item, row in rows.items() if is_pointed_at and _has(utterance, reading, row)]
    return having[0] if len(having) == 1 else None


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
