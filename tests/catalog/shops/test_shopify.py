import pytest

from advisor import Advisor, Catalog
from advisor.catalog.schema.files import write_schema_file
from advisor.moves import Constraint

CURRENT = """\
Title,URL handle,Description,Vendor,Type,Published on online store,Status,SKU,Option1 name,\
Option1 value,Price,Cost per item,Inventory tracker,Inventory quantity,\
Continue selling when out of stock,Product image URL,Image position,\
Color (product.metafields.shopify.color-pattern)
Tee,tee,Soft,Acme,Shirts,TRUE,Active,T1,Size,S,12,4,shopify,0,FALSE,http://x.test/back,2,red; blue
,tee,,,,,,T2,,M,11,4,shopify,0,TRUE,http://x.test/front,1,
Cap,cap,Stiff,Acme,Hats,TRUE,Unlisted,C1,Title,Default Title,8,3,,,,,,
"""


def test_the_rows_of_a_handle_are_one_item(shop):
    assert [item.id for item in shop] == ["mitt", "liner", "gauntlet", "wax", "hat"]
    mitt = shop.item("mitt")
    assert (mitt.name, mitt.image, mitt.link) == ("Mitt", "http://x.test/1", None)
    assert mitt.values["Size"] == ["Small", "Large"]
    assert mitt.values["Variant Price"] == 30


def test_a_row_that_only_adds_an_image_is_no_variant(shop, found):
    assert "mitt" not in found(shop, Constraint("Color", none_of=("Red", "Black")))


def test_options_are_merged_across_names_and_spellings(shop):
    assert shop.columns["Color"].values == ("Black", "Blue", "Red")
    assert shop.columns["Size"].values == ("Large", "Small")
    assert shop.item("wax").values["Size"] is None


def test_what_is_left_out_is_noted(shop):
    assert shop.notes == (
        "Left out 3 products that are draft, archived, unpublished or hidden, "
        "the first on line 11.",
    )


def test_a_shop_with_nothing_published_keeps_everything(load, shop_text):
    catalog = load(shop_text.replace("active", "draft"))
    assert (len(catalog), catalog.notes) == (8, ("No product is published yet, so all are kept.",))


def test_the_questions_are_a_shop_assistants(shop):
    assert [a.label for a in shop.attributes] == ["type", "brand", "price", "color", "size"]


@pytest.mark.parametrize("case", [str, str.lower, str.upper])
def test_the_current_headers_are_read_in_any_case(load, found, case):
    header, _, rows = CURRENT.partition("\n")
    catalog = load(f"{case(header)}\n{rows}")
    (tee,) = catalog
    assert (tee.id, tee.name, tee.image) == ("tee", "Tee", "http://x.test/front")
    assert (tee.values[case("Price")], tee.values["Color"]) == (11, ["red", "blue"])
    assert not found(catalog, Constraint("Size", ("S",)))
    assert found(catalog, Constraint("Size", ("M",))) == {"tee"}


def test_the_users_schema_has_the_last_word(load, shop_text):
    columns = {"vendor": {"role": "name"}, "Size": {"role": "ignore"}, "Type": {"label": "sort"}}
    catalog = load(shop_text, schema={"columns": columns})
    assert catalog.item("mitt").name == "Alp"
    assert [a.label for a in catalog.attributes] == ["sort", "price", "color"]
    assert not catalog.varies("Size")
    assert [a.name for a in load(shop_text, attributes=["Size"]).attributes] == ["Size"]


def test_a_written_schema_loads_the_same_catalog(load, shop, shop_text, tmp_path):
    write_schema_file(shop.contents.schema, tmp_path / "shop.toml")
    again = load(shop_text, schema=tmp_path / "shop.toml")
    assert (list(again), again.stock, again.notes) == (list(shop), shop.stock, shop.notes)


def test_a_schema_of_the_exports_own_rows_is_set_aside(load, shop, shop_text):
    columns = {name: {"role": "ask"} for name in shop_text.partition("\n")[0].split(",")}
    catalog = load(shop_text, schema={"columns": columns | {"Variant Barcode": {"role": "name"}}})
    assert list(catalog) == list(shop)
    assert "--write-schema" in catalog.notes[-1]


def test_large_gloves_are_gloves_that_come_in_large(real_data):
    catalog = Catalog.load(real_data / "catalogs" / "shopify-snow-shop.csv")
    assert len(catalog) == 277  # 278 handles, of which one is unpublished
    advisor = Advisor(catalog)
    items = advisor.find(advisor.understand("large gloves"), count=99).items
    assert items
    assert all(i.values["Type"] == "Gloves" and "Large" in i.values["Size"] for i in items)


def test_a_price_that_is_no_number_is_unknown(load, shop_text):
    catalog = load(shop_text.replace("deny,60,", "deny,ask us,").replace("deny,9,", "deny,ask us,"))
    assert [catalog.item(i).values["Variant Price"] for i in ("mitt", "wax")] == [30, None]
    assert "ask us" in catalog.notes[-1]


def test_an_alternative_is_not_told_apart_by_a_size_that_was_not_asked_for(load, offering):
    shop = load(
        "Handle,Title,Vendor,Option1 Name,Option1 Value,Variant Price\n"
        "mitt,Mitt,Alp,Size,Large,30\nliner,Liner,Alp,Size,Small,30\nliner,,,,Large,30\n"
        "hat,Hat,Alp,Size,Medium,30\nhat,,,,Small,30\n"
    )
    reply = offering(shop).start("ann").send([Constraint("Size", ("Large",))])
    assert "A second option is Liner." in reply.text
