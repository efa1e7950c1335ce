"""Finding the columns that identify and name an item, and the noun for one."""

import re
from collections.abc import Iterable

import numpy as np

from advisor.catalog.data_files import word_list
from advisor.catalog.identity.ids import find_id_clash
from advisor.catalog.inference.evidence import has_words
from advisor.catalog.inference.meanings import InferredColumns, is_reference
from advisor.catalog.inference.sampling import sample_column
from advisor.catalog.schema import ColumnSchema, Role
from advisor.catalog.semantics.headers import header_words, label_of, phrases_in
from advisor.catalog.semantics.topics import topic_of
from advisor.catalog.table import Table

LONGEST_NAME = 80  # characters on average, unless the header says that they are names
MANY_ROWS = 50
SHARED_NAMES = 0.05  # of the names; if more have several makers, a name alone is not enough
_HOUSE_NUMBER = re.compile(r"\d+[a-z]?,? [^\W\d]{3,} [^\W\d]{2,}")  # "12 Albert Road"


def find_id_column(table: Table, free: list[str], name_columns: list[str]) -> str | None:
    """Return the column headed "id", or else the most unique one whose header ends so."""
    marked = [name for name in free if _ends_in(name, "id")]
    exact = (name for name in marked if header_words(name) == ["id"])
    found = next(exact, None) or _most_unique(table, marked, 0.9)
    return None if found is None or find_id_clash(table, found, name_columns) else found


def find_name_column(table: Table, free: list[str]) -> str | None:
    """Return the column that a person would call the name, going by the best evidence first."""
    listed = word_list("headers")
    exact = [n for word in listed["name"] for n in free if header_words(n) == [word]]
    if found := next((name for name in exact if _is_filled_with_words(table, name)), None):
        return found
    own = [name for name in free if not _is_about_something_else(name)]
    marked = [name for name in own if _ends_in(name, "name")]
    like = [name for name in own if label_of(name) in (*listed["name_like"], *listed["nouns"])]
    models = [name for name in like if label_of(name) in listed["models"]]
    for names, least in ((marked, 0.5), (like, 0.5), (models, 0), (marked, 0.1)):
        worded = [name for name in names if _is_filled_with_words(table, name)]
        if found := _most_unique(table, worded, least):
            return found
    return next(iter(exact), None) or _unmarked_name(table, free, own)


def _unmarked_name(table: Table, free: list[str], own: list[str]) -> str | None:
    """Return the first column of short texts that nearly all differ, or else the most varied."""
    texts = [name for name in free if _uniqueness(table, name) > 0.5 and _could_name(table, name)]
    if len(table) < MANY_ROWS:  # among a few items, even their towns may all differ
        return next((n for n in texts if n in own and _uniqueness(table, n) > 0.8), None)
    addresses = [name for name in free if topic_of(label_of(name), None).name == "address"]
    for names in ([name for name in texts if name in own], addresses):
        first = next((name for name in names if _uniqueness(table, name) > 0.8), None)
        if found := first or _most_unique(table, names, 0.5):
            return found
    return next((name for name in texts if _uniqueness(table, name) > 0.8), None)


def find_maker_column(table: Table, name: str) -> str:
    """Return the column whose value goes before the name, or "" if the name alone is enough."""
    listed = word_list("headers")
    for other in table.columns:
        label = label_of(other)
        if other == name or label not in (*listed["makers"], *listed["estates"]):
            continue
        is_needed = label in listed["estates"] or label_of(name) in listed["models"]
        if (is_needed or _is_shared(table, name, other)) and _is_filled_with_words(table, other):
            return other
    return ""


def infer_noun(table: Table, keys: Iterable[str], columns: InferredColumns) -> str:
    """Infer what an item is called, from its id and name headers, the file's name or the topics."""
    plural = re.fullmatch(r"([a-z]{3,}[^aeisu])s\.[\w.]+", table.name.lower())  # tents.csv
    said = (_noun_in(keys), _noun_in([table.name]))
    guesses = (
        *(noun for noun in said if noun not in word_list("headers")["vague_nouns"]),
        *(column.topic.noun for column in columns.values()),
        *said,
        plural and plural[1],
    )
    return next(filter(None, guesses), "option")


def _noun_in(texts: Iterable[str]) -> str:
    words = " ".join(word for text in texts for word in header_words(text))
    phrases = phrases_in(" ".join(re.findall(r"[a-z]+", words)))
    for noun in word_list("headers")["nouns"]:
        if not phrases.isdisjoint((noun, noun.replace(" ", ""), f"{noun}es", f"{noun[:-1]}ies")):
            return str(noun)
    return ""


def _ends_in(header: str, listed: str) -> bool:
    return not set(header_words(header)[-1:]).isdisjoint(word_list("headers")[listed])


def _is_about_something_else(header: str) -> bool:
    """Return whether a header is about something besides the item, such as its host or its city."""
    label, listed = label_of(header), word_list("headers")
    if label.removesuffix(" title") in (*listed["nouns"], *listed["name_like"]):
        return False
    is_foreign = not set(label.split()).isdisjoint(listed["not_its_name"])
    return (
        is_foreign
        or is_reference(header, label)
        or topic_of(label, None).name not in ("", "cuisine")
    )


def _uniqueness(table: Table, name: str) -> float:
    return len(table.columns[name].texts) / len(table)


def _most_unique(table: Table, names: list[str], least: float) -> str | None:
    likely = (name for name in names if _uniqueness(table, name) >= least)
    return max(likely, key=lambda name: _uniqueness(table, name), default=None)


def _is_filled_with_words(table: Table, name: str) -> bool:
    sample = sample_column(table.columns[name], ColumnSchema(Role.NAME))
    return sample.filled > sample.rows / 2 and has_words(sample)


def _could_name(table: Table, name: str) -> bool:
    label, sample = label_of(name), sample_column(table.columns[name], ColumnSchema(Role.NAME))
    is_detail = is_reference(name, label) or topic_of(label, None).only_shown
    amounts = [v for v in sample.values if v[0].isdigit() and not _HOUSE_NUMBER.match(v)]
    is_amounts = len(amounts) > len(sample.values) / 2
    return not (is_detail or is_amounts) and sample.mean_length < LONGEST_NAME and has_words(sample)


def _is_shared(table: Table, name: str, maker: str) -> bool:
    names, makers = table.columns[name], table.columns[maker]
    a_maker = np.zeros(len(names.texts), np.int32)
    a_maker[names.codes] = makers.codes
    return bool(np.mean(a_maker[names.codes] != makers.codes) > SHARED_NAMES)
