"""PostgreSQL for the tests: a shared database, and servers that a test may stop and start."""

import os
import secrets
import shutil
import socket
import subprocess
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import psycopg
import pytest

# Debian keeps the server's programs off the PATH.
PLACES = [os.environ["PATH"], *map(str, sorted(Path("/usr/lib/postgresql").glob("*/bin"))[::-1])]
PG_CTL = shutil.which("pg_ctl", path=os.pathsep.join(PLACES))


def connect(address):
    return psycopg.connect(address, autocommit=True)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class PostgresServer:
    """Runs on loopback for as long as the `with` lasts."""

    def __enter__(self):
        if not PG_CTL:
            pytest.skip("needs PostgreSQL: install its server, so that pg_ctl is on PATH")
        self._folder, self._port = TemporaryDirectory(), free_port()
        self.address = f"postgresql://tester@127.0.0.1:{self._port}/postgres"
        self._user = "nobody" if os.geteuid() == 0 else None  # it refuses to run as root
        if self._user:
            shutil.chown(self._folder.name, self._user)
        self._control("init", "-o", "--username=tester --auth=trust --no-sync -E UTF8 --no-locale")
        self.start()
        return self

    def __exit__(self, *_):
        self.crash()
        self._folder.cleanup()

    def start(self):
        options = f"-p {self._port} -h 127.0.0.1 -k {self._folder.name}"
        self._control("start", "--log=log", "-o", options)

    def crash(self):
        """Stops it with no checkpoint, so that it must recover when it starts."""
        self._control("stop", "--mode=immediate")

    def _control(self, *arguments):
        command = [PG_CTL, "--pgdata=data", "--silent", *arguments]
        subprocess.run(command, cwd=self._folder.name, user=self._user, check=True)


@pytest.fixture(scope="session")
def _postgres_database():
    """On the server at ADVISOR_TEST_POSTGRES, or else on one that is started for the tests."""
    with ExitStack() as stack:
        server = os.environ.get("ADVISOR_TEST_POSTGRES")
        server = server or stack.enter_context(PostgresServer()).address
        owner, name = stack.enter_context(connect(server)), f"advisor_test_{secrets.token_hex(4)}"
        owner.execute(f"CREATE DATABASE {name}")
        stack.callback(owner.execute, f"DROP DATABASE {name} WITH (FORCE)")
        yield f"{server}{'&' if '?' in server else '?'}dbname={name}"


@pytest.fixture
def postgres(_postgres_database):
    """The address of a PostgreSQL database with no store in it."""
    yield _postgres_database
    with connect(_postgres_database) as owner:
        owner.execute(
            "SELECT pg_terminate_backend(pid) FROM pg_stat_activity "
            "WHERE datname = current_database() AND pid != pg_backend_pid()"
        )
        owner.execute("DROP SCHEMA IF EXISTS adaptive_advisor CASCADE")
