"""Finds the landmark after a word such as "near": coordinates, an item or a street."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from advisor.catalog.geography.vicinity import Vicinity
from advisor.language.understanding.lexicon.senses import ItemReference
from advisor.language.understanding.readings.items.by_name import LONGEST_NAME
from advisor.language.understanding.readings.places.distances import NearnessWords
from advisor.language.understanding.readings.reading import Reading
from advisor.language.understanding.readings.utterance import Utterance
from advisor.language.understanding.tokens.word_classes import RARE_BELOW, frequency, is_content
from advisor.moves import Problem, Unclear

_COORDINATES = re.compile(r"([-−]?\d{1,3}\.\d+)°?(?: ?[,;] ?| )([-−]?\d{1,3}\.\d+)")


class Landmark(NamedTuple):
    """The place that the tokens up to `end` refer to, or why it is unclear which that is."""

    end: int
    place: Vicinity | Unclear


def landmark_at(
    start: int, utterance: Utterance, words: NearnessWords, others: Sequence[Reading]
) -> Landmark | None:
    """Return the longest landmark that starts here, unless it only begins a longer name."""
    found = [
        *_by_coordinates(start, utterance),
        *_by_reference(start, utterance, words, others),
        *_by_name(start, utterance),
    ]
    longest = max(found, key=lambda landmark: landmark.end, default=None)
    if longest is None:
        return None
    last, following = utterance[longest.end - 1], utterance[longest.end]
    name_goes_on = last.is_capitalised and following.is_capitalised and is_content(following)
    return None if name_goes_on else longest


def end_of_unknown_name(start: int, utterance: Utterance) -> int:
    """Return where a name that the catalog lacks would end, or `start` if none starts here."""
    first = end = utterance.skip(start, "the", "my", "our", "a", "an")
    if utterance[end].number is not None and is_content(utterance[end + 1]):  # a house number
        end += 1
    is_proper = utterance[end].is_capitalised
    while end - first < LONGEST_NAME and utterance[end].number is None:
        token = utterance[end]
        if not (token.is_capitalised or (is_content(token) and not is_proper)):
            break
        end += 1
    return end if end > first else start


def _by_coordinates(start: int, utterance: Utterance) -> Iterator[Landmark]:
    if start >= len(utterance):
        return
    if match := _COORDINATES.match(utterance.line, utterance[start].start):
        point = ",".join(match.groups()).replace("−", "-")
        yield Landmark(utterance.position_at(match.end()), Vicinity("point", point))


def _by_reference(
    start: int, utterance: Utterance, words: NearnessWords, others: Sequence[Reading]
) -> Iterator[Landmark]:
    """Find an item of the conversation: "the second one", the name of an offer, or "that one"."""
    starts = (start, utterance.skip(start, "the", "that", "this"))
    for reading in others:
        if isinstance(reading.sense, ItemReference) and reading.start in starts and reading.is_sure:
            end = utterance.skip(reading.end, "one", "place")
            yield Landmark(end, Vicinity("item", reading.sense.item_id))
    context, end = utterance.context, words.skip(start, "that_item")
    if end > start and not is_content(utterance[end]):
        item_ids = [context.focus] if context.focus else context.on_show
        if len(item_ids) == 1:
            yield Landmark(end, Vicinity("item", item_ids[0]))
        else:
            yield Landmark(end, Unclear(Problem.WHICH_ITEM if item_ids else Problem.NO_OFFER))


def _by_name(start: int, utterance: Utterance) -> Iterator[Landmark]:
    first = utterance.skip(start, "the")
    is_name_alone = utterance[first].is_capitalised or frequency(utterance[first].word) < RARE_BELOW
    shortest = 1 if is_name_alone else 2
    for end in range(first + shortest, min(first + LONGEST_NAME, len(utterance)) + 1):
        if not utterance[end - 1].word.isalnum():
            continue
        if place := _place_named(utterance.typed(first, end), utterance):
            yield Landmark(end, place)


def _place_named(text: str, utterance: Utterance) -> Vicinity | None:
    """Return the street, the chain or the single item that has a name."""
    position = utterance.catalog.position
    if position and (street := position.streets.find(text)):
        return Vicinity("street", street.name)
    if not (item_id := utterance.lexicon.items.find_by_name(text)):
        return None
    chain = Vicinity("name", utterance.catalog.item(item_id).name)
    has_branches = position and len(position.rows_at(chain)) > 1
    return chain if has_branches else Vicinity("item", item_id)
