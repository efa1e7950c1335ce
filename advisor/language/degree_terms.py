"""Comparatives and extremes: "cheaper", "more seats", "the battery is too small"."""

import numpy as np

from advisor.catalog import Kind
from advisor.language.grades import HIGH, LOW, level_span
from advisor.language.line import Line
from advisor.language.senses import Degree, Named
from advisor.language.term import Reading

_GRADED = (Kind.ORDERED, Kind.NUMBER)


def read_degree(line: Line, start: int) -> Reading:
    mention = line[start]
    named = line.names_at(start + 1, *_GRADED)
    if named and not any(values.attribute in named for values in mention.senses.values):
        if mention.has("high", "low"):
            return level_span(
                line.columns[named[0]], HIGH if mention.has("high") else LOW
            ), start + 2
        if mention.has("more", "less", "better", "most", "least", "best"):
            more_is_better = line.lexicon.topics[named[0]].better == "more"
            rises = mention.has("more", "most") or (
                mention.has("better", "best") and more_is_better
            )
            extreme = mention.has("most", "least", "best")
            return Degree(tuple(named), "more" if rises else "less", extreme), start + 2
    degree = mention.senses.degree
    if degree is None or (
        not degree.attributes and (mention.senses.names or mention.senses.values)
    ):
        return None
    subject = start - 1 - line[start - 1].has("does")
    if (named := line.names_at(subject, *_GRADED)) and (
        subject < start - 1 or not line[subject].senses.names[0].loose
    ):
        line.spent.add(subject)
        degree = degree._replace(attributes=tuple(named))
    return _one_of_list(line, degree) if mention.follows[-1:] == ("the",) else degree, start + 1


def _one_of_list(line: Line, degree: Degree) -> Degree | Named:
    """With a list on show, "the cheaper one" is an item."""
    catalog = line.lexicon.catalog
    rows = [row for item_id in line.setting.on_show if (row := catalog.row_of(item_id)) is not None]
    if len(rows) < 2 or not degree.attributes:
        return degree
    heights = line.columns[degree.attributes[-1]].heights(np.array(rows))
    return Named(
        catalog.id_at(rows[np.argsort(heights if degree.direction == "less" else -heights)[0]])
    )
