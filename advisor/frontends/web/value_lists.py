"""Listing every value of a column as buttons, a page at a time, for the dialog "Add a wish"."""

from collections.abc import Sequence
from functools import lru_cache, partial, reduce

from pydantic import BaseModel, Field

from advisor.catalog import Column
from advisor.catalog.search import fold
from advisor.errors import unknown_name
from advisor.frontends.web.buttons import as_wishes, button_for
from advisor.frontends.web.models import Filter, ValueButton, Values
from advisor.language.generation.labels import capitalize_first
from advisor.language.generation.phrases import value_words
from advisor.language.generation.verbalizer import Verbalizer
from advisor.moves import Constraint
from advisor.retrieval import Search
from advisor.retrieval.answers import wish_for

VALUES_A_PAGE = 60
_FEW_VALUES = 20  # which need no index


class ValueQuery(BaseModel):
    """Which of a column's values to list."""

    attribute: str = Field(description="That of one of the view's `filters`.")
    containing: str = Field("", description="Only those with this text, in any case or accent.")
    initial: str = Field("", description="Only those with this one of the `initials`.")
    offset: int = Field(0, ge=0, description="How many to pass over.")


class ValueLister:
    """The lister of the values of one catalog's columns."""

    def __init__(self, verbalizer: Verbalizer) -> None:
        self._verbalizer = verbalizer
        columns, asked = verbalizer.catalog.columns, verbalizer.catalog.weights
        listable = (name for name in verbalizer.distinguishing_columns if columns[name].size)
        self.filters = [
            Filter(attribute=name, label=capitalize_first(verbalizer.label(name)))
            for name in listable
            if name in asked or name in verbalizer.major_columns
        ]
        self._names_of = lru_cache(maxsize=None)(partial(_names, verbalizer))

    def values(self, search: Search, query: ValueQuery) -> Values:
        """Return a page of values, each with its matches if it replaced any wish on its column."""
        names = [one.attribute for one in self.filters]
        if query.attribute not in names:
            raise unknown_name("There are no values to list for", query.attribute, names)
        column, others = search.catalog.columns[query.attribute], search.relaxed(query.attribute)
        if column.is_graded:
            return self._levels(column, others, query)
        named, counts = self._names_of(query.attribute), column.counts(others.rows)
        wanted = fold(query.containing.strip())
        codes = [c for c, name in named if wanted in name and query.initial in ("", _initial(name))]
        codes.sort(key=lambda code: not counts[code])
        page = codes[query.offset :][:VALUES_A_PAGE]
        initials = sorted({_initial(name) for _, name in named})
        return Values(
            values=[self._button([wish_for(column, code)], others) for code in page],
            total=len(codes),
            initials=initials if len(named) > _FEW_VALUES else [],
        )

    def _levels(self, column: Column, others: Search, query: ValueQuery) -> Values:
        """Return a page of levels or bands of numbers, which are few and keep their order."""
        answers = [wish_for(column, code) for code in range(column.size)]
        buttons = (self._button(wishes, others) for wishes in as_wishes(answers, others.catalog))
        kept = [one for one in buttons if fold(query.containing.strip()) in fold(one.label)]
        return Values(values=kept[query.offset :][:VALUES_A_PAGE], total=len(kept), initials=[])

    def _button(self, wishes: Sequence[Constraint], others: Search) -> ValueButton:
        match_count = reduce(Search.constrained, wishes, others).match_count
        return ValueButton(**dict(button_for(wishes, self._verbalizer)), match_count=match_count)


def _names(verbalizer: Verbalizer, attribute: str) -> list[tuple[int, str]]:
    """Return each code with its value's words, folded, in alphabetical order."""
    column = verbalizer.catalog.columns[attribute]
    names = (fold(value_words(value, column.attribute)) for value in column.values)
    return sorted(enumerate(names), key=lambda pair: pair[1])


def _initial(name: str) -> str:
    return name[:1].upper() if name[:1].isalpha() else "#"
