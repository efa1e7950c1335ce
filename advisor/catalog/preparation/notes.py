"""The note that tells the user which cells were skipped, taken as unknown or converted."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from advisor.catalog.contents import Contents
from advisor.catalog.kinds.coding import filled_texts
from advisor.catalog.quantities import read_numbers
from advisor.catalog.quantities.amounts import spell_amount
from advisor.catalog.table import Table

_MOST_NAMED = 5  # columns


class _Finding(NamedTuple):
    cells: int
    example: str


def with_cell_note(
    contents: Contents, table: Table, stated: Mapping[str, Mapping[str, Any]]
) -> Contents:
    """Add the note, if there is anything to say. Texts `stated` to be blank are not mentioned."""
    declared = {name.strip().casefold(): keys.get("blank", ()) for name, keys in stated.items()}
    unknown, adjusted = [], []
    for name in filter(table.columns.__contains__, contents.columns):
        column, cells = contents.schema.columns[name], table.columns[name]
        if odd := set(column.blank).difference(declared.get(name.casefold(), ())):
            positions = [at for at, text in enumerate(cells.texts) if text in odd]
            unknown += _findings(table, name, dict.fromkeys(positions, ""))
        if column.is_numeric:
            texts = filled_texts(cells, column)
            read = read_numbers(texts, cells.counts(), column.decimal, unit=column.unit)
            remarks = {a: f" as {spell_amount(read.numbers[a], read.unit)}" for a in read.adjusted}
            adjusted += _findings(table, name, remarks)
    sentences = [
        _sentence("Renamed {} whose header repeats", "column", _renamed(table)),
        _sentence("Left out {} with too many or too few cells", "row", _skipped(table)),
        _sentence("Took {} as unknown", "cell", unknown),
        _sentence("Read {} loosely or in another unit", "cell", adjusted),
    ]
    note = " ".join(filter(None, sentences))
    return replace(contents, notes=(*contents.notes, note)) if note else contents


def _renamed(table: Table) -> list[_Finding]:
    return [_Finding(1, f'column {r.later} is now "{r.renamed}"') for r in table.repeats]


def _skipped(table: Table) -> list[_Finding]:
    return [_Finding(len(table.skipped), f"{table.unit} {at}") for at in table.skipped[:1]]


def _findings(table: Table, name: str, remarks: Mapping[int, str]) -> list[_Finding]:
    """Count the rows that have the texts at some positions, and give the first as an example."""
    cells = table.columns[name]
    if not remarks or not len(rows := np.flatnonzero(np.isin(cells.codes, list(remarks)))):
        return []
    code, place = int(cells.codes[rows[0]]), table.place_of(int(rows[0]))
    example = f'{len(rows):,} in "{name}" ("{cells.texts[code][:40]}"{remarks[code]}, {place})'
    return [_Finding(len(rows), example)]


def _sentence(opening: str, noun: str, findings: Sequence[_Finding]) -> str:
    if not findings:
        return ""
    total = sum(finding.cells for finding in findings)
    examples = [finding.example for finding in findings[:_MOST_NAMED]]
    if rest := sum(finding.cells for finding in findings[_MOST_NAMED:]):
        examples.append(f"{rest:,} in other columns")
    counted = f"{total:,} {noun}{'' if total == 1 else 's'}"
    return f"{opening.format(counted)}: {'; '.join(examples)}."
