"""Evidence from how many items a value would leave, against its rivals and against the text."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from advisor.catalog import Catalog, Rows
from advisor.language.understanding.lexicon.cues import Cue
from advisor.language.understanding.lexicon.lexicon import ALWAYS_SEARCHED_UP_TO
from advisor.language.understanding.lexicon.senses import Hint, Values, Words
from advisor.language.understanding.lexicon.vocabulary import other_names
from advisor.language.understanding.readings.choosing import choose
from advisor.language.understanding.readings.evidence import LIKELY, Evidence
from advisor.language.understanding.readings.reading import Reading, holding
from advisor.language.understanding.readings.utterance import Utterance
from advisor.language.understanding.readings.value_matches import spellings_of
from advisor.moves import Constraint
from advisor.retrieval.filtering import meeting

_MOST_OF_THEM = 0.7  # of the items that have some words
_RIVAL_WITHIN = 1.0  # of the best reading's score
_SEVERAL = 3  # items
_SELDOM = 0.005  # of the items
_TRUSTED = ("cuisine", "place", "brand", "colour", "size", "genre", "author", "cast")  # topics


class _Candidate(NamedTuple):
    reading: Reading
    values: Values
    among: Rows  # the items that have the line's other values
    rows: Rows  # those of them that have this one


def with_item_counts(utterance: Utterance, readings: list[Reading]) -> list[Reading]:
    """The readings with this evidence, and a search by word wherever no one column will do."""
    chosen = [
        r
        for r in choose(utterance, readings)
        if r.is_sure and not utterance.follows_a_negation(r.start)
    ]
    by_span: dict[tuple[int, int], list[_Candidate]] = defaultdict(list)
    for reading in readings:
        if isinstance(reading.sense, Values) and reading.score >= LIKELY:
            by_span[reading.start, reading.end].append(
                _candidate(reading, reading.sense, chosen, utterance.catalog)
            )
    counted: dict[int, Reading] = {}
    searches: list[Reading] = []
    for (start, end), rivals in by_span.items():
        heads = [
            c.values
            for span, others in by_span.items()
            for c in others
            if _is_head(span, (start, end), c.values, utterance)
        ]
        is_implied = all(Evidence.BROADER in own.reading.evidence for own in rivals)
        searched = utterance.catalog.words.usual if is_implied else utterance.lexicon.short_texts
        in_names = _rows_by_text(utterance, start, end, searched)
        for own in rivals:
            counted[id(own.reading)] = own.reading.plus(_evidence(own, rivals, heads, in_names))
        rivals = [own._replace(reading=counted[id(own.reading)]) for own in rivals]
        searches += _as_words(rivals, in_names, utterance)
    return [*(counted.get(id(reading), reading) for reading in readings), *searches]


def rows_with(catalog: Catalog, senses: Iterable[Values], among: Rows | None = None) -> Rows:
    """The items that have some value of each attribute among the senses."""
    wanted: dict[str, Constraint] = {}
    for sense in senses:
        new = Constraint(sense.attribute, sense.values)
        wanted[sense.attribute] = new.added_to(wanted.get(sense.attribute, new))
    return meeting(catalog, wanted.values(), catalog.rows if among is None else among)


def _candidate(
    reading: Reading, values: Values, chosen: list[Reading], catalog: Catalog
) -> _Candidate:
    elsewhere = (r.sense for r in chosen if r.end <= reading.start or r.start >= reading.end)
    can_join = catalog.columns[values.attribute].holds_several
    others = (
        v
        for v in elsewhere
        if isinstance(v, Values) and (can_join or v.attribute != values.attribute)
    )
    among = rows_with(catalog, others)
    return _Candidate(reading, values, among, rows_with(catalog, [values], among))


def _is_head(
    span: tuple[int, int], beside: tuple[int, int], values: Values, utterance: Utterance
) -> bool:
    """Where an item has one value, a "ski jacket" is a jacket, and "Korean barbecue" is Korean."""
    column = utterance.catalog.columns[values.attribute]
    decides = {"type": span[0] == beside[1], "cuisine": span[1] == beside[0]}
    is_noun = Cue.NOUN in utterance.cues_of(*span)
    return decides.get(column.attribute.meaning.topic, False) and not (
        column.holds_several or is_noun
    )


def _evidence(
    own: _Candidate, rivals: list[_Candidate], heads: list[Values], in_names: Rows
) -> tuple[Evidence, ...]:
    most = max(len(rival.rows) for rival in rivals)
    has_rivals = any(rival.values.attribute != own.values.attribute for rival in rivals)
    named = np.intersect1d(in_names, own.among, assume_unique=True)
    elsewhere = len(np.setdiff1d(named, own.rows, assume_unique=True))
    is_elsewhere = 2 * elsewhere > len(named) and (elsewhere >= _SEVERAL or not len(own.rows))
    evidence = own.reading.evidence
    return holding(
        {
            Evidence.MOST_ITEMS: has_rivals and len(own.rows) == most > 0,
            Evidence.NO_ITEMS: len(own.rows) == 0 < most,
            Evidence.IMPLIES_NOTHING: Evidence.BROADER in evidence
            and len(own.rows) == 0 < len(own.among),
            Evidence.SPELLED_ELSEWHERE: Evidence.SYNONYM in evidence
            and any(map(_is_spelled, rivals)),
            Evidence.OF_ANOTHER_TYPE: any(
                head.attribute == own.values.attribute and head.every.isdisjoint(own.values.every)
                for head in heads
            ),
            Evidence.IN_THE_NAMES: (Evidence.LOOSE_LINK in evidence and len(named))
            or (Evidence.BROADER in evidence and is_elsewhere),
        }
    )


def _is_spelled(candidate: _Candidate) -> bool:
    evidence = set(candidate.reading.evidence)
    is_usual = evidence >= {Evidence.WHOLE_VALUE, Evidence.ASKED_COLUMN} and len(candidate.rows) > 0
    return is_usual and Evidence.SYNONYM not in evidence and candidate.reading.is_sure


def _as_words(rivals: list[_Candidate], in_names: Rows, utterance: Utterance) -> Iterator[Reading]:
    """Where one column has only some of the items with the words, search all, and favour it."""
    catalog, best = utterance.catalog, max(rivals, key=lambda rival: rival.reading.score)
    reading, column = best.reading, catalog.columns[best.values.attribute]
    topic, evidence = column.attribute.meaning.topic, set(reading.evidence)
    is_pinned = {
        Evidence.NAMED_BESIDE,
        Evidence.BROADER,
        Evidence.NARROWER,
        Evidence.OWN_SYNONYM,
        Evidence.LISTED_WORDING,
        Evidence.THE_NOUN,
    } & evidence
    if (
        is_pinned
        or column.is_graded
        or reading.score < LIKELY
        or column.attribute.name in utterance.lexicon.features
    ):
        return
    alike = [
        r
        for r in rivals
        if r.reading.score >= reading.score - _RIVAL_WITHIN
        and not catalog.columns[r.values.attribute].is_graded
    ]
    found = [rows_with(catalog, [rival.values], best.among) for rival in alike]
    is_seldom = len(rows_with(catalog, [best.values])) < _SELDOM * len(catalog)
    is_usual_value = Evidence.WHOLE_VALUE in evidence and not is_seldom
    is_trusted = Evidence.ASKED_COLUMN in evidence and (
        is_usual_value or (topic in _TRUSTED and not (is_seldom and topic == "size"))
    )
    if not is_trusted:
        columns = (
            catalog.words.usual
            if topic == "tags" or (is_seldom and topic not in _TRUSTED)
            else utterance.lexicon.short_texts
        )
        found.append(
            np.intersect1d(
                _rows_by_text(utterance, reading.start, reading.end, columns), best.among
            )
        )
    elif (
        len(
            {catalog.columns[r.values.attribute].attribute.meaning.topic for r in alike}
            - {"tags", "type"}
        )
        > 1
    ):
        return
    if len(best.rows) < _MOST_OF_THEM * len(np.unique(np.concatenate(found))):
        words = Words(utterance.text(reading.start, reading.end))
        # A game about zombies is not one by Zombie Studios.
        is_favoured = Evidence.PART_OF_VALUE not in evidence and (
            topic != "brand" or Evidence.CAPITALISED in evidence
        )
        yield Reading(
            reading.start,
            reading.end,
            words,
            (*reading.evidence, Evidence.IN_SEVERAL_COLUMNS),
            (Hint(best.values),) if is_favoured else (),
        )


def _rows_by_text(utterance: Utterance, start: int, end: int, columns: list[str]) -> Rows:
    """The items that have a span's words, or others for them, in some columns."""
    catalog = utterance.catalog
    texts = [*other_names(utterance.text(start, end)), *spellings_of(utterance.tokens[start:end])]
    searched = columns if len(catalog) <= ALWAYS_SEARCHED_UP_TO else []
    found = (catalog.words.hits(text, column).rows for column in searched for text in texts)
    return np.unique(np.concatenate([catalog.rows[:0], *found]))
