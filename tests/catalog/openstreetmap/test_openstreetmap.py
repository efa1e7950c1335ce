"""Every test names a local server as both endpoints. Ids and importances are made up."""

import json
import socket
from http.server import BaseHTTPRequestHandler, HTTPServer
from importlib.metadata import version
from threading import Thread
from types import SimpleNamespace
from urllib.parse import parse_qs, urlsplit

import pytest
from click.testing import CliRunner

from advisor.catalog import openstreetmap
from advisor.catalog.openstreetmap import fetch_restaurants, service
from advisor.errors import AdvisorError
from advisor.frontends.cli import main

CAFE = {"elements": [{"type": "node", "id": 1, "lat": 1, "lon": 2, "tags": {"name": "Perk"}}]}


def result(name, osm_id=7, importance=0.6, lat=40, reach=0.1, **keys):
    return {
        "display_name": name,
        "osm_type": "relation",
        "osm_id": osm_id,
        "category": "boundary",
        "type": "administrative",
        "place_rank": 16,
        "importance": importance,
        "lat": str(lat),
        "lon": "-74",
        "boundingbox": [str(n) for n in (lat - reach, lat + reach, -74 - reach, -74 + reach)],
        **keys,
    }


def point(name, **keys):
    return result(name, osm_type="node", category="place", type="town", **keys)


def island(name, osm_id=7, **keys):
    return result(name, osm_id, category="place", type="island", place_rank=17, **keys)


def boundary(kind, osm_id=7, **keys):
    return result(kind, osm_id, type=kind, place_rank=25, **{"addresstype": kind} | keys)


def reply(body=b"", status=200, **headers):
    body = body if isinstance(body, bytes) else json.dumps(body).encode()
    headers = {key.replace("_", "-"): value for key, value in headers.items()}
    return status, {"Content-Length": len(body), **headers}, body


class Player(BaseHTTPRequestHandler):
    """Plays a path's replies in order, and then repeats the last."""

    def play(self):
        url = urlsplit(self.path)
        form = url.query or self.rfile.read(int(self.headers["Content-Length"])).decode()
        self.server.received.append(
            SimpleNamespace(method=self.command, headers=self.headers, fields=parse_qs(form))
        )
        replies = getattr(self.server, url.path.strip("/"))
        status, headers, body = replies.pop(0) if len(replies) > 1 else replies[0]
        self.send_response(status)
        for key, value in headers.items():
            self.send_header(key, value)
        self.end_headers()
        self.wfile.write(body)

    do_GET = do_POST = play  # noqa: N815

    def log_message(self, *_):
        pass


