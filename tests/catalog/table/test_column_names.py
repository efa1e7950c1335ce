def test_a_repeated_header_is_renamed_with_a_note(load):
    catalog = load("name,city,City,city 2\nArk,Ely,Bath,York\n")
    assert catalog.item("Ark").values == {"city": "Ely", "City 3": "Bath", "city 2": "York"}
    assert catalog.notes == ('Renamed 1 column whose header repeats: column 3 is now "City 3".',)


def test_a_repeated_cost_stays_private(load):
    assert load("name,price,cost,cost\na,30,11,12\nb,40,13,14\n").item("a").values == {"price": 30}
