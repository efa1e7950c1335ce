import math

import pytest

from advisor import Advisor, AdvisorError, Catalog


def column(cells, header="x", **options):
    """A catalog of 60 items whose one other column repeats these cells."""
    return Catalog.from_records(
        [{"name": f"item {n}", header: cells[n % len(cells)]} for n in range(60)], **options
    )


def described(catalog, name):
    found = catalog.contents.schema.columns[name]
    return found.role, found.kind


def firsts(catalog, name, count):
    return [catalog.item(f"item {n}").values[name] for n in range(count)]


@pytest.mark.parametrize(
    ("cells", "kind", "values"),
    [
        (["8GB", "16 gb", ""], "number", [8, 16, None]),
        (["$1,200", "$950.50", "N/A"], "number", [1200, 950.5, None]),
        (["1.200,50 €", "9,5 €", "NA"], "number", [1200.5, 9.5, None]),
        (["-3", "1e3", ".5"], "number", [-3, 1000, 0.5]),
        (["02134", "10001"], "choice", ["02134", "10001"]),
        (["$5", "€5"], "choice", ["$5", "€5"]),
        (["TRUE", "false", "True", "TRUE"], "yes_no", ["TRUE", "false", "TRUE"]),
        ([True, False, None], "yes_no", ["yes", "no", None]),
        (
            ["Good", "POOR", "Poor", "Poor", "unknown"],
            "ordered",
            ["Good", "Poor", "Poor", "Poor", None],
        ),
        (["cheap", "cheap", "Cheap.", "ｃｈｅａｐ", "pricey"], "ordered", ["cheap"] * 4),
        (["4", "#DIV/0!", "3"], "number", [4, None]),
        (["a|b", "b"], "list", [["a", "b"], ["b"]]),
        (
            ["red, blue", "blue", "blue,green"],
            "list",
            [["red", "blue"], ["blue"], ["blue", "green"]],
        ),
        (["['red', 'blue']", "['red']", "[]"], "list", [["red", "blue"], ["red"], None]),
        (["Paris, France", "Lyon, France", "Oslo, Norway"], "choice", ["Paris, France"]),
        (["NA", "US", "n/a"], "choice", ["NA", "US", None]),
        (["Thai", "THAI", "Thai", "Greek"], "choice", ["Thai", "Thai", "Thai", "Greek"]),
    ],
)
def test_kinds_and_values(cells, kind, values):
    catalog = column(cells)
    assert described(catalog, "x") == ("ask", kind)
    assert firsts(catalog, "x", len(values)) == values


@pytest.mark.parametrize(
    ("header", "cells", "role"),
    [
        ("x", ["same"], "show"),
        ("x", [f"remark number {n}" for n in range(60)], "show"),
        ("x", ["2024-01-05", "2024-02-11"], "show"),
        ("Address", ["1 High St, Oslo", "2 Low St, Oslo"], "show"),
        ("Zip", ["02134", "10001"], "show"),
        ("category_id", ["1", "2"], "show"),
        ("Votes", ["10", "250"], "filter"),
        ("x", ["a", "b", *[""] * 18], "filter"),
        ("wifi", ["yes", ""], "filter"),
        ("price", [f"${n}" for n in range(60)], "ask"),
    ],
)
def test_roles(header, cells, role):
    assert described(column(cells, header), header)[0] == role


def test_a_column_that_an_earlier_one_gives_away_is_not_asked_but_can_be_constrained():
    places = [("Oslo", "krone"), ("Rome", "euro"), ("Bari", "euro")] * 40
    catalog = Catalog.from_records(
        {"name": f"n{n}", "city": c, "currency": m} for n, (c, m) in enumerate(places)
    )
    assert [attribute.name for attribute in catalog.attributes] == ["city"]
    assert Advisor(catalog).start("ann").say("the currency should be krone").match_count == 40


@pytest.mark.parametrize(("other", "price"), [("4,5", 1200), ("4.5", 1.2)])
def test_an_ambiguous_number_follows_the_rest_of_the_file(load, other, price):
    catalog = load(f"name;price;rating\nA;1.200;{other}\nB;950;3\n")
    assert catalog.item("A").values["price"] == price


