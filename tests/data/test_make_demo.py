import csv
import re
import subprocess
import sys
from collections import Counter
from hashlib import sha256
from pathlib import Path
from statistics import mean

import pytest

from advisor import Catalog

DATA = Path(__file__).parents[2] / "data"
TEXT = (DATA / "demo.csv").read_bytes().decode("utf-8")
ROWS = list(csv.DictReader(TEXT.splitlines()))


def where(**wanted: str) -> list[dict[str, str]]:
    return [row for row in ROWS if wanted.items() <= row.items()]


def share(column: str, value: str, **given: str) -> float:
    return mean(row[column] == value for row in where(**given))


def counts(column: str) -> Counter[str]:
    return Counter(row[column] for row in ROWS)


def test_the_committed_catalog_is_what_the_script_writes(tmp_path: Path) -> None:
    out = tmp_path / "demo.csv"
    subprocess.run([sys.executable, DATA / "make_demo.py", out], check=True, cwd=tmp_path)
    assert out.read_bytes() == (DATA / "demo.csv").read_bytes(), "Run python data/make_demo.py"


def test_the_file_is_a_header_and_1900_numbered_lines() -> None:
    header = "id,name,cuisine,location,price,rating,parking,reservations,payment,address,phone"
    assert TEXT.startswith(f"{header},description,hours,latitude,longitude\n")
    assert "\r" not in TEXT
    assert [row["id"] for row in ROWS] == [f"r{number:04}" for number in range(1, 1901)]


def test_names_are_unique_and_cannot_be_mistaken_for_a_cuisine_or_city() -> None:
    names = {name.casefold() for name in counts("name")}
    assert len(names) == 1900
    assert all(len(name.split()) >= 2 for name in names)
    assert names.isdisjoint(value.casefold() for value in counts("cuisine") + counts("location"))


@pytest.mark.parametrize(
    ("column", "size", "commonest"), [("cuisine", 45, "Chinese"), ("location", 40, "San Francisco")]
)
def test_cuisines_and_cities_are_many_and_skewed(column: str, size: int, commonest: str) -> None:
    tally = counts(column)
    assert len(tally) == size
    assert tally[commonest] == max(tally.values()) > 10 * min(tally.values())


def test_columns_hold_only_their_own_values() -> None:
    assert set(counts("price")) == {"cheap", "moderate", "expensive", "very expensive"}
    assert set(counts("rating")) == {"", "2", "2.5", "3", "3.5", "4", "4.5", "5"}
    assert set(counts("parking")) == {"", "free", "street", "garage", "valet", "none"}
    assert set(counts("reservations")) == {"", "yes", "no"}
    methods = {method for cell in counts("payment") for method in cell.split("; ")}
    assert methods == {"cash", "credit cards", "debit cards", "mobile"}
    assert all(re.fullmatch(r"\d+ [A-Za-z ]+", address) for address in counts("address"))


@pytest.mark.parametrize("column", ["rating", "parking", "reservations"])
def test_about_two_percent_of_cells_are_blank(column: str) -> None:
    assert 0.01 < share(column, "") < 0.03


def test_phones_are_fictional_with_one_area_code_a_city() -> None:
    assert all(re.fullmatch(r"(408|415|510|650|707|925)-555-01\d\d", p) for p in counts("phone"))
    codes = {(row["location"], row["phone"][:3]) for row in ROWS}
    assert len(codes) == len(counts("location"))
    assert {("Berkeley", "510"), ("Palo Alto", "650"), ("San Jose", "408")} <= codes


@pytest.mark.parametrize(
    ("column", "value", "given", "often", "seldom"),
    [
        ("price", "cheap", "cuisine", "Mexican", "French"),
        ("price", "cheap", "location", "Hayward", "Palo Alto"),
        ("reservations", "yes", "price", "expensive", "cheap"),
        ("parking", "valet", "price", "very expensive", "moderate"),
        ("parking", "free", "location", "Fremont", "San Francisco"),
        ("payment", "cash", "price", "cheap", "moderate"),
        ("cuisine", "Vietnamese", "location", "San Jose", "San Francisco"),
        ("cuisine", "Indian", "location", "Fremont", "San Francisco"),
        ("cuisine", "Afghan", "location", "Fremont", "San Francisco"),
    ],
)
def test_attributes_go_together_as_in_life(
    column: str, value: str, given: str, often: str, seldom: str
) -> None:
    assert share(column, value, **{given: often}) > 1.5 * share(column, value, **{given: seldom})


def test_expensive_restaurants_are_rated_a_little_higher() -> None:
    cheap, expensive = (
        mean(float(row["rating"]) for row in where(price=price) if row["rating"])
        for price in ("cheap", "expensive")
    )
    assert 0.1 < expensive - cheap < 0.7


def test_the_sample_dialogues_of_the_adaptive_place_advisor_are_possible() -> None:
    cheap_chinese = {"price": "cheap", "cuisine": "Chinese"}
    assert 3 <= len(where(**cheap_chinese, location="Berkeley")) <= 8
    assert 1 <= len(where(**cheap_chinese, location="Berkeley", parking="free")) <= 3
    assert 2 <= len(where(**cheap_chinese, location="Palo Alto")) <= 3
    assert len(where(price="cheap", cuisine="Indian", parking="free")) >= 10


def test_the_cells_that_profiles_and_transcripts_refer_to_never_change() -> None:
    released = "".join(",".join(line.split(",")[:11]) + "\n" for line in TEXT.splitlines())
    digest = "adbff9737eef9ec40a0649fab3863b589bf85706840053af3b4be9230f01d834"
    assert sha256(released.encode()).hexdigest() == digest


def test_descriptions_are_short_and_varied() -> None:
    assert {text.count(".") for text in counts("description")} == {1, 2, 3}
    assert len(counts("description")) > 1850


@pytest.mark.parametrize(
    ("words", "column", "cells"),
    [
        ("the ocean", "location", {"Half Moon Bay", "Daly City", "San Francisco"}),
        ("sushi", "cuisine", {"Japanese"}),
        ("tasting menu", "price", {"expensive", "very expensive"}),
        ("uneven", "rating", {"2", "2.5"}),
        ("Book well ahead", "reservations", {"yes"}),
    ],
)
def test_descriptions_agree_with_the_other_cells(words: str, column: str, cells: set[str]) -> None:
    assert set() < {row[column] for row in ROWS if words in row["description"]} <= cells


def test_the_saved_schema_gives_what_inference_gives():
    saved, inferred = Catalog.demo(), Catalog.load(DATA / "demo.csv")
    assert saved.contents.schema == inferred.contents.schema, "Write data/demo.toml again"
    assert list(saved.contents.shown) == list(inferred.contents.shown)
    assert (list(saved), saved.notes) == (list(inferred), inferred.notes)
