"""Proposes wishes to be near something, and reports those that cannot be located."""

from collections import deque
from collections.abc import Iterator, Sequence

from advisor.catalog.data_files import word_list
from advisor.catalog.geography.position import POSITION
from advisor.catalog.geography.user_distance import DISTANCE
from advisor.catalog.geography.vicinity import Vicinity
from advisor.language.understanding.lexicon.column_words import column_tables
from advisor.language.understanding.lexicon.cues import Cue
from advisor.language.understanding.lexicon.phrases import PhraseTable, expand_phrases
from advisor.language.understanding.lexicon.senses import (
    ColumnName,
    Degree,
    FreeText,
    Range,
    Sense,
    ValueSet,
)
from advisor.language.understanding.readings.evidence import Evidence
from advisor.language.understanding.readings.places.distances import (
    Distance,
    NearnessPhrase,
    NearnessWords,
)
from advisor.language.understanding.readings.places.landmarks import (
    Landmark,
    end_of_unknown_name,
    landmark_at,
)
from advisor.language.understanding.readings.reading import Reading
from advisor.language.understanding.readings.segments import Part
from advisor.language.understanding.readings.utterance import Utterance
from advisor.moves import Problem, Unclear
from advisor.retrieval.distance import landmarks

_Found = tuple[int, int, Sense]  # a span, with its sense


def propose_nearness(utterance: Utterance, others: Sequence[Reading]) -> Iterator[Reading]:
    """Yield readings of "near X", of distances, and of words such as "closest".

    `others` are the readings so far.
    """
    words = NearnessWords(utterance)
    distances = list(words.distances())
    found = list(_near_landmarks(utterance, words, distances, others))
    if utterance.catalog.position:
        stated = [Vicinity.parse(s.values[0]) for _, _, s in found if isinstance(s, ValueSet)]
        centre = next(filter(None, [*stated, *landmarks(utterance.context.search)]), None)
        if centre or not found:
            found += _without_landmark(utterance, words, distances, centre)
    for start, end, sense in found:
        if utterance.parts[start] is not Part.STORY:
            yield Reading(start, end, sense, (Evidence.NEAR_SOMETHING,))


def _near_landmarks(
    utterance: Utterance, words: NearnessWords, distances: list[Distance], others: Sequence[Reading]
) -> Iterator[_Found]:
    """Find each preposition of nearness with what follows it: "close to Court Street"."""
    default = word_list("nearness")["near_metres"]
    usual_metres = next((d.metres for d in distances if d.is_unambiguous), default)
    before_of = [d for d in distances if words.starts(d.end, "of")]  # "within 500 m of"
    metres_by_start = {distance.start: distance.metres for distance in before_of}
    pending = deque(_prepositions(utterance, words, before_of))
    while pending:
        preposition = pending.popleft()
        start, first = preposition.start, preposition.end
        landmark = landmark_at(first, utterance, words, others)
        end = landmark.end if landmark else end_of_unknown_name(first, utterance)
        if end == first or not _can_introduce(utterance, words, preposition, landmark):
            continue
        if _has_other_reading(utterance, first, end, others, is_known=bool(landmark)):
            continue
        is_superlative = preposition.kind in ("closest", "to")
        metres = metres_by_start.get(start, None if is_superlative else usual_metres)
        if sense := _vicinity_sense(utterance, first, end, landmark, metres):
            yield start, end, sense
        if landmark and metres and utterance[end].word in ("or", "and"):  # another may follow
            pending.append(NearnessPhrase(end + 1, end + 1, "beside"))
            metres_by_start[end + 1] = metres


def _prepositions(
    utterance: Utterance, words: NearnessWords, before_of: list[Distance]
) -> list[NearnessPhrase]:
    """Return the phrases that a landmark may follow."""
    with_distance = [NearnessPhrase(d.start, words.skip(d.end, "of"), "of") for d in before_of]
    if utterance.catalog.position is None:
        return words.phrases("near") + with_distance
    # The "to" of "the closest bakery to Court Street"
    first = min((phrase.end for phrase in words.phrases("extreme")), default=len(utterance))
    later = (at for at in range(first, len(utterance)) if utterance[at].word == "to")
    detached = [NearnessPhrase(at, at + 1, "to") for at in later]
    return words.phrases("near", "close", "closest", "beside") + with_distance + detached


