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


def position_in(document):
    columns = dict(columns_of(table_from_json(document, "Ely")))
    return float(columns["latitude"][0]), float(columns["longitude"][0])


def collection(coordinates, crs=None):
    feature = {"geometry": {"coordinates": coordinates}, "properties": {"name": "Ark"}}
    named = crs and {"type": "name", "properties": {"name": f"urn:ogc:def:crs:{crs}"}}
    return {"type": "FeatureCollection", "crs": named, "features": [feature]}


@pytest.mark.parametrize(
    ("coordinates", "crs", "expected"),
    [
        ([[179.9, -16], [-179.7, -17]], None, (-16.5, -179.9)),
        ([[[[179.7, 1], [180, 1]]], [[[-180, 1], [-179.9, 1]]]], None, (1, 179.9)),
        ([[-0.1, 51], [0.3, 52]], None, (51.5, 0.1)),
        ([[-100, 0], [0, 0], [120, 0]], None, (0, 10)),
        ([13.04, 47.8, 424], "EPSG::4258", (47.8, 13.04)),
        ([1451606.16, 6073646.22], "EPSG::3857", (47.8, 13.04)),  # as PROJ has it
    ],
)
def test_a_feature_is_placed_in_degrees(coordinates, crs, expected):
    assert position_in(collection(coordinates, crs)) == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("crs", ["EPSG::32633", None])
def test_projected_coordinates_are_not_taken_for_degrees(crs):
    table = table_from_json(collection([353231.4, 5295931.5], crs), "Ely")
    assert list(table.columns) == ["name"]
    assert "EPSG:4326" in table.notes[0]


CORNERS = [{"lat": 1, "lon": 10}, {"lat": 3, "lon": 14}]


@pytest.mark.parametrize(
    ("kind", "keys"),
    [
        ("way", {"geometry": [None, *CORNERS]}),
        ("way", {"geometry": {"type": "LineString", "coordinates": [[10, 1], [14, 3]]}}),
        ("way", {"bounds": {"minlat": 1, "minlon": 10, "maxlat": 3, "maxlon": 14}}),
        ("way", {"nodes": [0, 1, 404]}),
        ("relation", {"members": [{"type": "way", "ref": 404, "geometry": CORNERS}]}),
        ("relation", {"members": [{"type": "way", "ref": 2}, {"type": "relation", "ref": 7}]}),
    ],
)
def test_an_element_is_placed_by_whatever_the_reply_has(kind, keys):
    parts = [{"type": "node", "id": number, **at} for number, at in enumerate(CORNERS)]
    parts.append({"type": "way", "id": 2, "nodes": [0, 1]})
    place = {"type": kind, "id": 7, "tags": {"name": "Ark"}, **keys}
    assert position_in({"elements": [place, *parts]}) == (2, 12)
