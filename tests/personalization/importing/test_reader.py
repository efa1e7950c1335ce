from advisor import Catalog
from advisor.personalization.importing import read_choices


def test_every_row_is_a_choice_or_is_left_out_once(read):
    found = read("user,item,rating\n" + "ann,1,5\n" * 600 + "ann,1,5,5\n,99,1\nann,99,1\nann,2,1\n")
    assert (found.rows, len(found.choices)) == (604, 600)
    assert [each[:3] for each in found.left_out] == [
        ("too many or too few cells", 1, "line 602"),
        ("no user", 1, "line 603"),
        ("not in the catalog", 1, "line 604"),
        ("rated below 4", 1, "line 605"),
    ]


def test_movielens(real_data):
    folder = real_data / "movielens-small"
    rows = [line.split(",") for line in (folder / "ratings.csv").read_text().splitlines()[1:]]
    good = [(user, item, float(time)) for user, item, stars, time in rows if float(stars) >= 4]
    found = read_choices(folder / "ratings.csv", Catalog.load(folder / "movies.csv"))
    assert [choice[:3] for choice in found.choices] == sorted(good, key=lambda row: row[2])
