"""Values as the text that a CSV file would hold, safe to print."""

import datetime
import json
import math
import re
from collections.abc import Mapping, Sequence
from decimal import Decimal
from enum import Enum
from unicodedata import is_normalized, normalize

import numpy as np

from advisor.catalog.table import limits
from advisor.characters import without_direction_marks

_CONTROL = re.compile("\r\n|[\x00-\x1f\x7f-\xa0\u2007\u202f\u2028\u2029\ud800-\udfff\ufeff]")
_WHOLE_IN_EXPONENT_FORM = re.compile(r"(\d)(?:\.(\d+))?[eE]\+(0\d)")
_EXPONENT_FORM = re.compile(r"\d[.,](\d+)E\+(\d\d)")


def clean(text: str) -> str:
    r"""Strip padding, controls, direction marks and non-breaking spaces, and compose accents.

    >>> clean("\xa0Thai\x1b[0m ")
    'Thai [0m'
    >>> clean_all(["cafe\u0301"]) == ["caf\xe9"]
    True
    """
    return normalize("NFC", _CONTROL.sub(" ", without_direction_marks(text)).strip())


def clean_all(texts: list[str]) -> list[str]:
    """Clean every text, as `clean` does, but faster."""
    # Nearly every column needs only stripping, and one look at the whole shows it.
    whole = "".join(texts)
    is_clean = whole.isprintable() and is_normalized("NFC", whole)
    return list(map(str.strip if is_clean else clean, texts))


def first_rounded(texts: Sequence[str]) -> str:
    """Return the first long number that a spreadsheet saved without its last digits, or "".

    >>> first_rounded(["1.704272707E+09", "1.70427E+09"])
    '1.70427E+09'
    """
    forms = (_EXPONENT_FORM.fullmatch(text) for text in texts if "E+" in text)
    return next((form[0] for form in forms if form and len(form[1]) < int(form[2])), "")


def without_exponent(text: str) -> str:
    """Write an id in full digits, if it was saved with an exponent and lost none, as R does.

    >>> [without_exponent(text) for text in ("1e+05", "1.001E+03", "1.2E+03", "1E5")]
    ['100000', '1001', '1.2E+03', '1E5']
    """
    if "+" not in text or not (form := _WHOLE_IN_EXPONENT_FORM.fullmatch(text)):
        return text
    digits = form[2] or "0" * int(form[3])
    return form[1] + digits if len(digits) == int(form[3]) else text


def text_of(value: object) -> str:
    """Convert a Python or NumPy value to a cell's text.

    >>> [text_of(value) for value in (None, True, 4.0, 0.1 + 0.2, ["cash", "cards"])]
    ['', 'yes', '4', '0.3', 'cash; cards']
    """
    match value:
        case Enum():
            return text_of(value.value if isinstance(value.value, str) else value.name)
        case str():
            return str(value)
        case None:
            return ""
        case bool() | np.bool_():
            return "yes" if value else "no"
        case int():
            return str(value)
        case float() | np.floating():
            return _float_text(float(str(value)))  # by way of text, or a float32 gains noise
        case np.datetime64():
            return text_of(value.astype("datetime64[us]").item())
        case Decimal():
            return "" if value.is_nan() else format(value.normalize(), "f")
        case bytes() | bytearray():
            return value.decode(errors="replace") if b"\0" not in value else ""
        case _ if type(value).__name__ in ("NaTType", "NAType"):  # pandas' blanks
            return ""
        case datetime.datetime():
            return value.isoformat().removesuffix("T00:00:00")
        case np.timedelta64() if np.isnat(value):
            return ""
        case np.ndarray():
            return _joined(list(value.flat))
        case list() | tuple():
            return _joined(value)
        case set() | frozenset():
            return _joined(sorted(map(text_of, value)))
        case {"name": str(name)}:
            return name
        case Mapping():  # inside a list, where it cannot become columns
            return ", ".join(f"{key}: {text_of(inner)}" for key, inner in value.items())
    return str(value)


def _joined(values: Sequence[object]) -> str:
    texts, length = [], 0
    for text in filter(None, map(text_of, values)):
        texts.append(text)
        if (length := length + len(text)) > limits.MAX_CELL_LENGTH:
            return "; ".join(texts)  # enough to be refused; quoting would double it at each level
    is_flat = not any(isinstance(value, list | tuple) for value in values)
    if is_flat and any(";" in text for text in texts):
        return json.dumps(texts, ensure_ascii=False)
    return "; ".join(texts)


def _float_text(number: float) -> str:
    if math.isnan(number):
        return ""
    if number.is_integer() and abs(number) < 1e16:
        return str(int(number))
    return np.format_float_positional(float(f"{number:.15g}"), trim="-")
