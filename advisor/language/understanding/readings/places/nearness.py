"""Proposing wishes to be near something, and saying so where that cannot be known."""

from collections.abc import Iterator, Sequence

from advisor.catalog.places import DISTANCE
from advisor.catalog.position import POSITION
from advisor.catalog.shipped import word_list
from advisor.catalog.vicinity import Vicinity
from advisor.language.understanding.lexicon.column_words import column_tables
from advisor.language.understanding.lexicon.cues import Cue
from advisor.language.understanding.lexicon.phrases import PhraseTable, phrases
from advisor.language.understanding.lexicon.senses import Degree, Name, Range, Sense, Values, Words
from advisor.language.understanding.readings.evidence import LIKELY, Evidence
from advisor.language.understanding.readings.places.distances import NearWords, Reach
from advisor.language.understanding.readings.places.landmarks import end_of_name, landmark_at
from advisor.language.understanding.readings.reading import Reading
from advisor.language.understanding.readings.story import Part
from advisor.language.understanding.readings.utterance import Utterance
from advisor.moves import Problem, Unclear
from advisor.retrieval.nearness import landmarks

_UNSURE_LEADS = ("beside", "to")  # only a landmark that is known may follow
_Found = tuple[int, int, Sense]


def propose_nearness(utterance: Utterance, others: Sequence[Reading]) -> Iterator[Reading]:
    """Readings of "near X", of distances, and of words such as "closest"."""
    words = NearWords(utterance)
    reaches = list(words.reaches())
    found = list(_near_something(utterance, words, reaches, others))
    if utterance.catalog.position:
        stated = [Vicinity.parse(s.values[0]) for _, _, s in found if isinstance(s, Values)]
        around = next(filter(None, [*stated, *landmarks(utterance.context.search)]), None)
        if around or not found:
            found += _from_the_landmark(utterance, words, reaches, around)
    for start, end, sense in found:
        if utterance.parts[start] is not Part.STORY:
            yield Reading(start, end, sense, (Evidence.NEAR_SOMETHING,))


def _near_something(
    utterance: Utterance, words: NearWords, reaches: list[Reach], others: Sequence[Reading]
) -> Iterator[_Found]:
    has_position = utterance.catalog.position is not None
    leads = words.spans("near", *(("close", "closest", "beside") if has_position else ()))
    usual = next((r.metres for r in reaches if r.is_plain), word_list("nearness")["near_metres"])
    metres_from = {r.start: r.metres for r in reaches if words.after(r.end, "of") > r.end}
    leads += [(r.start, words.after(r.end, "of"), "of") for r in reaches if r.start in metres_from]
    leads += _after_the_closest(utterance, words) if has_position else []
    for start, first, kind in leads:  # which grows, as one landmark may lead to another
        if words.after(first, "here") > first or utterance.cue_until(first, Cue.TAKE) is not None:
            continue
        landmark = landmark_at(first, utterance, words, others)
        end = landmark.end if landmark else end_of_name(first, utterance)
        if end == first or _is_read_otherwise(
            first, end, utterance, others, is_known=bool(landmark)
        ):
            continue
        is_pointer = words.after(first, "that_item") == end
        if kind in _UNSURE_LEADS and (
            not landmark or (is_pointer and utterance[start].word != "from")
        ):
            continue
        metres = metres_from.get(start, None if kind in ("closest", "to") else usual)
        sense = _sense(landmark.meant if landmark else None, metres, utterance, first, end)
        if has_position or landmark or utterance[end - 1].is_capitalised:
            yield start, end, sense
        if landmark and utterance[end].word in ("or", "and") and metres:
            leads.append((end + 1, end + 1, "beside"))
            metres_from[end + 1] = metres


def _after_the_closest(utterance: Utterance, words: NearWords) -> list[tuple[int, int, str]]:
    """The "to" of "the closest bakery to Court Street"."""
    first = min((end for _, end, _ in words.spans("extreme")), default=len(utterance))
    return [(at, at + 1, "to") for at in range(first, len(utterance)) if utterance[at].word == "to"]


def _sense(
    meant: Vicinity | Unclear | None, metres: int | None, utterance: Utterance, start: int, end: int
) -> Sense:
    position, typed = utterance.catalog.position, utterance.typed(start, end)
    if position is None:
        return Unclear(Problem.NO_COORDINATES, typed)
    if isinstance(meant, Unclear):
        return meant
    spelled = position.spelled(str(meant._replace(metres=metres))) if meant else None
    return Values(POSITION, (spelled,)) if spelled else Unclear(Problem.UNKNOWN_PLACE, typed)


def _is_read_otherwise(
    start: int, end: int, utterance: Utterance, others: Sequence[Reading], *, is_known: bool
) -> bool:
    """True of a town in a column, and of "near the beach" where a column or a text says so."""
    first = start + (utterance[start].word == "the")
    for reading in others:
        name = getattr(reading.sense, "attribute", None)
        if name and reading.score >= LIKELY and reading.start <= first and reading.end >= end:
            is_place = utterance.lexicon.meaning(name).topic == "place"
            is_text = isinstance(reading.sense, Words) and utterance.catalog.position
            if is_place or not (is_known or is_text):
                return True
    search, text = utterance.catalog.words, utterance.text(first, end)
    is_proper = is_known or utterance[end - 1].is_capitalised
    is_searched = not is_proper or (not is_known and utterance.catalog.position is None)
    return is_searched and any(search.is_prose(name) for name in search.hits_by_column(text))


def _from_the_landmark(
    utterance: Utterance, words: NearWords, reaches: list[Reach], around: Vicinity | None
) -> Iterator[_Found]:
    """Distances that name no landmark. With none in force, a column of distances has them."""
    meanings = (column.attribute.meaning for column in utterance.catalog.columns.values())
    is_measured = around is None and any(meaning.topic == "distance" for meaning in meanings)
    for reach in reaches:
        end = words.after(words.after(reach.end, "of"), "here")
        is_from_here = end > words.after(reach.end, "of")
        if words.after(reach.end, "of") > reach.end and not is_from_here:
            continue
        if DISTANCE in utterance.catalog.columns and (around is None or is_from_here):
            if reach.is_walk:
                yield reach.start, end, Range(DISTANCE, high=reach.metres / 1000)
        elif around:
            yield reach.start, end, Values(POSITION, (str(around._replace(metres=reach.metres)),))
        elif reach.is_plain and not is_measured:
            yield reach.start, end, Unclear(Problem.NO_LANDMARK, utterance.typed(reach.start, end))
    for start, end, sense in (
        () if is_measured else _distance_words(around).matches(utterance.stems)
    ):
        lacking = Unclear(Problem.NO_LANDMARK, utterance.typed(start, end))
        yield start, end, sense if around else lacking


def _distance_words(around: Vicinity | None) -> PhraseTable[Sense]:
    listed, table = column_tables()["distance"], PhraseTable[Sense]()
    nearby = around and around._replace(
        metres=around.metres or word_list("nearness")["near_metres"]
    )
    table.add(phrases(listed["names"]) + phrases(listed["asks"]), Name(POSITION))
    table.add(phrases(listed["less"]), Degree(POSITION, "less"))
    table.add(phrases(listed["least"]), Degree(POSITION, "less", extreme=True))
    table.add(phrases(listed["most"]), Degree(POSITION, "more", extreme=True))
    table.add(phrases(listed["levels"][0]), Values(POSITION, (str(nearby),)))
    return table
