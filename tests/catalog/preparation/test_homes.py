HOMES = """\
BHK,Floor,Area Type,Locality,City
2,Ground out of 2,Super Area,Bandel,Kolkata
1,3rd of 5,Carpet Area,Salt Lake,Kolkata
3,Basement,Super Area,Bandra,Mumbai
2,7/12,Super Area,Bandra,Mumbai
"""


def test_a_home_without_a_name_goes_by_its_bedrooms_and_its_place(load):
    assert next(iter(load(HOMES))).name == "2 BHK, Bandel, Kolkata"


def test_floors_are_numbers(load):
    floors = [(item.values["Floor"], item.values["total floors"]) for item in load(HOMES)]
    assert floors == [(0, 2), (3, 5), (-1, None), (7, 12)]


def test_reading_floors_changes_no_id(load):
    rows = "Flat,Ground out of 2\nFlat,1 out of 2\n"
    assert [i.id for i in load(f"name,floor\n{rows}")] == [i.id for i in load(f"name,f\n{rows}")]


def test_a_floor_of_wood_is_no_number(load):
    assert load("name,floor\na,Oak\nb,Tile\n").item("a").values == {"floor": "Oak"}
