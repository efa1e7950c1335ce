import pytest


def meanings(catalog):
    return {name: column.meaning for name, column in catalog.contents.schema.columns.items()}


def test_the_ends_of_a_range_name_each_other(table):
    found = meanings(table({"minplayers": [1, 2], "maxplayers": [4, 5, 6]}))
    assert (found["minplayers"].limit, found["minplayers"].pair) == ("min", "maxplayers")
    assert (found["maxplayers"].limit, found["maxplayers"].pair) == ("max", "minplayers")


@pytest.mark.parametrize(
    ("header", "limit"),
    [
        ("Min Age", "min"),
        ("minimum_nights", "min"),
        ("sleeps", "max"),
        ("max_power", ""),
        ("age", ""),
    ],
)
def test_a_lone_limit(table, header, limit):
    assert meanings(table({header: [2, 8]}))[header].limit == limit


@pytest.mark.parametrize(
    "headers",
    [
        ["MSRP", "cleaning_fee", "price difference", "Price"],
        ["Regular price", "Sale price"],
        ["difficulty_rating", "host_response_rate", "avg_rating"],
        ["review_scores_location", "review_scores_rating"],
        ["prep_time", "total_time"],
    ],
)
def test_the_main_one_is_the_one_that_people_mean(table, headers):
    found = meanings(table(dict.fromkeys(headers, (15, 40, 90))))
    assert [name for name in headers if found[name].main] == headers[-1:]


def test_a_stated_main_one_has_no_rival(table):
    columns = dict.fromkeys(["price", "msrp"], (15, 40))
    found = meanings(table(columns, schema={"columns": {"msrp": {"main": True}}}))
    assert (found["price"].main, found["msrp"].main) == (False, True)


@pytest.mark.parametrize(
    ("currencies", "unit"),
    [
        (["GBP"], "£"),
        (["GBP", "EUR"], ""),
        (["Indian Rupees(Rs.)"], "₹"),
        (["Rand (R)"], "R"),
        (["USD (net)"], "$"),
        (["US Dollar ($)", "Australian Dollar ($)"], ""),
    ],
)
def test_a_column_of_one_currency_gives_the_prices_theirs(table, currencies, unit):
    catalog = table({"price": [15, 40, 90], "currency": currencies})
    assert catalog.columns["price"].attribute.unit == unit
