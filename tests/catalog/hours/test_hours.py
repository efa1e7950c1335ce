import json
import pickle
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from opening_hours import OpeningHours, validate

from advisor import Advisor, AdvisorError, Catalog
from advisor.catalog import Kind
from advisor.catalog.hours import osm_hours
from advisor.catalog.schema.files import read_overrides, schema_to_dict
from advisor.store.sql.packing import pack, unpack

WEEK = "Mo,Tu,We,Th,Fr"
PARTS = [*"-,; 09", "Mon", "Su", "PH", "12", "24", ":30", "am", "pm", "off", "daily"]


def shops(header: str, cells: list[str], **keys) -> Catalog:
    rows = [{"name": f"Shop {n}", "sort": "ab"[n % 2], header: c} for n, c in enumerate(cells)]
    return Catalog.from_records(rows, **keys)


@pytest.mark.parametrize(
    ("cell", "hours"),
    [
        ("Mon-Fri 9am-5pm", f"{WEEK} 09:00-17:00"),
        ("Monday to Friday: 9:00 AM – 5:30 PM; Sunday: Closed", f"{WEEK} 09:00-17:30"),
        ("weekdays 8-18, Sat 5-10pm", f"{WEEK} 08:00-18:00, Sa 17:00-22:00"),
        ("12noon to 3pm, 10pm to 2am (Sat-Mon)", "Sa,Su,Mo 12:00-15:00,22:00-02:00"),
        ("9am-5pm, closed weekends", f"{WEEK} 09:00-17:00"),
        ("Open 24 hours", f"{WEEK},Sa,Su 00:00-24:00"),
        ("Mon-Fri 9-5", None),
        ("9:00-5:00", None),
        ("Fri 9-2am", None),
        ("Closed Mondays", None),
        ("Daily 12-3pm, Fri 6-10pm", None),
        ("9am-5pm in summer", None),
        ("Di-Do 11:00-22:00", None),
        ("2020", None),
    ],
)
def test_written_hours_are_read_only_where_they_are_sure(cell, hours):
    assert osm_hours(cell) == hours


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PARTS)))
def test_any_cell_is_unknown_or_in_the_librarys_syntax(parts):
    hours = osm_hours("".join(parts))
    assert hours is None or validate(hours)


@pytest.mark.parametrize(
    ("header", "cell", "is_hours"),
    [
        ("Hours", "9am-{}pm", True),
        ("Öffnungszeiten", "Mo-Fr 09:00-1{}:00", True),
        ("Class", "Mon 1pm-{}pm", False),
        ("Happy hours", "Mo-Fr 12:00-1{}:00", False),
        ("Hours", "{}", False),
    ],
)
def test_hours_are_inferred_from_the_header_and_the_cells(header, cell, is_hours):
    catalog = shops(header, [cell.format(n) for n in range(4, 9)])
    assert (catalog.hours is not None) == is_hours


def test_hours_filter_and_keep_their_cells_but_are_never_asked_about():
    catalog = shops("hours", ["Mon-Fri 9am-5pm", "ring us", "24/7"])
    assert [(a.name, a.kind) for a in catalog.filters] == [("hours", Kind.HOURS)]
    assert [item.values["hours"] for item in catalog] == ["Mon-Fri 9am-5pm", "ring us", "24/7"]
    with pytest.raises(AdvisorError, match="role filter"):
        shops("hours", ["24/7"], schema={"columns": {"hours": {"kind": "hours", "role": "ask"}}})


def test_hours_and_their_time_zone_survive_a_store_and_a_pickle():
    schema = {"timezone": "Asia/Tokyo"}
    catalog = shops("hours", ["Mon-Fri 9am-5pm", "", "24/7"], schema=schema)
    codings, parts = pack(catalog.contents)
    kept = read_overrides(schema_to_dict(catalog.contents.schema)).as_schema()
    stored = Catalog("shops", unpack(kept, codings, 3, lambda name: parts.get(name, b"")))
    monday_at_ten = datetime(2026, 3, 2, 10, tzinfo=ZoneInfo("Asia/Tokyo")).timestamp()
    for make in (lambda: catalog, lambda: stored, lambda: pickle.loads(pickle.dumps(catalog))):
        advisor = Advisor(make(), clock=lambda: monday_at_ten)
        found = advisor.find(advisor.understand("open now"))
        assert {item.name for item in found.items} == {"Shop 0", "Shop 2"}


def test_hours_that_a_store_kept_as_text_gain_their_kind():
    schema = {"columns": {"opening_hours": {"role": "show"}}}
    before = shops("opening_hours", ["Mo-Fr 09:00-17:00", "", "24/7"], schema=schema)
    codings, parts = pack(before.contents)
    del parts["notes"]  # which the first format lacks
    after = Catalog(
        "shops", unpack(before.contents.schema, codings, 3, lambda n: parts.get(n, b""))
    )
    assert list(after) == list(before)
    assert after.hours.has_any(["2026-03-08T13:00"], after.rows).tolist() == [False, False, True]


@pytest.mark.parametrize("zone", ["Mars/Olympus", "", "../x", "Europe", 3])
def test_an_unknown_time_zone_is_refused(zone):
    with pytest.raises(AdvisorError, match="name of a time zone"):
        shops("hours", ["24/7"], schema={"timezone": zone})


@pytest.mark.parametrize(
    ("file", "zone"),
    [("brooklyn-overpass.json", "America/New_York"), ("salzburg.geojson", "Europe/Vienna")],
)
def test_open_on_sunday_at_one_is_what_the_library_says(real_data, file, zone):
    path = real_data / "catalogs" / file
    document, catalog = json.loads(path.read_text(encoding="utf-8")), Catalog.load(path)
    places = document.get("elements") or document["features"]
    tags = [place.get("tags") or place.get("properties") or {} for place in places]
    sunday = datetime(2026, 3, 8, 13, tzinfo=ZoneInfo(zone))
    cells = [(t["name"], t.get("opening_hours")) for t in tags if "name" in t]
    expected = [
        name
        for name, cell in cells
        if cell and validate(cell) and OpeningHours(cell, ZoneInfo(zone)).is_open(sunday)
    ]
    advisor = Advisor(catalog, clock=lambda: sunday.timestamp() - 4 * 86_400)
    found = advisor.find(advisor.understand("open on Sunday at 1pm"), count=len(catalog))
    assert catalog.region.zone == ZoneInfo(zone)
    assert len(expected) > 100
    assert sorted(item.name for item in found.items) == sorted(expected)
