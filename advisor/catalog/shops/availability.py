"""What is in stock, in an ordinary table: by a yes/no column, a status or a quantity."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from advisor.catalog.attribute import Kind
from advisor.catalog.cells.text import is_blank
from advisor.catalog.scales import yes_no_order
from advisor.catalog.schema import Role
from advisor.catalog.shipped import word_list
from advisor.catalog.shops.cells import cells_of, numbers_in
from advisor.catalog.shops.headers import headed
from advisor.catalog.shops.listing import IN_STOCK, Listing
from advisor.catalog.stock import TOPIC
from advisor.catalog.table import Cells

MOST_STATUSES = 200


def with_stock(listing: Listing) -> Listing:
    """The listing with a yes/no column about stock, if any of its columns tells of it."""
    for labels, rule in _RULES:
        for header in headed(listing, word_list("shops")["stock"][labels]):
            if listing.role_given(header) is not Role.IGNORE and (found := rule(listing, header)):
                return found
    return listing


def _flag(listing: Listing, header: str, better: str) -> Listing | None:
    texts = listing.table.columns[header].texts
    if len(texts) > MOST_STATUSES:
        return None
    answers = {text for text in texts if not is_blank(text, Kind.YES_NO)}
    if not (order := yes_no_order(answers)) or answers.difference(*order):
        return None
    keys = {"role": "filter", "kind": "yes_no", "topic": TOPIC, "main": True, "better": better}
    return replace(listing, stated={**listing.stated, header: keys})


def _status(listing: Listing, header: str) -> Listing | None:
    """Such as "Out of stock", or schema.org's "https://schema.org/OutOfStock"."""
    texts = listing.table.columns[header].texts
    if len(texts) > MOST_STATUSES:
        return None
    sold_out = word_list("shops")["stock"]["sold_out_cells"]
    words = [re.sub(r"[\W_]", "", text.rpartition("/")[2].lower()) for text in texts]
    if not set(words).intersection(sold_out):
        return None
    answers = ["no" if word in sold_out else "yes" for word in words]
    return _with_answers(listing, header, answers)


def _quantity(listing: Listing, header: str) -> Listing | None:
    texts = listing.table.columns[header].texts
    numbers = numbers_in(Cells(texts, np.arange(len(texts), dtype=np.int32)))
    if not (numbers <= 0).any() or (numbers % 1 > 0).any():
        return None
    answers = np.select([numbers > 0, numbers <= 0], ["yes", "no"], "")
    return _with_answers(listing, header, answers.tolist())


def _with_answers(listing: Listing, header: str, answers: list[str]) -> Listing:
    """Adds the column, from an answer for each of the header's distinct texts."""
    columns = listing.table.columns
    source = columns[header]
    known = cells_of(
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
    table = replace(listing.table, columns=columns | added)
    return replace(listing, table=table, stated={**listing.stated, **stated})


# The headers to try each rule on, as data/words/shops.toml lists them. The first to fit counts.
_RULES: tuple[tuple[str, Callable[[Listing, str], Listing | None]], ...] = (
    ("available", partial(_flag, better="more")),
    ("sold_out", partial(_flag, better="less")),
    ("available", _status),
    ("quantity", _quantity),
)
