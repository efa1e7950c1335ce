import json
import sqlite3
from contextlib import closing

import pytest

from advisor import Advisor, Catalog

USER = "zebedee"


@pytest.fixture
def cafes(places):
    path = places.parent / USER / "cafes.csv"
    path.parent.mkdir()
    path.write_text(places.read_text())
    return path


@pytest.fixture
def advisor(places, cafes, store, lasting_log):
    """Stays open, as a server would, so that the store keeps its log."""
    advisor = Advisor(Catalog.load(places), policy="paper", store=store)
    other = Advisor(Catalog.load(cafes), policy="paper", store=store)
    for host, user, lines in [
        (advisor, USER, ["xylophone", "Thai in Oakland", "yes"]),
        (advisor, "barnaby", ["marimba", "Greek in Oakland", "yes"]),
        (other, USER, ["Italian in Oakland", "yes"]),
        (other, USER, ["glockenspiel"]),
    ]:
        chat = host.start(user)
        for line in lines:
            chat.say(line)
    return advisor


@pytest.fixture
def profile(run, advisor):
    def profile(*arguments, user=USER):
        result = run("profile", *arguments, "--user", user)
        assert result.exit_code == 0, result.stderr
        return result.stdout

    return profile


def bytes_of(store):
    return b"".join(path.read_bytes() for path in store.parent.glob(f"{store.name}*"))


def test_show_says_what_was_learned_in_every_catalog(profile):
    words = profile("show")
    assert "chosen Lotus" in words
    assert "chosen Roma" in words
    assert "Olive" not in words


def test_show_takes_a_catalog_by_file_or_by_name(profile, places):
    words = profile("show", "--catalog", places)
    assert words == profile("show", "--catalog", "places")
    assert "Lotus" in words
    assert "Roma" not in words


def test_show_as_json_is_a_list_of_flat_objects(profile):
    rows = json.loads(profile("show", "--json"))
    liked = {row["catalog"]: row["favourites"] for row in rows if row["attribute"] == "cuisine"}
    assert liked == {"places": "Thai", "cafes": "Italian"}
    assert not any(isinstance(value, list | dict) for row in rows for value in row.values())


def test_export_holds_the_users_own_words_even_from_unfinished_conversations(profile):
    export = profile("export")
    assert export == profile("export", "--json")
    assert [len(part["conversations"]) for part in json.loads(export)] == [2, 1]
    assert "xylophone" in export
    assert "glockenspiel" in export
    assert "marimba" not in export
    assert "glockenspiel" not in profile("export", "--catalog", "places")


def test_forget_leaves_no_trace_in_the_bytes_and_spares_others(profile, advisor, store):
    traces = [USER.encode(), b"xylophone", b"glockenspiel"]
    assert all(trace in bytes_of(store) for trace in traces)
    assert f"Erased {USER}" in profile("forget")
    assert [trace for trace in traces if trace in bytes_of(store)] == []
    assert "marimba" in profile("export", user="barnaby")
    assert [advisor.profile(user).conversations for user in (USER, "barnaby")] == [0, 1]


def test_forget_can_keep_to_one_catalog(profile, cafes):
    erased = json.loads(profile("forget", "--json", "--catalog", cafes))
    assert erased == [{"catalog": "cafes", "user": USER, "conversations": 2}]
    assert [part["catalog"] for part in json.loads(profile("export"))] == ["places"]


def test_forgetting_again_finishes_an_erasure_that_was_cut_short(profile, store):
    with closing(sqlite3.connect(store)) as db:
        db.executescript("DELETE FROM turns; DELETE FROM conversations; DELETE FROM profiles")
    assert b"xylophone" in bytes_of(store)
    profile("forget")
    assert b"xylophone" not in bytes_of(store)


def test_a_catalog_whose_file_is_gone_can_still_be_exported_and_erased(profile, places):
    places.unlink()
    assert "cannot be read" in profile("show")
    assert "xylophone" in profile("export")
    profile("forget")
    assert profile("show") == f"Nothing is kept about {USER}.\n"


@pytest.mark.parametrize("command", ["show", "export", "forget"])
def test_asking_about_a_stranger_makes_no_store(run, store, command):
    assert json.loads(run("profile", command, "--json").stdout) == []
    assert not store.exists()


def test_a_name_that_is_not_text_gives_one_message(run, advisor):
    assert "cannot name a user" in run("profile", "show", "--user", "\udcff").stderr
