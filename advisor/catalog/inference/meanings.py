"""Inferring what each column means, from its label and its cells together."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from advisor.catalog.attribute import Kind
from advisor.catalog.headers import header_words, measure_of
from advisor.catalog.inference.evidence import has_words, topic_by_evidence
from advisor.catalog.inference.samples import Sample
from advisor.catalog.meaning import Meaning, Measure
from advisor.catalog.schema import ColumnSchema, Role
from advisor.catalog.shipped import word_list
from advisor.catalog.topics import Topic, topic_named

HARDLY_FILLED = 0.05
_GRADED = (Kind.NUMBER, Kind.ORDERED)
_MOST_LEVELS = 5


@dataclass(frozen=True)
class Reading:
    """A column as inference has read it so far, with the evidence."""

    column: ColumnSchema
    sample: Sample
    topic: Topic
    stated: Mapping[str, Any]  # fields of `Meaning` that stand

    @property
    def meaning(self) -> Meaning:
        """The column's meaning."""
        return self.column.meaning

    @property
    def words(self) -> list[str]:
        """The words of the column's label."""
        return self.column.label.split()

    @property
    def is_level(self) -> bool:
        """Whether it holds steps such as $$ or 1 to 4, and not amounts."""
        is_steps = set(self.sample.numbers) <= set(range(_MOST_LEVELS + 1))
        return self.column.kind is not Kind.NUMBER or (is_steps and not self.column.unit)

    def changed(self, **keys: Any) -> "Reading":
        """The reading with other fields of `ColumnSchema`."""
        return replace(self, column=replace(self.column, **keys))

    def meant(self, **keys: Any) -> "Reading":
        """The reading with other fields of `Meaning`, except for those that were stated."""
        return self.changed(meaning=replace(self.meaning, **{**keys, **self.stated}))


Readings = Mapping[str, Reading]


def reading_of(
    header: str, column: ColumnSchema, sample: Sample, stated: Mapping[str, Any]
) -> Reading:
    """What a column means on its own. One that is only shown gets the kind text if it has words."""
    topic = topic_by_evidence(column, sample)
    if is_reference(header, column.label) and not topic.only_shown and column.role is Role.SHOW:
        topic = topic_named("code")
    if stated.get("topic", topic.name) != topic.name:
        topic = topic_named(stated["topic"])
    is_searched = not topic.wordless and (has_words(sample) or topic.name == "postcode")
    if column.role is Role.SHOW and is_searched:
        column = replace(column, kind=Kind.TEXT)
    meaning = _fitted(topic, column, sample)
    return Reading(replace(column, meaning=meaning), sample, topic, stated).meant()


def is_reference(header: str, label: str) -> bool:
    """Whether the header says that the cells are ids, codes or dates."""
    lasts = {*header_words(header)[-1:], *label.split()[-1:]}
    return not lasts.isdisjoint(word_list("headers")["references"])


def _fitted(topic: Topic, column: ColumnSchema, sample: Sample) -> Meaning:
    """The topic's usual meaning, as far as it fits this column."""
    is_stray = not topic.name and sample.filled < HARDLY_FILLED * sample.rows
    meaning = replace(topic.meaning, minor=topic.meaning.minor or is_stray or not sample.filled)
    if column.kind not in _GRADED:
        return Meaning(meaning.topic, minor=meaning.minor)
    return replace(meaning, measure=_measure(topic, column))


def _measure(topic: Topic, column: ColumnSchema) -> Measure | None:
    """The topic knows best, as a rating may be in percent; but a walk may be in minutes."""
    usual, by_unit = topic.meaning.measure, measure_of(column.unit)
    return (by_unit or usual) if usual in (None, Measure.LENGTH, Measure.AREA) else usual
