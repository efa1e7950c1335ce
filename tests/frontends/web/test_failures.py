"""A server whose plug-in fails or hangs, or whose store is locked, gone or erased from."""

import json
import os
import signal
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import httpx
import pytest
from click.testing import CliRunner
from fastapi.testclient import TestClient

from advisor import Advisor
from advisor.frontends.cli import main
from advisor.frontends.web import create_app
from advisor.frontends.web.sessions import SessionCache
from advisor.language import DefaultInterpreter
from advisor.policies import load_policy
from advisor.store import deadlines, open_store

HANGING = """
import pathlib, threading

class Policy:
    def decide(self, search, profile):
        pathlib.Path("hanging").touch()
        threading.Event().wait()
"""


def client_of(advisor):
    return TestClient(create_app(advisor), "http://localhost")


def started(client):
    return f"/api/conversations/{client.post('/api/conversations').json()['id']}"


@pytest.mark.parametrize("error", [ValueError, SystemExit, KeyboardInterrupt, StopIteration])
@pytest.mark.parametrize("method", ["decide", "understand", "record", "is_current"])
def test_a_plug_ins_exception_is_logged_and_the_turn_can_be_sent_again(
    village, tmp_path, monkeypatch, caplog, method, error
):
    def fail(*arguments, **options):
        raise error("s3cret")

    policy, interpreter = load_policy("paper"), DefaultInterpreter(village)
    kept = open_store(tmp_path / "store.db")
    client = client_of(Advisor(village, policy=policy, interpreter=interpreter, store=kept))
    path, turn = started(client), {"text": "Thai", "after": 0}
    with monkeypatch.context() as broken:
        broken.setattr(
            type({"decide": policy, "understand": interpreter}.get(method, kept)), method, fail
        )
        answer = client.post(f"{path}/turns", json=turn)
    assert (answer.status_code, answer.headers["cache-control"]) == (500, "no-store")
    assert "its log says" in answer.json()["detail"]
    assert "s3cret" in caplog.text
    assert "s3cret" not in answer.text
    assert client.post(f"{path}/turns", json=turn).status_code == 200
    assert [turn.text for turn in kept.all_transcripts()[0].turns] == [None, "Thai"]


@pytest.mark.parametrize(("workers", "stop"), [(1, signal.SIGINT), (2, signal.SIGTERM)])
def test_one_signal_stops_a_server_whose_plug_in_hangs(village_file, tmp_path, workers, stop):
    (tmp_path / "hangs.py").write_text(HANGING)
    command = [Path(sys.executable).with_name("advisor"), "serve", "--catalog", village_file]
    command += ["--policy", "hangs:Policy", "--workers", str(workers), "--port", "0", "--json"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with (
        ThreadPoolExecutor(1) as pool,
        subprocess.Popen(command, cwd=tmp_path, process_group=0, **pipes) as server,
    ):
        try:
            url = json.loads(server.stdout.readline())[0]["url"]
            request = pool.submit(httpx.post, f"{url}/api/conversations", timeout=120)
            while not (tmp_path / "hanging").exists() and not request.done():
                time.sleep(0.05)
            server.send_signal(stop)
            _, complaints = server.communicate(timeout=60)
        finally:
            if server.poll() is None:
                os.killpg(server.pid, signal.SIGKILL)
    assert (server.returncode, "Traceback" in complaints) == (0, False)
    assert "graceful shutdown exceeded" in complaints


def test_a_turn_gets_503_once_the_store_is_deleted(village, tmp_path, caplog):
    client = client_of(Advisor(village, store=tmp_path / "store.db"))
    path = started(client)
    (tmp_path / "store.db").unlink()
    assert client.post(f"{path}/turns", json={"text": "Thai"}).status_code == 503
    assert "was deleted" in caplog.text


def test_what_the_command_line_erased_is_served_by_no_route(village, tmp_path):
    kept = open_store(store := tmp_path / "store.db")
    client, stranger = (client_of(Advisor(village, store=kept)) for _ in range(2))

    def searched(client):
        return client.post("/api/search", json={"moves": [], "count": 12}).json()

    def seen():
        return searched(client), searched(stranger), client.get("/api/profile").json()

    before, closed = seen(), started(client)
    for text in ("always cheap", "Thai in Oakland", "yes"):
        client.post(f"{closed}/turns", json={"text": text})
    client.post(f"{(still_open := started(client))}/turns", json={"text": "xylophone"})
    assert all(then != now for then, now in zip(before, seen(), strict=True))
    user = kept.all_transcripts()[0].user
    CliRunner().invoke(main, ["profile", "forget", "--user", user, "--store", str(store)])
    assert seen() == before
    assert client.get("/api/welcome").json()["unfinished"] == []
    for path in (closed, still_open):
        answers = [client.get(path), client.get(f"{path}/values?attribute=cuisine")]
        answers += [
            client.post(f"{path}/{r}", json={"text": "why"}) for r in ("turns", "follow-ups")
        ]
        assert [answer.status_code for answer in answers] == [404] * 4


def test_a_visitor_can_read_while_more_turns_wait_than_there_are_threads(
    village, tmp_path, monkeypatch
):
    store, arrived = tmp_path / "store.db", []
    opened = SessionCache.open
    monkeypatch.setattr(SessionCache, "open", lambda *a: arrived.append(a) or opened(*a))
    with client_of(Advisor(village, store=store)) as client, ThreadPoolExecutor(45) as pool:
        path, turn = started(client), {"text": "Thai", "after": 0}
        with closing(sqlite3.connect(store)) as other:
            other.execute("BEGIN IMMEDIATE")
            turns = [pool.submit(client.post, f"{path}/turns", json=turn) for _ in range(45)]
            while len(arrived) < 32:
                time.sleep(0.01)
            reads = [path, f"{path}/values?attribute=cuisine", "/api/profile", "/api/welcome"]
            assert [client.get(read).status_code for read in reads] == [200] * 4
            assert not any(turn.done() for turn in turns)
        assert sorted(turn.result().status_code for turn in turns) == [200] + [409] * 44


def test_queued_turns_get_503_when_their_time_is_up(village, tmp_path, monkeypatch):
    monkeypatch.setattr(deadlines, "PATIENCE_SECONDS", 0.1)
    store = tmp_path / "store.db"
    with client_of(Advisor(village, store=store)) as client, ThreadPoolExecutor(8) as pool:
        path = f"{started(client)}/turns"
        with closing(sqlite3.connect(store)) as other:
            other.execute("BEGIN IMMEDIATE")
            answers = list(pool.map(lambda _: client.post(path, json={"text": "Thai"}), range(8)))
        assert {answer.status_code for answer in answers} == {503}
        assert any("earlier requests" in answer.text for answer in answers)
        assert client.post(path, json={"text": "Thai", "after": 0}).status_code == 200
