"""Inferring what each column means, from its label and its cells together."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from advisor.catalog.attribute import Kind
from advisor.catalog.data_files import word_list
from advisor.catalog.inference.evidence import has_words, infer_topic
from advisor.catalog.inference.sampling import ColumnSample
from advisor.catalog.quantities.units import unit_named
from advisor.catalog.schema import ColumnSchema, Role
from advisor.catalog.semantics.headers import header_words, measure_of
from advisor.catalog.semantics.meaning import Meaning, Measure
from advisor.catalog.semantics.topics import Topic, topic_named

HARDLY_FILLED = 0.05
_GRADED = (Kind.NUMBER, Kind.ORDERED)
_MOST_LEVELS = 5


@dataclass(frozen=True)
class InferredColumn:
    """A column's schema as far as it is inferred, with the evidence for it."""

    schema: ColumnSchema
    sample: ColumnSample
    topic: Topic
    stated: Mapping[str, Any]  # fields of `Meaning` that stand

    @property
    def meaning(self) -> Meaning:
        """The column's meaning."""
        return self.schema.meaning

    @property
    def words(self) -> list[str]:
        """The words of the column's label."""
        return self.schema.label.split()

    @property
    def is_level(self) -> bool:
        """Whether it holds steps such as $$ or 1 to 4, and not amounts."""
        is_steps = set(self.sample.numbers) <= set(range(_MOST_LEVELS + 1))
        return not self.schema.is_numeric or (is_steps and not self.schema.unit)

    def with_schema(self, **keys: Any) -> "InferredColumn":
        """Return a copy with other fields of `ColumnSchema`."""
        return replace(self, schema=replace(self.schema, **keys))

    def with_meaning(self, **keys: Any) -> "InferredColumn":
        """Return a copy with other fields of `Meaning`, except for those that were stated."""
        return self.with_schema(meaning=replace(self.meaning, **{**keys, **self.stated}))


InferredColumns = Mapping[str, InferredColumn]


def infer_meaning(
    header: str, schema: ColumnSchema, sample: ColumnSample, stated: Mapping[str, Any]
) -> InferredColumn:
    """Infer what a column means on its own. One that is only shown becomes text if it has words."""
    topic = infer_topic(schema, sample)
    if is_reference(header, schema.label) and not topic.only_shown and schema.role is Role.SHOW:
        topic = topic_named("code")
    if stated.get("topic", topic.name) != topic.name:
        topic = topic_named(stated["topic"])
    is_searched = not topic.wordless and (has_words(sample) or topic.name == "postcode")
    if schema.role is Role.SHOW and is_searched:
        schema = replace(schema, kind=Kind.TEXT)
    meaning = _meaning_from_topic(topic, schema, sample)
    return InferredColumn(replace(schema, meaning=meaning), sample, topic, stated).with_meaning()


def is_reference(header: str, label: str) -> bool:
    """Return whether a header says that the cells are ids, codes or dates."""
    lasts = {*header_words(header)[-1:], *label.split()[-1:]}
    return not lasts.isdisjoint(word_list("headers")["references"])


def _meaning_from_topic(topic: Topic, schema: ColumnSchema, sample: ColumnSample) -> Meaning:
    """Return the topic's usual meaning, as far as it fits this column."""
    is_stray = not topic.name and sample.filled < HARDLY_FILLED * sample.rows
    meaning = replace(topic.meaning, minor=topic.meaning.minor or is_stray or not sample.filled)
    if schema.kind not in _GRADED:
        return Meaning(meaning.topic, minor=meaning.minor)
    return replace(meaning, measure=_measure(topic, schema))


def _measure(topic: Topic, schema: ColumnSchema) -> Measure | None:
    """Return the topic's measure, but the unit's for a length or area: a walk may be in minutes."""
    usual, by_unit = topic.meaning.measure, measure_of(schema.unit)
    if usual is Measure.LENGTH and unit_named(schema.unit).family == "time":  # "4 years"
        return Measure.DURATION
    return (by_unit or usual) if usual in (None, Measure.LENGTH, Measure.AREA) else usual
