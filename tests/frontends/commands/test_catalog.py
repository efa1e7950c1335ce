import json

import pytest
from click.testing import CliRunner

from advisor import Catalog
from advisor.frontends.cli import main
from advisor.store import open_store


@pytest.fixture
def advisor(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def advisor(*arguments, typed=""):
        return CliRunner().invoke(
            main, [*map(str, arguments), "--store", "catalogs.db"], input=typed
        )

    return advisor


def rows(result):
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def table(path, *names):
    path.parent.mkdir(exist_ok=True)
    path.write_text(
        "name,hue\n"
        + "".join(f"{name},{'red' if n % 2 else 'blue'}\n" for n, name in enumerate(names))
    )
    return path


def is_known(result):
    assert result.exit_code == 0, result.output
    return "Welcome back" in result.output


def test_inspect_writes_a_schema_that_can_be_edited_and_passed_back(
    advisor, village_file, tmp_path
):
    inferred = rows(
        advisor("catalog", "inspect", village_file, "--json", "--write-schema", "s.toml")
    )
    cost = {"column": "cost", "role": "ask", "kind": "number", "values": "$7 to $95"}
    cost |= {"topic": "price", "measure": "money", "unit": "$", "better": "less", "main": True}
    assert any(cost.items() <= row.items() for row in inferred)
    assert (
        rows(advisor("catalog", "inspect", village_file, "--json", "--schema", "s.toml"))
        == inferred
    )
    schema = tmp_path / "s.toml"
    schema.write_text(
        schema.read_text().replace('[columns.city]\nrole = "ask"', '[columns.city]\nrole = "show"')
    )
    edited = rows(advisor("catalog", "inspect", village_file, "--json", "--schema", "s.toml"))
    assert [row["role"] for row in edited if row["column"] == "city"] == ["show"]
    assert (
        "Name a new file"
        in advisor("catalog", "inspect", village_file, "--write-schema", "s.toml").output
    )


def test_an_added_catalog_is_the_file_whole(village, tmp_path):
    catalogs = open_store(tmp_path / "catalogs.db").added_catalogs
    catalogs.add(village, replacing=False)
    kept = catalogs.open("village")
    assert (kept.attributes, kept.contents.schema) == (village.attributes, village.contents.schema)
    assert all(kept.item(str(n)) == village.item(str(n)) for n in range(1, 13))


def test_adding_again_replaces_the_items_and_keeps_the_profiles(advisor, tmp_path):
    path = table(tmp_path / "paints.csv", "Ash", "Brick")
    advisor("catalog", "add", path)
    assert not is_known(advisor("chat", "--catalog", "paints", typed="yes\n"))
    advisor("catalog", "add", table(path, "Clay", "Dune", "Ember"))
    path.unlink()
    assert is_known(advisor("chat", "--catalog", "paints"))
    assert [(row["name"], row["items"]) for row in rows(advisor("catalog", "list", "--json"))] == [
        ("paints", 3)
    ]
    assert rows(advisor("profile", "show", "--json"))[0]["conversations"] == 2


def test_a_failed_import_changes_nothing(advisor, tmp_path, monkeypatch):
    path = table(tmp_path / "paints.csv", "Ash", "Brick")
    advisor("catalog", "add", path)
    path.write_text("name,hue\nAsh,red,extra\n")
    assert advisor("catalog", "add", path).exit_code == 1

    class DiskFull(dict):
        def items(self):
            yield "ids", b"\0"
            raise OSError("No space left on device")

    monkeypatch.setattr("advisor.store.sql.added_catalogs.pack", lambda contents: ({}, DiskFull()))
    assert "No space" in advisor("catalog", "add", table(path, "Clay")).output
    assert "I know two" in advisor("chat", "--catalog", "paints").output


def test_removing_keeps_the_profiles(advisor, tmp_path):
    path = table(tmp_path / "paints.csv", "Ash", "Brick")
    advisor("catalog", "add", path)
    advisor("chat", "--catalog", "paints", typed="yes\n")
    assert 'Did you mean "paints"' in advisor("catalog", "remove", "paint").output
    advisor("catalog", "remove", "paints")
    assert rows(advisor("catalog", "list", "--json")) == []
    assert is_known(advisor("chat", "--catalog", path))


def test_two_files_with_one_stem_do_not_share_profiles_but_a_moved_file_keeps_them(
    advisor, tmp_path
):
    advisor(
        "chat", "--catalog", table(tmp_path / "a/places.csv", "Ash", "Brick", "Clay"), typed="yes\n"
    )
    other = table(tmp_path / "b/places.csv", "Xylo", "Yew")
    for command in (["chat", "--catalog"], ["catalog", "add"]):
        assert "profiles would mix" in advisor(*command, other).output
    assert not is_known(advisor("chat", "--catalog", other, "--name", "others"))
    assert is_known(
        advisor("chat", "--catalog", table(tmp_path / "c/places.csv", "Clay", "Ash", "Dune"))
    )


def test_near_adds_distances_to_an_added_catalog(advisor, tmp_path):
    (tmp_path / "huts.csv").write_text("name,latitude,longitude\nFar,-34.5,18\nNear,-34.001,18\n")
    advisor("catalog", "add", "huts.csv")
    assert (
        "It is Near"
        in advisor("chat", "--catalog", "huts", "--near", "-34,18", typed="within a mile\n").output
    )
    assert "two numbers" in advisor("chat", "--catalog", "huts", "--near", "home").output


def test_cell_text_is_neither_markup_nor_a_terminal_code(advisor, tmp_path):
    path = tmp_path / "odd.csv"
    path.write_text("name,hue\nA,[red]x[/]\nB,\x1b[2Jy\n")
    output = advisor("catalog", "inspect", path).output
    assert "[red]x[/]" in output
    assert "\x1b" not in output
    assert len(Catalog.load(path)) == 2


def test_inspect_names_the_encoding_the_meanings_and_what_was_not_read(advisor, tmp_path):
    prices = "".join(f"Café {n},{n + 5} €,{1 + n % 2},{4 + n % 3}\n" for n in range(30))
    text = f"name,price,min_guests,max_guests\n{prices}Odd,ask us,1,4\n"
    (tmp_path / "rooms.csv").write_bytes(text.encode("cp1252"))
    output = advisor("catalog", "inspect", "rooms.csv").output
    assert "1252" in output.splitlines()[0]
    assert "price: money in €, main, less is better" in output
    assert "a minimum, paired with max_guests" in output
    assert "ask us" in output.partition("Note: ")[2]


def test_adding_again_without_the_schema_never_publishes_a_private_column(advisor, tmp_path):
    table(tmp_path / "hats.csv", "Bowler", "Fez", "Beret")
    (tmp_path / "hide.toml").write_text('[columns.hue]\nrole = "private"')
    (tmp_path / "show.toml").write_text('[columns.hue]\nrole = "ask"')

    def stored_columns():
        return set(open_store("catalogs.db").added_catalogs.open("hats").item("Fez").values)

    advisor("catalog", "add", "hats.csv", "--schema", "hide.toml")
    refused = advisor("catalog", "add", "hats.csv")
    assert refused.exit_code == 1
    assert 'hats keeps "hue" private' in refused.output
    assert "hue" not in stored_columns()
    advisor("catalog", "add", "hats.csv", "--schema", "show.toml")
    assert "hue" in stored_columns()
