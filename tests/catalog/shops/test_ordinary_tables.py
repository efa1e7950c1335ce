import pytest

from advisor.catalog import Measure
from advisor.moves import Constraint


def table(header, *cells):
    return f"name,{header}\n" + "".join(f"{n},{c}\n" for n, c in zip("abc", cells, strict=True))


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("in_stock", ("true", "false", "")),
        ("Sold out?", ("no", "yes", "")),
        ("isOutOfStock", ("0", "1", "0")),
        ("Availability", ("In Stock", "Out of stock", "Preorder")),
        ("availability", ("https://schema.org/InStock", "https://schema.org/OutOfStock", "")),
        ("available", ("yes", "no", "on request")),
        ("stock_qty", ("12", "0", "")),
        ("In stock", ("12", "-2", "3")),
    ],
)
def test_what_is_out_of_stock_stays_but_is_not_offered(load, found, header, cells):
    catalog = load(table(header, *cells))
    assert (len(catalog), found(catalog)) == (3, {"a", "c"})
    assert found(catalog, Constraint(catalog.stock.attribute, (catalog.stock.sold_out,))) == {"b"}
    assert not catalog.attributes


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("in stock", ("no", "no", "no")),
        ("in stock", ("", "", "")),
        ("stock", ("0", "0", "0")),
        ("stock", ("beef", "chicken", "none")),
        ("quantity", ("0", "0.5", "2")),
    ],
)
def test_nothing_is_hidden_without_a_difference_in_stock(load, found, header, cells):
    assert found(load(table(header, *cells))) == {"a", "b", "c"}


def test_a_wish_about_the_quantity_can_ask_for_none(load, found):
    assert found(load(table("stock", 1, 0, 5)), Constraint("stock", max=0)) == {"b"}


@pytest.mark.parametrize("keys", [{"role": "ignore"}, {"main": False}])
def test_a_schema_can_turn_the_hiding_off(load, found, keys):
    catalog = load(table("in stock", "yes", "no", "yes"), schema={"columns": {"in stock": keys}})
    assert found(catalog) == {"a", "b", "c"}


def test_a_sale_price_falls_back_on_the_regular_one(load, found):
    catalog = load(table("price,sale_price", "$50,$20", "$25,", "$40,0"))
    assert catalog.main_column(Measure.MONEY).attribute.name == "sale_price"
    assert found(catalog, Constraint("sale_price", max=30)) == {"a", "b"}


def test_a_private_price_is_not_fallen_back_on(load):
    schema = {"columns": {"price": {"role": "private"}}}
    catalog = load(table("price,sale_price", "50,20", "25,", "40,30"), schema=schema)
    assert catalog.item("b").values == {"sale_price": None}


def test_filling_in_a_price_and_the_stock_changes_no_id(load):
    rows = "Lamp,50,20,1\nLamp,25,,0\n"
    plain = load(f"name,p,q,r\n{rows}")
    assert [i.id for i in load(f"name,price,sale price,stock\n{rows}")] == [i.id for i in plain]
