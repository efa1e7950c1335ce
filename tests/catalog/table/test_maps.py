import pytest

from advisor.catalog.table import table_from_json
from advisor.errors import AdvisorError


def columns_of(table):
    return [(label, cells.by_row()) for label, cells in table.columns.items()]


def test_an_overpass_reply_gives_its_named_places():
    elements = [
        {"type": "node", "id": 1, "lat": 1.5, "lon": 2, "tags": {"FIXME": "a", "name": "Ark"}},
        {"type": "node", "id": 2, "lat": 0, "lon": 0, "tags": {"cuisine": "thai"}},
        {"type": "way", "id": 3, "center": {"lat": 3, "lon": 4}, "tags": {"name": "Perk"}},
    ]
    table = table_from_json({"elements": elements}, "Ely")
    assert columns_of(table) == [
        ("id", ["node/1", "way/3"]),
        ("name", ["Ark", "Perk"]),
        ("latitude", ["1.5", "3"]),
        ("longitude", ["2", "4"]),
        ("FIXME", ["a", ""]),
    ]
    assert (table.credit, table.place_of(1)) == ("© OpenStreetMap contributors, ODbL", "record 3")


def test_a_polygon_is_placed_at_its_centre():
    shape = {"type": "Polygon", "coordinates": [[[0, 10], [2, 10], [2, 14], [0, 10]]]}
    feature = {"id": "way/1", "geometry": shape, "properties": {"@id": "way/1", "name": "Ark"}}
    table = table_from_json({"type": "FeatureCollection", "features": [feature]}, "Ely")
    expected = {"id": ["way/1"], "name": ["Ark"], "latitude": ["12"], "longitude": ["1"]}
    assert (dict(columns_of(table)), table.credit) == (expected, "")


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        ({"elements": [], "remark": "runtime error: Query timed out"}, "timed out"),
        ({"elements": []}, "no places"),
        ({"type": "FeatureCollection", "features": [7]}, "record 1"),
        ({"type": "Feature", "geometry": {"coordinates": ["a"]}}, "record 1"),
    ],
)
def test_a_bad_map_is_refused(document, cause):
    with pytest.raises(AdvisorError, match=cause):
        table_from_json(document, "Ely")
