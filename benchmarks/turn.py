"""A turn beside one retrieval by cbrkit. Both are told three of an item's values."""

import tempfile
import time
from pathlib import Path

import numpy as np

from advisor import Advisor, Catalog
from advisor.frontends.tables import Row, print_rows
from benchmarks.catalog_size import write_table
from benchmarks.peer import run_peer

ASKED = ["cuisine", "location", "price"]
QUERIES = 20


def row_for(catalog: Catalog) -> Row:
    """Time a turn and cbrkit's retrieval on one catalog, and check their answers."""
    cases = [
        [str(next(iter(catalog.columns[name].values_at(row)), "")) for name in ASKED]
        for row in range(len(catalog))
    ]
    complete = [row for row, case in enumerate(cases) if all(case)]
    wanted = np.random.default_rng(0).choice(complete, QUERIES + 1)
    advisor, seconds = Advisor(catalog), []
    for row in wanted:
        chat, start = advisor.start("ann"), time.perf_counter()
        reply = chat.say("{2} {0} in {1}".format(*cases[row])).to_dict()
        seconds.append(time.perf_counter() - start)
        assert [
            wish["any_of"] for wish in sorted(reply["constraints"], key=lambda w: w["attribute"])
        ] == [[v] for v in cases[row]]
    ours = float(np.mean(seconds[1:]))  # the first turn also reads the word lists
    peer = run_peer("cbrkit_retrieval.py", names=ASKED, cases=cases, wanted=wanted[1:])
    assert [cases[row] for row in peer["best"]] == [cases[row] for row in wanted[1:]]
    return {
        "items": len(catalog),
        "a turn, ms": 1000 * ours,
        f"cbrkit {peer['version']}, ms": 1000 * peer["seconds"],
        "times as fast": round(peer["seconds"] / ours),
    }


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        write_table(table := Path(folder, "table.csv"), 100_000)
        print_rows([row_for(Catalog.demo()), row_for(Catalog.load(table))])
