"""Adds evidence from how many items a value would match.

Each value is compared with its rivals, which are the other values proposed for the same span, and
with a search of the items' text for the span's words.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from advisor.catalog import Catalog, Column, Rows
from advisor.language.understanding.lexicon.cues import Cue
from advisor.language.understanding.lexicon.lexicon import ALWAYS_SEARCHED_UP_TO
from advisor.language.understanding.lexicon.senses import FreeText, Hint, ValueSet
from advisor.language.understanding.lexicon.thesaurus import with_synonyms
from advisor.language.understanding.readings.evidence import Evidence, evidence_where
from advisor.language.understanding.readings.reading import Reading
from advisor.language.understanding.readings.scoring.selection import choose_readings
from advisor.language.understanding.readings.utterance import Utterance
from advisor.language.understanding.readings.values.lookup import alternative_spellings
from advisor.moves import Constraint
from advisor.retrieval.filtering import filter_by_constraints

_ENOUGH_COVERAGE = 0.7  # of the items that have the words anywhere
_RIVAL_WITHIN = 1.0  # of the best reading's score
_SEVERAL_ITEMS = 3
_RARE_VALUE_BELOW = 0.005  # of the items
_TRUSTED_TOPICS = ("cuisine", "place", "brand", "colour", "size", "genre", "author", "cast")
# A reading with any of these is about its column, and not about words that could be anywhere.
_TIED_TO_COLUMN = {
    Evidence.NAMED_BESIDE,
    Evidence.BROADER,
    Evidence.NARROWER,
    Evidence.OWN_SYNONYM,
    Evidence.LISTED_WORDING,
    Evidence.THE_NOUN,
}

_Span = tuple[int, int]


class _Candidate(NamedTuple):
    """A reading of values, with the items that it would match."""

    reading: Reading
    values: ValueSet
    column: Column
    among: Rows  # the items that have the utterance's other values
    rows: Rows  # those of them that have this one

    @property
    def topic(self) -> str:
        """The topic of the column."""
        return self.column.attribute.meaning.topic


def add_match_count_evidence(utterance: Utterance, readings: list[Reading]) -> list[Reading]:
    """Return the readings with evidence from their numbers of matches.

    Where no one column has most of the items with a span's words, a text search is proposed too.
    """
    by_span = _candidates_by_span(utterance, readings)
    rescored: dict[int, Reading] = {}  # by the id of the original
    searches: list[Reading] = []
    for span, rivals in by_span.items():
        heads = _head_values(utterance, span, by_span)
        is_implied = all(Evidence.BROADER in rival.reading.evidence for rival in rivals)
        columns = (
            utterance.catalog.words.usual if is_implied else utterance.lexicon.short_text_columns
        )
        text_rows = _rows_with_words(utterance, *span, columns)
        for rival in rivals:
            evidence = _count_evidence(rival, rivals, heads, text_rows)
            rescored[id(rival.reading)] = rival.reading.with_evidence(evidence)
        rivals = [rival._replace(reading=rescored[id(rival.reading)]) for rival in rivals]
        searches += _propose_text_search(utterance, rivals)
    return [*(rescored.get(id(reading), reading) for reading in readings), *searches]


def rows_with_values(
    catalog: Catalog, senses: Iterable[ValueSet], among: Rows | None = None
) -> Rows:
    """Return the rows that have, for each attribute among the senses, one of its values."""
    wanted: dict[str, Constraint] = {}
    for sense in senses:
        new = Constraint(sense.attribute, sense.values)
        wanted[sense.attribute] = new.added_to(wanted.get(sense.attribute, new))
    return filter_by_constraints(catalog, wanted.values(), catalog.rows if among is None else among)


def _candidates_by_span(
    utterance: Utterance, readings: list[Reading]
) -> dict[_Span, list[_Candidate]]:
    """Count each value's matches along with the wishes that would be chosen as things stand."""
    chosen = choose_readings(utterance, readings)
    wishes = [r for r in chosen if r.is_sure and not utterance.follows_a_negation(r.start)]
    by_span = defaultdict(list)
    for reading in readings:
        if isinstance(reading.sense, ValueSet) and reading.is_likely:
            candidate = _count_matches(reading, reading.sense, wishes, utterance.catalog)
            by_span[reading.start, reading.end].append(candidate)
    return by_span


def _count_matches(
    reading: Reading, values: ValueSet, wishes: list[Reading], catalog: Catalog
) -> _Candidate:
    column = catalog.columns[values.attribute]
    elsewhere = (r.sense for r in wishes if r.end <= reading.start or r.start >= reading.end)
    others = [sense for sense in elsewhere if isinstance(sense, ValueSet)]
    if not column.holds_several:
        others = [other for other in others if other.attribute != values.attribute]
    among = rows_with_values(catalog, others)
    return _Candidate(reading, values, column, among, rows_with_values(catalog, [values], among))


def _head_values(
    utterance: Utterance, span: _Span, by_span: dict[_Span, list[_Candidate]]
) -> list[ValueSet]:
    """Return the adjacent values that the span only qualifies.

    Where an item has one value, a "ski jacket" is a jacket, and "Korean barbecue" is Korean.
    """
    start, end = span
    heads = []
    for (first, last), candidates in by_span.items():
        is_head = {"type": first == end, "cuisine": last == start}
        if Cue.NOUN not in utterance.cues_of(first, last):
            single = (c for c in candidates if not c.column.holds_several)
            heads += [candidate.values for candidate in single if is_head.get(candidate.topic)]
    return heads


