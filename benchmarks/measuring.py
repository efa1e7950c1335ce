"""Made-up ratings, and the time and memory that a command takes."""

import os
import subprocess
import sys
import time
from pathlib import Path

import numpy as np


def write_ratings(path: Path, *, users: int, items: int, count: int = 1_000_000) -> None:
    """Write ratings of distinct pairs, with long tails. Users favour a region of the items."""
    rng = np.random.default_rng(0)
    raters = (users * rng.random(2 * count) ** 1.5).astype(int)
    own = rng.integers(items, size=users)[raters] + rng.normal(0, items / 100, 2 * count)
    rated = np.where(rng.random(2 * count) < 0.6, own, items * rng.random(2 * count) ** 3)
    pairs = rng.permutation(np.unique(raters * items + rated.astype(int) % items))[:count]
    rows = np.stack([*divmod(pairs, items), rng.integers(1, 6, count)], axis=1)
    np.savetxt(path, rows, "%d", ",", header="user,item,rating", comments="")


def cost_of(*arguments: object) -> dict[str, str | float]:
    """Run `advisor-sim` in a process of its own, and return its time and peak memory."""
    start = time.perf_counter()
    command = [str(Path(sys.executable).with_name("advisor-sim")), *map(str, arguments)]
    _, status, usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
    assert status == 0, command
    return {"seconds": round(time.perf_counter() - start), "peak MB": usage.ru_maxrss // 1024}
