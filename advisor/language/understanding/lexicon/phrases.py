"""The notation of the word lists in data/words, and a table in which to look phrases up."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import product
from typing import Any, Generic, TypeVar

from advisor.catalog.data_files import DATA, word_list
from advisor.language.understanding.tokens.tokenizer import normal_form, tokenize

Phrase = tuple[str, ...]  # of stems
T = TypeVar("T")


@lru_cache(maxsize=20_000)
def stems_of(text: str) -> Phrase:
    """Return a text as a phrase to look up. A lone sign, such as the inch mark, is kept as is."""
    return tuple(token.stem for token in tokenize(normal_form(text))) or tuple(text.split())


def expand(listed: str) -> list[str]:
    """Return every text that a word list allows.

    >>> expand("(low|) cost, on sale")
    ['low cost', 'cost', 'on sale']
    """
    texts = (" ".join(" ".join(choice).split()) for choice in _choices(listed))
    return list(dict.fromkeys(filter(None, texts)))


@cache
def expand_phrases(listed: str) -> tuple[Phrase, ...]:
    """Return every phrase that a word list allows, as stems."""
    found = (sum(map(stems_of, choice), ()) for choice in _choices(listed))
    return tuple(dict.fromkeys(filter(None, found)))


def _choices(listed: str) -> Iterator[tuple[str, ...]]:
    for pattern in listed.split(","):
        yield from product(*(piece.strip().split("|") for piece in re.split(r"[()]", pattern)))


def word_lists(folder: str) -> list[dict[str, Any]]:
    """Return the files of a folder in data/words: the general one, and then the rest by name."""
    names = sorted(path.stem for path in (DATA / "words" / folder).glob("*.toml"))
    return [word_list(f"{folder}/{name}") for name in sorted(names, key=lambda n: n != "general")]


class PhraseTable(Generic[T]):
    """A map from phrases to their meanings, in the order in which those were added."""

    def __init__(self) -> None:
        self._meanings: dict[Phrase, list[T]] = defaultdict(list)
        self._longest: dict[str, int] = {}

    def add(self, listed: Iterable[Phrase], meaning: T) -> None:
        """Give each of the phrases one more meaning."""
        for phrase in filter(None, listed):
            if meaning not in self._meanings[phrase]:
                self._meanings[phrase].append(meaning)
            self._longest[phrase[0]] = max(len(phrase), self._longest.get(phrase[0], 0))

    def __getitem__(self, phrase: Phrase) -> Sequence[T]:
        return self._meanings.get(phrase, ())

    def matches(self, stems: Sequence[str]) -> Iterator[tuple[int, int, T]]:
        """Yield the start, end and meaning of every phrase among some stems, longest first."""
        for start, first in enumerate(stems):
            for end in range(min(start + self._longest.get(first, 0), len(stems)), start, -1):
                for meaning in self[tuple(stems[start:end])]:
                    yield start, end, meaning


def cue_table(lists: Mapping[str, str], cue_named: Callable[[str], T]) -> PhraseTable[T]:
    """Return a table in which each list's phrases mean the cue that the list is named for."""
    table = PhraseTable[T]()
    for name, listed in lists.items():
        table.add(expand_phrases(listed), cue_named(name))
    return table