def _count_evidence(
    own: _Candidate, rivals: list[_Candidate], heads: list[ValueSet], text_rows: Rows
) -> tuple[Evidence, ...]:
    evidence, count = own.reading.evidence, len(own.rows)
    most = max(len(rival.rows) for rival in rivals)
    has_rivals = any(rival.column is not own.column for rival in rivals)
    is_implied, is_synonym = Evidence.BROADER in evidence, Evidence.SYNONYM in evidence
    is_spelled_elsewhere = is_synonym and any(map(_is_literal_value, rivals))
    answers_where = own.topic == "place" and Evidence.BARE_ANSWER in evidence
    own_heads = (head for head in heads if head.attribute == own.values.attribute)
    return evidence_where(
        {
            Evidence.MOST_ITEMS: has_rivals and count == most > 0,
            Evidence.NO_ITEMS: count == 0 < most,
            Evidence.IMPLIES_NOTHING: is_implied and count == 0 < len(own.among),
            Evidence.SPELLED_ELSEWHERE: is_spelled_elsewhere,
            Evidence.NOT_A_PLACE: is_spelled_elsewhere and answers_where,
            Evidence.OF_ANOTHER_TYPE: any(h.every.isdisjoint(own.values.every) for h in own_heads),
            Evidence.IN_THE_NAMES: _text_beats_implied_value(own, text_rows),
        }
    )


def _is_literal_value(candidate: _Candidate) -> bool:
    evidence = set(candidate.reading.evidence)
    is_usual = evidence >= {Evidence.WHOLE_VALUE, Evidence.ASKED_COLUMN} and len(candidate.rows) > 0
    return is_usual and Evidence.SYNONYM not in evidence and candidate.reading.is_sure


def _text_beats_implied_value(own: _Candidate, text_rows: Rows) -> bool:
    """Return whether the words themselves find items better than a value that they only imply."""
    found = np.intersect1d(text_rows, own.among, assume_unique=True)
    if Evidence.LOOSE_LINK in own.reading.evidence and len(found):
        return True
    missed = len(np.setdiff1d(found, own.rows, assume_unique=True))
    misses_most = missed > len(found) / 2 and (missed >= _SEVERAL_ITEMS or not len(own.rows))
    return Evidence.BROADER in own.reading.evidence and misses_most


def _propose_text_search(utterance: Utterance, rivals: list[_Candidate]) -> Iterator[Reading]:
    """Propose to search every column, where the best has only some of the items with the words."""
    best = max(rivals, key=lambda rival: rival.reading.score)
    reading, evidence = best.reading, best.reading.evidence
    is_category = not (best.column.is_graded or best.values.attribute in utterance.lexicon.features)
    if not (is_category and reading.is_likely and _TIED_TO_COLUMN.isdisjoint(evidence)):
        return
    if len(best.rows) < _ENOUGH_COVERAGE * _count_in_any_column(utterance, best, rivals):
        # A game about zombies is not one by Zombie Studios.
        is_doubtful_brand = best.topic == "brand" and Evidence.CAPITALISED not in evidence
        is_favoured = not (is_doubtful_brand or Evidence.PART_OF_VALUE in evidence)
        yield Reading(
            reading.start,
            reading.end,
            FreeText(utterance.text(reading.start, reading.end)),
            (*evidence, Evidence.IN_SEVERAL_COLUMNS),
            (Hint(best.values),) if is_favoured else (),
        )


def _count_in_any_column(utterance: Utterance, best: _Candidate, rivals: list[_Candidate]) -> int:
    """Count the items that have the best candidate's words in any column that could be meant."""
    catalog, reading = utterance.catalog, best.reading
    lowest = reading.score - _RIVAL_WITHIN
    close = [r for r in rivals if r.reading.score >= lowest and not r.column.is_graded]
    found = [rows_with_values(catalog, [rival.values], best.among) for rival in close]
    is_rare = len(rows_with_values(catalog, [best.values])) < _RARE_VALUE_BELOW * len(catalog)
    if not _is_trusted(best, is_rare=is_rare):
        reads_prose = best.topic == "tags" or (is_rare and best.topic not in _TRUSTED_TOPICS)
        columns = catalog.words.usual if reads_prose else utterance.lexicon.short_text_columns
        text_rows = _rows_with_words(utterance, reading.start, reading.end, columns)
        found.append(np.intersect1d(text_rows, best.among))
    elif len({rival.topic for rival in close} - {"tags", "type"}) > 1:
        return len(best.rows)  # the rivals mean something else, so their items do not count
    return len(np.unique(np.concatenate(found)))


def _is_trusted(candidate: _Candidate, *, is_rare: bool) -> bool:
    """Return whether a value can be taken to cover its items, without a look at their text."""
    evidence = candidate.reading.evidence
    if Evidence.ASKED_COLUMN not in evidence:
        return False
    if candidate.topic == "place" and Evidence.PART_OF_VALUE in evidence:
        return False  # "Boston" may be the city of every item, and not only South Boston
    if is_rare:
        return candidate.topic in _TRUSTED_TOPICS and candidate.topic != "size"
    return candidate.topic in _TRUSTED_TOPICS or Evidence.WHOLE_VALUE in evidence


def _rows_with_words(utterance: Utterance, start: int, end: int, columns: list[str]) -> Rows:
    """Return the rows that have a span's words, or synonyms of them, in one of the columns."""
    catalog = utterance.catalog
    texts = [
        *with_synonyms(utterance.text(start, end)),
        *alternative_spellings(utterance.tokens[start:end]),
    ]
    searched = columns if len(catalog) <= ALWAYS_SEARCHED_UP_TO else []
    found = (catalog.words.hits(text, column).rows for column in searched for text in texts)
    return np.unique(np.concatenate([catalog.rows[:0], *found]))
