import pytest

from advisor import Advisor, Catalog
from advisor.store import MemoryStore

ROWS = [
    "Lotus,Thai,Oakland",
    "Basil,Thai,Berkeley",
    "Roma,Italian,Oakland",
    "Napoli,Italian,Berkeley",
    "Olive,Greek,Oakland",
    "Delphi,Greek,Berkeley",
]


@pytest.fixture
def store(tmp_path):
    return tmp_path / "store.db"


@pytest.fixture(params=["store", "postgres"])
def database(request):
    """Where to open a store: a SQLite file, and a PostgreSQL address."""
    return request.getfixturevalue(request.param)


@pytest.fixture(params=["memory", "store", "postgres"])
def any_store(request):
    """Each kind of store, as `store=` takes it."""
    return MemoryStore() if request.param == "memory" else request.getfixturevalue(request.param)


@pytest.fixture
def rows():
    return list(ROWS)


@pytest.fixture
def write_catalog(tmp_path):
    def write(rows=ROWS, name="places", header="name,cuisine,city"):
        path = tmp_path / f"{name}.csv"
        path.write_text("\n".join([header, *rows]))
        return path

    return write


@pytest.fixture
def open_advisor(write_catalog, store):
    """Each call is a new start of the program, on the same store."""

    def open_advisor(*arguments, **options):
        catalog = Catalog.load(write_catalog(*arguments, **options))
        return Advisor(catalog, policy="paper", store=store)

    return open_advisor


@pytest.fixture
def talk():
    def talk(advisor, *lines, user="ann"):
        chat = advisor.start(user)
        for line in lines:
            chat.say(line)
        return chat

    return talk
