import openpyxl
import pytest

from advisor import AdvisorError
from advisor.catalog.table import read_table


@pytest.mark.parametrize(
    ("number_format", "text"),
    [
        ("0%", "15%"),
        ("0.0%", "15%"),
        ('0.00"%"', "0.15"),
        ('"$"#,##0.00', "$0.15"),
        ("#,##0.00\\ [$€-407]", "€0.15"),
        ("[$CHF-807] 0.00", "0.15 CHF"),
        ("#,##0.00\\ _€", "0.15"),
        ("[$-409]0.00", "0.15"),
    ],
)
def test_a_number_keeps_the_sign_that_its_sheet_shows(tmp_path, number_format, text):
    book = openpyxl.Workbook()
    sheet = book.create_sheet("things")
    for place, value in {"B3": "name", "C3": "x", "B4": "Mug", "C4": 0.15}.items():
        sheet[place] = value
    sheet["C4"].number_format = number_format
    book.save(tmp_path / "things.xlsx")
    assert read_table(tmp_path / "things.xlsx").columns["x"].texts == [text]


def test_a_dash_in_a_units_row_is_no_unit(load):
    catalog = load("name,price,rating\n,$,-\nMug,5,4.5\nJug,9,4\n")
    assert catalog.item("Mug").values == {"price ($)": 5, "rating": 4.5}


@pytest.mark.parametrize("row", [",,-", "----,-----,------"])
def test_a_row_of_dashes_under_the_header_is_no_item(load, row):
    catalog = load(f"name,price,rating\n{row}\nMug,5,4.5\nJug,9,4\n")
    assert len(catalog) == 2
    assert catalog.item("Mug").values == {"price": 5, "rating": 4.5}


def test_a_catalog_leaves_out_one_short_row_among_many_but_the_plain_reader_does_not(
    load, tmp_path
):
    catalog = load("name,hue\nshort\n" + "".join(f"item {n},red\n" for n in range(600)))
    assert len(catalog) == 600
    assert catalog.notes == ("Left out 1 row with too many or too few cells: line 2.",)
    with pytest.raises(AdvisorError, match="line 2: the header has 2 cells"):
        read_table(tmp_path / "things.csv")