def _can_introduce(
    utterance: Utterance,
    words: NearnessWords,
    preposition: NearnessPhrase,
    landmark: Landmark | None,
) -> bool:
    """Return whether a preposition is about being near what follows it."""
    if words.starts(preposition.end, "here") or utterance.follows_cue(preposition.end, Cue.TAKE):
        return False
    if preposition.kind not in ("beside", "to"):
        return True
    # These have many other uses, so they need a landmark that the catalog has.
    if landmark is None:
        return False
    is_pronoun = words.skip(preposition.end, "that_item") == landmark.end
    return not is_pronoun or utterance[preposition.start].word == "from"


def _has_other_reading(
    utterance: Utterance, start: int, end: int, others: Sequence[Reading], *, is_known: bool
) -> bool:
    """Return whether a column or a text answers better, as for a town or "near the beach".

    `is_known` says that the span is a landmark which the catalog can locate.
    """
    first, has_position = utterance.skip(start, "the"), utterance.catalog.position is not None
    for reading in (r for r in others if r.is_likely and r.start <= first and r.end >= end):
        if name := getattr(reading.sense, "attribute", None):
            is_only_text = has_position and isinstance(reading.sense, FreeText)
            if utterance.lexicon.meaning(name).topic == "place" or not (is_known or is_only_text):
                return True
    if is_known or (has_position and utterance[end - 1].is_capitalised):
        return False
    search = utterance.catalog.words
    return any(map(search.is_prose, search.hits_by_column(utterance.text(first, end))))


def _vicinity_sense(
    utterance: Utterance, start: int, end: int, landmark: Landmark | None, metres: int | None
) -> Sense | None:
    """Return the wish to be near a span's landmark, or else why there can be none."""
    position, typed = utterance.catalog.position, utterance.typed(start, end)
    if position is None:
        is_a_place = landmark or utterance[end - 1].is_capitalised
        return Unclear(Problem.NO_COORDINATES, typed) if is_a_place else None
    if landmark is None:
        return Unclear(Problem.UNKNOWN_PLACE, typed)
    if isinstance(landmark.place, Unclear):
        return landmark.place
    spelled = position.canonical_value(str(landmark.place._replace(metres=metres)))
    return ValueSet(POSITION, (spelled,)) if spelled else Unclear(Problem.UNKNOWN_PLACE, typed)


def _without_landmark(
    utterance: Utterance, words: NearnessWords, distances: list[Distance], centre: Vicinity | None
) -> Iterator[_Found]:
    """Find the distances and words such as "closer" that name no landmark.

    They are measured from `centre`, the landmark in force. With none, they are left to a column of
    distances, if the catalog has one.
    """
    meanings = (column.attribute.meaning for column in utterance.catalog.columns.values())
    is_left_to_column = centre is None and any(meaning.topic == "distance" for meaning in meanings)
    for distance in distances:
        start, after_of = distance.start, words.skip(distance.end, "of")
        end = words.skip(after_of, "here")
        is_from_here = end > after_of
        if after_of > distance.end and not is_from_here:
            continue  # a landmark follows
        if DISTANCE in utterance.catalog.columns and (centre is None or is_from_here):
            if distance.is_walking_time:  # the column reads a length by itself
                yield start, end, Range(DISTANCE, high=distance.metres / 1000)
        elif centre:
            yield start, end, ValueSet(POSITION, (str(centre._replace(metres=distance.metres)),))
        elif distance.is_unambiguous and not is_left_to_column:
            yield start, end, Unclear(Problem.NO_LANDMARK, utterance.typed(start, end))
    if not is_left_to_column:
        yield from _distance_words(utterance, centre)


def _distance_words(utterance: Utterance, centre: Vicinity | None) -> Iterator[_Found]:
    """Find "how far", "closer", "the nearest" and "nearby"."""
    listed, table = column_tables()["distance"], PhraseTable[Sense]()
    default = word_list("nearness")["near_metres"]
    nearby = centre and centre._replace(metres=centre.metres or default)
    table.add(
        expand_phrases(listed["names"]) + expand_phrases(listed["asks"]), ColumnName(POSITION)
    )
    table.add(expand_phrases(listed["less"]), Degree(POSITION, "less"))
    table.add(expand_phrases(listed["least"]), Degree(POSITION, "less", extreme=True))
    table.add(expand_phrases(listed["most"]), Degree(POSITION, "more", extreme=True))
    table.add(expand_phrases(listed["levels"][0]), ValueSet(POSITION, (str(nearby),)))
    for start, end, sense in table.matches(utterance.stems):
        unclear = Unclear(Problem.NO_LANDMARK, utterance.typed(start, end))
        yield start, end, sense if centre else unclear
