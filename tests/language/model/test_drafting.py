import json
import tomllib

import pytest
from click.testing import CliRunner

from advisor import Advisor, Catalog
from advisor.frontends.cli import main

BIKES = """\
name,frm,wt,px,drv,supplier
Swift,CF,7.5,2400,CH,Zorblax
Mule,ST,16,600,BD,Zorblax
Lark,AL,10.5,900,CH,Quux
Wren,AL,11,750,BD,Quux
Ox,ST,18.5,450,CH,Quux
"""
DRAFT = {
    "noun": "bicycle",
    "questions": ["px", "drv", "frm"],
    "columns": [
        {"name": "wt", "label": "weight", "measure": "mass", "unit": "kg", "better": "less"},
        {"name": "px", "label": "price", "measure": "money", "unit": "€", "names": ["cost"]},
        {"name": "frm", "label": "frame", "synonyms": [{"value": "CF", "words": ["carbon"]}]},
    ],
}


@pytest.fixture
def bikes(tmp_path):
    (tmp_path / "bikes.csv").write_text(BIKES)
    return tmp_path / "bikes.csv"


@pytest.fixture
def inspect(bikes, model_server, tmp_path):
    def inspect(draft, *options, target=("--write-schema", tmp_path / "bikes.toml")):
        model_server.content = json.dumps(draft)
        command = ["catalog", "inspect", bikes, "--model", "local", *target, *options]
        store = {"ADVISOR_STORE": str(tmp_path / "store.db")}
        return CliRunner().invoke(main, list(map(str, command)), env=store, catch_exceptions=False)

    return inspect


def written(bikes):
    return tomllib.loads(bikes.with_suffix(".toml").read_text("utf-8"))


def test_one_call_drafts_a_schema_that_the_chat_then_uses_alone(inspect, bikes, model_server):
    assert inspect(DRAFT).exit_code == 0
    catalog = Catalog.load(bikes, schema=bikes.with_suffix(".toml"))
    assert [attribute.name for attribute in catalog.attributes] == ["px", "drv", "frm"]
    advisor = Advisor(catalog)
    assert advisor.start("ann").say("a carbon one").item.name == "Swift"
    reply = advisor.start("bob").say("under 12 kg and at most 800 euros")
    assert (reply.item.name, reply.match_count) == ("Wren", 1)
    assert "bicycle" in reply.text
    (request,) = model_server.requests
    assert "Zorblax" not in json.dumps(request)


@pytest.mark.parametrize(
    ("suggestion", "reason"),
    [
        ({"name": "gears", "label": "gears"}, "no column 'gears'"),
        ({"name": "supplier", "label": "maker"}, "no column 'supplier'"),
        ({"name": "frm", "unit": "kg"}, "the cells are not numbers"),
        ({"name": "frm", "better": "more"}, "the cells have no order"),
        ({"name": "frm", "label": "drv"}, "another column is called that"),
        ({"name": "frm", "label": "\x1b[2J"}, "not a short phrase"),
        ({"name": "frm", "synonyms": [{"value": "TI", "words": ["titanium"]}]}, "no such value"),
        ({"name": "frm", "synonyms": [{"value": "CF", "words": ["AL"]}]}, "another value"),
        ({"name": "px", "measure": "rating"}, "out of its range"),
        ({"name": "wt", "measure": "people"}, "have fractions"),
        ({"name": "wt", "measure": ["charm"]}, "no such measure"),
    ],
    ids=str,
)
def test_what_the_cells_contradict_is_left_out_and_said(inspect, bikes, suggestion, reason):
    inspect({"columns": []})
    inferred = written(bikes)
    bikes.with_suffix(".toml").unlink()
    assert reason in inspect({"columns": [suggestion]}).stderr
    assert written(bikes) == inferred


def test_one_wrong_synonym_does_not_cost_the_others(inspect, bikes):
    inspect({"columns": [{"name": "frm", "synonyms": [{"value": "ST", "words": ["AL", "steel"]}]}]})
    assert written(bikes)["columns"]["frm"]["synonyms"] == {"ST": ["steel"]}


def test_a_new_label_does_not_cost_the_words_known_for_the_old(inspect, bikes):
    bikes.write_text(BIKES.replace("wt", "weight"))
    inspect({"columns": [{"name": "weight", "label": "heft on the scales"}]})
    advisor = Advisor(Catalog.load(bikes, schema=bikes.with_suffix(".toml")))
    assert advisor.start("ann").say("the lightest").item.name == "Swift"
    assert advisor.start("bob").say("heft on the scales over 17").match_count == 1


def test_what_the_owner_stated_stands(inspect, bikes, tmp_path):
    (tmp_path / "own.toml").write_text('noun = "ride"\n[columns.wt]\nunit = "lb"\n')
    inspect(DRAFT, "--schema", tmp_path / "own.toml")
    assert (written(bikes)["noun"], written(bikes)["columns"]["wt"]["unit"]) == ("ride", "lb")


@pytest.mark.parametrize("draft", ["No.", {"columns": "none"}, {"columns": [3]}])
def test_a_bad_answer_writes_nothing(inspect, bikes, draft):
    result = inspect(draft)
    assert result.exit_code == 1
    assert "gave no answer that I can use" in result.stderr
    assert not bikes.with_suffix(".toml").exists()


def test_no_call_is_spent_without_a_new_file_to_write(inspect, bikes, model_server):
    for target in [(), ("--write-schema", bikes)]:
        assert "--write-schema" in inspect(DRAFT, target=target).stderr
    assert model_server.requests == []
