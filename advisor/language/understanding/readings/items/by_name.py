"""Proposing references to an item: by its place in a list, its name, or a word of its name."""

from collections.abc import Iterator

from advisor.language.understanding.lexicon.cues import Cue
from advisor.language.understanding.lexicon.senses import Degree, Named
from advisor.language.understanding.readings.evidence import Evidence
from advisor.language.understanding.readings.items.among_options import propose_other_options
from advisor.language.understanding.readings.items.by_position import propose_positions
from advisor.language.understanding.readings.items.by_property import described_item
from advisor.language.understanding.readings.reading import Reading, holding
from advisor.language.understanding.readings.utterance import Utterance
from advisor.language.understanding.tokens.numerals import numeral_at
from advisor.language.understanding.tokens.word_classes import (
    RARE_BELOW,
    frequency,
    is_content,
)
from advisor.moves import AskList

LONGEST_NAME = 8  # tokens
_INTRODUCE_AN_ITEM = (Cue.ABOUT, Cue.SIMILAR, Cue.TAKE, Cue.DOES, Cue.THAN, Cue.ASKS, Cue.COMPARE)
_MOST_BEARERS = 2  # items that have a word, for it to be a name and not a wish
_MOST_LISTED = 100
_ANY_OF_A_KIND = ("a", "an", "any", "some")


def propose_items(utterance: Utterance, others: list[Reading]) -> Iterator[Reading]:
    """Readings for every way to point at an item."""
    yield from propose_positions(utterance)
    yield from propose_other_options(utterance)
    yield from _by_count(utterance)
    yield from _by_name(utterance)
    yield from _by_word(utterance)
    for reading in others:
        if named := described_item(utterance, reading):
            yield Reading(reading.start, reading.end, named, (*reading.evidence, Evidence.ON_SHOW))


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
    items, context = utterance.lexicon.items, utterance.context
    # Of namesakes, the one being discussed comes first, and then the latest options.
    latest = filter(None, (context.focus, *context.options)) if context.options else ()
    offered = (*latest, *context.seen)
    for start, end in utterance.spans(LONGEST_NAME):
        tokens, text = utterance.tokens[start:end], utterance.typed(start, end)
        item_id = items.among(text, offered) if offered else None
        if item_id in context.only_mentioned and utterance.lexicon.values.find(text):
            item_id = item_id if _is_spoken_of(utterance, start, end) else None  # "pizza" is a wish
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
            named = Named(item_id, is_unsure=_has_namesake_in_view(item_id, utterance))
            yield Reading(start, end, named, (Evidence.ITEM_NAME,))


def _has_namesake_in_view(item_id: str, utterance: Utterance) -> bool:
    catalog, context = utterance.catalog, utterance.context
    if item_id not in context.options or item_id == context.focus:
        return False
    names = [catalog.item(one).name for one in context.options]
    return names.count(catalog.item(item_id).name) > 1


def _by_word(utterance: Utterance) -> Iterator[Reading]:
    """A rare word out of a name. If no item has it, it stands as an id that the dialogue lacks."""
    items, context = utterance.lexicon.items, utterance.context
    offered = [item for item in context.seen if item not in context.only_mentioned]
    for at, token in enumerate(utterance.tokens):
        is_strange = (
            token.word.isalpha() and is_content(token) and frequency(token.word) < RARE_BELOW
        )
        is_label = bool(context.options) and _is_a_label(utterance, at)
        if (
            not (is_strange or is_label)
            or token.is_mended
            or utterance.lexicon.values.find(token.text)
        ):
            continue
        if named := _option_with_word(utterance, at, is_label=is_label):
            yield Reading(at, at + 1, named, (Evidence.WORD_OF_A_NAME,))
        if named or not is_strange:
            continue
        item_id = items.among_by_part(token.text, offered) if len(offered) > 1 else None
        if not item_id and token.is_capitalised and _is_spoken_of(utterance, at, at + 1):
            is_unknown = not utterance.catalog.words.hits_by_column(token.text)
            typed = utterance.typed(at, at + 1)
            item_id = typed if is_unknown else items.anywhere_by_word(token.text)
        if item_id:
            yield Reading(at, at + 1, Named(item_id), (Evidence.WORD_OF_A_NAME,))


def _is_a_label(utterance: Utterance, at: int) -> bool:
    """As in "the mango one"."""
    has_noun = Cue.NOUN in utterance.cues_of(at + 1, at + 2)
    return utterance[at - 1].word == "the" and has_noun and is_content(utterance[at])


def _option_with_word(utterance: Utterance, at: int, *, is_label: bool) -> Named | None:
    """Unless the line points at it, a word that many items have is a wish: "ramen"."""
    word = utterance[at].text
    item_id = utterance.lexicon.items.among_by_part(word, utterance.context.options)
    if item_id is None:
        return None
    if is_label or _is_spoken_of(utterance, at, at + 1):
        return Named(item_id)
    is_own = len(utterance.catalog.words.hits(word).rows) <= _MOST_BEARERS
    return Named(item_id, is_unsure=True) if is_own else None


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
