"""Suggesting values in place of one that a column lacks."""

from advisor.catalog.kinds import Column
from advisor.catalog.search import words_of

_MOST = 3
_ALIKE_FROM = 70  # rapidfuzz's ratio


def suggest_values(text: str, column: Column) -> list[str]:
    """Return values that have all the text's words, commonest first, or else near spellings."""
    from rapidfuzz import fuzz, process

    values = [str(column.values[code]) for code in column.commonest_codes()]
    words = set(words_of(text))
    if containing := [value for value in values if words and words <= set(words_of(value))]:
        return containing[:_MOST]
    alike = process.extract(
        text, values, scorer=fuzz.ratio, processor=str.lower, score_cutoff=_ALIKE_FROM, limit=_MOST
    )
    return [value for value, _, _ in alike]
