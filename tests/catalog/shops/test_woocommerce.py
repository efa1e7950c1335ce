import pytest

from advisor.moves import Constraint

EXPORT = """\
ID,Type,SKU,Name,Published,Visibility in catalog,In stock?,Stock,Backorders allowed?,\
Purchase note,Sale price,Regular price,Categories,Images,Parent,Grouped products,External URL,\
Attribute 1 name,Attribute 1 value(s),Attribute 2 name,Attribute 2 value(s)
11,variation,,Tee - Red,1,visible,1,,0,,15,20,,,id:10,,,Colour,Red,Size,
10,variable,tee,Tee,1,visible,1,,0,,,,Clothing > Tops,"http://x.test/1, http://x.test/2",,,,\
Colour,"Red, Blue, Green",Size,"Small, Large"
12,variation,,Tee - Blue,1,visible,1,,0,,,18,,,tee,,,Colour,Blue,Size,Small
13,variation,,Tee - Blue,1,visible,0,0,0,,,18,,,tee,,,Colour,Blue,Size,Large
14,variation,,Tee - Green,0,visible,1,,0,,,5,,,tee,,,Colour,Green,Size,
20,"simple, virtual",song,Song,1,visible,1,,0,Code 99,,2,Music,,,,,,,,
21,simple,mug,Mug,1,search,backorder,'-2,notify,,,9,"Cups\\, mugs",,,,,,,,
22,simple,vase,Vase,1,visible,0,0,0,,,30,Uncategorized,,,,,,,,
30,grouped,set,Set,1,visible,1,,0,,,,Gifts,,,"id:21, vase",,,,,
40,external,flag,Flag,1,visible,1,,0,,,11,Gifts,,,,http://x.test/flag,,,,
50,simple,a,Draft,'-1,visible,1,,0,,,1,,,,,,,,,
51,simple,b,Private,0,visible,1,,0,,,1,,,,,,,,,
52,simple,c,Hidden,1,hidden,1,,0,,,1,,,,,,,,,
"""


@pytest.fixture
def shop(load):
    return load(EXPORT)


def test_each_product_on_sale_has_its_id_and_lowest_price(shop):
    prices = {item.id: item.values["Sale price"] for item in shop}
    assert prices == {"10": 15, "20": 2, "21": 9, "22": 30, "30": 9, "40": 11}


def test_a_variation_without_a_size_comes_in_every_size(shop, found):
    red = Constraint("Color", ("Red",))
    assert found(shop, red, Constraint("Size", ("Large",))) == {"10"}
    assert found(shop, red, Constraint("Size", none_of=("Large",))) == {"10"}


def test_a_disabled_variation_is_left_out(shop):
    assert shop.item(10).values["Color"] == ["Red", "Blue"]


def test_stock_goes_by_variation_and_allows_for_backorders(shop, found):
    assert found(shop) == {"10", "20", "21", "30", "40"}
    assert not found(shop, Constraint("Color", ("Blue",)), Constraint("Size", ("Large",)))


def test_a_product_is_in_the_categories_above_its_own(shop):
    categories = [shop.item(item_id).values["Categories"] for item_id in (10, 21, 22)]
    assert categories == [["Clothing", "Tops"], ["Cups, mugs"], None]


def test_an_item_has_its_first_image_and_its_link(shop):
    assert (shop.item(10).image, shop.item(10).link) == ("http://x.test/1", None)
    assert (shop.item(40).image, shop.item(40).link) == (None, "http://x.test/flag")


def test_stock_counts_and_purchase_notes_are_private(shop):
    assert not {"Stock", "Purchase note"} & shop.item(20).values.keys()


def test_prices_can_have_a_decimal_comma(load):
    catalog = load(EXPORT.replace(",15,20,", ',"17,50",20,'))
    assert catalog.item(10).values["Sale price"] == 17.5
