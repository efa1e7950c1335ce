import pytest

from advisor import Catalog
from advisor.catalog.attribute import Kind


def kind_of(header, cell, rows):
    records = [{"name": f"item {n}", header: cell(n)} for n in range(rows)]
    return Catalog.from_records(records).contents.schema.columns[header].kind


@pytest.mark.parametrize(
    ("cell", "rows"),
    [
        (lambda n: f"salt, {n} g flour, {n} ml milk", 100),
        (lambda n: f"Water, Glycerin, Hydrolyzed Seed Extract {n}", 1500),
    ],
)
def test_a_list_of_free_text_is_text(cell, rows):
    assert kind_of("ingredients", cell, rows) is Kind.TEXT


def test_thousands_of_short_tags_stay_a_list():
    assert kind_of("tags", lambda n: f"tag{n % 5000}, tag{n * 7 % 5000}", 10_000) is Kind.LIST


def test_names_among_which_prose_has_strayed_are_text():
    def cell(n):
        return f"Maker {n % 30}" if n % 25 else f"Part {n} " + "is easy to keep clean " * 6

    assert kind_of("designer", cell, 300) is Kind.TEXT


def test_a_comma_in_brackets_separates_nothing(column):
    catalog = column(["cot, 2 beds (twin, sofa)", "cot", "bunk, cot"])
    assert catalog.item("item 0").values["x"] == ["cot", "2 beds (twin, sofa)"]
