import pytest

from advisor.moves import Constraint

ON_SALE = Constraint("On sale", ("yes",))
EXPORT = """\
Handle,Title,Tags,Option1 Name,Option1 Value,Variant Price,Variant Compare At Price
mitt,Mitt,warm,Size,Small,30,40
mitt,,,,Large,40,40
liner,Liner,thin,Size,Large,20,25
hat,Hat,warm,Size,Large,15,
"""


def test_a_variant_is_on_sale_below_its_own_regular_price(load, found):
    shop = load(EXPORT)
    assert found(shop, ON_SALE) == {"mitt", "liner"}
    assert found(shop, ON_SALE, Constraint("Size", ("Large",))) == {"liner"}


@pytest.mark.parametrize("header", ["sale_price,price", "price,old_price", "price,list price"])
def test_any_table_with_two_prices_tells_what_is_on_sale(load, found, header):
    assert found(load(f"name,{header}\na,20,50\nb,,25\nc,40,40\nd,30,\n"), ON_SALE) == {"a"}


def test_a_private_price_tells_nothing(load):
    schema = {"columns": {"Variant Compare At Price": {"role": "private"}}}
    assert "On sale" not in load(EXPORT, schema=schema).columns


def test_being_on_sale_changes_no_id(load):
    text = "Handle,Title,Variant Price,Variant Compare At Price\n,Hat,15,20\n,Hat,18,18\n"
    reduced = load(text)
    plain = load(text.replace("15,20", "20,20"))
    assert "On sale" in reduced.columns.keys() - plain.columns.keys()
    assert list(reduced)[1].id == list(plain)[1].id


def test_tags_matter_to_a_shopper(load):
    assert not load(EXPORT).columns["Tags"].attribute.meaning.minor
