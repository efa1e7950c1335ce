import pytest
from hypothesis import given
from hypothesis import strategies as st

from advisor import Catalog

SHOPS = [
    ("Alder", "Oslo", 10),
    ("Birch", "Oslo", 10),
    ("Chain", "Rome", 20),
    ("Chain", "Oslo", 20),
    ("Chain", "Bern", 30),
    ("Dogwood", "Bern", 40),
]
ROLES = {"id": "id", "name": "name", "city": "ask", "price": "ask"}


def catalog(rows, ids=None, roles=ROLES):
    ids = ids or range(1, len(rows) + 1)
    records = [dict(zip(ROLES, (i, *row), strict=True)) for i, row in zip(ids, rows, strict=True)]
    schema = {"columns": {name: {"role": role} for name, role in roles.items()}}
    return Catalog.from_records(records, schema=schema)


def found(old, item_id, new):
    """The id in the new version, or None if the item counts as gone."""
    current = new.fingerprints.current_id(item_id, old.fingerprints.of(item_id))
    return None if new.row_of(current) is None else current


def edited(row, new):
    return [new if number == row else shop for number, shop in enumerate(SHOPS)]


@given(st.lists(st.sampled_from(SHOPS), min_size=2, unique=True))
def test_items_are_followed_through_deletion_reordering_and_renumbering(kept):
    old, new = catalog(SHOPS), catalog(kept)
    now = {shop: str(number) for number, shop in enumerate(kept, 1)}
    for number, shop in enumerate(SHOPS, 1):
        # While the last id stays, another of the same name or cells can pass for an edited item.
        if now.get(SHOPS[-1]) != "6":
            assert found(old, str(number), new) == now.get(shop)


@pytest.mark.parametrize(
    ("item_id", "rows", "now"),
    [
        ("1", edited(0, ("Alder", "Rome", 99)), "1"),
        ("1", edited(0, ("Alder & Sons", "Oslo", 10)), "1"),
        ("4", edited(3, ("Chain", "Oslo", 25)), "4"),
        ("1", edited(0, ("Elm", "Rome", 99)), None),
        ("1", [SHOPS[1], SHOPS[0], *SHOPS[2:]], "2"),
        ("2", [("Birch", "Rome", 99), *SHOPS[2:]], "1"),
        ("3", [*SHOPS[:2], *SHOPS[3:]], None),
    ],
    ids=[
        "edited",
        "renamed",
        "a branch edited",
        "replaced",
        "swapped",
        "moved and edited",
        "a branch closed",
    ],
)
def test_an_item_is_the_same_while_enough_of_it_agrees(item_id, rows, now):
    assert found(catalog(SHOPS), item_id, catalog(rows)) == now


def test_a_new_item_with_the_name_of_a_deleted_one_is_not_taken_for_it():
    new = catalog([*SHOPS[1:], ("Alder", "Rome", 99)], ids=range(2, 8))
    assert found(catalog(SHOPS), "1", new) is None


def test_a_deleted_item_is_not_taken_for_its_double_while_ids_stay():
    rows = [SHOPS[0], *SHOPS]
    assert found(catalog(rows), "1", catalog(SHOPS, ids=range(2, 8))) is None


def test_an_item_without_a_name_is_not_taken_for_the_next_one_like_it():
    roles = ROLES | {"name": "ignore"}
    rows = [("", "Oslo", price) for price in (10, 20, 30)] + [("", "Rome", 40)]
    assert found(catalog(rows, roles=roles), "1", catalog(rows[1:], roles=roles)) is None


def test_ids_that_are_made_from_names_need_no_fingerprint():
    assert catalog(SHOPS, roles=ROLES | {"id": "ignore"}).fingerprints.of("Alder") is None
