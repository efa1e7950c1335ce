"""Turns a second beside an empty route, by store and workers: python -m benchmarks.web_load [URL]

URL names a PostgreSQL server, on which a database is made for each run and then dropped.
"""

import http.client
import json
import secrets
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
import psycopg

from advisor.frontends.tables import print_rows
from advisor.store import open_store

VISITORS, CONVERSATIONS_EACH, TO_WARM_UP = 50, 20, 2
OPENINGS = ["cheap Thai", "Italian in Berkeley", "sushi with parking", "somewhere in Oakland"]


class Visitor:
    """A client that connects for each request, as nginx does, so any worker may take any turn."""

    def __init__(self, port: int, seed: int) -> None:
        self._port, self._rng = port, Random(seed)
        self._headers = {"Content-Type": "application/json"}
        self.waits: list[float] = []

    def call(self, method: str, path: str, body: object = None) -> Any:
        """Make a request, record how long it took, and return its JSON."""
        start = time.perf_counter()
        with closing(http.client.HTTPConnection("127.0.0.1", self._port)) as line:
            line.request(method, path, json.dumps(body).encode() if body else None, self._headers)
            response = line.getresponse()
            answer = json.load(response)
        self.waits.append(time.perf_counter() - start)
        assert response.status < 300, answer
        if cookie := response.getheader("Set-Cookie"):
            self._headers["Cookie"] = cookie.partition(";")[0]
        return answer

    def converse(self, times: int) -> None:
        """Hold conversations: type a wish, then press one of the first two buttons to the end."""
        for _ in range(times):
            path = f"/api/conversations/{self.call('POST', '/api/conversations')['id']}/turns"
            view = self.call("POST", path, {"text": self._rng.choice(OPENINGS)})
            while not view["reply"]["done"]:
                moves = self._rng.choice(view["buttons"][:2])["moves"]
                view = self.call("POST", path, {"moves": moves})

    def idle(self) -> None:
        """Call the empty route a hundred times."""
        for _ in range(100):
            self.call("GET", "/health")


def time_visitors(
    visitors: list[Visitor], action: Callable[[Visitor], None]
) -> tuple[list[float], int]:
    """Have all visitors act at once. Return each request's wait, and the requests a second."""
    for visitor in visitors:
        visitor.waits = []
    start = time.perf_counter()
    with ThreadPoolExecutor(VISITORS) as pool:
        list(pool.map(action, visitors))
    waits = [wait for visitor in visitors for wait in visitor.waits]
    return waits, round(len(waits) / (time.perf_counter() - start))


@contextmanager
def running_server(store: str, workers: int) -> Iterator[int]:
    """Run `advisor serve` for the length of the block, and give its port."""
    program = Path(sys.executable).with_name("advisor")
    command = (
        f"{program}",
        "serve",
        f"--store={store}",
        f"--workers={workers}",
        "--port=0",
        "--json",
    )
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        assert server.stdout
        try:
            yield int(json.loads(server.stdout.readline())[0]["url"].rpartition(":")[2])
        finally:
            server.send_signal(signal.SIGINT)


@contextmanager
def new_file() -> Iterator[str]:
    """Give the path of a temporary SQLite store."""
    with tempfile.TemporaryDirectory() as folder:
        yield f"{folder}/store.db"


@contextmanager
def new_database(server: str) -> Iterator[str]:
    """Give the address of a temporary PostgreSQL database."""
    name = f"advisor_load_{secrets.token_hex(4)}"
    with psycopg.connect(server, autocommit=True) as owner:
        owner.execute(f"CREATE DATABASE {name}")
        try:
            yield f"{server}{'&' if '?' in server else '?'}dbname={name}"
        finally:
            owner.execute(f"DROP DATABASE {name} WITH (FORCE)")


def measure(store: str, workers: int) -> dict[str, float]:
    """Measure one server's turns a second and waits, and check that no turn was lost."""
    with running_server(store, workers) as port:
        visitors = [Visitor(port, seed) for seed in range(VISITORS)]
        warming, _ = time_visitors(visitors, partial(Visitor.converse, times=TO_WARM_UP))
        waits, turns = time_visitors(visitors, partial(Visitor.converse, times=CONVERSATIONS_EACH))
        _, empty = time_visitors(visitors, Visitor.idle)
    stored = sum(len(chat.turns) for chat in open_store(store).all_transcripts())
    assert stored == len(warming) + len(waits)
    return {
        "turns": len(waits),
        "turns a second": turns,
        "empty a second": empty,
        "ratio": round(turns / empty, 3),
        **{f"p{rank} ms": round(1000 * float(np.percentile(waits, rank))) for rank in (50, 95)},
    }


def main(postgres: str = "") -> None:
    """Print the figures for each store and number of workers."""
    rows = []
    stores = {"SQLite": new_file}
    if postgres:
        stores["PostgreSQL"] = partial(new_database, postgres)
    for kind, new_store in stores.items():
        for workers in (1, 2):
            with new_store() as store:
                rows.append({"store": kind, "workers": workers, **measure(store, workers)})
    print_rows(rows)


if __name__ == "__main__":
    main(*sys.argv[1:])
