import json
import re
import socket
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import httpx
import pytest
from fastapi.testclient import TestClient
from hypothesis import given, settings
from hypothesis import strategies as st

from advisor import Advisor
from advisor.frontends.web import create_app, limits
from advisor.frontends.web.visitors import COOKIE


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


def follow_up(visitor, path, **body):
    return visitor.post(f"{path}/follow-ups", json=body)


def test_a_finished_conversation_takes_questions_and_undo_after_a_restart(visitor, village, store):
    view = dine(visitor)
    path = f"/api/conversations/{view['id']}"
    again = visit(app := create_app(Advisor(village, policy="paper", store=store)))
    again.cookies = visitor.cookies
    assert follow_up(visit(app), path, text="undo").status_code == 404
    assert follow_up(again, "/api/conversations/none", text="undo").status_code == 404
    answer = follow_up(again, path, text="what's the phone?").json()
    assert ("555-0101" in answer["exchanges"][0]["text"], answer["turn"]) == (True, view["turn"])
    (undo,) = view["follow_ups"]
    assert not follow_up(again, path, moves=undo["moves"]).json()["reply"]["done"]
    assert follow_up(again, path, moves=undo["moves"]).status_code == 409
    assert again.get("/api/profile").json()["conversations"] == 0
    assert turn(again, path, text="yes").json()["reply"]["done"]


def test_the_route_for_turns_ends_at_the_close(visitor, village, store):
    view = dine(visitor)
    path = f"/api/conversations/{view['id']}"
    assert (view["buttons"], turn(visitor, path, text="undo").status_code) == ([], 409)
    again = visit(create_app(Advisor(village, policy="paper", store=store)))
    again.cookies = visitor.cookies
    assert (again.get(path).status_code, turn(again, path, text="undo").status_code) == (200, 409)


@pytest.mark.parametrize(
    ("line", "is_new"),
    [
        ("cheap Greek", True),
        ("start over", True),
        ("is it cheap", False),
        ("is there wifi", False),
        ("thanks", False),
        ("help", False),
        ("undo, Greek instead", False),
    ],
)
def test_only_a_wish_after_the_close_is_a_new_search(visitor, line, is_new):
    path = f"/api/conversations/{dine(visitor)['id']}"
    assert follow_up(visitor, path, text=line).json()["is_new_search"] == is_new


def test_undoing_does_not_get_around_the_limit_on_turns(visitor, monkeypatch):
    monkeypatch.setattr(limits, "TURNS", 2)
    path = f"/api/conversations/{dine(visitor)['id']}"
    assert follow_up(visitor, path, text="undo").status_code == 409


def test_a_comparison_leads_with_the_wishes_and_an_item_can_be_chosen_from_it(visitor):
    view = turn(visitor, path := start(visitor), text="cheap Thai, show me a few").json()
    table = press(visitor, path, view["buttons"], "Compare them")["exchanges"][0]["comparison"]
    assert dict(table["rows"][:2])["Cuisine"] == ["Thai", "Thai"]
    chosen = turn(visitor, path, moves=table["buttons"][1]["moves"]).json()["reply"]["item"]
    assert chosen["name"] == table["names"][1]


def test_the_buttons_are_about_the_item_last_spoken_of(visitor):
    turn(visitor, path := start(visitor), text="cheap Thai in Oakland")
    view = turn(visitor, path, text="tell me about Siam Porch").json()
    view = press(visitor, path, view["buttons"], "I'll take it")
    assert view["reply"]["item"]["name"] == "Siam Porch"


def test_forgetting_erases_one_visitor_only(app, visitor):
    other = visit(app)
    dine(visitor), dine(other)
    unfinished = start(visitor)
    assert "Thai" in " ".join(visitor.get("/api/profile").json()["sentences"])
    assert visitor.delete("/api/profile").status_code == 204
    assert visitor.get("/api/profile").json()["conversations"] == 0
    assert visitor.get(unfinished).status_code == 404
    assert other.get("/api/profile").json()["conversations"] == 1


@pytest.mark.usefixtures("lasting_log")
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
    assert turn(visitor, path, text="Greek", after=0).status_code == 409
    assert turn(visitor, path, text="Greek", after=1).status_code == 200
    assert [one["said"] for one in second.get(path).json()["exchanges"]] == ["", "Thai", "Greek"]
    second.delete("/api/profile")
    assert (visitor.get(path).status_code, turn(visitor, path, text="yes").status_code) == (
        404,
        404,
    )


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ("{", 422),
        ("{}", 422),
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


def test_a_deeply_nested_turn_is_refused(visitor):
    headers = {"content-type": "application/json"}
    answer = visitor.post(f"{start(visitor)}/turns", content="[" * 5000, headers=headers)
    # Too deep, or else unclosed: newer Pythons go as deep as their stack allows.
    assert answer.status_code in (400, 422)
    assert isinstance(answer.json()["detail"], str)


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


def test_a_rate_limiter_refills_evenly():
    limiter = limits.RateLimiter(a_minute=2)
    spent = [limiter.spend("ann", now) for now in (0, 0, 0, 29, 31, 31, 600, 600, 600)]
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


def test_the_question_whether_to_erase_has_buttons_of_its_own(visitor):
    dine(visitor)
    path = start(visitor)
    asked = turn(visitor, path, text="forget everything you know about me").json()
    (exchange,) = press(visitor, path, asked["buttons"], "Erase it all")["exchanges"]
    assert exchange["text"].startswith("I have erased")
    assert visitor.get("/api/profile").json()["conversations"] == 0


def test_a_backend_with_only_the_first_releases_methods_is_still_served(advisor):
    methods = {
        name: getattr(advisor, name) for name in ("start", "unfinished", "profile", "forget")
    }
    host = SimpleNamespace(catalog=advisor.catalog, resume=lambda id: advisor.resume(id), **methods)
    visitor = visit(create_app(host))
    path = start(visitor)
    turn(visitor, path, text="French")
    assert turn(visitor, path, text="yes").json()["reply"]["done"]
    assert visitor.post(f"{path}/follow-ups", json={"text": "Thai"}).json()["is_new_search"]
    assert visitor.get("/api/conversations/none").status_code == 404
