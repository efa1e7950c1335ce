import pytest


def test_a_release_date_gives_the_year(load):
    catalog = load('name,release_date\nA,2001-05-04\nB,"Jul 31, 2014"\nC,\n')
    assert [item.values["release year"] for item in catalog] == [2001, 2014, None]


@pytest.mark.parametrize("role", ["private", "ignore"])
def test_a_hidden_date_gives_no_year(load, role):
    schema = {"columns": {"release_date": {"role": role}}}
    catalog = load("name,release_date\nA,2001-05-04\nB,2014-07-31\n", schema=schema)
    assert catalog.item("A").values == {}
