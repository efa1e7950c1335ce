"""Finding what follows "near": coordinates, an item or a street."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from advisor.catalog.vicinity import Vicinity
from advisor.language.understanding.lexicon.senses import Named
from advisor.language.understanding.readings.items.by_name import LONGEST_NAME
from advisor.language.understanding.readings.places.distances import NearWords
from advisor.language.understanding.readings.reading import Reading
from advisor.language.understanding.readings.utterance import Utterance
from advisor.language.understanding.tokens.word_classes import RARE_BELOW, frequency, is_content
from advisor.moves import Problem, Unclear

_COORDINATES = re.compile(r"([-−]?\d{1,3}\.\d+)°?(?: ?[,;] ?| )([-−]?\d{1,3}\.\d+)")


class Landmark(NamedTuple):
    """What the tokens up to `end` point at."""

    end: int
    meant: Vicinity | Unclear


def landmark_at(
    start: int, utterance: Utterance, words: NearWords, others: Sequence[Reading]
) -> Landmark | None:
    """The longest landmark that starts here, unless it is only the start of a longer name."""
    found = [
        *_coordinates(start, utterance),
        *_pointed_at(start, utterance, words, others),
        *_by_name(start, utterance),
    ]
    longest = max(found, key=lambda landmark: landmark.end, default=None)
    if longest is None or not utterance[longest.end].is_capitalised:
        return longest
    goes_on = is_content(utterance[longest.end]) and utterance[longest.end - 1].is_capitalised
    return None if goes_on else longest


def end_of_name(start: int, utterance: Utterance) -> int:
    """Where a name that is not known ends; `start` if there is none."""
    first = end = start + (utterance[start].word in ("the", "my", "our", "a", "an"))
    end += utterance[end].number is not None and is_content(utterance[end + 1])
    is_proper = utterance[end].is_capitalised
    while end - first < LONGEST_NAME and utterance[end].number is None:
        token = utterance[end]
        if not (token.is_capitalised or (is_content(token) and not is_proper)):
            break
        end += 1
    return end if end > first else start


def _coordinates(start: int, utterance: Utterance) -> Iterator[Landmark]:
    if start < len(utterance) and (
        match := _COORDINATES.match(utterance.line, utterance[start].start)
    ):
        end = sum(token.start < match.end() for token in utterance.tokens)
        yield Landmark(end, Vicinity("point", ",".join(match.groups()).replace("−", "-")))


def _pointed_at(
    start: int, utterance: Utterance, words: NearWords, others: Sequence[Reading]
) -> Iterator[Landmark]:
    """As by "the second one", the name of an offer, or "that one"."""
    firsts = (start, start + (utterance[start].word in ("the", "that", "this")))
    for reading in others:
        if isinstance(reading.sense, Named) and reading.start in firsts and reading.is_sure:
            end = reading.end + (utterance[reading.end].word in ("one", "place"))
            yield Landmark(end, Vicinity("item", reading.sense.item_id))
    context, end = utterance.context, words.after(start, "that_item")
    if end > start and not is_content(utterance[end]):
        meant = [context.focus] if context.focus else context.on_show
        unsure = Unclear(Problem.WHICH_ITEM if meant else Problem.NO_OFFER)
        yield Landmark(end, Vicinity("item", meant[0]) if len(meant) == 1 else unsure)


def _by_name(start: int, utterance: Utterance) -> Iterator[Landmark]:
    catalog, first = utterance.catalog, start + (utterance[start].word == "the")
    for end in range(first + 1, min(first + LONGEST_NAME, len(utterance)) + 1):
        token, text = utterance[first], utterance.typed(first, end)
        is_name_like = end - first > 1 or token.is_capitalised or frequency(token.word) < RARE_BELOW
        if not is_name_like or not utterance[end - 1].word.isalnum():
            continue
        if catalog.position and (street := catalog.position.streets.find(text)):
            yield Landmark(end, Vicinity("street", street.name))
        elif item_id := utterance.lexicon.items.anywhere(text):
            chain = Vicinity("name", catalog.item(item_id).name)
            has_branches = catalog.position and len(catalog.position.rows_at(chain)) > 1
            yield Landmark(end, chain if has_branches else Vicinity("item", item_id))
