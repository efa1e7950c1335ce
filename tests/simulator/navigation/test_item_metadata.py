from simulator.navigation.item_metadata import ItemTable


def test_an_items_rows_are_joined_and_numbers_are_no_text():
    tags = {"userId": [7, 8, 7], "movieId": [1, 1, 2], "tag": ["funny", "long", "dark"]}
    assert ItemTable(tags, {}).describe(["1", "2", "3"]).texts == ["funny long", "dark", ""]


def test_groups_are_by_genres_and_decade():
    items = {
        "id": [1, 2, 3, 4, 5],
        "title": ["2001 (1968)", "Solaris (1961)", "Alien (1979)", "Psycho (1960)", "Unknown"],
        "genres": ["Sci-Fi|Drama", "drama|sci-fi", "Sci-Fi|Drama", "Horror", ""],
    }
    assert ItemTable(items, {}).describe(list("12345")).groups.tolist() == [0, 0, 1, 2, -1]
