import json
import re
import socket
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from fastapi.testclient import TestClient
from hypothesis import given, settings
from hypothesis import strategies as st

from advisor import Advisor
from advisor.frontends.web import create_app, limits
from advisor.frontends.web.gate import COOKIE


@pytest.fixture
def advisor(village, store):
    return Advisor(village, policy="paper", store=store)


@pytest.fixture
def app(advisor):
    return create_app(advisor)


def visit(app, address="http://localhost", **options):
    return TestClient(app, base_url=address, **options)


@pytest.fixture
def visitor(app):
    return visit(app)


def start(visitor):
    return f"/api/conversations/{visitor.post('/api/conversations').json()['id']}"


def turn(visitor, path, **body):
    return visitor.post(f"{path}/turns", json=body)


def press(visitor, path, buttons, label):
    (button,) = (button for button in buttons if button["label"] == label)
    return turn(visitor, path, moves=button["moves"]).json()


def dine(visitor):
    path = start(visitor)
    turn(visitor, path, text="cheap Thai in Oakland")
    return turn(visitor, path, text="yes").json()


def test_buttons_and_chips_hold_a_whole_conversation(visitor):
    path = start(visitor)
    view = turn(visitor, path, text="cheap Thai in Oakland").json()
    assert view["exchanges"][0]["cards"][0]["name"] == "Lotus Barge"
    view = press(visitor, path, view["chips"], "in Oakland")
    assert (view["reply"]["match_count"], view["exchanges"][0]["said"]) == (2, "Any city")
    view = press(visitor, path, view["buttons"], "Show me a few")
    cards = {card["name"]: card for card in view["exchanges"][0]["cards"]}
    view = press(visitor, path, cards["Siam Porch"]["buttons"], "I'll take it")
    assert (view["reply"]["done"], view["reply"]["item"]["name"]) == (True, "Siam Porch")


@settings(max_examples=25)
@given(st.lists(st.integers(0, 50), max_size=12))
def test_every_button_on_show_is_understood(village, tmp_path_factory, choices):
    visitor = visit(create_app(Advisor(village, store=tmp_path_factory.mktemp("web") / "s.db")))
    view = visitor.get(path := start(visitor)).json()
    for choice in choices:
        cards = view["exchanges"][-1]["cards"]
        buttons = view["buttons"] + view["chips"] + [b for card in cards for b in card["buttons"]]
        view = turn(visitor, path, moves=buttons[choice % len(buttons)]["moves"]).json()
        assert view["reply"]["act"] != "clarify"
        if view["reply"]["done"]:
            break


def test_a_conversation_survives_a_restart(visitor, village, store):
    path = start(visitor)
    turn(visitor, path, text="Thai")
    turn(visitor, path, text="in Oakland")
    before = visitor.get(path).json()
    again = visit(create_app(Advisor(village, policy="paper", store=store)))
    again.cookies = visitor.cookies
    assert again.get("/api/welcome").json()["unfinished"] == [before["id"]]
    assert again.get(path).json() == before
    assert turn(again, path, text="yes").json()["reply"]["done"]


def test_forgetting_erases_one_visitor_only(app, visitor):
    other = visit(app)
    dine(visitor), dine(other)
    unfinished = start(visitor)
    assert "Thai" in " ".join(visitor.get("/api/profile").json()["sentences"])
    assert visitor.delete("/api/profile").status_code == 204
    assert visitor.get("/api/profile").json()["conversations"] == 0
    assert visitor.get(unfinished).status_code == 404
    assert other.get("/api/profile").json()["conversations"] == 1


def test_the_cookie_is_hidden_from_scripts_and_is_not_in_the_store(visitor, store):
    header = visitor.get("/api/welcome").headers["set-cookie"]
    assert {"HttpOnly", "SameSite=Strict"} <= set(header.split("; "))
    dine(visitor)
    stored = b"".join(path.read_bytes() for path in store.parent.glob("store.db*"))
    assert b"web:" in stored
    assert visitor.cookies[COOKIE].encode() not in stored


def test_over_https_the_cookie_is_secure(app):
    assert "Secure" in visit(app, "https://localhost").get("/api/welcome").headers["set-cookie"]


def test_nobody_reaches_the_conversation_of_another_visitor_or_a_terminal_user(advisor, app):
    stranger = visit(app, cookies={COOKIE: "ann"})
    for path in (start(visit(app)), f"/api/conversations/{advisor.start('ann').id}"):
        assert stranger.get(path).status_code == 404
        assert turn(stranger, path, text="quit").status_code == 404
    stranger.delete("/api/profile")
    assert len(advisor.unfinished("ann")) == 1


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"host": "evil.example"}, 400),
        ({"host": "localhost.evil.example"}, 400),
        ({"host": "192.0.2.7"}, 400),
        ({"origin": "http://evil.example"}, 403),
        ({"origin": "http://localhost:9999"}, 403),
        ({"origin": "null"}, 403),
        ({"sec-fetch-site": "same-site"}, 403),
        ({"origin": "http://localhost", "sec-fetch-site": "same-origin"}, 201),
        ({"host": "[::1]:8000"}, 201),
    ],
)
def test_foreign_hosts_and_origins_are_refused(visitor, headers, status):
    assert visitor.post("/api/conversations", headers=headers).status_code == status


