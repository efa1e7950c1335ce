"""Two servers on one PostgreSQL, while one of them and the database are killed."""

import json
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from http.client import HTTPConnection, HTTPException
from pathlib import Path

import jwt

from advisor import Advisor
from advisor.store import open_store
from tests.postgres import PostgresServer, free_port

CONVERSATIONS, VISITORS, SECRET = 1_000, 8, "s" * 32
TURNS = [
    [{"act": "provide_constrain", "attribute": "cuisine", "any_of": ["Thai"]}],
    [{"act": "accept_item", "item_id": "3"}],
]


class Server:
    def __init__(self, *arguments):
        self.port = free_port()
        program = Path(sys.executable).with_name("advisor")
        self._command = [program, "serve", "--policy=paper", *arguments, "--port", str(self.port)]
        self.start()

    def start(self):
        self._process = subprocess.Popen(self._command, stdout=subprocess.DEVNULL)

    def kill(self):
        self._process.kill()
        self._process.wait()


def call(server, user, method, path, body=None):
    token = jwt.encode({"sub": user, "exp": int(time.time()) + 600}, SECRET)
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    line = HTTPConnection("127.0.0.1", server.port, timeout=60)
    try:
        line.request(method, path, body and json.dumps(body), headers)
        answer = line.getresponse()
        return answer.status, json.load(answer)
    except (OSError, HTTPException):
        return None, None
    finally:
        line.close()


class Visitors:
    """Each turn goes to the other server. One that gets no answer is sent again, as it was."""

    def __init__(self, servers):
        self.servers, self.acknowledged, self.failures = servers, {}, Counter()

    def converse(self, number):
        user = f"user{number % 200}"
        view = self._until_answered(number, user, "POST", "/api/conversations")
        path, replies = f"/api/conversations/{view['id']}", [view["reply"]["move"]]
        for after, moves in enumerate(TURNS):
            turn = {"moves": moves, "after": after}
            view = self._until_answered(number + after + 1, user, "POST", f"{path}/turns", turn)
            view = view or self._until_answered(number, user, "GET", path)
            assert view["turn"] == after + 1
            replies.append(view["reply"]["move"])
        self.acknowledged[view["id"]] = replies

    def _until_answered(self, server, *request):
        """None if an earlier attempt was kept though its reply was lost."""
        for attempt in range(600):
            status, answer = call(self.servers[server % 2], *request)
            if status in (200, 201) or (status == 409 and attempt):
                return None if status == 409 else answer
            assert status in (None, 503), answer
            self.failures[status] += 1
            # Mostly it waits for the same server, so that turns go on alternating.
            server += attempt == 0 and len(self.acknowledged) % 2
            time.sleep(0.1)
        raise TimeoutError

    def wait_for(self, count, running):
        while len(self.acknowledged) < count and not any(
            f.done() and f.exception() for f in running
        ):
            time.sleep(0.05)


def test_no_acknowledged_turn_is_lost_or_doubled(village, village_file):
    with ExitStack() as stack:
        database = stack.enter_context(PostgresServer())
        arguments = "--catalog", village_file, "--store", database.address, "--token-secret", SECRET
        visitors = Visitors([Server(*arguments), Server(*arguments)])
        for server in visitors.servers:
            stack.callback(server.kill)
        pool = ThreadPoolExecutor(VISITORS)
        stack.callback(pool.shutdown, cancel_futures=True)
        running = [pool.submit(visitors.converse, number) for number in range(CONVERSATIONS)]

        visitors.wait_for(CONVERSATIONS // 3, running)
        visitors.failures.clear()  # those of waiting for the servers to start
        visitors.servers[0].kill()
        visitors.servers[0].start()
        visitors.wait_for(CONVERSATIONS * 2 // 3, running)
        database.crash()
        database.start()
        for conversation in running:
            conversation.result()

        store = open_store(database.address)
        finished = {chat.id: chat for chat in store.all_transcripts() if chat.is_finished}
        assert visitors.failures[None], "the kill was not felt"
        assert len(finished) == CONVERSATIONS
        replies = {key: [t.reply.to_dict() for t in chat.turns] for key, chat in finished.items()}
        assert replies == visitors.acknowledged
        advisor = Advisor(village, policy="paper", store=store)
        learned = {len(advisor.profile(f"user{n}").history.choices) for n in range(200)}
        assert learned == {CONVERSATIONS // 200}


def test_workers_do_not_outlive_a_server_that_is_killed(village_file):
    server = Server("--catalog", village_file, "--workers=2")

    def comes_to(status):
        for _ in range(600):
            if call(server, "ann", "GET", "/health")[0] == status:
                return True
            time.sleep(0.1)
        return False

    try:
        assert comes_to(200)
    finally:
        server.kill()
    assert comes_to(None)
