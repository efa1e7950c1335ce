"""Reading the word lists in data/words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import product

from advisor.catalog.shipped import DATA, word_list
from advisor.language.words import stem, stems

Phrase = tuple[str, ...]


@cache
def phrases(listed: str) -> tuple[Phrase, ...]:
    """
    >>> phrases("(low|) cost, on sale")
    (('low', 'cost'), ('cost',), ('on', 'sale'))
    """
    return tuple(dict.fromkeys(filter(None, _expanded(listed))))


def _expanded(listed: str) -> Iterator[Phrase]:
    for pattern in listed.split(","):
        pieces = [map(_stems, piece.split("|")) for piece in re.split(r"[()]", pattern)]
        yield from (sum(choice, ()) for choice in product(*pieces))


@cache
def _stems(piece: str) -> Phrase:
    # Punctuation that is a word only in context, such as the inch mark, stands for itself.
    return stems(piece) or tuple(piece.split())


@cache
def english(name: str) -> frozenset[str]:
    """The stems of one of the plain lists in english.toml or everyday.toml."""
    return frozenset(map(stem, (word_list("english") | word_list("everyday"))[name].split()))


@cache
def everyday_spellings() -> list[str]:
    """The long common words, which are the ones that a slip does not make another word."""
    return [word for word in word_list("everyday")["common"].split() if len(word) > 6]


@lru_cache(maxsize=20_000)
def is_everyday(word: str) -> bool:
    """Whether it is a form of a common English word."""
    bases = (
        word.removesuffix(end) + e for end in ("", "ing", "ed", "er", "est") for e in ("", "e")
    )
    return stem(word) in english("common") or any(
        stem(base) in english("common") for base in bases if base != word + "e"
    )


def naming(topic: str, key: str) -> tuple[Phrase, ...]:
    return phrases(word_list("naming").get(topic, {}).get(key, ""))


@dataclass(frozen=True)
class Vocabulary:
    """One file of data/words/values, with every name replaced by the first of its kind."""

    topic: str
    concept_of: dict[Phrase, Phrase]
    implied: dict[Phrase, list[Phrase]]
    covered: dict[Phrase, list[Phrase]]


@cache
def vocabularies() -> list[Vocabulary]:
    paths = sorted((DATA / "words" / "values").glob("*.toml"))
    return [_vocabulary(f"values/{path.stem}") for path in paths]


def _vocabulary(name: str) -> Vocabulary:
    tables = word_list(name)
    concept_of: dict[Phrase, Phrase] = {}
    for key, others in tables.get("same", {}).items():
        for phrase in (stems(key), *phrases(others)):
            concept_of.setdefault(phrase, stems(key))

    def concept(phrase: Phrase) -> Phrase:
        return concept_of.setdefault(phrase, phrase)

    implied: dict[Phrase, list[Phrase]] = {}
    for key, narrower in tables.get("implies", {}).items():
        for phrase in phrases(narrower):
            implied.setdefault(concept(phrase), []).append(concept(stems(key)))
    covered = {
        concept(stems(key)): list(map(concept, phrases(members)))
        for key, members in tables.get("covers", {}).items()
    }
    return Vocabulary(tables.get("topic", ""), concept_of, implied, covered)
