"""How to read a table as a catalog: each column's role and kind."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from advisor.catalog.attribute import Attribute, Kind
from advisor.catalog.semantics.meaning import Meaning


class Role(StrEnum):
    """What a column is used for."""

    ID = "id"
    NAME = "name"
    ASK = "ask"
    FILTER = "filter"  # never asked about, but a user may constrain it
    SHOW = "show"
    PRIVATE = "private"  # the owner's own, such as a cost or a margin: never shown or searched
    IGNORE = "ignore"


HIDDEN = (Role.PRIVATE, Role.IGNORE)  # nothing may show these, or follow from them


@dataclass(frozen=True)
class ColumnSchema:
    """How to read and use one column. The fields are the keys of a column in a schema file."""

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
    maker: str = ""  # of a name: the column whose value goes before it
    meaning: Meaning = field(default_factory=Meaning)

    @property
    def is_numeric(self) -> bool:
        """Whether the column holds numbers."""
        return self.kind is Kind.NUMBER

    def attribute(self, name: str) -> Attribute:
        """Return the column's attribute, as far as it is known before its cells are read."""
        kind = self.kind or Kind.TEXT
        return Attribute(
            name, kind, self.label, unit=self.unit, question=self.question, meaning=self.meaning
        )


@dataclass(frozen=True)
class Schema:
    """How to read a table as a catalog. `noun` is what one item is called."""

    noun: str
    columns: Mapping[str, ColumnSchema]
    encoding: str = ""
    part: str = ""  # a sheet or a table, in a file of several
    credit: str = ""
    timezone: str = ""  # of the opening hours, such as Europe/Vienna

    @property
    def name_column(self) -> str | None:
        """The first of the columns that name an item, if there is any."""
        return next(iter(self.with_role(Role.NAME)), None)

    def with_role(self, *roles: Role) -> list[str]:
        """Return the names of the columns that have one of the roles, in order."""
        return [name for name, column in self.columns.items() if column.role in roles]