@pytest.fixture
def osm(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Player) as server:
        server.nominatim = [reply([result("Brooklyn, New York")])]
        server.overpass = [reply(CAFE)]
        server.received, server.waits = [], []
        server.urls = {
            name: f"http://127.0.0.1:{server.server_port}/{name}"
            for name in ("nominatim", "overpass")
        }
        server.fetch = lambda place="Brooklyn", **urls: fetch_restaurants(
            place, **server.urls | urls, wait=server.waits.append
        )
        Thread(target=server.serve_forever, args=[0.005], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def brooklyn(osm, real_data):
    osm.overpass = [reply((real_data / "catalogs" / "brooklyn-overpass.json").read_bytes())]
    return osm


def query(osm):
    return osm.received[-1].fields["data"][0]


def test_a_real_reply_comes_back_whole(brooklyn):
    name, found = brooklyn.fetch()
    assert (name, len(found["elements"])) == ("Brooklyn, New York", 748)


def test_each_service_is_asked_once_by_a_named_client(osm):
    osm.fetch()
    agent = f"adaptive-advisor/{version('adaptive-advisor')}"
    sent = [(request.method, request.headers["User-Agent"]) for request in osm.received]
    assert sent == [("GET", agent), ("POST", agent)]
    assert query(osm) == (
        "[out:json][timeout:90];rel(7);map_to_area->.place;"
        'nwr["amenity"~"^(restaurant|cafe|fast_food)$"]["name"](area.place);out center tags;'
    )


def test_a_hostile_name_reaches_only_the_search_field(osm):
    name = 'Zürich"];out meta;//&format=xml#\r\nX-Evil: 1'
    osm.nominatim = [reply([result(name + "\x1b[2J")])]
    assert osm.fetch(name)[0].isprintable()
    assert osm.received[0].fields == {"q": [name], "format": ["jsonv2"], "limit": ["10"]}
    assert "meta" not in query(osm)


@pytest.mark.parametrize(
    ("results", "expected"),
    [
        ([result("Closed way", osm_type="way")], "way(7);map_to_area"),
        ([point("Only a point")], "(around:4000,40.0000000,-74.0000000)"),
        ([point("Point"), result("Its boundary", 8, 0.3)], "rel(8)"),
        ([point("Point"), result("County", 8, reach=1, place_rank=12)], "around:"),
        ([result("City"), result("State", 8, lat=42, reach=3, place_rank=8)], "rel(7)"),
        ([result("State", lat=42, reach=3, place_rank=8), result("City", 8)], "rel(8)"),
        ([result("State", reach=3, place_rank=8), result("Hamlet", 8, 0.2)], "rel(7)"),
        ([result("Famous"), result("Obscure", 8, 0.4, lat=10)], "rel(7)"),
        ([result("Station", category="railway", lat=10), result("Town", 8)], "rel(8)"),
        ([boundary("census"), result("Namesake", 8, 0.3, lat=10)], "rel(7)"),
        ([point("Point"), boundary("census", 8)], "rel(8)"),
        ([boundary("ceremonial"), result("Namesake", 8, 0.4, lat=10)], "rel(7)"),
        ([boundary("ceremonial", addresstype="city"), result("Old centre", 8, 0.55)], "rel(7)"),
        ([boundary("ceremonial", reach=1), result("County town", 8, 0.55)], "rel(8)"),
        ([boundary("political", addresstype="town")], "rel(7)"),
        ([boundary("national_park", lat=10), result("Town", 8, 0.3)], "rel(8)"),
        ([island("Island"), result("Namesake", 8, 0.3, lat=10)], "rel(7)"),
        ([island("Island"), result("Its hamlet", 8, 0.3)], "rel(7)"),
        ([point("Town"), island("Its island", 8, reach=1)], "around:"),
    ],
)
def test_the_place_that_is_meant_is_searched(osm, results, expected):
    osm.nominatim = [reply(results)]
    osm.fetch()
    assert expected in query(osm)


def test_an_ambiguous_name_lists_candidates_that_can_be_typed_back(osm):
    names = ["Springfield, Illinois", "Springfield, Missouri"]
    osm.nominatim = [reply([result(names[0]), result(names[1], 8, 0.58, lat=37)])]
    with pytest.raises(AdvisorError, match=r"Illinois\n.*Missouri\nAdd the region"):
        osm.fetch("Springfield")
    assert len(osm.received) == 1
    assert osm.fetch(names[1])[0] == names[1]


@pytest.mark.parametrize("name", ["nominatim", "overpass"])
@pytest.mark.parametrize(
    ("busy", "pause"),
    [
        (reply(status=429, Retry_After="7"), 30),
        (reply(status=429, Retry_After="90"), 90),
        (reply(status=429, Retry_After="Fri, 01 Jan 1999 00:00:00 GMT"), 30),
        (reply(status=429, Retry_After="soon"), 30),
        (reply(status=503), 30),
        (reply(status=504), 30),
    ],
)
def test_a_busy_service_is_asked_again_after_a_pause(osm, name, busy, pause):
    getattr(osm, name).insert(0, busy)
    assert osm.fetch()[1] == CAFE
    assert osm.waits == [pause]


def test_a_service_that_stays_busy_is_left_alone(osm):
    osm.overpass = [reply(status=429)]
    with pytest.raises(AdvisorError, match=r"busy after 3 tries.*few minutes"):
        osm.fetch()
    assert (len(osm.received), osm.waits) == (1 + 3, [30, 30])


@pytest.mark.parametrize(
    ("retry_after", "minutes"), [("3600", "60"), ("Fri, 01 Jan 2999 00:00:00 GMT", "[\\d,]{11}")]
)
def test_a_service_that_asks_for_a_long_pause_is_not_asked_again(osm, retry_after, minutes):
    osm.overpass = [reply(status=429, Retry_After=retry_after)]
    with pytest.raises(AdvisorError, match=f"pause of about {minutes} minutes"):
        osm.fetch()
    assert (len(osm.received), osm.waits) == (1 + 1, [])


@pytest.mark.parametrize(
    ("name", "bad", "message"),
    [
        ("nominatim", reply([]), 'no town or district called "Brooklyn"'),
        ("nominatim", reply(status=403), "HTTP 403.*--nominatim"),
        ("nominatim", reply({"error": "no"}), "expected JSON"),
        ("nominatim", reply([None]), "expected JSON"),
        ("nominatim", reply([result("Town", "7);out meta;")]), "expected JSON"),
        ("nominatim", reply([point("Town", lon="nan")]), "expected JSON"),
        ("overpass", reply(status=500), "HTTP 500.*--overpass"),
        ("overpass", reply(b"<html>\xff"), "expected JSON"),
        ("overpass", reply([]), "expected JSON"),
        ("overpass", reply({"elements": [1]}), "expected JSON"),
        ("overpass", reply(b'{"elem', Content_Length=99), "broke off"),
        ("overpass", reply({**CAFE, "remark": "runtime error: timed out"}), "timed out.*smaller"),
        ("overpass", reply({"elements": []}), "no named restaurants.*Brooklyn, New York"),
    ],
)
def test_a_bad_reply_is_explained_and_not_retried(osm, name, bad, message):
    setattr(osm, name, [bad])
    with pytest.raises(AdvisorError, match=message):
        osm.fetch()
    assert not osm.waits


def test_a_reply_past_the_limit_is_refused(osm, monkeypatch):
    monkeypatch.setattr(service, "MAX_REPLY_MB", 1)
    osm.overpass = [reply(b" " * 1_000_001)]
    with pytest.raises(AdvisorError, match="limit of 1 MB"):
        osm.fetch()


@pytest.mark.parametrize(("listens", "message"), [(False, "connection"), (True, "did not answer")])
def test_a_server_that_is_down_or_silent_is_reported(osm, monkeypatch, listens, message):
    monkeypatch.setattr(openstreetmap, "SEARCH_SECONDS", 0.05 if listens else 5)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        if listens:
            ours.listen()
        with pytest.raises(AdvisorError, match=message):
            osm.fetch(nominatim=f"http://127.0.0.1:{ours.getsockname()[1]}/")


@pytest.mark.parametrize("name", ["nominatim", "overpass"])
def test_an_endpoint_must_be_http(osm, tmp_path, name):
    for url in (tmp_path.as_uri(), "", "http://", "http://["):
        with pytest.raises(AdvisorError, match=r"not an http\(s\) URL"):
            osm.fetch(**{name: url})
    assert not osm.received


def test_a_blank_name_is_not_sent(osm):
    with pytest.raises(AdvisorError, match="empty"):
        osm.fetch("  ")
    assert not osm.received


def test_the_command_gives_credit_and_a_catalog_to_chat_about(brooklyn, tmp_path):
    store = ["--store", str(tmp_path / "store.db")]
    endpoints = [f"--{name}={url}" for name, url in brooklyn.urls.items()]
    added = CliRunner().invoke(main, ["catalog", "add", "--osm", "Brooklyn", *endpoints, *store])
    assert added.exit_code == 0, added.output
    assert "OpenStreetMap contributors" in added.output
    assert 'Left out 2 places whose hours are "closed"' in added.stderr
    chat = CliRunner().invoke(main, ["chat", "--catalog", "brooklyn", *store], input="pizza\n")
    assert chat.exit_code == 0, chat.output
