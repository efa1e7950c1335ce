"""Running a script of `peers/` in an environment of its own, which uv makes from its header."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np

PEERS = Path(__file__).with_name("peers")
_RUN = [sys.executable, "-m", "uv", "run", "--native-tls", "--quiet", "--script"]


def run_peer(script: str, **arrays: Any) -> Any:
    """The script reads the arrays from an .npz file, and prints JSON."""
    with tempfile.TemporaryDirectory() as folder:
        np.savez(path := Path(folder) / "input.npz", **arrays)
        return json.loads(subprocess.check_output([*_RUN, PEERS / script, path]))
