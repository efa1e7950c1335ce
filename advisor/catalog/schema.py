"""How to read a table as a catalog: each column's role and kind."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from advisor.catalog.attribute import Kind


class Role(StrEnum):
    ID = "id"
    NAME = "name"
    ASK = "ask"
    FILTER = "filter"  # never asked about, but a user may constrain it
    SHOW = "show"
    IGNORE = "ignore"


@dataclass(frozen=True)
class ColumnSchema:
    role: Role
    kind: Kind | None = None
    label: str = ""
    separator: str = ""
    order: tuple[tuple[str, ...], ...] = ()  # the values of each rank, lowest first
    unit: str = ""
    decimal: str = ""  # the mark that starts a number's decimals
    weight: float | None = None
    question: str = ""
    blank: tuple[str, ...] = ()  # texts that stand for a blank cell
    names: tuple[str, ...] = ()  # other names for the column
    synonyms: Mapping[str, tuple[str, ...]] = field(default_factory=dict)


@dataclass(frozen=True)
class Schema:
    noun: str
    columns: Mapping[str, ColumnSchema]
    encoding: str = ""
    part: str = ""  # a sheet or a table, in a file of several
    credit: str = ""

    def with_role(self, *roles: Role) -> list[str]:
        return [name for name, column in self.columns.items() if column.role in roles]
