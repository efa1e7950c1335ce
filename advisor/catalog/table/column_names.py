"""Giving each column a name of its own, where its header is blank or repeats another."""

from collections.abc import Sequence
from itertools import count

from advisor.catalog.table.cells import Cells, RepeatedHeader, Table
from advisor.errors import AdvisorError


def named_columns(
    header: Sequence[str], columns: Sequence[Cells]
) -> tuple[dict[str, Cells], tuple[RepeatedHeader, ...]]:
    """Return the columns by name, and the repeated headers. An empty, unnamed column is dropped."""
    taken = {label.casefold() for label in header}
    firsts: dict[str, int] = {}
    named, repeats = {}, []
    for number, (label, cells) in enumerate(zip(header, columns, strict=True), 1):
        name = label
        if not label and any(cells.texts):
            name = f"column {number}"
            while name in taken:
                name += "'"
        elif label and (first := firsts.setdefault(label.casefold(), number)) != number:
            name = next(new for n in count(2) if (new := f"{label} {n}").casefold() not in taken)
            repeats.append(RepeatedHeader(label, first, number, name))
        if name:
            taken.add(name.casefold())
            named[name] = cells
    return named, tuple(repeats)


def refuse_repeats(table: Table) -> Table:
    """Return the table, or raise AdvisorError if a header repeats."""
    for repeat in table.repeats:
        raise AdvisorError(
            f'{table.name} repeats the header "{repeat.header}", in columns {repeat.first} and '
            f"{repeat.later}. Give each column a name of its own; case does not count."
        )
    return table
