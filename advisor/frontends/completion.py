"""Completing the catalog's values at the terminal's prompt."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import islice

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from advisor.catalog import Catalog
from advisor.catalog.search import fold
from advisor.language.generation.phrases import printable

MOST_COMPLETIONS = 12
_MOST_WORDS = 4  # that are taken as the start of one value
_FEWEST_LETTERS = 3  # before completions appear without Tab


class ValueCompleter(Completer):
    """A completer of values and item names. Tab on an empty line gives the likely answers."""

    def __init__(self, catalog: Catalog) -> None:
        columns = (column for column in catalog.columns.values() if column.has_words)
        values = {value for column in columns for value in column.attribute.values}
        self._values = sorted((fold(value), printable(value)) for value in values)
        self.likely: list[str] = []
        self.names: list[str] = []  # of the items shown

    def get_completions(
        self, document: Document, complete_event: CompleteEvent
    ) -> Iterator[Completion]:
        """Yield the values that begin with the last few words typed."""
        words = document.text_before_cursor.split(" ")
        if not document.text and complete_event.completion_requested:
            yield from map(Completion, dict.fromkeys([*self.likely, *self.names]))
        fewest_letters = 1 if complete_event.completion_requested else _FEWEST_LETTERS
        for count in range(min(len(words), _MOST_WORDS), 0, -1):
            typed = " ".join(words[-count:])
            if len(typed) >= fewest_letters and (found := self._values_starting_with(fold(typed))):
                yield from (Completion(value, -len(typed)) for value in found)
                return

    def _values_starting_with(self, prefix: str) -> list[str]:
        first = bisect_left(self._values, (prefix, ""))
        nearby = islice(self._values, first, first + MOST_COMPLETIONS)
        known = [*((fold(name), name) for name in self.names), *nearby]
        return list(dict.fromkeys(words for folded, words in known if folded.startswith(prefix)))
