import pytest


def described(catalog, name):
    found = catalog.contents.schema.columns[name]
    return found.role, found.kind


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
def test_roles(column, header, cells, role):
    assert described(column(cells, header), header)[0] == role


@pytest.mark.parametrize(
    ("header", "cell", "kind", "topic"),
    [
        ("Synopsis", "A tale of {} ships", "text", "description"),
        ("director", "Ann Lee{}", "text", "author"),
        ("Postcode", "0{}134", "text", "postcode"),
        ("x", "https://example.org/{}.jpg", None, "image"),
        ("poster", "https://example.org/{}", None, "image"),
        ("x", "https://example.org/{}", None, "website"),
        ("Phone", "555-010{}", None, "phone"),
        ("x", "9f86d081884c7d659a2f{}", None, "code"),
    ],
)
def test_words_are_searched_and_the_rest_only_shown(column, header, cell, kind, topic):
    found = column([cell.format(n) for n in range(60)], header).contents.schema.columns[header]
    assert (found.role, found.kind, found.meaning.topic) == ("show", kind, topic)


def test_thousands_of_tags_and_a_hundred_in_a_cell_stay_a_list(table):
    tags = [";".join(f"tag{(n * 24 + k) % 5000}" for k in range(100)) for n in range(210)]
    catalog = table({"tags": tags})
    assert described(catalog, "tags")[1] == "list"
    assert len(catalog.columns["tags"].values) == 5000


@pytest.mark.parametrize(
    ("headers", "private"),
    [
        (["Price", "Cost", "Margin", "Supplier"], ["Cost", "Margin", "Supplier"]),
        (["Price", "Wholesale price", "Internal notes"], ["Wholesale price", "Internal notes"]),
        (["Price", "We pay", "Bought from"], ["We pay", "Bought from"]),
        (["Cost", "Internal storage"], []),
        (["Price", "Shipping cost"], []),
    ],
)
def test_what_is_the_owners_own_is_private(table, headers, private):
    catalog = table(dict.fromkeys(headers, (12, 30, 45)))
    assert catalog.contents.schema.with_role("private") == private
    assert catalog.item("item 0").values.keys().isdisjoint(private)
