from hypothesis import given
from hypothesis import strategies as st

from advisor import Advisor, Catalog
from advisor.moves import AskBest, Constraint, ProvideRelax, StartOver
from advisor.retrieval import Search

LARGE, RED = Constraint("Size", ("Large",)), Constraint("Color", ("Red",))
PRICE = "Variant Price"
VALUES = {"Size": ["Small", "Medium", "Large"], "Color": ["Red", "Blue", "Black"]}

variants = st.fixed_dictionaries(
    {name: st.sampled_from(values) for name, values in VALUES.items()}
    | {PRICE: st.integers(1, 5), "left": st.integers(0, 2)}
)
wishes = st.one_of(
    *(
        st.builds(Constraint, st.just(name), **{part: st.tuples(st.sampled_from(values))})
        for name, values in VALUES.items()
        for part in ("any_of", "none_of")
    ),
    st.builds(Constraint, st.just(PRICE), min=st.integers(1, 3), max=st.integers(3, 5)),
)


def meets(variant, wish):
    value = variant[wish.attribute]
    if wish.is_bounded:
        return wish.min <= value <= wish.max
    return value in wish.any_of if wish.any_of else value not in wish.none_of


@given(
    st.lists(st.lists(variants, min_size=1, max_size=4), min_size=1, max_size=6),
    st.lists(wishes, max_size=4),
)
def test_an_item_matches_if_one_variant_in_stock_meets_every_wish(products, said):
    catalog = Catalog.from_records(
        {"Handle": f"p{number}", "Title": f"Product {number}", PRICE: variant[PRICE]}
        | {"Option1 Name": "Size", "Option1 Value": variant["Size"]}
        | {"Option2 Name": "Color", "Option2 Value": variant["Color"]}
        | {"Variant Inventory Tracker": "shopify", "Variant Inventory Qty": variant["left"]}
        for number, product in enumerate(products)
        for variant in product
    )
    search = Search(catalog, catalog.rows).restarted()
    for wish in said:
        search = search.constrained(wish)

    latest = {wish.attribute: wish for wish in said}.values()
    nothing_left = not any(variant["left"] for product in products for variant in product)
    expected = {}
    for number, product in enumerate(products):
        on_offer = [variant for variant in product if variant["left"] or nothing_left]
        if prices := [v[PRICE] for v in on_offer if all(meets(v, wish) for wish in latest)]:
            expected[f"p{number}"] = min(prices)
    assert {item.id: item.values[PRICE] for item in search.items} == expected


def test_three_wishes_are_not_met_by_three_variants(shop, found):
    assert found(shop, RED, LARGE) == {"mitt"}
    assert not found(shop, RED, LARGE, Constraint(PRICE, max=50))


def test_an_exclusion_keeps_what_also_comes_in_another_colour(shop, found):
    assert found(shop, Constraint("Color", none_of=("Black",))) == {"mitt", "gauntlet", "wax"}


def test_the_cheapest_goes_by_the_variant_that_matches(shop):
    items = Advisor(shop).find([LARGE, AskBest(PRICE, "less")]).items
    assert [item.id for item in items] == ["gauntlet", "mitt"]  # 35 and 40, though a small is 30


def test_what_is_out_of_stock_is_offered_only_when_asked_for(shop, found):
    assert found(shop, LARGE) == {"mitt", "gauntlet"}
    assert found(shop, LARGE, Constraint("In stock", ("no",))) == {"liner"}
    assert found(shop, LARGE, ProvideRelax("In stock")) == {"mitt", "gauntlet", "liner"}


def test_starting_over_hides_what_is_out_of_stock_again(shop):
    chat = Advisor(shop).start("ann")
    counts = [chat.reply.match_count]
    counts += [chat.send([move]).match_count for move in (ProvideRelax("In stock"), StartOver())]
    assert counts == [4, 5, 4]
