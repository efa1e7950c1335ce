"""Collects the candidate readings of an utterance from all the proposers."""

from collections.abc import Iterable, Iterator, Sequence

from advisor.language.understanding.readings.columns.degrees import propose_degrees
from advisor.language.understanding.readings.columns.listed_words import propose_column_words
from advisor.language.understanding.readings.cues import propose_cues
from advisor.language.understanding.readings.evidence import Evidence
from advisor.language.understanding.readings.items.among_options import propose_other_options
from advisor.language.understanding.readings.items.by_name import (
    propose_item_names,
    propose_words_of_names,
)
from advisor.language.understanding.readings.items.by_position import (
    propose_last_choice,
    propose_positions,
)
from advisor.language.understanding.readings.items.by_property import propose_items_by_property
from advisor.language.understanding.readings.items.list_lengths import propose_list_lengths
from advisor.language.understanding.readings.not_in_catalog import propose_not_in_catalog
from advisor.language.understanding.readings.numbers.number_wishes import (
    penalise_inside_quantity,
    propose_numbers,
)
from advisor.language.understanding.readings.numbers.quantities import find_quantities
from advisor.language.understanding.readings.places.nearness import propose_nearness
from advisor.language.understanding.readings.places.place_names import propose_places
from advisor.language.understanding.readings.reading import Reading
from advisor.language.understanding.readings.scoring.own_labels import add_own_label_evidence
from advisor.language.understanding.readings.times.opening_times import propose_times
from advisor.language.understanding.readings.utterance import Utterance
from advisor.language.understanding.readings.values.bounded_values import propose_bounded_values
from advisor.language.understanding.readings.values.by_meaning import propose_by_meaning
from advisor.language.understanding.readings.values.catalog_values import propose_values
from advisor.language.understanding.readings.values.hints import propose_hints
from advisor.language.understanding.readings.values.text_phrases import propose_phrases

_EXACT_MATCH = {Evidence.WHOLE_VALUE, Evidence.FEATURE_NAME}


def propose_readings(utterance: Utterance) -> list[Reading]:
    """Return every reading that the catalog allows for every span.

    The order matters: some proposers build on earlier readings, and of readings that score alike,
    the one proposed first wins.
    """
    readings = [*propose_values(utterance), *propose_column_words(utterance)]
    readings += propose_bounded_values(utterance, list(readings))
    readings += propose_degrees(utterance)
    readings += propose_hints(utterance)

    quantities = find_quantities(utterance)
    readings = [penalise_inside_quantity(reading, quantities) for reading in readings]
    readings += propose_numbers(utterance, quantities)
    readings += propose_cues(utterance)
    explained = _covered_tokens(reading for reading in readings if reading.is_likely)

    readings += _propose_items(utterance, list(readings))
    exact = _covered_tokens(filter(_is_exact_match, readings))
    readings += propose_phrases(utterance, explained, exact)
    readings += propose_last_choice(utterance)
    readings += propose_places(utterance)
    readings += [*propose_times(utterance, readings), *propose_nearness(utterance, readings)]

    readings += propose_by_meaning(utterance, explained)
    readings += propose_not_in_catalog(utterance, explained)
    return add_own_label_evidence(utterance, readings)


def _propose_items(utterance: Utterance, others: Sequence[Reading]) -> Iterator[Reading]:
    yield from propose_positions(utterance)
    yield from propose_other_options(utterance)
    yield from propose_list_lengths(utterance)
    yield from propose_item_names(utterance)
    yield from propose_words_of_names(utterance)
    yield from propose_items_by_property(utterance, others)


def _covered_tokens(readings: Iterable[Reading]) -> set[int]:
    return {at for reading in readings for at in range(reading.start, reading.end)}


def _is_exact_match(reading: Reading) -> bool:
    is_literal = Evidence.SYNONYM not in reading.evidence
    return reading.is_sure and is_literal and not _EXACT_MATCH.isdisjoint(reading.evidence)
