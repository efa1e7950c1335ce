import json

import pytest

from advisor import Advisor, AdvisorError, Catalog


def catalog_of(*tags, **options):
    names = ["Ark", "Perk", "Hatch", "Hall"]
    records = [{"name": name, **own} for name, own in zip(names, tags, strict=False)]
    return Catalog.from_records(records, **options)


@pytest.mark.parametrize(
    ("tags", "is_credited"),
    [
        ({"@id": "node/12"}, True),
        ({"id": "way/12"}, True),
        ({"@id": 12, "@type": "node"}, True),
        ({"id": "n12", "amenity": "cafe"}, True),
        ({"osm_id": "12", "fclass": "cafe"}, True),
        ({"OSM_WAY_ID": "12"}, True),
        ({"id": "n12"}, False),
        ({"id": 12, "amenity": "cafe"}, False),
        ({"@id": "https://example.com/12"}, False),
    ],
)
def test_openstreetmaps_ids_bring_its_credit(tags, is_credited):
    assert ("ODbL" in catalog_of(tags).contents.schema.credit) == is_credited


def test_a_features_own_id_brings_the_credit(tmp_path):
    feature = {"type": "Feature", "id": "node/12", "geometry": None, "properties": {"name": "Ark"}}
    (path := tmp_path / "ely.geojson").write_text(json.dumps(feature))
    assert "ODbL" in Catalog.load(path).contents.schema.credit


@pytest.mark.parametrize("prefix", ["contact:", "contact_"])
def test_contact_tags_fill_in_for_the_plain_ones(prefix):
    catalog = catalog_of(
        {"osm_id": 1, "phone": "555-0101", f"{prefix}phone": "555-0199"},
        {"osm_id": 2, f"{prefix}phone": "555-0102", f"{prefix}website": "https://perk.example"},
        {"osm_id": 3},
    )
    assert [item.values["phone"] for item in catalog] == ["555-0101", "555-0102", None]
    assert [item.link for item in catalog] == [None, "https://perk.example", None]
    assert "555-0102" in Advisor(catalog).start("ann").say("what is the phone number of Perk?").text


def test_a_private_contact_tag_stays_private():
    schema = {"columns": {"contact:phone": {"role": "private"}}}
    catalog = catalog_of({"phone": "555-0101"}, {"contact:phone": "555-0102"}, schema=schema)
    assert "555-0102" not in str([item.values for item in catalog])


@pytest.mark.parametrize("hours", ["closed", "off", "Closed", 'closed "rebuilding"', "Mo-Su off"])
def test_a_place_that_is_never_open_is_left_out(hours):
    others = ["Mo-Sa 09:00-17:00; Su off", "Su closed", ""]
    catalog = catalog_of(*({"opening_hours": own} for own in [others[0], hours, *others[1:]]))
    assert [item.name for item in catalog] == ["Ark", "Hatch", "Hall"]
    assert catalog.notes == ('Left out 1 place whose hours are "closed": record 2.',)


def test_a_table_of_only_closed_places_is_refused():
    with pytest.raises(AdvisorError, match="Every place"):
        catalog_of({"opening_hours": "closed"})


def test_the_tags_that_gdal_packs_into_a_cell_are_columns():
    packed = ["", r'"note"=>"a \"b\",c","contact:phone"=>"555-0102"', '"opening_hours"=>"off"']
    catalog = catalog_of(*({"osm_id": n, "other_tags": text} for n, text in enumerate(packed)))
    assert [item.values["phone"] for item in catalog] == [None, "555-0102"]
    assert catalog.item(1).name == "Perk"
    assert "other_tags" not in catalog.contents.schema.columns
