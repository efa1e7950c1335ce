"""Adds evidence for the column that the user calls by a word of its own label.

Columns of one sort share their listed words, so "the most followers" could be about any count of
people. If one of those columns is labelled Followers, it is that one.
"""

import re
from collections import defaultdict

from advisor.language.understanding.lexicon.column_words import main_stems, tables_for
from advisor.language.understanding.lexicon.senses import ColumnName, Degree, Wish
from advisor.language.understanding.readings.evidence import Evidence
from advisor.language.understanding.readings.reading import Reading
from advisor.language.understanding.readings.utterance import Utterance

_DEGREE_ENDING = re.compile(r"(?:er|est)$")


def add_own_label_evidence(utterance: Utterance, readings: list[Reading]) -> list[Reading]:
    """Return the readings, with evidence against each whose words are a similar column's label."""
    labelled: dict[tuple[int, int], set[str]] = defaultdict(set)  # the columns, by span
    for reading in readings:
        if (name := _column_of(reading)) and _has_label_word(utterance, reading, name):
            labelled[reading.start, reading.end].add(name)

    def is_outranked(reading: Reading) -> bool:
        name, rivals = _column_of(reading), labelled[reading.start, reading.end]
        if not name or name in rivals:
            return False
        return any(_share_words(utterance, name, rival) for rival in rivals)

    return [
        r.with_evidence([Evidence.LABEL_OF_ANOTHER]) if is_outranked(r) else r for r in readings
    ]


def _column_of(reading: Reading) -> str | None:
    sense = reading.sense
    return sense.attribute if isinstance(sense, Wish | ColumnName | Degree) else None


def _has_label_word(utterance: Utterance, reading: Reading, name: str) -> bool:
    """Return whether a word of the label is in the span, even as "sweeter" or "sweetest"."""
    stems = utterance.stems[reading.start : reading.end]
    said = {*stems, *(_DEGREE_ENDING.sub("", stem) for stem in stems)}
    return not said.isdisjoint(main_stems(utterance.lexicon.label(name)))


def _share_words(utterance: Utterance, *names: str) -> bool:
    """Return whether a table of words applies to both columns."""
    lexicon = utterance.lexicon
    first, second = (tables_for(lexicon.label(n), lexicon.meaning(n).topic) for n in names)
    return any(table in second for table in first)