def test_with_nothing_to_go_by_it_is_refused_until_the_schema_says(load):
    text = "name;price\nA;1.200\nB;950\n"
    with pytest.raises(AdvisorError, match="decimals or thousands"):
        load(text)
    assert (
        load(text, schema={"columns": {"price": {"decimal": ","}}}).item("A").values["price"]
        == 1200
    )


def test_made_up_ids_survive_reordering_new_rows_and_edits():
    rows = [
        {"name": "Solo", "address": "1 A St", "rating": 3},
        {"name": "Chain", "address": "2 B St", "rating": 4},
        {"name": "Chain", "address": "3 C St", "rating": 5},
    ]
    later = [
        {"name": "New", "address": "4 D St", "rating": 1},
        *(row | {"rating": 2} for row in rows[::-1]),
    ]

    def ids(records):
        return {
            item.values["address"]: item.id
            for item in Advisor(Catalog.from_records(records)).start("a").matches()
        }

    assert len(set(ids(rows).values())) == 3
    assert ids(rows).items() <= ids(later).items()


def test_ids_keep_their_zeros_and_a_blank_one_is_made_up(load):
    catalog = load("id,name,hue\n007,Bond,grey\n,Anon,red\n,Other,red\n")
    assert [catalog.item(key).name for key in ("007", "Anon")] == ["Bond", "Anon"]


def test_a_repeated_id_is_refused_with_its_lines(load):
    with pytest.raises(AdvisorError, match='id "1" on line 2 and again on line 4'):
        load("id,name,hue\n1,A,red\n2,B,red\n1,C,blue\n")


def test_a_schema_sets_roles_orders_wording_weights_and_the_noun():
    tea = {"order": ["sencha", "gyokuro"], "label": "leaf", "question": "Which leaf?", "weight": 2}
    chat = Advisor(
        column(["gyokuro", "sencha"], schema={"noun": "tea", "columns": {"X": tea}})
    ).start("ann")
    assert chat.reply.text == "Which leaf?"
    assert chat.say("sencha or better").text.startswith(
        "I know 60 teas with sencha or gyokuro leaf."
    )


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"kind": "number"}, '"low" in the column "x" is not a number'),
        ({"order": ["low"]}, '"odd" in the column "x" is not in the column\'s order'),
        ({"kind": "yes_no"}, "is not in the column's order"),
        ({"role": "aks"}, "role must be one of"),
        ({"wieght": 2}, 'Did you mean "weight"'),
        ({"weight": -1}, "above 0"),
        ({"synonyms": {"lwo": ["little"]}}, 'Did you mean "low"'),
    ],
)
def test_a_schema_that_does_not_fit_is_refused(keys, message):
    with pytest.raises(AdvisorError, match=message):
        column(["low", "odd"], schema={"columns": {"x": keys}})


def test_a_catalog_of_only_names_still_offers_them():
    chat = Advisor(Catalog.from_records([{"name": name} for name in "ABCDE"])).start("ann")
    assert [chat.reply.item.name, chat.say("no").item.name] == ["A", "B"]
    assert chat.say("yes").done


def test_distances_are_along_the_earths_surface_and_can_be_spoken_of():
    spots = [
        ("Here", 60, 10.001),
        ("North", 60.01, 10),
        ("Far", 61, 10),
        ("Lost", 0, 0),
        ("East", 60, 10.1),
    ]
    catalog = Catalog.from_records({"name": n, "lat": a, "lon": b} for n, a, b in spots).near(
        60, 10
    )
    assert catalog.item("Far").values["distance from here"] == pytest.approx(
        6371 * math.pi / 180, abs=0.01
    )
    chat = Advisor(catalog).start("ann")
    chat.say("within 2 km")
    assert {item.name for item in chat.matches()} == {"Here", "North"}
    assert chat.say("closer than North").item.name == "Here"


def test_distances_need_coordinates(village):
    with pytest.raises(AdvisorError, match="named latitude"):
        village.near(60, 10)


def test_a_stray_word_among_prices_is_reported_until_it_is_declared_blank():
    cells = [*(f"${n}" for n in range(29)), "ask us"]
    with pytest.raises(
        AdvisorError, match='record 30: "ask us" in the column "price" is not a number'
    ):
        column(cells, "price")
    catalog = column(cells, "price", schema={"columns": {"price": {"blank": ["ask us"]}}})
    assert firsts(catalog, "price", 30)[-2:] == [28, None]
