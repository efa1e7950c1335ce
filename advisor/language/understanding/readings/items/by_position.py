"""Proposing items by their place in the list as last shown, or among an offer's options."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from advisor.language.understanding.lexicon.cues import Cue, position_phrases
from advisor.language.understanding.lexicon.senses import Degree, Named
from advisor.language.understanding.memory.line import MemoryCue, memory_phrases
from advisor.language.understanding.readings.evidence import Evidence
from advisor.language.understanding.readings.items.among_options import option_or_earlier
from advisor.language.understanding.readings.reading import Reading
from advisor.language.understanding.readings.utterance import Utterance
from advisor.language.understanding.tokens.numerals import numeral_at
from advisor.language.understanding.tokens.word_classes import is_content, word_class
from advisor.moves import Problem, Unclear

_LONGEST_LIST = 10
_BOUNDS = (Cue.ABOVE, Cue.BELOW, Cue.AT_LEAST, Cue.AT_MOST)
_Places = Iterator[tuple[int, int, Sequence[int]]]  # spans, with the places that they point at


def propose_positions(utterance: Utterance) -> Iterator[Reading]:
    """A place that the list does not have is reported."""
    context = utterance.context
    if not context.offered:
        return
    spans = [*_ordinals(utterance), *_numbers(utterance), *_groups(utterance)]
    is_alone = all(start < end for start, _, _ in spans for _, end, _ in spans)  # all overlap
    has_more = sum(token.word.isalnum() for token in utterance.tokens) > 1
    for start, own_end, places in spans:
        among, end = _selection_after(utterance, own_end)
        # With a single offer on show, "the last one" is the one before it.
        skips_offer = context.last_list is None and len(context.offered) > len(context.on_show) > 0
        named = _named(among, [-2] if places == [-1] and skips_offer else places)
        if context.options:
            earlier, named = named, _named(context.options, places)
            may_look_back = end > own_end or (is_alone and places in ([0], [-1]))
            if may_look_back and earlier and earlier.item_id not in context.options:
                named = option_or_earlier(utterance, named or earlier, earlier, places[0])
            is_amount = end - start == 1 and has_more and numeral_at(utterance.tokens, start)
            if named and is_amount:  # "I'll take 2"
                named = replace(named, is_unsure=True)
        elif named and context.last_offer and context.only_mentioned and places != [0]:
            named = replace(named, is_unsure=True)  # it may count among an earlier offer's options
        sense = named or Unclear(Problem.WHICH_ITEM, utterance.typed(start, end))
        yield Reading(start, end, sense, (Evidence.POSITION,))


def _named(among: Sequence[str], places: Sequence[int]) -> Named | None:
    if not places or not all(-len(among) <= place < len(among) for place in places):
        return None
    first, *others = (among[place] for place in places)
    return Named(first, tuple(others))


def propose_last_choice(utterance: Utterance) -> Iterator[Reading]:
    """Such as "last time's place", and the "last time" of "cheaper than last time"."""
    choices = utterance.context.history.choices
    if not choices or utterance.catalog.row_of(choices[0]) is None:
        return
    for start, end, cue in memory_phrases().matches(utterance.stems):
        if cue in (MemoryCue.LAST_CHOICE, MemoryCue.COMPARED_TO_LAST):
            own_start = start + (cue is MemoryCue.COMPARED_TO_LAST)
            yield Reading(own_start, end, Named(choices[0]), (Evidence.POSITION,))


def _ordinals(utterance: Utterance) -> _Places:
    """Not before a noun of its own: "the first floor", "my last visit"."""
    context = utterance.context
    count = len(context.numbered)
    is_listed = context.last_list is not None and not context.options
    for start, end, place in position_phrases().matches(utterance.stems):
        is_bare = end - start == 1
        if _ends_a_reference(utterance, end) and not (is_bare and _is_qualified(utterance, start)):
            is_answer = bool(context.alternatives) and utterance.is_all(start, end)
            yield from [(start, end, [place])] * (is_listed or is_answer or not is_bare)
    for (start, end), cues in utterance.cues.items():
        if Cue.THE_OTHERS in cues and is_listed:
            yield start, end, _other_places(utterance)
        is_middle = Cue.MIDDLE_ONE in cues and (is_listed or context.alternatives)
        if is_middle and _ends_a_reference(utterance, end):
            yield start, end, [count // 2] * (count % 2)


def _other_places(utterance: Utterance) -> list[int]:
    """All but that of the item last asked about."""
    context = utterance.context
    return [place for place, item_id in enumerate(context.offered) if item_id != context.focus]


def _ends_a_reference(utterance: Utterance, end: int) -> bool:
    following = utterance[end]
    is_noun = Cue.NOUN in utterance.cues_of(end - 1, end) | utterance.cues_of(end, end + 1)
    is_verb = following.word.endswith(("s", "ed")) or bool(utterance.cue_from(end, *Cue)[0])
    senses = (sense for start, _, sense in utterance.column_senses if start == end)
    is_compared = any(isinstance(sense, Degree) and not sense.extreme for sense in senses)
    is_time = following.word in word_class("times")
    return not is_time and (is_noun or is_verb or is_compared or not is_content(following))


def _is_qualified(utterance: Utterance, start: int) -> bool:
    return utterance[start - 1].word in ("a", "one", "at", "my", "our", "me", "more", "it")


def _numbers(utterance: Utterance) -> _Places:
    """Numbers count as places if nothing else is said of them: "2", "compare 1 and 3"."""
    context = utterance.context
    is_numbered = context.alternatives if context.options else context.last_list
    if not is_numbered or context.is_question:
        return
    numerals = {at: numeral_at(utterance.tokens, at) for at in range(len(utterance))}
    places = {
        at: int(numeral.number) - 1
        for at, numeral in numerals.items()
        if numeral and numeral.end == at + 1 and numeral.number in range(1, _LONGEST_LIST + 1)
    }
    for at, place in places.items():
        before, after = utterance[at - 1].word, utterance[at + 1].word
        leads = utterance.cue_until(at, Cue.TAKE, Cue.COMPARE, Cue.ABOUT, Cue.SIMILAR, Cue.YES)
        is_on_the_list = place < len(context.numbered)
        if context.options and (
            not is_on_the_list or utterance.cue_until(at, *_BOUNDS) is not None
        ):
            continue
        is_led = leads is not None or (
            is_on_the_list and before in word_class("before_a_place_number")
        )
        is_ended = not after.isalnum() or after in word_class("after_a_place_number")
        is_pronoun = utterance[at].word == "one" and len(utterance) > 1 and len(places) == 1
        if (is_led or not before.isalnum()) and is_ended and not is_pronoun:
            yield at, at + 1, [place]


def _groups(utterance: Utterance) -> _Places:
    """Such as "the first two", "the last three" and "all three"."""
    for at, token in enumerate(utterance.tokens):
        numeral = numeral_at(utterance.tokens, at + 1) if at + 1 < len(utterance) else None
        if not numeral or numeral.number not in range(2, _LONGEST_LIST + 1):
            continue
        count, start = int(numeral.number), at - (utterance[at - 1].word == "the")
        is_compared = any(Cue.COMPARE in cues for cues in utterance.cues.values())
        if is_content(utterance[numeral.end]) and not utterance.cue_from(numeral.end, *Cue)[0]:
            continue
        if token.word == "all" and count != len(utterance.context.numbered):
            continue  # "show me all six"
        if token.word in ("first", "all", "these", "those") or (
            token.word == "top" and is_compared
        ):
            yield start, numeral.end, range(count)
        elif token.word in ("last", "bottom"):
            yield start, numeral.end, range(-count, 0)


def _selection_after(utterance: Utterance, end: int) -> tuple[Sequence[str], int]:
    """The items that a place counts among: "in the other selection" is the second half."""
    listed, offered = utterance.context.last_list, utterance.context.offered
    has_noun = Cue.NOUN in utterance.cues_of(end, end + 1)
    cue, after = utterance.cue_from(end + has_noun, Cue.AS_OFFERED)
    if cue:  # "the first place you suggested" may have come before any list
        return utterance.context.offers or offered, after
    cue, after = utterance.cue_from(end, Cue.IN_ONE_SET, Cue.IN_OTHER_SET)
    if cue is None or listed is None or not listed.split:
        return offered, end
    return offered[: listed.split] if cue is Cue.IN_ONE_SET else offered[listed.split :], after
