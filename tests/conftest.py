import json
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Event, Thread

import pytest
from hypothesis import HealthCheck, settings

from advisor import Advisor, Catalog, move_from_dict
from advisor.moves import QuitStartMod, RecommendItem
from advisor.policies import Policy
from advisor.store.sqlite import pool

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

SHARED_DATA = Path(__file__).parents[2] / "shared" / "data"

VILLAGE = """\
id,name,cuisine,city,price,cost,rating,parking,payment,address,phone
1,Lotus Barge,Thai,Oakland,cheap,$9,4,yes,cash; cards,1 Quay Road,555-0101
2,Green Mango,Thai,Oakland,moderate,$22,4.5,no,cash,2 Quay Road,555-0102
3,Siam Porch,Thai,Berkeley,cheap,$12,3,yes,cash; cards; mobile,3 Hill Road,555-0103
4,Olive Press,Greek,Berkeley,moderate,$25,3.5,no,cards,4 Hill Road,555-0104
5,White Sail,Greek; Seafood,San Francisco,expensive,$48,5,yes,cards; mobile,5 Dock Road,555-0105
6,Red Pagoda,Chinese,San Francisco,cheap,$11,3,no,cash,6 Dock Road,555-0106
7,Paper Crane,Japanese,South San Francisco,expensive,$55,4.5,yes,cards,7 Bay Road,555-0107
8,Corner Perk,Café,Palo Alto,cheap,$7,4,,cash; mobile,8 Elm Road,555-0108
9,Nonna's Stove,Italian,Palo Alto,moderate,$30,4,yes,cash; cards,9 Elm Road,555-0109
10,Tandoor Yard,Indian,Oakland,moderate,$18,2.5,no,cash; cards,10 Quay Road,555-0110
11,Gilt Ladle,French,San Francisco,very expensive,$95,5,yes,cards,11 Dock Road,555-0111
12,Hidden Hatch,,Berkeley,,,,no,,12 Hill Road,
"""


@pytest.fixture(scope="session")
def demo():
    return Catalog.demo()


@pytest.fixture(scope="session")
def village_file(tmp_path_factory):
    """Twelve restaurants with every kind of attribute, and blanks."""
    path = tmp_path_factory.mktemp("catalogs") / "village.csv"
    path.write_text(VILLAGE, encoding="utf-8")
    return path


@pytest.fixture(scope="session")
def village(village_file):
    return Catalog.load(village_file)


@pytest.fixture
def chat(village):
    return Advisor(village, policy="paper").start("ann")


class Offering(Policy):
    """Offers the first match at once, with the next `count` as its alternatives."""

    def __init__(self, count=2):
        self.count = count

    def decide(self, search, profile):
        item_ids = [search.catalog.id_at(row) for row in search.rows[: self.count + 1].tolist()]
        return RecommendItem(item_ids[0], tuple(item_ids[1:])) if item_ids else QuitStartMod()


@pytest.fixture(scope="session")
def offering(village):
    """Makes an advisor with that policy: in the village, Lotus Barge, Green Mango, Siam Porch."""
    return lambda catalog=village, count=2, **parts: Advisor(
        catalog, policy=Offering(count), **parts
    )


@pytest.fixture
def load(tmp_path):
    """Loads a catalog from its text."""

    def load(text, name="things.csv", **options):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return Catalog.load(tmp_path / name, **options)

    return load


@pytest.fixture(scope="session")
def send():
    """Takes a turn of one move: send(chat, "provide_relax", attribute="city")."""
    return lambda chat, act, **keys: chat.send([move_from_dict({"act": act, **keys})])


@pytest.fixture(scope="session")
def real_data():
    if not SHARED_DATA.is_dir():
        pytest.skip("the real data sets are not in ../shared/data; their licences keep them out")
    return SHARED_DATA


class ModelServer(ThreadingHTTPServer):
    """Speaks OpenAI's protocol on loopback. It answers with `content`, unless told to misbehave."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), ChatCompletions)
        self.content, self.status, self.body, self.is_slow = '{"moves": []}', 200, None, False
        self.requests, self.closing = [], Event()

    def answer(self, *moves):
        self.content = json.dumps({"moves": moves})


class ChatCompletions(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server
        server.requests.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        if server.is_slow:
            server.closing.wait()
        message = {"role": "assistant", "content": server.content}
        choices = [{"index": 0, "message": message, "finish_reason": "stop"}]
        usage = {"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2}
        completion = {"id": "1", "model": "m", "choices": choices, "usage": usage}
        body = (server.body or json.dumps(completion)).encode()
        self.send_response(server.status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Retry-After-Ms", "1")  # OpenAI's client tries a busy server again
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def model_server(tmp_path, monkeypatch):
    """The llm library knows it as `local`, and as `plain`, which takes no schema."""
    with ModelServer() as server:
        entry = {"model_name": "m", "api_base": f"http://127.0.0.1:{server.server_port}/v1"}
        models = [
            {"model_id": "local", "supports_schema": True, **entry},
            {"model_id": "plain", **entry},
        ]
        (tmp_path / "llm").mkdir()
        (tmp_path / "llm" / "extra-openai-models.yaml").write_text(json.dumps(models))
        monkeypatch.setenv("LLM_USER_PATH", str(tmp_path / "llm"))
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        monkeypatch.delenv("OPENAI_API_KEY", raising=False)
        Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.closing.set()
        server.shutdown()


class ScriptedModel:
    """A model as a callable, which keeps the prompts that it was given."""

    def __init__(self):
        self.prompts, self.content = [], '{"moves": []}'

    def answer(self, *moves):
        self.content = json.dumps({"moves": moves})

    def __call__(self, prompt, schema):
        self.prompts.append(prompt)
        return self.content


@pytest.fixture
def model():
    return ScriptedModel()


@pytest.fixture
def lasting_log(monkeypatch):
    """For a test that reads a store's files: its log stays, instead of going when it is idle."""
    monkeypatch.setattr(pool, "IDLE_SECONDS", 60)
