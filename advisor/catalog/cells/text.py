"""Recognising blank cells, and splitting those that hold several values."""

import re

from advisor.catalog.attribute import Kind
from advisor.catalog.cells.literals import parse_list
from advisor.catalog.data_files import word_list
from advisor.catalog.table.values import clean

_LONGEST_BLANK = 14  # characters in a text that stands for a blank
_PATH_STEP = re.compile(" (?:>+|›|») ")
_OUTER_COMMA = re.compile(r",(?![^()]{0,80}\))")  # not in "2 beds (1 twin, 1 sofa)"
_ENTITY = re.compile(r"&(?:amp|quot|apos|nbsp|lt|gt|#\d{2,5});")


def is_blank(text: str, kind: Kind) -> bool:
    """Return whether a text stands for a blank cell in a column of this kind.

    Among numbers, "NA" is a blank. Among countries, it is Namibia.
    """
    if not text or len(text) > _LONGEST_BLANK or text[0].isdigit():
        return not text
    listed = "blank" if kind in (Kind.CHOICE, Kind.LIST) else "not_a_figure"
    return text.casefold() in word_list("scales")[listed]


def is_placeholder(text: str) -> bool:
    """Return whether a text says that there is no number or grade, as "None" and "call us" do."""
    return text.casefold().rstrip(".!") in word_list("scales")["placeholders"]


def split_list(text: str, separator: str) -> list[str]:
    """Split a cell into its values. Each step of a path, such as "Clothing > Hats", is one.

    >>> split_list("Tea &amp; coffee; Home > Mugs", ";"), split_list("['a, b', 'c']", ",")
    (['Tea & coffee', 'Home', 'Mugs'], ['a, b', 'c'])
    """
    if not separator:
        return [text] if text else []
    if "&" in text:
        import html

        text = _ENTITY.sub(lambda entity: clean(html.unescape(entity[0])) or " ", text)
    parts = _split(text, separator)
    if _PATH_STEP.search(text):
        parts = [step for part in parts for step in _PATH_STEP.split(part)]
    return [value for part in parts if (value := part.strip())]


def _split(text: str, separator: str) -> list[str]:
    if (listed := parse_list(text)) is not None:
        is_only_bracketed = listed == [text[1:-1]]  # "[a; b]"
        return listed[0].split(separator) if is_only_bracketed else listed
    if separator == "," and "(" in text:
        return _OUTER_COMMA.split(text)
    return text.split(separator)
