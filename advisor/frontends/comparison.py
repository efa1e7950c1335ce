"""A reply's comparison as lines of text."""

import io
import math
from collections.abc import Sequence

_NARROWEST_CELL = 18  # any narrower, and most words are cut
_WIDEST_LABEL = 16
_GAP = 2


def comparison_lines(comparison: Sequence[Sequence[str]], width: int = 80) -> list[str]:
    """Lay a comparison out within a width. Items that do not fit go in further tables.

    >>> comparison_lines([("", "Lotus", "Roma"), ("Cuisine", "Thai", "Italian")])
    ['         Lotus  Roma', 'Cuisine  Thai   Italian']
    """
    if len(comparison) < 2:
        return []
    labels, *items = zip(*comparison, strict=True)
    label_width = min(max(map(len, labels)), _WIDEST_LABEL, width // 4)
    cell_width = min(max(len(cell) for item in items for cell in item), _NARROWEST_CELL)
    most = max((width - label_width) // (cell_width + _GAP), 1)
    each = math.ceil(len(items) / math.ceil(len(items) / most))  # four go as two and two
    lines: list[str] = []
    for first in range(0, len(items), each):
        lines += ["", *_table(labels, items[first : first + each], label_width, width)]
    return lines[1:]


def _table(
    labels: Sequence[str], items: Sequence[Sequence[str]], label_width: int, width: int
) -> list[str]:
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=None, padding=(0, _GAP, 0, 0), pad_edge=False, show_header=False)
    table.add_column(overflow="fold", width=label_width)
    for _ in items:
        table.add_column(overflow="fold")
    for row in zip(labels, *items, strict=True):
        table.add_row(*map(Text, row))  # as Text, a cell is never read as markup
    Console(file=(drawn := io.StringIO()), width=width, color_system=None).print(table)
    return [line.rstrip() for line in drawn.getvalue().splitlines()]
