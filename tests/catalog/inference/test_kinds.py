import pytest

from advisor import AdvisorError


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
def test_kinds_and_values(column, cells, kind, values):
    catalog = column(cells)
    assert described(catalog, "x") == ("ask", kind)
    assert firsts(catalog, "x", len(values)) == values


@pytest.mark.parametrize(("other", "price"), [("4,5", 1200), ("4.5", 1.2)])
def test_an_ambiguous_number_follows_the_rest_of_the_file(load, other, price):
    catalog = load(f"name;price;rating\nA;1.200;{other}\nB;950;3\n")
    assert catalog.item("A").values["price"] == price


def test_a_column_with_its_own_mark_outweighs_the_rest_of_the_file(load):
    old = ["1,600", "2,350", "3,760", "750", "275", "625"]
    rows = [f"N{at};{at},5;SR {price}" for at, price in enumerate(old)]
    catalog = load("\n".join(["name;price;old price", *rows]))
    assert [catalog.item("N0").values[name] for name in ("price", "old price")] == [0.5, 1600]


def test_a_sum_of_money_has_no_three_decimals(load):
    catalog = load("name;price;weight\nA;£1,350;12,5\nB;£850;9\n")
    assert catalog.item("A").values["price"] == 1350


def test_with_nothing_to_go_by_it_is_refused_until_the_schema_says(load):
    text = "name;price\nA;1.200\nB;950\n"
    with pytest.raises(AdvisorError, match="decimals or thousands"):
        load(text)
    assert (
        load(text, schema={"columns": {"price": {"decimal": ","}}}).item("A").values["price"]
        == 1200
    )
