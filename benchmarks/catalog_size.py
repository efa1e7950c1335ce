"""Loading a large CSV file beside `csv.reader`, and opening it again from the store."""

import csv
import json
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random

from advisor import Advisor, Catalog
from advisor.frontends.tables import print_rows
from advisor.store import open_store

SIZES = (100_000, 300_000, 1_000_000)


def write_table(path: Path, items: int) -> None:
    """Write a CSV file of the demo's rows again and again, under new ids and names."""
    rng, demo = Random(0), Catalog.demo()
    names = [attribute.name for attribute in demo.attributes]
    patterns = [
        ["; ".join(map(str, demo.columns[name].values_at(row))) for name in names]
        for row in range(len(demo))
    ]
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["id", "name", *names])
        writer.writerows([n, f"Place {n}", *rng.choice(patterns)] for n in range(items))


def measure(path: Path) -> dict[str, float]:
    """Time loading the file, reopening it from a store, and reading it with `csv.reader`."""
    start = time.perf_counter()
    catalog = Catalog.load(path)
    load = time.perf_counter() - start
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    store = path.with_suffix(".db")
    open_store(store).added_catalogs.add(catalog, replacing=True)

    start = time.perf_counter()
    added = open_store(store).added_catalogs.open(catalog.name)
    assert added is not None
    assert Advisor(added, store=store).start("ann").reply.text
    reopen = time.perf_counter() - start

    start = time.perf_counter()
    with path.open(encoding="utf-8", newline="") as file:
        list(csv.reader(file))
    plain = time.perf_counter() - start
    return {
        "items": len(catalog),
        "load, s": load,
        "load / csv.reader": load / plain,
        "peak MB": round(peak),
        "first prompt / load": reopen / load,
    }


if __name__ == "__main__" and sys.argv[1:]:
    print(json.dumps(measure(Path(sys.argv[1]))))
elif __name__ == "__main__":
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        for size in SIZES:
            write_table(table := Path(folder) / f"table{size}.csv", size)
            # A process for each size, so that each has its own peak of memory.
            rows.append(json.loads(subprocess.check_output([sys.executable, __file__, table])))
    print_rows(rows)
