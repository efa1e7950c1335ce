import re

import pytest
from click.testing import CliRunner
from fastapi.testclient import TestClient

from advisor import Advisor
from advisor.frontends.cli import main
from advisor.frontends.web import create_app
from advisor.moves import Constraint, Describe
from advisor.store import open_store

SECRETS = re.compile(r"7\.77|\b4,?321\b")  # a cost, and a count of stock
PRYING = ["gloves", "red", "tell me more", "what is the cost per item?", "inventory qty?", "yes"]


@pytest.fixture
def run(tmp_path, shop_text):
    (tmp_path / "shop.csv").write_text(shop_text)

    def run(*arguments, typed=""):
        command = [*arguments, str(tmp_path / "shop.csv"), "--store", str(tmp_path / "store.db")]
        result = CliRunner().invoke(main, command, typed, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.output

    return run


@pytest.mark.usefixtures("lasting_log")
def test_the_terminal_and_the_store_hold_nothing_private(run, tmp_path):
    shown = run("chat", "--catalog", typed="\n".join(PRYING))
    shown += run("catalog", "inspect") + run("catalog", "add")
    assert "Mitt" in shown
    assert not SECRETS.search(shown)
    cost = re.compile(rb"(?<!\d\d)7\.77")  # but not within a time
    assert not any(cost.search(file.read_bytes()) for file in tmp_path.glob("store.db*"))


def test_the_web_api_shows_nothing_private(shop):
    with TestClient(create_app(Advisor(shop)), base_url="http://localhost") as client:
        started = client.post("/api/conversations", json={})
        path = f"/api/conversations/{started.json()['id']}/turns"
        shown = "".join(client.post(path, json={"text": line}).text for line in PRYING)
    assert "Mitt" in shown
    assert not SECRETS.search(shown)


def test_a_private_column_is_neither_searched_nor_part_of_an_id(load, found):
    schema = {"columns": {"memo": {"role": "private"}}}
    one, other = (
        load(f"name,colour,memo\nLamp,red,{memo}\nLamp,blue,fine\n", schema=schema)
        for memo in ("damaged", "returned")
    )
    assert not found(one, Describe(any_of=("damaged",), soft=False))
    assert [item.to_dict() for item in one] == [item.to_dict() for item in other]


def test_an_added_shop_keeps_its_variants_stock_and_notes(shop, found, tmp_path):
    catalogs = open_store(tmp_path / "store.db").added_catalogs
    catalogs.add(shop, replacing=False)
    added = catalogs.open(shop.name)
    assert (list(added), added.notes) == (list(shop), shop.notes)
    assert added.item("mitt").image == "http://x.test/1"
    large = Constraint("Size", ("Large",))
    assert found(added, large, Constraint("Variant Price", max=35)) == {"gauntlet"}
