"""Cells as people and programs write them."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from advisor import AdvisorError, Catalog
from advisor.catalog.cells.text import split_list
from advisor.catalog.quantities import parse_quantity
from advisor.catalog.quantities.amounts import read_amounts
from advisor.catalog.schema.files import schema_to_dict


def records(cells, header):
    return [{"name": f"item {n}", header: cell} for n, cell in enumerate(cells)]


def catalog_of(cells, header="x", **options):
    return Catalog.from_records(records(cells, header), **options)


def values(catalog, header="x"):
    return [item.values[header] for item in catalog]


def column_of(cells, header="x"):
    return catalog_of(cells, header, attributes=[header]).columns[header]


@pytest.mark.parametrize(
    ("cells", "numbers", "unit"),
    [
        (["₹1,24,990", "₹9,999", "₹1,02,00,000"], [124_990, 9_999, 10_200_000], "₹"),
        (["Rs. 450", "Rs.1,200/-", "INR 90", "Rs. 2.5 Lakh"], [450, 1200, 90, 250_000], "Rs."),
        (["USD12", "US$ 15", "US$9.50", "Free"], [12, 15, 9.5, 0], "$"),
        (["12 €", "1\u202f200\xa0€", "4,50 €", "9,-"], [12, 1200, 4.5, 9], "€"),
        (["950", "1.2k", "3.5M"], [950, 1200, 3_500_000], ""),
        (["$1.2M", "$950k", "-$5"], [1_200_000, 950_000, -5], "$"),
        (["1.200 €", "950 €"], [1200, 950], "€"),
        (["２４．９９", "1st", "3rd"], [24.99, 1, 3], ""),
        (["14K", "18K"], [14, 18], "K"),
        (["3m", "4.5 m", "80 cm"], [3, 4.5, 0.8], "m"),
        (["4.5/5", "4 out of 5 stars", "3,5 / 5"], [4.5, 4, 3.5], ""),
        (["1,234 reviews", "1 review", "2k reviews"], [1234, 1, 2000], "reviews"),
        (["2h 15m", "1 hr 30 mins", "PT45M", "50m", "2 hours"], [135, 90, 45, 50, 120], "min"),
        (["512 GB", "256GB", "1 TB"], [512, 256, 1024], "GB"),
        (["5'11\"", "6'1\""], [71, 73], '"'),
        (["1,200 sq ft", "950 sqft", "800 sq ft"], [1200, 950, 800], "sq ft"),
        (["about 24.99", "~15", "9"], [24.99, 15, 9], ""),
        (["2018", "NV", "2015"], [2018, None, 2015], ""),
        (["$5", "$6", "$7", "€8"], [5, 6, 7, None], "$"),
        (["$5", "$6", "$7", "A$8"], [5, 6, 7, None], "$"),
        (["$90/night", "$80 per night", "$70", "$900/month"], [90, 80, 70, None], "$"),
        (["45", "90", "120", "2 hours"], [45, 90, 120, None], ""),
    ],
)
def test_numbers(cells, numbers, unit):
    column = column_of(cells)
    assert [column.value_at(row) for row in range(len(cells))] == numbers
    assert column.attribute.unit == unit


@pytest.mark.parametrize(
    "cells",
    [
        ["GTX 1050", "GTX 1060", "GTX 1070", "RTX 3060", "RTX 3070"],
        ["32B", "34B", "36B", "34C", "36C"],
        ["4WD", "2WD (rear)", "2WD (front)"],
        ["9 AM", "10 AM", "11 AM", "1 PM", "2 PM"],
        ["C3", "C4", "C5"],
        ["Free", "Paid"],
        ["yes", "no"] * 50 + ["only"],
        ["Compact", "Midsize", "Large", "SUV", "Van"],
        ["Paris, France", "Lyon, France", "Oslo, Norway"],
    ],
)
def test_what_only_resembles_another_kind_stays_a_choice(cells):
    assert values(catalog_of(cells, attributes=["x"])) == cells


@pytest.mark.parametrize(
    ("header", "cells", "numbers"),
    [
        ("cook_time", [10, -1, 45], [10, None, 45]),
        ("temperature", [10, -1, 45], [10, -1, 45]),
        ("temperature", [10, -999, -4], [10, None, -4]),
        ("level", [-1, 0, 1, 2], [-1, 0, 1, 2]),
        ("x", [-1, 0, 1, 2], [-1, 0, 1, 2]),
        ("age", [30, 999, 41], [30, None, 41]),
        ("price", [0, 9999, 800], [0, 9999, 800]),
        ("year", [1999, 0, 2004, 9999], [1999, None, 2004, None]),
        ("rank", [0, 0, 1, 2], [None, None, 1, 2]),
        ("rating", [0, 3.5, 4], [None, 3.5, 4]),
        ("rating", [0, 1, 2, 3], [0, 1, 2, 3]),
        ("weight (kg)", [1.5, 2, "900 g"], [1.5, 2, 0.9]),
        ("size", [28, 30, 32, "Free"], [28, 30, 32, None]),
    ],
)
def test_the_header_and_the_other_cells_show_what_is_real(header, cells, numbers):
    catalog = catalog_of(cells, header, attributes=[header])
    assert values(catalog, header) == numbers
    assert bool(catalog.notes) == (numbers != cells)


def test_one_note_counts_the_odd_cells_and_gives_a_line(load):
    text = "name,price,state\nA,5,Goa\nB,call us,-1\nC,about 7,-1\nD,8,Goa\nE,call us,Assam\n"
    assert load(text).notes == (
        'Took 4 cells as unknown: 2 in "price" ("call us", line 3); 2 in "state" ("-1", line 3). '
        'Read 1 cell loosely or in another unit: 1 in "price" ("about 7" as 7, line 4).',
    )


def test_a_stated_kind_refuses_an_odd_cell_until_it_is_declared_blank():
    cells = ["$5", "$6", "ask us"]
    with pytest.raises(AdvisorError, match='record 3: "ask us" in the column "x" is not a number'):
        catalog_of(cells, schema={"columns": {"x": {"kind": "number"}}})
    catalog = catalog_of(cells, schema={"columns": {"x": {"kind": "number", "blank": "ask us"}}})
    assert (values(catalog), catalog.notes) == ([5, 6, None], ())


def test_the_strict_reader_stays_strict():
    assert not any(read_amounts(["4", odd]) for odd in ("about 5", "Free", "4/5", "1,24,990"))


def test_unlike_units_in_bulk_get_a_column_each():
    catalog = catalog_of(["80 min", "2 Seasons", "130 min", "1 Season", "85 min"])
    assert values(catalog) == [80, None, 130, None, 85]
    assert values(catalog, "x Seasons") == [None, 2, None, 1, None]


@pytest.mark.parametrize("cells", [["True", "False", "None"], ["t", "f", ""], ["1.0", "0.0", "?"]])
def test_yes_and_no_with_unknowns(cells):
    column = column_of(cells)
    assert (column.attribute.kind, column.value_at(2)) == ("yes_no", None)
    assert column.values == (cells[1], cells[0])


@pytest.mark.parametrize(
    "rising",
    [
        ["$", "€€", "$$ - $$$", "¥¥¥"],
        ["Bib Gourmand", "1 Star", "2 Stars"],
        ["Light-bodied", "Medium-bodied", "Full-bodied"],
        ["First Owner", "Second Owner", "Third Owner"],
        ["G", "PG", "PG-13", "TV-14", "R"],
        ["S", "XL", "2XL", "3XL"],
    ],
)
def test_scales_keep_their_order_beside_an_odd_value(rising):
    column = column_of(["whatever", *rising[::-1] * 3])
    assert (column.values, column.value_at(0)) == (tuple(rising), None)


@pytest.mark.parametrize(
    ("cell", "listed"),
    [
        ('{TV,"Cable, fast",Wifi}', ["TV", "Cable, fast", "Wifi"]),
        ("['a' 'b']", ["a", "b"]),
        ('c("a", "b")', ["a", "b"]),
        ("[{'id': 1, 'name': 'Drama'}, {'id': 2, 'name': 'War'}]", ["Drama", "War"]),
        ([{"id": 1, "name": "Drama"}, {"id": 2, "name": "War"}], ["Drama", "War"]),
        (["a; b", "c"], ["a; b", "c"]),
        ("Clothing > Hats", ["Clothing", "Hats"]),
        ("{'quiet': True, 'loud': False, 'cosy': True}", ["quiet", "cosy"]),
    ],
)
def test_lists(cell, listed):
    assert column_of([cell]).value_at(0) == listed


def test_a_few_separators_among_names_make_no_list():
    names = [f"Studio {n} Games" for n in range(80)] + ["Wait; What", "Smith, Inc."]
    assert column_of(names, "studios").attribute.kind == "choice"


def test_a_dict_becomes_columns():
    catalog = catalog_of(
        ["{'hue': 'red', 'size': {'cm': 4}}", '{"hue": "blue", "size": {"cm": 6}}']
    )
    assert (values(catalog, "x.hue"), values(catalog, "x.size.cm")) == (["red", "blue"], [4, 6])


WORDS = st.lists(st.text("ab,;'\"\\ é[]{}", min_size=1).map(str.strip).filter(bool), max_size=4)


@given(WORDS, st.sampled_from([repr, json.dumps]))
def test_a_written_list_is_read_back(words, write):
    assert split_list(write(words), ",") == words


@given(st.integers(0, 10**11), st.sampled_from(["{}", "${}", "{} €", "Rs. {}", "about {} kg"]))
def test_a_written_amount_is_read_back_with_either_mark(cents, form):
    english = f"{cents / 100:,.2f}"
    for digits in (english, english.translate(str.maketrans(",.", ".,"))):
        assert parse_quantity(form.format(digits)).number == cents / 100


ODD = [
    *(
        "1",
        "2.5",
        "1,200",
        "4,5",
        "-1",
        "0",
        "9999",
        "$5",
        "€6",
        "€7",
        "€8",
        "3k",
        "4M",
        "5m",
        "6 m",
    ),
    *(
        "2 h",
        "90 min",
        "1 TB",
        "8 GB",
        "4/5",
        "8/10",
        "Free",
        "None",
        "NV",
        "",
        "yes",
        "no",
        "S",
        "L",
    ),
    *("XL", "a; b", "['a']", "{'a': 1}", "{'b': True}", "$$", "1-5", "2 Seasons", "$3/day", "1e99"),
]


@given(st.lists(st.sampled_from(ODD), min_size=1, max_size=9), st.sampled_from(["x", "price ($)"]))
def test_no_mix_of_cells_is_refused_and_its_written_schema_reads_it_alike(cells, header):
    catalog = catalog_of(cells, header)
    again = catalog_of(cells, header, schema=schema_to_dict(catalog.contents.schema))
    assert list(again) == list(catalog)
