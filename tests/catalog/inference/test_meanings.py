from dataclasses import replace

import pytest

from advisor.catalog.inference import with_meanings
from advisor.catalog.semantics.meaning import Meaning


@pytest.mark.parametrize(
    ("header", "cells", "topic", "measure", "unit", "better"),
    [
        ("Price (USD)", [12, 30], "price", "money", "$", "less"),
        ("price_eur", [12, 30], "price", "money", "€", "less"),
        ("x", ["£12", "£30"], "price", "money", "£", "less"),
        ("Price range", [1, 2, 3, 4], "price", "money", "", "less"),
        ("x", ["$", "$$", "$$$"], "price", "money", "", "less"),
        ("km_driven", [12000, 80000], "odometer", "length", "km", "less"),
        ("mileage", [12000, 80000], "odometer", "length", "", "less"),
        ("mileage", [17.5, 23], "economy", None, "", "more"),
        ("Variant Grams", [200, 450], "weight", "mass", "g", ""),
        ("runtime", [95, 130], "duration", "duration", "minutes", ""),
        ("duration", [1.5, 4, 9], "duration", "duration", "hours", ""),
        ("ratings", [3.5, 4.2], "rating", "rating", "", "more"),
        ("ratings", [35, 4200], "popularity", "votes", "", "more"),
        ("popularity", range(1, 211), "rank", "rank", "", "less"),
        ("difficulty_rating", [1, 3, 5], "difficulty", None, "", ""),
        ("rating", ["PG-13", "R", "PG"], "certificate", None, "", ""),
        ("x", [1994, 2011], "year", "year", "", ""),
        ("listed_in", ["Dramas", "Comedy", "Horror Movies"], "genre", None, "", ""),
        ("x", ["France", "Peru", "Japan"], "place", None, "", ""),
    ],
)
def test_header_and_cells_together_give_the_meaning(
    table, header, cells, topic, measure, unit, better
):
    found = table({header: cells}).columns[header].attribute
    meaning = found.meaning
    assert (meaning.topic, meaning.measure, found.unit, meaning.better) == (
        topic,
        measure,
        unit,
        better,
    )


@pytest.mark.parametrize("header", ["Variant Taxable", "host_response_rate", "Rating color"])
def test_what_no_shopper_cares_about_is_minor_and_not_asked(table, header):
    catalog = table({header: [1, 0]})
    assert catalog.columns[header].attribute.meaning.minor
    assert not catalog.attributes


def test_a_schema_stored_without_meanings_gets_the_same_from_its_built_columns(village):
    schema = village.contents.schema
    bare = {
        name: replace(
            column, meaning=Meaning(), kind=None if column.role == "show" else column.kind
        )
        for name, column in schema.columns.items()
    }
    completed = with_meanings(replace(village.contents, schema=replace(schema, columns=bare)))
    assert completed.schema == schema
    assert [name for name, column in completed.details.items() if column.has_words] == ["address"]
