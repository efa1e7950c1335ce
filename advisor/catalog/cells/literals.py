"""Lists and dicts that a program wrote into a cell, as Python, JSON, R or PostgreSQL does."""

import ast
import json
import re
import warnings
from contextlib import suppress

from advisor.catalog.table.values import clean, text_of

_LIST = re.compile(r"""\[(.*)\]|\{(.*)\}|c?\((["'].*)\)""")
_QUOTED = r"""u?"(?:\\.|[^"\\])*"|u?'(?:\\.|[^'\\])*'"""
# NumPy puts no commas between its strings.
_ELEMENT = re.compile(rf"""({_QUOTED})(?=\s*,|\s*$|\s+["'])|([^,\s][^,]*)""")
_NULLS = {"None", "null", "NULL", "nan", "NA"}
QUOTED = re.compile(_QUOTED)
LIST_OPENINGS = ("['", '["', "[u'", "[{", "[]", 'c("')


def parsed(text: str) -> object:
    """The value that a text spells in JSON or Python; None if it spells none."""
    with suppress(ValueError, RecursionError):
        return json.loads(text, strict=False)
    with (
        suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError),
        warnings.catch_warnings(action="ignore"),  # of escapes that Python does not know
    ):
        return ast.literal_eval(text)
    return None


def unquoted(text: str) -> str:
    """The string that a quoted text spells."""
    value = parsed(text) if "\\" in text else None
    return clean(value if isinstance(value, str) else text.removeprefix("u")[1:-1])


def listed_in(text: str) -> list[str] | None:
    """The values of a list or a set; None if the text is neither.

    >>> listed_in('''{TV,"Cable, fast"}'''), listed_in("[{'id': 7, 'name': 'Drama'}]")
    (['TV', 'Cable, fast'], ['Drama'])
    """
    if not (match := _LIST.fullmatch(text)):
        return None
    inside = match[match.lastindex or 0].strip()
    if inside.startswith(("{", "[", "(")) and isinstance(nested := parsed(text), list):
        with suppress(ValueError, RecursionError):
            return [value for element in nested if (value := clean(text_of(element)))]
    elements = _ELEMENT.findall(inside)
    if any("]" in bare or "}" in bare for _, bare in elements):  # "[Live] at Leeds [1970]"
        return None
    values = (
        unquoted(quoted) if quoted else bare.strip()
        for quoted, bare in elements
        if bare.strip() not in _NULLS
    )
    return list(filter(None, values))


def in_words(text: str) -> str:
    """A list of quoted values without its quotes and brackets. Other text stays as it is."""
    values = listed_in(text) if text.startswith(LIST_OPENINGS) else None
    return text if values is None else "; ".join(values)
