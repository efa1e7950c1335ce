"""Running a script of `peers/` in the peers' own environment, which `make bench` installs."""

import json
import os
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import numpy as np

HERE = Path(__file__).parent
PYTHON = os.environ.get("PEER_PYTHON", HERE.parent / ".venv-peers" / "bin" / "python")


def run_peer(script: str, **arrays: Any) -> Any:
    """The script reads the arrays from an .npz file, and prints JSON."""
    with tempfile.TemporaryDirectory() as folder:
        np.savez(path := Path(folder) / "input.npz", **arrays)
        return json.loads(subprocess.check_output([PYTHON, HERE / "peers" / script, path]))
