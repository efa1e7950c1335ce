"""`advisor chat` to its first prompt in a terminal, beside importing its libraries."""

import os
import pty
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from advisor.frontends.tables import print_rows

RUNS = 61
IMPORTS = "import numpy, prompt_toolkit, sqlite_utils, transitions; print('imported', flush=True)"


def seconds_until(text: bytes, *command: str | Path) -> float:
    """Run a command in a terminal, and return how long it takes to show the text."""
    ours, theirs = pty.openpty()
    start, shown = time.perf_counter(), b""
    environment = os.environ | {"TERM": "xterm"}
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, env=environment) as program:
        os.close(theirs)
        while text not in shown:
            shown += os.read(ours, 4096)
        seconds = time.perf_counter() - start
        program.kill()
    os.close(ours)
    return seconds


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        chat = Path(sys.executable).with_name("advisor"), "chat", "--store", Path(folder, "s.db")
        pairs = [
            (seconds_until(b">", *chat), seconds_until(b"imported", sys.executable, "-c", IMPORTS))
            for _ in range(RUNS)
        ]
    prompt, imports = map(statistics.median, zip(*pairs, strict=True))
    print_rows([{"first prompt, s": prompt, "imports, s": imports, "ratio": prompt / imports}])
