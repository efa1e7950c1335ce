import json

import numpy as np
import pytest
from click.testing import CliRunner

from advisor import AdvisorError
from simulator import navigate
from simulator.cli import main
from simulator.navigation.navigability import clusters

LINKS = {"from": ["a", "b", "c", "b"], "to": ["b", "a", "a", "d"]}
GENRES = ["drama", "comedy", "horror", "western", "musical", "crime"]


@pytest.fixture(scope="module")
def films(tmp_path_factory):
    """Sixty films in six genres, and users who keep mostly to one genre."""
    folder, rng = tmp_path_factory.mktemp("films"), np.random.default_rng(0)
    ratings = [
        f"{user},{film},{rng.integers(1, 6)}"
        for user in range(120)
        for film in range(60)
        if rng.random() < (0.9 if film % 6 == user % 6 else 0.1)
    ]
    (folder / "ratings.csv").write_text("\n".join(["userId,movieId,rating", *ratings]))
    items = [f"{film},Film f{film} (199{film % 10}),{GENRES[film % 6]}" for film in range(60)]
    (folder / "items.csv").write_text("\n".join(["movieId,title,genres", *items]))
    return folder


def study(films, recommenders=("cf",), **options):
    options = {"items": films / "items.csv", "missions": 60, "min_ratings": 1, "top": 3} | options
    return navigate(films / "ratings.csv", recommenders, **options)


def test_the_movielens_reference_table(real_data):
    report = navigate(real_data / "movielens-small/ratings.csv", ["rules", "cf", "cf(shrink=true)"])
    rows = report.tables["discoverability"]
    assert [(row["scc"], row["diameter"], row["median_distance"]) for row in rows] == [
        (483, 18, 6),
        (858, 11, 3),
        (1174, 18, 6),
        (1293, 7, 3),
        (1199, 19, 6),
        (1295, 6, 3),
    ]
    assert {row["scc"] + row["in"] for row in rows} == {1297}


def test_the_command_prints_rows_and_draws_every_figure(films, tmp_path):
    arguments = f"navigate {films}/ratings.csv --items {films}/items.csv --min-ratings 5"
    arguments += f" --recommender cf --top 2 --top 6 --missions 50 --json --out {tmp_path}"
    rows = json.loads(CliRunner().invoke(main, arguments.split(), catch_exceptions=False).stdout)
    values = {(row["recommender"], row["top"], row["metric"]): row["value"] for row in rows}
    assert len(values) == len(rows)
    assert values["cf", 6, "scc"] >= values["cf", 2, "scc"]
    assert 0 < values["cf", 2, "foraging_genre_greedy"] <= values["cf", 2, "foraging_genre_optimal"]
    drawn = sorted(int(path.name.split("_")[1]) for path in tmp_path.glob("*.png"))
    assert drawn == [3, 4, 6, 7, 8, 9, 10, 11]


def test_missions_do_not_depend_on_the_other_recommenders(films):
    alone, together = study(films), study(films, ["rules", "cf"])
    assert list(alone.rows) == [row for row in together.rows if row["recommender"] == "cf"]
    assert alone.rows != study(films, seed=1).rows


def test_three_users_get_both_kinds_of_personal_network(films):
    rows = study(films, pool=7).tables["personal_pool"]
    assert len({(row["user"], row["kind"]) for row in rows if row["pool"] == 7}) == 6


def test_wide_ratings_are_reduced_before_clustering_and_it_says_so(films, monkeypatch):
    monkeypatch.setattr(clusters, "_MOST_CENTRE_CELLS", 10)
    report = study(films)
    assert any("32 dimensions" in note for note in report.notes)
    assert "foraging_rating_greedy" in {row["metric"] for row in report.rows}


def test_without_text_it_does_discoverability_and_says_what_is_missing():
    report = navigate(links=LINKS, top=5)
    values = {row["metric"]: row["value"] for row in report.rows}
    assert (values["scc"], values["in"], values["out"], values["diameter"]) == (2, 1, 1, 1)
    assert not report.tables["navigability"]
    assert "--items" in report.notes[0]


def test_the_command_names_an_ignored_column_that_looks_like_a_rating(films, tmp_path):
    path = tmp_path / "ratings.csv"
    path.write_text((films / "ratings.csv").read_text().replace("rating", "verdict", 1))
    options = ["--recommender", "cf", "--min-ratings", "1", "--top", "3"]
    result = CliRunner().invoke(main, ["navigate", str(path), *options])
    assert result.exit_code == 0
    assert 'ignored the column "verdict", which looks like a rating' in result.stderr


def test_an_item_that_no_link_names_is_unreachable():
    items = {"id": list("abcde"), "title": ["Ash", "Beech", "Cedar", "Date", "Elm"]}
    rows = navigate(links=LINKS, items=items, top=5, missions=10).tables["unreachable"]
    assert [(row["name"], row["component"]) for row in rows] == [("Cedar", "in"), ("Elm", "other")]


@pytest.mark.parametrize("order", [{"rank": [2, 1, 1]}, {"score": [0.1, 0.9, 0.5]}])
def test_links_are_cut_by_their_rank_or_score(order):
    links = {"source": list("aab"), "target": list("cba")} | order
    assert navigate(links=links, top=1).tables["discoverability"][0]["scc"] == 2


def test_a_catalog_alone_judges_more_like_this(village):
    report = navigate(catalog=village, top=11, missions=20)
    values = {(row["recommender"], row["metric"]): row["value"] for row in report.rows}
    assert values["advisor", "scc"] == 12
    assert values["advisor", "point_to_point_random_greedy"] == 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"min_ratings": 500}, "Lower --min-ratings"),
        ({"items": {"id": ["x"], "title": ["Other"]}}, "describes none of the items"),
        ({"top": 0}, "top cannot be 0"),
        ({"top": [5, 10**6]}, "Give 100 or less"),
        ({"links": LINKS}, "finished network"),
        ({"columns": {"gener": "kind"}}, 'Did you mean "genre"'),
    ],
)
def test_bad_input_is_explained(films, options, message):
    with pytest.raises(AdvisorError, match=message):
        study(films, **options)
