"""The prompt that biases speech recognition toward the words that a question expects.

It does the job of the paper's recognition grammar for each situation.
"""

from collections.abc import Iterator
from itertools import chain, zip_longest

from advisor.catalog import Catalog, Column
from advisor.dialogue import Reply
from advisor.language.generation.phrases import value_words
from advisor.moves import AttemptConstrain, Close, ListItems, alternative_item_ids

# Whisper reads the last 223 tokens of a prompt, and a list of names has about four letters a token.
LONGEST_PROMPT = 850
_MOST_OF_A_COLUMN = 80
_OPEN_ANSWERS = ["I don't care"]
_CLOSED_ANSWERS = ["Yes", "No", "Something else"]
_CHOICES = ["The first one", "The second one"]
_OF_OPTIONS = ["The second one", "None of those"]
_FOLLOW_UPS = ["Undo", "Thanks", "Tell me more"]


def recognition_prompt(reply: Reply, catalog: Catalog) -> str:
    """Return Whisper's prompt for the answer to a reply: a list of the words to expect.

    They are the likely answers, the attribute's other values, and then other columns' values. The
    likeliest are put last, which is where Whisper heeds them most and cuts them least.
    """
    kept, room = [], LONGEST_PROMPT
    for words in dict.fromkeys(_expected_words(reply, catalog)):
        if len(words) < room:
            kept.append(words)
            room -= len(words) + len(", ")
    return ", ".join(reversed(kept)) + "."


def _expected_words(reply: Reply, catalog: Catalog) -> Iterator[str]:
    question = reply.move.open
    if isinstance(question, AttemptConstrain):
        column = catalog.columns[question.attribute]
        yield from (value_words(value, column.attribute) for value in reply.values)
        yield from _OPEN_ANSWERS
        yield from _commonest(column)
    elif isinstance(question, Close):
        yield from _FOLLOW_UPS
    else:
        yield from _CHOICES if isinstance(question, ListItems) else _CLOSED_ANSWERS
        yield from _OF_OPTIONS if alternative_item_ids(question) else ()
        yield from (item.name for item in reply.items)
    in_turn = zip_longest(*map(_commonest, catalog.columns.values()))
    yield from filter(None, chain.from_iterable(in_turn))


def _commonest(column: Column) -> list[str]:
    """Return a column's commonest values. Whisper needs no help with numbers, or yes and no."""
    if not column.has_words:
        return []
    codes = column.commonest_codes(_MOST_OF_A_COLUMN)
    return [value_words(column.values[code], column.attribute) for code in codes]
