import json

import pytest
from click.testing import CliRunner

from advisor import AdvisorError
from advisor.moves import AttemptConstrain, Close, ListItems
from simulator.cli import main
from simulator.experiments.lastfm import EpisodeResult, reproduce_lastfm


@pytest.fixture
def folder(tmp_path):
    """160 artists who share one tag and have no other, and one with none."""
    artists = [f"a{n},Artist {n},rock" for n in range(160)]
    artists += ["b1,Band 1,folk; jazz", "b2,Band 2,folk; soul", "b3,Band 3,"]
    (tmp_path / "artists.csv").write_text("\n".join(["id,name,tags", *artists]))
    (tmp_path / "test.csv").write_text("user,item\nu1,a0\nu1,a22\nu2,a139\nu3,a140\nu3,b3\nu3,zz\n")
    return tmp_path


class InOrder:
    def decide(self, search, profile):
        assert not profile.everyones_choices, "An earlier pair's target is known."
        return ListItems(tuple(item.id for item in search.items[:10]))


@pytest.mark.parametrize(
    ("result", "hdcg"),
    [
        (EpisodeResult(1, 1), 1),
        (
            EpisodeResult(2, 3),
            0.5 + (0.630930 - 0.5) / 2,
        ),  # 1/log2(4) + (1/log2(3) - 1/log2(4)) / 2
        (EpisodeResult(6, 7), 1 / 3 + (0.356207 - 1 / 3) / 3),  # 1/log2(7) is 0.356207
        (EpisodeResult(), 0),
    ],
)
def test_hdcg_by_hand(result, hdcg):
    assert result.hdcg == pytest.approx(hdcg, abs=1e-6)


def test_the_opening_is_free_the_user_has_14_turns_and_a_failure_counts_as_15(folder):
    report = reproduce_lastfm(folder, policies={"mine": InOrder()})
    found = {row["target"]: (row["turn"], row["rank"]) for row in report.tables["by_pair"]}
    assert found == {"a0": (1, 1), "a22": (3, 3), "a139": (14, 10), "a140": (15, None)}
    assert (report.rows[0]["sr@15"], report.rows[0]["at"]) == (3 / 4, (1 + 3 + 14 + 15) / 4)
    # 1, (1/log2(5) + 1/2) / 2, 1/4 + (1/log2(15) - 1/4) / log2(11), and 0.
    assert report.rows[0]["hdcg"] == pytest.approx((1 + 0.465338 + 0.251722) / 4, abs=1e-5)
    by_turn = {row["turn"]: row["mean"] for row in report.tables["by_turn"]}
    assert [by_turn[turn] for turn in (2, 3, 14)] == [1 / 4, 2 / 4, 3 / 4]


@pytest.mark.parametrize("move", [Close("a0"), AttemptConstrain("tags")])
def test_closing_unasked_and_open_questions_find_nothing(folder, move):
    class Stubborn:
        def decide(self, search, profile):
            return move

    assert reproduce_lastfm(folder, policies={"mine": Stubborn()}).rows[0]["sr@15"] == 0


def test_the_command_prints_our_rows_beside_the_published_and_says_what_it_left_out(folder):
    result = CliRunner().invoke(main, ["lastfm", str(folder), "--json", "--out", folder / "out"])
    rows = json.loads(result.stdout)
    assert [row["source"] for row in rows] == ["measured"] * 2 + ["published"] * 5
    assert [(r["sr@15"], r["at"]) for r in rows if r["system"] == "UNICORN"] == [(0.788, 7.58)]
    for words in ('no such item ("zz")', "1 of 5 pairs: the item has no tag", "others' summaries"):
        assert words in result.stderr
    assert "UNICORN,published,0.788,,,7.58,,,,," in (folder / "out/summary.csv").read_text()


@pytest.mark.parametrize(
    ("settings", "message"),
    [({"split": "valid"}, "valid.csv. Give the folder"), ({"pairs": 0}, "pairs must be")],
)
def test_mistakes_are_explained(folder, settings, message):
    with pytest.raises(AdvisorError, match=message):
        reproduce_lastfm(folder, **settings)


def test_halving_beats_the_published_rows_on_a_small_sample(real_data):
    ours, *published = reproduce_lastfm(
        real_data / "lastfm-star", policies=["halving"], split="valid", pairs=100
    ).rows
    assert ours["at_high"] < min(row["at"] for row in published)
    assert ours["sr@15"] > max(row["sr@15"] for row in published)
