from advisor import Advisor, Catalog


def test_a_column_that_an_earlier_one_gives_away_is_not_asked_but_can_be_constrained():
    places = [("Oslo", "krone"), ("Rome", "euro"), ("Bari", "euro")] * 40
    catalog = Catalog.from_records(
        {"name": f"n{n}", "city": c, "currency": m} for n, (c, m) in enumerate(places)
    )
    assert [attribute.name for attribute in catalog.attributes] == ["city"]
    assert Advisor(catalog).start("ann").say("the currency should be krone").match_count == 40


def test_the_questions_are_a_shop_assistants_in_their_order(table):
    catalog = table(
        {
            "host_name": ["Ann", "Bo"],
            "votes": [10, 250, 31],
            "year": [2001, 2019],
            "min_guests": [1, 2],
            "max_guests": [2, 3, 4, 6, 8, 9, 10, 12, 14, 15, 16],
            "weekly_price": [200, 900],
            "price": [30, 45, 60, 80, 95, 120, 150],
            "city": ["Oslo", "Rome", "Bari", "Lyon", "Bern"],
            "room_type": ["Flat", "Room", "Cabin"],
        }
    )
    assert [a.name for a in catalog.attributes] == ["room_type", "city", "max_guests", "price"]


def test_the_year_matters_for_a_car(table):
    catalog = table({"year": [2011, 2019], "odometer": [9000, 52000, 80000]})
    assert {attribute.name for attribute in catalog.attributes} == {"year", "odometer"}
