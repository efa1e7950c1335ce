"""Every reading that the catalog allows for every span of a line."""

from advisor.language.understanding.readings.columns.degrees import (
    propose_bounded_values,
    propose_degrees,
)
from advisor.language.understanding.readings.columns.listed_words import (
    propose_column_words,
    propose_cues,
)
from advisor.language.understanding.readings.evidence import LIKELY, Evidence
from advisor.language.understanding.readings.items.by_name import propose_items
from advisor.language.understanding.readings.items.by_position import propose_last_choice
from advisor.language.understanding.readings.not_in_catalog import propose_lacking
from advisor.language.understanding.readings.numbers.number_wishes import (
    outside_amounts,
    propose_numbers,
    quantities_in,
)
from advisor.language.understanding.readings.places.nearness import propose_nearness
from advisor.language.understanding.readings.places.place_names import propose_places
from advisor.language.understanding.readings.reading import Reading
from advisor.language.understanding.readings.times.opening_times import propose_times
from advisor.language.understanding.readings.utterance import Utterance
from advisor.language.understanding.readings.values.by_meaning import propose_by_meaning
from advisor.language.understanding.readings.values.catalog_values import propose_values
from advisor.language.understanding.readings.values.hints import propose_hints
from advisor.language.understanding.readings.values.text_phrases import propose_phrases

_EXACT = {Evidence.WHOLE_VALUE, Evidence.FEATURE_NAME}


def propose(utterance: Utterance) -> list[Reading]:
    """Of readings that score alike, the one proposed first wins."""
    readings = [*propose_values(utterance), *propose_column_words(utterance)]
    readings += propose_bounded_values(utterance, list(readings))
    readings += propose_degrees(utterance)
    readings += propose_hints(utterance)
    quantities = quantities_in(utterance)
    readings = [outside_amounts(reading, quantities) for reading in readings]
    readings += propose_numbers(utterance, quantities)
    readings += propose_cues(utterance)
    explained = {at for r in readings if r.score >= LIKELY for at in range(r.start, r.end)}
    readings += propose_items(utterance, list(readings))
    exact = (
        r
        for r in readings
        if r.is_sure and _EXACT.intersection(r.evidence) and Evidence.SYNONYM not in r.evidence
    )
    readings += propose_phrases(
        utterance, explained, {at for r in exact for at in range(r.start, r.end)}
    )

    readings += propose_last_choice(utterance)
    readings += propose_places(utterance)
    readings += [*propose_times(utterance, readings), *propose_nearness(utterance, readings)]
    readings += propose_by_meaning(utterance, explained)
    return [*readings, *propose_lacking(utterance, explained)]
