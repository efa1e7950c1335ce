"""Each case is a process of its own, since a process looks for the model only once."""

import os
import socket
import subprocess
import sys

import pytest

TWO_SEARCHES = """
from advisor import Advisor, Catalog
for _ in range(2):
    catalog = Catalog.from_records([{"name": "Steel Kettle"}, {"name": "Wool Mittens"}])
    wish = {"act": "describe", "any_of": ["some mittens"], "soft": True}
    assert Advisor(catalog).find([wish]).items[0].name == "Wool Mittens"
"""


def warnings(first="", **variables):
    environment = os.environ | {"ADVISOR_MEANING": ""} | variables
    command = [sys.executable, "-c", first + TWO_SEARCHES]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout) == (0, ""), done.stderr
    return done.stderr.splitlines()


@pytest.fixture
def silent_hub():
    """A server that takes connections and never answers."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        address = f"http://127.0.0.1:{server.getsockname()[1]}"
        yield server, {"HF_ENDPOINT": address, "HF_HUB_ETAG_TIMEOUT": "1", "no_proxy": "127.0.0.1"}


def test_switched_off_it_says_nothing():
    assert warnings(ADVISOR_MEANING="off") == []


def test_without_the_extra_it_says_once_how_to_get_it():
    (warning,) = warnings("import sys; sys.modules['onnxruntime'] = None")
    assert "words alone" in warning
    assert 'pip install ".[meaning]"' in warning


def test_a_folder_with_no_model_is_named(tmp_path):
    pytest.importorskip("onnxruntime")
    (warning,) = warnings(ADVISOR_MEANING=str(tmp_path))
    assert f"The model in {tmp_path} cannot be read" in warning


def test_offline_it_gives_up_and_says_so_once(silent_hub, tmp_path):
    pytest.importorskip("onnxruntime")
    (warning,) = warnings(HF_HUB_CACHE=str(tmp_path), **silent_hub[1])
    assert "could not be downloaded" in warning


def test_once_downloaded_it_leaves_the_hub_alone(meaning, silent_hub):
    server, variables = silent_hub
    assert warnings(**variables) == []
    with pytest.raises(BlockingIOError):
        server.accept()
