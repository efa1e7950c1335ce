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


def parse_literal(text: str) -> object:
    """Parse a text as JSON or as a Python literal, or return None."""
    with suppress(ValueError, RecursionError):
        return json.loads(text, strict=False)
    with (
        suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError),
        warnings.catch_warnings(action="ignore"),  # of escapes that Python does not know
    ):
        return ast.literal_eval(text)
    return None


def unquote(text: str) -> str:
    """Return the string that a quoted text spells."""
    value = parse_literal(text) if "\\" in text else None
    return clean(value if isinstance(value, str) else text.removeprefix("u")[1:-1])


def parse_list(text: str) -> list[str] | None:
    """Return the values of a written list or set, or None if the text is neither.

    >>> parse_list('''{TV,"Cable, fast"}'''), parse_list("[{'id': 7, 'name': 'Drama'}]")
    (['TV', 'Cable, fast'], ['Drama'])
    """
    if not (match := _LIST.fullmatch(text)):
        return None
    inside = match[match.lastindex or 0].strip()
    if inside.startswith(("{", "[", "(")) and isinstance(nested := parse_literal(text), list):
        with suppress(ValueError, RecursionError):
            return [value for element in nested if (value := clean(text_of(element)))]
    elements = _ELEMENT.findall(inside)
    if any("]" in bare or "}" in bare for _, bare in elements):  # "[Live] at Leeds [1970]"
        return None
    values = (
        unquote(quoted) if quoted else bare.strip()
        for quoted, bare in elements
        if bare.strip() not in _NULLS
    )
    return list(filter(None, values))


def list_as_text(text: str) -> str:
    """Remove the quotes and brackets from a list of quoted values. Other text stays as it is."""
    values = parse_list(text) if text.startswith(LIST_OPENINGS) else None
    return text if values is None else "; ".join(values)
