"""Topics: what a column is about, such as price, place or cuisine."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Any

from advisor.catalog.attribute import Kind
from advisor.catalog.data_files import word_list
from advisor.catalog.semantics.headers import phrases_in
from advisor.catalog.semantics.meaning import Meaning, Measure


@dataclass(frozen=True)
class Topic:
    """One table of data/words/topics.toml, which explains the fields."""

    name: str = ""
    meaning: Meaning = field(default_factory=Meaning)
    headers: Sequence[str] = ()
    labels: Sequence[str] = ()
    unless: Sequence[str] = ()
    kinds: Sequence[str] = ()
    cells: str = ""
    aside: bool = False
    label: str = ""
    several: bool = False
    private: bool = False
    only_shown: bool = False
    wordless: bool = False
    unasked: bool = False
    turn: int = 0
    noun: str = ""
    question: str = ""
    phrase: str = ""
    adjective: int = 0

    @property
    def better(self) -> str:
        """Which way "or better" points: upwards, unless less is known to be better."""
        return self.meaning.better or "more"

    def suits(self, kind: Kind | None) -> bool:
        """Return whether a column of this kind can have the topic. An unknown kind can have any."""
        kind = Kind.CHOICE if kind is Kind.TEXT else kind
        return not self.kinds or kind is None or kind in self.kinds


def topic_of(label: str, kind: Kind | None) -> Topic:
    """Return the first topic that a label marks whatever the cells hold, or an empty topic."""
    return next((topic for topic in possible_topics(label, kind) if not topic.cells), Topic())


@lru_cache(maxsize=4096)
def possible_topics(label: str, kind: Kind | None) -> tuple[Topic, ...]:
    """Return the topics that a label and a kind allow, in order, without testing the cells."""
    phrases, index = phrases_in(label), _topic_index()
    positions = {at for key in (*phrases, f"={label}", "") for at in index.get(key, ())}
    topics = (_topics()[at] for at in sorted(positions))
    return tuple(t for t in topics if t.suits(kind) and phrases.isdisjoint(t.unless))


@cache
def topic_named(name: str) -> Topic:
    """Return the topic of this name, or one with only the name if it is not listed."""
    tables = word_list("topics")
    return _topic(name, tables[name]) if name in tables else Topic(name, Meaning(name))


@cache
def _topics() -> list[Topic]:
    return [_topic(key, table) for key, table in word_list("topics").items()]


def _topic(key: str, table: Mapping[str, Any]) -> Topic:
    keys = dict(table)
    name, measure = keys.pop("name", key), keys.pop("measure", None)
    means = {key: keys.pop(key) for key in ("better", "limit", "minor") if key in keys}
    return Topic(name, Meaning(name, Measure(measure) if measure else None, **means), **keys)


@cache
def _topic_index() -> dict[str, list[int]]:
    """Index the topics by header phrase, by "=" and label, or else under ""."""
    index = defaultdict(list)
    for at, topic in enumerate(_topics()):
        for key in [*topic.headers, *(f"={label}" for label in topic.labels)] or [""]:
            index[key].append(at)
    return index
