import pytest

from advisor import AdvisorError, Catalog


def kinds(catalog):
    return {attribute.name: attribute.kind for attribute in catalog.attributes}


def test_all_five_kinds_are_inferred_and_details_are_not_asked_about(village):
    assert kinds(village) == {
        "cuisine": "list",
        "city": "choice",
        "price": "ordered",
        "cost": "number",
        "rating": "number",
        "parking": "yes_no",
        "payment": "list",
    }


def test_an_item_has_its_values_as_spelled_and_amounts_as_numbers(village):
    assert village.item("5").to_dict() == {
        "id": "5",
        "name": "White Sail",
        "values": {
            "cuisine": ["Greek", "Seafood"],
            "city": "San Francisco",
            "price": "expensive",
            "cost": 48,
            "rating": 5,
            "parking": "yes",
            "payment": ["cards", "mobile"],
            "address": "5 Dock Road",
            "phone": "555-0105",
        },
    }


def test_a_blank_cell_is_none(village):
    blanks = {name for name, value in village.item("12").values.items() if value is None}
    assert blanks == {"cuisine", "price", "cost", "rating", "payment", "phone"}


@pytest.mark.parametrize(
    "order",
    [
        ("below $15", "$15-$30", "$30-$50", "over $50"),
        ("under €10", "€10–20", "€20+"),
        ("$", "$$", "$$$"),
        ("cheap", "moderate", "pricey", "ultra high-end"),
        ("Poor", "Fair", "Good", "Excellent", "Near-perfect"),
        ("S", "M", "L", "XL"),
    ],
)
def test_scales_are_ordered_from_low_to_high(load, order):
    rows = "".join(f"item {n},{value}\n" for n, value in enumerate(sorted(order * 2)))
    (attribute,) = load("name,level\n" + rows).attributes
    assert (attribute.kind, attribute.values) == ("ordered", order)


def test_default_weights_fall_gently_in_column_order(village):
    weights = list(village.weights.values())
    assert sum(weights) == pytest.approx(1)
    assert weights[1:] == pytest.approx([0.95 * weight for weight in weights[:-1]])


def test_named_attributes_are_the_only_ones_asked_about(village_file):
    assert list(kinds(Catalog.load(village_file, attributes=["city", "cost"]))) == ["city", "cost"]


def test_a_misspelt_attribute_gets_the_near_column(village_file):
    with pytest.raises(AdvisorError, match=r'no column "cusine"\. Did you mean "cuisine"'):
        Catalog.load(village_file, attributes=["cusine"])


def test_the_demo_has_the_papers_seven_attributes(demo):
    assert len(demo) == 1900
    assert set(kinds(demo)) == {
        "cuisine",
        "rating",
        "price",
        "reservations",
        "parking",
        "location",
        "payment",
    }
