"""What is known about an export's columns without inferring it."""

from collections.abc import Mapping
from typing import Any

from advisor.catalog.data_files import word_list
from advisor.catalog.preparation.prepared_table import Stated
from advisor.catalog.shops.cells import SEPARATOR, non_numbers
from advisor.catalog.shops.export import ShopExport
from advisor.catalog.shops.options import OptionColumn

LEAST_FILLED = 0.5  # of the products, in a column that is asked about
MOST_OPTIONS_ASKED = 3
_LEAST_UNIQUE = 0.9  # of an SKU that serves as the id
_ROLES = ("private", "show", "filter", "ignore")  # a header takes the first whose patterns it fits


def stated_columns(
    export: ShopExport,
    headers: Mapping[str, str],
    options: Mapping[str, OptionColumn],
    columns: Mapping[str, list[str]],
) -> Stated:
    """Return the known columns' schemas, in the order of asking: type, brand, price, options."""
    stated = _fields(export, headers, columns) | _options(options)
    for role in _ROLES:
        for header in export.headers_matching(export.layout[role]):
            stated.setdefault(header, {"role": role})
    for header, texts in columns.items():
        keys = stated.get(header, {})
        is_empty = set(texts) <= {"", *keys.get("blank", ())}
        if is_empty and keys.get("role") not in ("id", "private"):
            stated[header] = {"role": "ignore"}
    return {header: keys for header, keys in stated.items() if header in columns}


def _fields(
    export: ShopExport, headers: Mapping[str, str], columns: Mapping[str, list[str]]
) -> dict[str, dict[str, Any]]:
    known = word_list("shops")["columns"]
    fields = {field: dict(keys) for field, keys in known.items() if field in headers}
    for field, keys in fields.items():
        if keys["role"] == "ask" and not _is_worth_asking(columns[headers[field]]):
            keys["role"] = "filter"
    prices = [field for field in ("price", "regular_price") if field in export.headers]
    odd = non_numbers(text for field in prices for text in export.column(headers[field]))
    for field in fields.keys() & {"price", "regular_price"}:
        fields[field] |= {"kind": "number", "blank": odd}
    if "category" in fields and fields.get("type", {}).get("role") == "ask":
        fields["category"] |= {"role": "filter", "minor": True}
    if "id" not in fields and "sku" in fields:
        skus = export.table.columns[headers["sku"]]
        if len(skus.texts) >= _LEAST_UNIQUE * len(skus.codes):
            fields["sku"] = dict(known["id"])
    return {headers[field]: keys for field, keys in fields.items()}


def _options(options: Mapping[str, OptionColumn]) -> dict[str, dict[str, Any]]:
    """Return the options' schemas. One that shoppers choose by and most products have is asked."""
    asked = [
        name
        for name, option in options.items()
        if (option.varies or option.topic) and _is_worth_asking(option.by_product)
    ]
    return {
        name: {
            "role": "ask" if name in asked[:MOST_OPTIONS_ASKED] else "filter",
            "kind": "list",
            "separator": SEPARATOR,
            "label": name.lower(),
            "synonyms": option.synonyms,
            "topic": option.topic,
        }
        for name, option in options.items()
    }


def _is_worth_asking(texts: list[str]) -> bool:
    filled = list(filter(None, texts))
    return len(set(filled)) > 1 and len(filled) >= LEAST_FILLED * len(texts)
