"""The figures of docs/replay.md: python -m benchmarks.replay DATA [OUT]

DATA holds logs/entree-sessions.csv.gz and catalogs/entree.csv. The plot is written to OUT.
"""

import sys
import time
from pathlib import Path

from advisor import Catalog
from advisor.frontends.tables import Row, print_rows
from simulator.datasets import read_events
from simulator.replay import replay_log

RECOMMENDERS = ["popular", "follows", "follows(actions=true)", "advisor"]


def main(data: Path, out: Path | None = None) -> None:
    """Replay the Entree log, and print each recommender's accuracy and time."""
    catalog = Catalog.load(data / "catalogs/entree.csv")
    log = read_events(data / "logs/entree-sessions.csv.gz")
    report = replay_log(log, RECOMMENDERS, catalog=catalog, predict="end")
    print_rows(report.rows, title="Every end")
    if out:
        report.write(out)
    rows: list[Row] = []
    for name in RECOMMENDERS:
        start = time.perf_counter()
        replay_log(log, [name], catalog=catalog, predict="end")
        rows.append({"recommender": name, "seconds": time.perf_counter() - start})
    print_rows(rows, title="\nTime, without reading the files")
    report = replay_log(log, RECOMMENDERS, catalog=catalog, predict="end", skip_repeats=True)
    print_rows(report.rows, title="\nWithout repeats")


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    main(*map(Path, sys.argv[1:]))