def test_more_hosts_can_be_allowed(advisor):
    visitor = visit(create_app(advisor, names=["Chat.example"], any_address=True))
    hosts = ("chat.example:443", "192.0.2.7:8000", "evil.example")
    assert [visitor.get("/", headers={"host": h}).status_code for h in hosts] == [200, 200, 400]


def test_requests_on_one_conversation_do_not_interleave(visitor):
    path = start(visitor)
    with ThreadPoolExecutor(8) as pool:
        views = pool.map(lambda _: turn(visitor, path, text="help").json(), range(24))
        assert sorted(view["turn"] for view in views) == list(range(1, 25))
        answers = pool.map(lambda _: turn(visitor, path, text="Thai", after=24), range(8))
        assert sorted(answer.status_code for answer in answers) == [200] + [409] * 7


def test_two_servers_on_one_store_lose_no_turn(visitor, village, store):
    second = visit(create_app(Advisor(village, policy="paper", store=store)))
    path = start(visitor)
    second.cookies = visitor.cookies
    turn(second, path, text="Thai")
    assert turn(visitor, path, text="Greek").status_code == 400
    assert [one["said"] for one in visitor.get(path).json()["exchanges"]] == ["", "Thai"]


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ("{", 422),
        ("{}", 422),
        ("[" * 5000, 400),
        ('{"text": 3}', 422),
        ('{"text": "\\ud800"}', 422),
        ('{"text": "a", "user": "ann"}', 422),
        ('{"text": "a", "moves": [{"act": "undo"}]}', 422),
        ('{"moves": [{"act": "fly"}]}', 400),
        ('{"moves": [{"act": "provide_constrain", "attribute": "cost", "max": NaN}]}', 400),
        (json.dumps({"moves": [{"act": "undo"}] * 21}), 422),
        (json.dumps({"text": "a" * limits.BODY_BYTES}), 413),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_turn_is_refused_and_changes_nothing(visitor, body, status):
    path = start(visitor)
    headers = {"content-type": "application/json"}
    answer = visitor.post(f"{path}/turns", content=body, headers=headers)
    assert (answer.status_code, type(answer.json()["detail"])) == (status, str)
    assert visitor.get(path).json()["turn"] == 0


def test_the_oldest_of_too_many_open_conversations_is_closed(visitor):
    paths = [start(visitor) for _ in range(limits.OPEN_A_VISITOR + 2)]
    unfinished = visitor.get("/api/welcome").json()["unfinished"]
    assert unfinished == [path.rpartition("/")[2] for path in paths[2:]]


def test_a_conversation_that_left_memory_goes_on(app, visitor, monkeypatch):
    monkeypatch.setattr(limits, "KEPT_IN_MEMORY", 1)
    turn(visitor, path := start(visitor), text="cheap Thai in Oakland")
    start(visit(app))
    assert turn(visitor, path, text="yes").json()["reply"]["item"]["name"] == "Lotus Barge"


def test_a_conversation_at_its_limit_can_only_be_quit(visitor, monkeypatch):
    monkeypatch.setattr(limits, "TURNS", 2)
    path = start(visitor)
    assert [turn(visitor, path, text="help").status_code for _ in range(3)] == [200, 200, 409]
    assert turn(visitor, path, moves=[{"act": "quit"}]).json()["reply"]["done"]


def test_neither_keeping_nor_dropping_the_cookie_escapes_the_rate_limit(advisor, monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS_A_MINUTE", 2)
    monkeypatch.setattr(limits, "NEW_VISITORS_A_MINUTE", 2)
    first = visit(app := create_app(advisor))
    assert [first.get("/api/welcome").status_code for _ in range(3)] == [200, 200, 429]
    assert [visit(app).get("/api/welcome").status_code for _ in range(2)] == [200, 429]


def test_an_allowance_refills_evenly():
    allowance = limits.Allowance(a_minute=2)
    spent = [allowance.spend("ann", now) for now in (0, 0, 0, 29, 31, 31, 600, 600, 600)]
    assert spent == [True, True, False, False, True, False, True, True, False]


def test_the_pages_load_nothing_from_elsewhere(visitor):
    for path in ("/", "/docs/"):
        page = visitor.get(path)
        assert "default-src 'self'" in page.headers["content-security-policy"]
        for link in re.findall(r'(?:src|href)="(.*?)"', page.text):
            assert "//" not in link
            assert visitor.get(page.url.join(link)).status_code == 200
    assert "/api/conversations/{conversation}/turns" in visitor.get("/openapi.json").json()["paths"]


def test_the_command_listens_on_loopback(serving, places):
    with serving("advisor", "serve", "--catalog", places) as url:
        assert url.startswith("http://127.0.0.1:")
        assert (
            httpx.get(f"{url}/api/welcome").json()["greeting"] == "Hello. I know six restaurants."
        )


def test_a_port_in_use_is_told_with_the_cure(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = run("serve", "--port", taken.getsockname()[1])
    assert result.exit_code == 1
    assert "Choose another --host or --port" in result.output
