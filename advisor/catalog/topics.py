"""What a column is about (price, place, cuisine, …), which brings its everyday words."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from advisor.catalog.attribute import Kind
from advisor.catalog.shipped import word_list


@dataclass(frozen=True)
class Topic:
    """One table of data/words/topics.toml, which explains the fields."""

    name: str = ""
    headers: Sequence[str] = ()
    kinds: Sequence[str] = ()
    only_shown: bool = False
    unasked: bool = False
    noun: str = ""
    question: str = ""
    phrase: str = ""
    adjective: int = 0
    usual_bound: str = ""
    better: str = "more"


@cache
def _topics() -> list[Topic]:
    return [Topic(name, **fields) for name, fields in word_list("topics").items()]


@cache
def topic_of(label: str, kind: Kind | None) -> Topic:
    """The first topic that suits the kind, and has a header phrase in the label."""
    padded = f" {label} "
    for topic in _topics():
        suits = not topic.kinds or kind is None or kind in topic.kinds
        if suits and any(f" {h} " in padded or f" {h}s " in padded for h in topic.headers):
            return topic
    return Topic()
