"""A column's meaning where its header alone would mislead."""

import pytest

from advisor.catalog import Measure


@pytest.mark.parametrize(
    ("header", "cells", "measure"),
    [
        ("Rank", ["4.1", "3.5", "5"], Measure.RATING),
        ("Rank", ["1", "2", "3"], Measure.RANK),
        ("Number of", ["12 reviews", "1 review", "1,300 reviews"], Measure.VOTES),
        ("Meta_score", ["80", "64", "91"], Measure.RATING),
        ("Highest point", ["1450", "3030", "2200"], Measure.LENGTH),
        ("Stars", ["1.2k", "15k", "900"], Measure.VOTES),
        ("Old price", ["No old price"] * 9 + ["SR 995", "SR 1,385"], Measure.MONEY),
    ],
)
def test_header_and_cells_together_give_the_measure(column, header, cells, measure):
    attribute = column(cells, header).columns[header].attribute
    assert (attribute.meaning.measure, attribute.meaning.minor) == (measure, False)


def test_a_power_is_not_in_kilometres(column):
    assert column([82, 360], "Power [KM]").columns["Power [KM]"].attribute.unit == "hp"


def test_countries_that_are_cuisines_are_called_so(column):
    attribute = column(["Greek", "Thai", "Italian"], "country").columns["country"].attribute
    assert (attribute.label, attribute.meaning.topic) == ("cuisine", "cuisine")


def test_the_size_of_a_home_is_an_area(table):
    catalog = table({"bedrooms": [1, 2, 3], "size": [400, 950]})
    assert catalog.columns["size"].attribute.meaning.measure is Measure.AREA


def test_the_total_is_the_main_count_of_a_thing(table):
    catalog = table({"chair lifts": [2, 5], "drag lifts": [3, 4], "total lifts": [5, 9]})
    assert catalog.main_column(Measure.COUNT).attribute.name == "total lifts"


def test_a_rating_is_backed_by_its_ratings_and_not_by_written_reviews(table):
    catalog = table({"reviews": [20, 50], "total_ratings": [30, 90]})
    assert catalog.main_column(Measure.VOTES).attribute.name == "total_ratings"


def test_labels_read_well(table):
    headers = ["origin_1", "origin_2", "loc_country", "No_of_Votes"]
    catalog = table({header: ["Peru", "Kenya"] for header in headers})
    labels = [catalog.columns[header].attribute.label for header in headers]
    assert labels == ["origin", "second origin", "country", "number of votes"]


def test_milliseconds_are_not_asked_about(table):
    assert not table({"duration_ms": [211_160, 167_066, 250_546]}).attributes


def test_a_part_of_the_item_is_no_place_and_no_fuel(table):
    catalog = table({"engine location": ["Front", "Rear"], "fuel gauge": ["Dial", "Bar", "Lamp"]})
    assert not {c.attribute.meaning.topic for c in catalog.columns.values()} & {"place", "fuel"}


def test_a_mileage_per_litre_is_economy_despite_a_typo(column):
    catalog = column(["18 km/litre", "23 km/litre", "26032 km/litre"], "mileage")
    assert catalog.columns["mileage"].attribute.meaning.topic == "economy"


def test_a_remark_after_a_number_is_no_unit(column):
    catalog = column(["4", "5", "6", "7", "8"] * 4 + ["7 Dual Clutch"], "gears")
    assert catalog.columns["gears"].attribute.unit == ""
