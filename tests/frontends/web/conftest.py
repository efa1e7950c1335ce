import json
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest


@pytest.fixture
def serving():
    """Runs a real server for as long as the `with` lasts, and gives its address."""

    @contextmanager
    def serving(program, *arguments, port=0):
        program = Path(sys.executable).with_name(program)
        command = [program, *arguments, "--port", str(port), "--json"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as server:
            try:
                yield json.loads(server.stdout.readline())[0]["url"]
            finally:
                server.send_signal(signal.SIGINT)
                _, complaints = server.communicate(timeout=30)
        assert (server.returncode, complaints) == (0, b"")

    return serving
