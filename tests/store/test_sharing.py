import random
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from subprocess import PIPE

import pytest

from advisor import Advisor, Catalog
from advisor.store.sqlite import SqliteStore

WORKER = """
import sys
import advisor.store.sqlite
from advisor import Advisor, Catalog

catalog = Catalog.load(sys.argv[1])
print("ready", flush=True)
sys.stdin.read()
advisor = Advisor(catalog, policy="paper", store=sys.argv[2])
for _ in range(int(sys.argv[3])):
    chat = advisor.start("ann")
    chat.say("Thai in Oakland")
    assert chat.say("yes").done
    print(chat.id, flush=True)
"""


@pytest.fixture
def workers(write_catalog, store):
    """Starts processes that open the store only once their input is closed."""
    with ExitStack() as stack:

        def start(count, conversations):
            command = [sys.executable, "-c", WORKER, write_catalog(), store, str(conversations)]
            started = [
                stack.enter_context(subprocess.Popen(command, stdin=PIPE, stdout=PIPE, text=True))
                for _ in range(count)
            ]
            for worker in started:
                stack.callback(worker.kill)
            assert all(worker.stdout.readline() == "ready\n" for worker in started)
            return started

        yield start


def finished(store):
    return {t.id for t in SqliteStore(store).transcripts("places", "ann") if t.is_finished}


def test_eight_processes_that_share_a_new_store_lose_nothing(workers, store, open_advisor):
    started = workers(8, 25)
    assert not store.exists()
    for worker in started:
        worker.stdin.close()
    assert [worker.wait(120) for worker in started] == [0] * 8
    profile = open_advisor().profile("ann")
    assert profile.conversations == len(finished(store)) == 200
    assert profile.verdicts() == {"Lotus": (200, 0)}


def test_a_killed_process_loses_no_conversation_that_it_closed(workers, store, open_advisor):
    shown, moments = set(), random.Random(0)
    for number, worker in enumerate(workers(6, 10**6)):
        worker.stdin.close()
        # The first two die about when the store is being made; the rest while they talk.
        if number >= 2:
            shown.add(worker.stdout.readline().strip())
        time.sleep(moments.uniform(0, 0.03))
        worker.kill()
        shown.update(worker.stdout.read().split())
        worker.wait()
        kept = finished(store)
        assert shown <= kept
        assert open_advisor().profile("ann").conversations == len(kept)


@pytest.mark.parametrize("on_disk", [True, False])
def test_threads_share_one_advisor(write_catalog, store, talk, on_disk):
    catalog = Catalog.load(write_catalog())
    advisor = Advisor(catalog, policy="paper", store=store if on_disk else None)
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda _: talk(advisor, "Thai in Oakland", "yes"), range(80)))
    assert advisor.profile("ann").verdicts() == {"Lotus": (80, 0)}
