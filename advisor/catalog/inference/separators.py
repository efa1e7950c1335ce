"""Inferring whether a column's cells are lists, and what separates their values."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from advisor.catalog.attribute import Kind
from advisor.catalog.cells.literals import parse_list
from advisor.catalog.cells.text import split_list
from advisor.catalog.semantics.topics import Topic, topic_of

_MOST_WORDS = 6  # in a value, on average; longer parts are clauses
_USUAL = 0.25  # of the distinct cells have the separator
_STRAY = 0.1  # or fewer have it
_RARE = 0.005
_FEW_CELLS = 50
_LIST_COMMA = re.compile(r"(?<!\d),|,(?!\d{3}(?!\d))")
_PLURAL = re.compile(r"[^su]s$")
_PATH = re.compile(r"[^\W\d] ?(?:>+|›|») ?[^\W\d]")
_HTML = re.compile(r"</\w+>|<br")


def list_separator(label: str, values: Sequence[str], *, is_list: bool = False) -> str:
    """Infer the separator from a column's distinct texts, or return "" if they are no lists.

    >>> list_separator("x", ["a, b", "b"]), list_separator("x", ["Paris, France", "Oslo, Norway"])
    (',', '')
    """
    if sum(parse_list(value) is not None for value in values) > len(values) / 2:
        return ","
    shares = {mark: _share_split(values, mark) for mark in ";|," if mark in "".join(values)}
    has_commas = "," in shares and _commas_separate(label, values, shares[","])
    for mark in _other_marks(shares, least=_STRAY * shares[","] if has_commas else 0):
        if is_list or _mark_separates(values, mark):
            return mark
    if has_commas:
        return ","
    if _are_paths(values):
        return ">"
    if _slashes_separate(label, values):
        return "/"
    return "," if is_list else ""


def _other_marks(shares: Mapping[str, float], least: float) -> list[str]:
    """Return the marks besides the comma that split enough of the cells, the commonest first."""
    marks = [mark for mark, share in shares.items() if mark != "," and share and share >= least]
    return sorted(marks, key=lambda mark: (-shares[mark], mark))


def _split_cells(values: Sequence[str], mark: str) -> list[list[str]]:
    """Return the parts of each cell that the mark splits."""
    return [
        parts for value in values if mark in value and len(parts := split_list(value, mark)) > 1
    ]


def _share_split(values: Sequence[str], mark: str) -> float:
    return len(_split_cells(values, mark)) / len(values)


def _are_short(cells: Sequence[Sequence[str]]) -> bool:
    words = [len(part.split()) for parts in cells for part in parts]
    return sum(words) <= _MOST_WORDS * len(words)


def _mark_separates(values: Sequence[str], mark: str) -> bool:
    """Return whether ";" or "|" separates values, and is not in prose or in a few of many names."""
    cells = _split_cells(values, mark)
    uses = Counter(part for value in values for part in split_list(value, mark))
    recurring = [uses[part] > 1 for parts in cells for part in parts]
    if sum(recurring) >= len(recurring) / 2 and len(cells) >= _RARE * len(values):
        return True
    return _are_short(cells) and (len(cells) >= _USUAL * len(values) or len(values) <= _FEW_CELLS)


def _commas_separate(label: str, values: Sequence[str], share: float) -> bool:
    """Return whether commas separate values, unlike those of "Paris, France" and "Smith, Jane".

    The parts of a list recur: there are fewer of them than of cells, or a later one comes first
    elsewhere.
    """
    several = _split_cells([value for value in values if _LIST_COMMA.search(value)], ",")
    if not several or not _are_short(several):
        return False
    topic = topic_of(label, Kind.LIST)
    cells = [parts for value in values if (parts := split_list(value, ","))]
    # A city may stand alone and follow its districts, but never leads another place.
    firsts = {parts[0] for parts in (several if topic.name == "place" else cells)}
    later = [part for parts in several for part in parts[1:] if part != parts[0]]
    swap_places = bool(later) and sum(map(firsts.__contains__, later)) >= len(later) / 2
    if topic.name == "place":
        return swap_places
    parts_recur = swap_places or len(firsts.union(later)) < len(cells)
    return parts_recur or _is_style(topic) or (_names_several(label, topic) and share > _STRAY)


def _is_style(topic: Topic) -> bool:
    """Return whether values go right before the noun, as a cuisine or a genre does."""
    return topic.adjective > 2


def _names_several(label: str, topic: Topic) -> bool:
    return bool(_PLURAL.search(label)) and (topic.several or not topic.name)


def _are_paths(values: Sequence[str]) -> bool:
    paths = [value for value in values if _PATH.search(value) and not _HTML.search(value)]
    return len(paths) >= _USUAL * len(values) > 0 and _are_short(_split_cells(paths, ">"))


def _slashes_separate(label: str, values: Sequence[str]) -> bool:
    """Return whether slashes separate values, as in "Pizza/Italian" if "Pizza" also occurs."""
    slashed = {part for parts in _split_cells(values, "/") for part in parts}
    is_style = _is_style(topic_of(label, Kind.LIST))
    return is_style and not slashed.isdisjoint(values) and "," not in "".join(values)
