"""What every kind of column must do, and what is particular to each."""

import json

import numpy as np
import pytest

from advisor import Advisor, Catalog
from advisor.catalog import Selection
from advisor.moves import Constraint


@pytest.mark.parametrize("name", ["city", "payment", "price", "cost", "parking"])
def test_a_column_unpacks_as_it_was(village, name):
    column = village.columns[name]
    coding, data = column.pack()
    copy = type(column).unpack(column.attribute, (json.loads(json.dumps(coding)), data), 12)
    assert [copy.value_at(row) for row in range(12)] == [item.values[name] for item in village]


@pytest.mark.parametrize("name", ["city", "payment", "price", "cost", "parking"])
def test_an_item_is_most_like_itself(village, name):
    likeness = village.columns[name].similarity_to(0, village.rows)
    assert likeness[0] == likeness.max() == 1
    assert 0 <= likeness.min() < 1


@pytest.mark.parametrize(
    ("name", "wish", "wider"),
    [
        ("cost", Selection(max=10), Selection(max=48)),
        ("price", Selection(("cheap",)), Selection(("cheap", "moderate", "expensive"))),
        ("city", Selection(("Oakland",)), None),
    ],
)
def test_a_wish_widens_to_the_nearest_row(village, name, wish, wider):
    assert village.columns[name].widen_to_nearest(wish, np.array([4, 6])) == wider


def test_repeated_signs_of_any_currency_are_one_level(load):
    catalog = load("name,price\nA,$$\nB,€€\nC,¥¥\nD,$$$\nE,€\n")
    found = Advisor(catalog).find([Constraint("price", any_of=("$$",))])
    assert {item.name for item in found.items} == {"A", "B", "C"}


def test_a_list_of_any_length_keeps_every_value():
    tags = [f"tag{n}" for n in range(300)]
    records = [{"name": "All", "tags": tags}, {"name": "Last", "tags": tags[-1:]}]
    schema = {"columns": {"tags": {"kind": "list"}}}
    catalog = Catalog.from_records([*records, {"name": "First", "tags": tags[:1]}], schema=schema)
    column = catalog.columns["tags"]
    copy = type(column).unpack(column.attribute, column.pack(), 3)
    assert copy.values_at(0) == tags
    assert copy.has_any(["tag299"], catalog.rows).tolist() == [True, True, False]
    assert copy.totals[copy.code("tag299")] == 2
    assert catalog.words.hits("tag200").rows.tolist() == [0]
