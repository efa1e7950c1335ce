"""Fifty visitors at once hold a thousand conversations, and then call an empty route as often."""

import http.client
import json
import multiprocessing
import socket
import sqlite3
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
import uvicorn

from advisor import Advisor, Catalog
from advisor.frontends.tables import print_rows
from advisor.frontends.web import create_app

VISITORS, CONVERSATIONS = 50, 1_000
OPENINGS = ["cheap Thai", "Italian in Berkeley", "sushi with parking", "somewhere in Oakland"]


def serve(listener: socket.socket, store: Path) -> None:
    app = create_app(Advisor(Catalog.demo(), store=store))
    app.get("/empty")(lambda: {})
    app.router.routes.insert(0, app.router.routes.pop())  # before the page, which takes all paths
    uvicorn.Server(uvicorn.Config(app, log_level="warning", timeout_keep_alive=60)).run([listener])


class Visitor:
    def __init__(self, port: int, seed: int) -> None:
        self._line = http.client.HTTPConnection("127.0.0.1", port)
        self._headers = {"Content-Type": "application/json"}
        self._rng = Random(seed)
        self.waits: list[float] = []

    def call(self, method: str, path: str, body: object = None) -> Any:
        start = time.perf_counter()
        self._line.request(method, path, json.dumps(body).encode() if body else None, self._headers)
        response = self._line.getresponse()
        answer = json.load(response)
        self.waits.append(time.perf_counter() - start)
        assert response.status < 300, answer
        if cookie := response.getheader("Set-Cookie"):
            self._headers["Cookie"] = cookie.partition(";")[0]
        return answer

    def converse(self) -> None:
        """Types a wish, and then presses one of the first two buttons until it is over."""
        for _ in range(CONVERSATIONS // VISITORS):
            path = f"/api/conversations/{self.call('POST', '/api/conversations')['id']}/turns"
            view = self.call("POST", path, {"text": self._rng.choice(OPENINGS)})
            while not view["reply"]["done"]:
                moves = self._rng.choice(view["buttons"][:2])["moves"]
                view = self.call("POST", path, {"moves": moves})

    def idle(self) -> None:
        count, self.waits = len(self.waits), []
        for _ in range(count):
            self.call("GET", "/empty")


def timed(route: str, visitors: list[Visitor], action: str) -> dict[str, str | float]:
    start = time.perf_counter()
    with ThreadPoolExecutor(VISITORS) as pool:
        list(pool.map(lambda visitor: getattr(visitor, action)(), visitors))
    waits = np.concatenate([visitor.waits for visitor in visitors]) * 1000
    return {
        "route": route,
        "requests": len(waits),
        "a second": round(len(waits) / (time.perf_counter() - start)),
        **{f"p{rank} ms": round(np.percentile(waits, rank)) for rank in (50, 95, 99)},
    }


def main(store: Path) -> None:
    listener = socket.create_server(("127.0.0.1", 0))
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    multiprocessing.Process(target=serve, args=(listener, store), daemon=True).start()
    port = listener.getsockname()[1]
    Visitor(port, 0).call("GET", "/empty")  # waits until the server is up
    visitors = [Visitor(port, seed) for seed in range(VISITORS)]
    chats, empty = timed("conversations", visitors, "converse"), timed("empty", visitors, "idle")
    with closing(sqlite3.connect(store)) as kept:
        (finished,) = kept.execute("SELECT count(finished) FROM conversations").fetchone()
        (turns,) = kept.execute("SELECT count(*) FROM turns").fetchone()
    assert (finished, turns) == (CONVERSATIONS, chats["requests"])
    print_rows([chats, empty], title=f"Stored: {finished} finished conversations, {turns} turns")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder, "store.db"))
