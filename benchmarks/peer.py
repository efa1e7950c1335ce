"""The runner of the scripts in `peers/`, each in an environment that uv makes for it."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np

PEERS = Path(__file__).with_name("peers")
_RUN = [sys.executable, "-m", "uv", "run", "--system-certs", "--quiet", "--script"]


def run_peer(script: str, **arrays: Any) -> Any:
    """Pass the arrays to a script as an .npz file, and return the JSON that it prints."""
    with tempfile.TemporaryDirectory() as folder:
        np.savez(path := Path(folder) / "input.npz", **arrays)
        return json.loads(subprocess.check_output([*_RUN, PEERS / script, path]))
