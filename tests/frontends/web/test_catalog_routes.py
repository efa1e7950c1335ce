import pytest
from fastapi.testclient import TestClient

from advisor import Advisor
from advisor.frontends.web import create_app

THAI = {"act": "provide_constrain", "attribute": "cuisine", "any_of": ["Thai"]}


def visit(advisor):
    return TestClient(create_app(advisor), base_url="http://localhost")


@pytest.fixture
def visitor(village, store):
    return visit(Advisor(village, store=store))


def test_the_schema_names_the_columns_and_their_values(visitor):
    columns = {column["name"]: column for column in visitor.get("/api/schema").json()["columns"]}
    assert columns["parking"]["values"] == ["no", "yes"]


def test_a_search_is_the_engines_and_starts_no_conversation(visitor, village):
    found = visitor.post("/api/search", json={"moves": [THAI], "count": 2}).json()
    assert (found["match_count"], len(found["items"])) == (3, 2)
    assert found == Advisor(village).find([THAI], count=2).to_dict()
    assert visitor.get("/api/welcome").json()["unfinished"] == []


def test_a_search_keeps_to_the_visitors_rules(visitor):
    turns = f"/api/conversations/{visitor.post('/api/conversations').json()['id']}/turns"
    visitor.post(turns, json={"moves": [THAI | {"always": True}, {"act": "quit"}]})
    assert visitor.post("/api/search", json={}).json()["match_count"] == 3


@pytest.mark.parametrize(
    ("body", "told"),
    [
        ({"moves": [THAI | {"any_of": ["Tai"]}]}, "Thai"),
        ({"moves": [{"act": "fly"}]}, "There is no act"),
        ({"count": 10_000}, "count"),
        ({"user": "ann"}, "user"),
    ],
)
def test_a_wrong_search_is_refused_with_the_reason(visitor, body, told):
    response = visitor.post("/api/search", json=body)
    assert response.status_code in (400, 422)
    assert told in response.json()["detail"]


def test_an_item_is_fetched_by_any_id_without_its_private_columns(load):
    visitor = visit(Advisor(load("name,colour,supplier\nAC/DC mug?,red,Zorblax\nCup,blue,Quux\n")))
    item = visitor.get("/api/items/AC%2FDC%20mug%3F").json()
    assert (item["name"], item["values"]) == ("AC/DC mug?", {"colour": "red"})
    assert visitor.get("/api/items/Saucer").status_code == 404
