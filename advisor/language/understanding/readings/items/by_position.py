"""Proposes references to items by their position in a list, or among an offer's options."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from advisor.language.understanding.lexicon.cues import Cue, position_phrases
from advisor.language.understanding.lexicon.senses import ItemReference
from advisor.language.understanding.memory.cues import MemoryCue, memory_phrases
from advisor.language.understanding.readings.evidence import Evidence
from advisor.language.understanding.readings.items.among_options import choose_option_or_earlier
from advisor.language.understanding.readings.numbers.quantities import BOUNDS
from advisor.language.understanding.readings.reading import Reading
from advisor.language.understanding.readings.utterance import Utterance
from advisor.language.understanding.tokens.numerals import numeral_at
from advisor.language.understanding.tokens.word_classes import is_content, word_class
from advisor.moves import Problem, Unclear
from advisor.moves.system import LONGEST_LIST

_FIRST, _LAST = [0], [-1]


class _Reference(NamedTuple):
    """A span, with the indices of the items that it points at. Negative ones count from the end."""

    start: int
    end: int
    indices: Sequence[int]


def propose_positions(utterance: Utterance) -> Iterator[Reading]:
    """Yield a reading for each reference by position: "the second one", "2", "the last three".

    A position that the list does not have is read as unclear.
    """
    if not utterance.context.offered:
        return
    references = [*_ordinals(utterance), *_others_and_middle(utterance)]
    references += [*_bare_numbers(utterance), *_groups(utterance)]
    all_overlap = all(a.start < b.end for a in references for b in references)
    for reference in references:
        item_ids, end = _items_counted_among(utterance, reference.end)
        named = _resolve_in_list(utterance, item_ids, reference.indices)
        if utterance.context.options:
            is_sole_end = all_overlap and reference.indices in (_FIRST, _LAST)
            may_look_back = end > reference.end or is_sole_end
            earlier = named if may_look_back else None
            named = _resolve_in_options(utterance, reference._replace(end=end), earlier)
        sense = named or Unclear(Problem.WHICH_ITEM, utterance.typed(reference.start, end))
        yield Reading(reference.start, end, sense, (Evidence.POSITION,))


def propose_last_choice(utterance: Utterance) -> Iterator[Reading]:
    """Yield references to the user's last choice: "last time's place", "cheaper than last time"."""
    choices = utterance.context.history.choices
    if not choices or utterance.catalog.row_of(choices[0]) is None:
        return
    for start, end, cue in memory_phrases().matches(utterance.stems):
        if cue is MemoryCue.LAST_CHOICE:
            yield Reading(start, end, ItemReference(choices[0]), (Evidence.POSITION,))
        elif cue is MemoryCue.COMPARED_TO_LAST:  # without its "than"
            yield Reading(start + 1, end, ItemReference(choices[0]), (Evidence.POSITION,))


def _items_counted_among(utterance: Utterance, end: int) -> tuple[Sequence[str], int]:
    """Return the items that a position counts among, and the end of any words that say which."""
    listed, offered = utterance.context.last_list, utterance.context.offered
    after_noun = end + 1 if utterance.is_item_noun(end) else end
    cue, after = utterance.cue_from(after_noun, Cue.AS_OFFERED)
    if cue:  # "the first place you suggested" may have come before any list
        return utterance.context.offers or offered, after
    cue, after = utterance.cue_from(end, Cue.IN_ONE_SET, Cue.IN_OTHER_SET)
    if cue is None or listed is None or not listed.split:
        return offered, end
    return offered[: listed.split] if cue is Cue.IN_ONE_SET else offered[listed.split :], after


def _resolve_in_list(
    utterance: Utterance, item_ids: Sequence[str], indices: Sequence[int]
) -> ItemReference | None:
    context = utterance.context
    follows_offers = context.last_list is None and len(context.offered) > len(context.on_show) > 0
    if follows_offers and indices == _LAST:
        indices = [-2]  # with a single offer on show, "the last one" is the one before it
    named = _items_at(item_ids, indices)
    had_options = context.last_offer and context.only_mentioned and not context.options
    if named and had_options and indices != _FIRST:
        return replace(named, is_unsure=True)  # it may count among an earlier offer's options
    return named


def _resolve_in_options(
    utterance: Utterance, reference: _Reference, earlier: ItemReference | None
) -> ItemReference | None:
    """Return the option that is meant, or the `earlier` offer if that is likelier."""
    options, (start, end, indices) = utterance.context.options, reference
    named = _items_at(options, indices)
    if earlier and earlier.item_id not in options:
        named = choose_option_or_earlier(utterance, named or earlier, earlier, indices[0])
    is_bare_number = end - start == 1 and numeral_at(utterance.tokens, start)
    has_more_words = sum(token.word.isalnum() for token in utterance.tokens) > 1
    if named and is_bare_number and has_more_words:  # "I'll take 2" may be an amount
        return replace(named, is_unsure=True)
    return named


