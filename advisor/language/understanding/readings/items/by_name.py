"""Proposes references to an item by its name, or by one word of its name."""

from collections.abc import Iterator

from advisor.language.understanding.lexicon.cues import Cue
from advisor.language.understanding.lexicon.senses import ItemReference
from advisor.language.understanding.readings.evidence import Evidence
from advisor.language.understanding.readings.reading import Reading
from advisor.language.understanding.readings.utterance import Utterance
from advisor.language.understanding.tokens.word_classes import RARE_BELOW, frequency, is_content

LONGEST_NAME = 8  # tokens
_INTRODUCE_AN_ITEM = (Cue.ABOUT, Cue.SIMILAR, Cue.TAKE, Cue.DOES, Cue.THAN, Cue.ASKS, Cue.COMPARE)
_JOIN_COMPARED = ("and", "or", "with", "to", "against", ",")
_MOST_ITEMS_WITH_WORD = 2  # for the word to be a name, and not a wish


def propose_item_names(utterance: Utterance) -> Iterator[Reading]:
    """Yield a reading for each span that names an item which was shown, or is spoken of as one.

    Any other name is left to be searched for as words.
    """
    context = utterance.context
    # Of namesakes, the one being discussed comes first, and then the latest options.
    latest = filter(None, (context.focus, *context.options)) if context.options else ()
    shown = (*latest, *context.seen)
    for start, end in utterance.spans(LONGEST_NAME):
        if all(token.number is not None for token in utterance.tokens[start:end]):
            continue
        item_id = _find_shown(utterance, start, end, shown) or _find_anywhere(utterance, start, end)
        if item_id:
            named = ItemReference(item_id, is_unsure=_has_namesake_in_view(utterance, item_id))
            yield Reading(start, end, named, (Evidence.ITEM_NAME,))


def _find_shown(utterance: Utterance, start: int, end: int, shown: tuple[str, ...]) -> str | None:
    """Return the shown item whose name a span is, or of whose name it is a capitalised part."""
    if not shown:
        return None
    lexicon, text = utterance.lexicon, utterance.typed(start, end)
    if item_id := lexicon.items.find_offered(text, shown):
        # "Pizza" is a wish, though an alternative may have that name.
        could_be_wish = item_id in utterance.context.only_mentioned and lexicon.values.find(text)
        return item_id if not could_be_wish or _is_spoken_of(utterance, start, end) else None
    if _could_be_part_of_a_name(utterance, start, end):
        return lexicon.items.find_offered_by_part(text, shown)
    return None


def _find_anywhere(utterance: Utterance, start: int, end: int) -> str | None:
    """Return the item of the whole catalog whose name a span is, if it is spoken of as an item."""
    lexicon, tokens = utterance.lexicon, utterance.tokens[start:end]
    text = utterance.typed(start, end)
    looks_like_a_name = (
        any(token.is_capitalised for token in tokens)
        or sum(map(is_content, tokens)) > 1
        or frequency(tokens[0].word) < RARE_BELOW
    )
    if not (looks_like_a_name and _is_spoken_of(utterance, start, end)):
        return None
    is_value = len(tokens) == 1 and lexicon.values.find(text)
    if is_value:
        return None
    if item_id := lexicon.items.find_by_name(text):
        return item_id
    is_part = _could_be_part_of_a_name(utterance, start, end)
    return lexicon.items.find_by_word(text) if is_part else None


def _could_be_part_of_a_name(utterance: Utterance, start: int, end: int) -> bool:
    """Return whether a span is several capitalised words that are no column's value."""
    is_title = end - start > 1 and all(t.is_capitalised for t in utterance.tokens[start:end])
    return is_title and not utterance.lexicon.values.find(utterance.typed(start, end))


def _has_namesake_in_view(utterance: Utterance, item_id: str) -> bool:
    catalog, context = utterance.catalog, utterance.context
    if item_id not in context.options or item_id == context.focus:
        return False
    names = [catalog.item(option).name for option in context.options]
    return names.count(catalog.item(item_id).name) > 1


def propose_words_of_names(utterance: Utterance) -> Iterator[Reading]:
    """Yield a reading for each rare word out of an item's name, and for "the mango one"."""
    context = utterance.context
    offered = [item for item in context.seen if item not in context.only_mentioned]
    for at, token in enumerate(utterance.tokens):
        is_rare, is_label = utterance.is_rare_word(at), _is_label_of_option(utterance, at)
        could_be_name = (is_rare or is_label) and not token.is_corrected
        if not could_be_name or utterance.lexicon.values.find(token.text):
            continue
        named = _option_with_word(utterance, at, is_label=is_label)
        if not named and is_rare:
            named = _item_with_word(utterance, at, offered)
        if named:
            yield Reading(at, at + 1, named, (Evidence.WORD_OF_A_NAME,))


def _is_label_of_option(utterance: Utterance, at: int) -> bool:
    """Return whether there are options, and a word stands as "mango" does in "the mango one"."""
    is_framed = utterance[at - 1].word == "the" and utterance.is_item_noun(at + 1)
    return is_framed and is_content(utterance[at]) and bool(utterance.context.options)


def _option_with_word(utterance: Utterance, at: int, *, is_label: bool) -> ItemReference | None:
    word = utterance[at].text
    item_id = utterance.lexicon.items.find_offered_by_part(word, utterance.context.options)
    if item_id is None:
        return None
    if is_label or _is_spoken_of(utterance, at, at + 1):
        return ItemReference(item_id)
    # With nothing that points at an item, a word that many have is a wish: "ramen".
    is_distinctive = len(utterance.catalog.words.hits(word).rows) <= _MOST_ITEMS_WITH_WORD
    return ItemReference(item_id, is_unsure=True) if is_distinctive else None


def _item_with_word(utterance: Utterance, at: int, offered: list[str]) -> ItemReference | None:
    items, token = utterance.lexicon.items, utterance[at]
    if len(offered) > 1 and (item_id := items.find_offered_by_part(token.text, offered)):
        return ItemReference(item_id)
    if not (token.is_capitalised and _is_spoken_of(utterance, at, at + 1)):
        return None
    if not utterance.catalog.words.hits_by_column(token.text):
        return ItemReference(utterance.typed(at, at + 1))  # to be reported as no such item
    item_id = items.find_by_word(token.text)
    return ItemReference(item_id) if item_id else None


def _is_spoken_of(utterance: Utterance, start: int, end: int) -> bool:
    """Return whether a span is used as one item: "tell me about X", "does X have", "X's menu"."""
    if utterance[start - 1].word in ("a", "an", "any", "some"):
        return False
    if utterance[end - 1].text.endswith("'s") and utterance.mentions_after(end):
        return True
    first = utterance.skip_back(start, "the")
    if utterance[first - 1].word in _JOIN_COMPARED and utterance.has_any_cue(Cue.COMPARE):
        return True
    return _follows_introduction(utterance, first) or _follows_column_of(utterance, first)


def _follows_introduction(utterance: Utterance, at: int) -> bool:
    """Match "about X" and "where is X", but not a predicate, as in "it is X"."""
    has_subject = at > 1 and not utterance[at - 2].word.startswith("wh")
    is_predicate = has_subject and utterance[at - 1].word in ("is", "has")
    return not is_predicate and utterance.follows_cue(at, *_INTRODUCE_AN_ITEM)


def _follows_column_of(utterance: Utterance, at: int) -> bool:
    """Match "the address of X"."""
    if utterance[at - 1].word not in ("of", "for", "at"):
        return False
    return any(mention.end == at - 1 and not mention.name.loose for mention in utterance.mentions)
