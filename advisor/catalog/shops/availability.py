"""Telling what is in stock in an ordinary table, by a yes/no column, a status or a quantity."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from advisor.catalog.attribute import Kind
from advisor.catalog.cells.scales import yes_no_order
from advisor.catalog.cells.text import is_blank
from advisor.catalog.data_files import word_list
from advisor.catalog.preparation.prepared_table import IN_STOCK, PreparedTable
from advisor.catalog.schema import Role
from advisor.catalog.shops.cells import make_cells, numbers_in
from advisor.catalog.shops.headers import headers_labelled
from advisor.catalog.stock import TOPIC
from advisor.catalog.table import Cells

MOST_STATUSES = 200


def with_stock(prepared: PreparedTable) -> PreparedTable:
    """Mark or add a yes/no column about stock, if any column tells of it."""
    for labels, rule in _RULES:
        for header in headers_labelled(prepared, word_list("shops")["stock"][labels]):
            if prepared.role_given(header) is not Role.IGNORE and (found := rule(prepared, header)):
                return found
    return prepared


def _from_flag(prepared: PreparedTable, header: str, better: str) -> PreparedTable | None:
    """Mark a yes/no column as the one about stock."""
    texts = prepared.table.columns[header].texts
    if len(texts) > MOST_STATUSES:
        return None
    answers = {text for text in texts if not is_blank(text, Kind.YES_NO)}
    if not (order := yes_no_order(answers)) or answers.difference(*order):
        return None
    keys = {"role": "filter", "kind": "yes_no", "topic": TOPIC, "main": True, "better": better}
    return replace(prepared, stated={**prepared.stated, header: keys})


def _from_status(prepared: PreparedTable, header: str, cells: str) -> PreparedTable | None:
    """Add the column from statuses such as "Out of stock" or "https://schema.org/OutOfStock"."""
    texts = prepared.table.columns[header].texts
    if len(texts) > MOST_STATUSES:
        return None
    sold_out = word_list("shops")["stock"][cells]
    words = [re.sub(r"[\W_]", "", text.rpartition("/")[2].lower()) for text in texts]
    if not set(words).intersection(sold_out):
        return None
    answers = ["no" if word in sold_out else "yes" for word in words]
    return _with_answers(prepared, header, answers)


def _from_quantity(prepared: PreparedTable, header: str) -> PreparedTable | None:
    """Add the column from whole numbers, if some are 0 or less."""
    texts = prepared.table.columns[header].texts
    numbers = numbers_in(Cells(texts, np.arange(len(texts), dtype=np.int32)))
    if not (numbers <= 0).any() or (numbers % 1 > 0).any():
        return None
    answers = np.select([numbers > 0, numbers <= 0], ["yes", "no"], "")
    return _with_answers(prepared, header, answers.tolist())


def _with_answers(prepared: PreparedTable, header: str, answers: list[str]) -> PreparedTable:
    """Add the column, from an answer for each of the header's distinct texts."""
    columns = prepared.table.columns
    source = columns[header]
    known = make_cells(
        "" if is_blank(text, Kind.YES_NO) else answer
        for text, answer in zip(source.texts, answers, strict=True)
    )
    is_taken = IN_STOCK.casefold() in map(str.casefold, columns)
    name = f"{IN_STOCK} (yes or no)" if is_taken else IN_STOCK
    added = {name: Cells(known.texts, known.codes[source.codes])}
    stated = {
        header: {"role": "filter", "topic": TOPIC, "main": False, "minor": True},
        name: word_list("shops")["columns"]["in_stock"],
    }
    table = replace(prepared.table, columns=columns | added)
    return replace(prepared, table=table, stated={**prepared.stated, **stated})


# The headers to try each rule on, as data/words/shops.toml lists them. The first to fit counts.
_RULES: tuple[tuple[str, Callable[[PreparedTable, str], PreparedTable | None]], ...] = (
    ("available", partial(_from_flag, better="more")),
    ("sold_out", partial(_from_flag, better="less")),
    ("available", partial(_from_status, cells="sold_out_cells")),
    ("quantity", _from_quantity),
    ("status", partial(_from_status, cells="sold_cells")),
)