def _items_at(item_ids: Sequence[str], indices: Sequence[int]) -> ItemReference | None:
    if not indices or not all(-len(item_ids) <= index < len(item_ids) for index in indices):
        return None
    first, *others = (item_ids[index] for index in indices)
    return ItemReference(first, tuple(others))


def _is_after_a_list(utterance: Utterance) -> bool:
    return utterance.context.last_list is not None and not utterance.context.options


def _ordinals(utterance: Utterance) -> Iterator[_Reference]:
    """Find "the second one" and "last", but not "the first floor" or "my last visit"."""
    for start, end, index in position_phrases().matches(utterance.stems):
        is_clear = end - start > 1 or _is_reference_alone(utterance, start)
        if is_clear and _can_end_reference(utterance, end):
            yield _Reference(start, end, [index])


def _is_reference_alone(utterance: Utterance, at: int) -> bool:
    """Return whether an ordinal with no article or noun, such as "second", points at an item."""
    if utterance[at - 1].word in ("a", "one", "at", "my", "our", "me", "more", "it"):
        return False
    is_answer = bool(utterance.context.alternatives) and utterance.is_all(at, at + 1)
    return is_answer or _is_after_a_list(utterance)


def _can_end_reference(utterance: Utterance, end: int) -> bool:
    """Return whether what follows an ordinal is anything but a noun of its own."""
    following = utterance[end]
    if following.word in word_class("times"):
        return False
    has_item_noun = utterance.is_item_noun(end - 1) or utterance.is_item_noun(end)
    is_verb = following.word.endswith(("s", "ed")) or utterance.starts_cue(end, *Cue)
    is_predicate = is_verb or utterance.starts_comparative(end)
    return has_item_noun or is_predicate or not is_content(following)


def _others_and_middle(utterance: Utterance) -> Iterator[_Reference]:
    """Find "the others", which are all but the item last asked about, and "the middle one"."""
    context, is_listed = utterance.context, _is_after_a_list(utterance)
    for (start, end), cues in utterance.cues.items():
        if Cue.THE_OTHERS in cues and is_listed:
            others = [n for n, item_id in enumerate(context.offered) if item_id != context.focus]
            yield _Reference(start, end, others)
        is_middle = Cue.MIDDLE_ONE in cues and (is_listed or context.alternatives)
        if is_middle and _can_end_reference(utterance, end):
            middle, is_odd = divmod(len(context.numbered), 2)
            yield _Reference(start, end, [middle] if is_odd else [])


def _bare_numbers(utterance: Utterance) -> Iterator[_Reference]:
    """Find the numbers of which nothing else is said: "2", "compare 1 and 3"."""
    context = utterance.context
    is_numbered = context.alternatives if context.options else context.last_list
    if not is_numbered or context.is_question:
        return
    numerals = {at: numeral_at(utterance.tokens, at) for at in range(len(utterance))}
    indices = {
        at: int(numeral.number) - 1
        for at, numeral in numerals.items()
        if numeral and numeral.end == at + 1 and numeral.number in range(1, LONGEST_LIST + 1)
    }
    for at, index in indices.items():
        is_pronoun = utterance[at].word == "one" and len(utterance) > 1 and len(indices) == 1
        if not is_pronoun and _is_used_as_position(utterance, at, index):
            yield _Reference(at, at + 1, [index])


def _is_used_as_position(utterance: Utterance, at: int, index: int) -> bool:
    before, after = utterance[at - 1].word, utterance[at + 1].word
    is_on_the_list = index < len(utterance.context.numbered)
    if utterance.context.options and (not is_on_the_list or utterance.follows_cue(at, *BOUNDS)):
        return False
    if after.isalnum() and after not in word_class("after_a_place_number"):
        return False
    if utterance.follows_cue(at, Cue.TAKE, Cue.COMPARE, Cue.ABOUT, Cue.SIMILAR, Cue.YES):
        return True
    is_introduced = is_on_the_list and before in word_class("before_a_place_number")
    return is_introduced or not before.isalnum()


def _groups(utterance: Utterance) -> Iterator[_Reference]:
    """Find "the first two", "the last three" and "all three"."""
    for at, token in enumerate(utterance.tokens[:-1]):
        numeral = numeral_at(utterance.tokens, at + 1)
        if not numeral or numeral.number not in range(2, LONGEST_LIST + 1):
            continue
        if is_content(utterance[numeral.end]) and not utterance.starts_cue(numeral.end, *Cue):
            continue
        count, start = int(numeral.number), utterance.skip_back(at, "the")
        match token.word:
            case "first" | "these" | "those":
                yield _Reference(start, numeral.end, range(count))
            case "all" if count == len(utterance.context.numbered):  # not "show me all six"
                yield _Reference(start, numeral.end, range(count))
            case "top" if utterance.has_any_cue(Cue.COMPARE):
                yield _Reference(start, numeral.end, range(count))
            case "last" | "bottom":
                yield _Reference(start, numeral.end, range(-count, 0))
