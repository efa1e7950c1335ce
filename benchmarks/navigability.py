"""The figures of docs/navigability.md: python -m benchmarks.navigability DATA [OUT]

DATA holds movielens-small/. The pictures are written to OUT.
"""

import sys
import tempfile
import time
import timeit
from pathlib import Path

import numpy as np

from advisor.frontends.tables import print_rows
from benchmarks.measuring import cost_of, write_ratings
from benchmarks.peer import run_peer
from simulator import navigate, read_events
from simulator.arrays import Floats
from simulator.navigation.discoverability.bow_tie import core_of
from simulator.navigation.discoverability.path_lengths import path_lengths
from simulator.navigation.navigability.success_rates import SEARCHES
from simulator.navigation.network import Network
from simulator.navigation.network_set import drop_rare_items
from simulator.recommenders import load_recommender


def study(movielens: Path, out: Path | None) -> None:
    """Run the whole study on MovieLens, and print its main figures."""
    start = time.perf_counter()
    report = navigate(movielens / "ratings.csv", items=movielens / "movies.csv")
    if out:
        report.write(out)
    print_rows(report.tables["discoverability"], title=f"{time.perf_counter() - start:.0f} s")
    rows = report.tables["navigability"]
    for by in (("recommender", "top"), ("scenario",), ("targets",)):
        groups = {tuple(row[name] for name in by): None for row in rows}
        print_rows(
            [
                dict(zip(by, group, strict=True))
                | {
                    search: np.mean([r[search] for r in rows if tuple(map(r.get, by)) == group])
                    for search in SEARCHES
                }
                for group in groups
            ]
        )
    pools = report.tables["personal_pool"]
    print_rows([row for row in pools if row["user"] == "median" and row["pool"] == 75])


def beside_rustworkx(movielens: Path) -> None:
    """Time the core's median distances here and in rustworkx, and check that they agree."""
    events = drop_rare_items(read_events(movielens / "ratings.csv"), 20)
    (cf := load_recommender("cf")).fit(events)
    links = Network.from_recommender(cf, len(events.item_ids), 20, "cf").links

    def medians() -> Floats:
        network = Network(links)
        return path_lengths(network.subnetwork(core_of(network)), np.random.default_rng(0)).medians

    seconds = min(timeit.repeat(medians, number=1, repeat=5))
    peer = run_peer("rustworkx_paths.py", links=links)
    assert peer["medians"] == medians().tolist()
    ratio = peer["seconds"] / seconds
    print_rows([{"ours, s": seconds, "rustworkx, s": peer["seconds"], "times as fast": ratio}])


def fifty_thousand_items() -> None:
    """Print the time and memory of a study of 50,000 made-up items."""
    words = np.random.default_rng(0).zipf(1.3, (50_000, 8)) % 20_000
    rows = [f"{i},{' '.join(f'w{w}' for w in own)},g{i // 10}" for i, own in enumerate(words)]
    with tempfile.TemporaryDirectory() as folder:
        write_ratings(ratings := Path(folder) / "ratings.csv", users=10_000, items=50_000)
        (items := Path(folder) / "items.csv").write_text("\n".join(["item,title,genre", *rows]))
        options = "--recommender", "cf", "--min-ratings", 1
        print_rows([cost_of("navigate", ratings, "--items", items, *options)])


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    data, *outs = map(Path, sys.argv[1:])
    beside_rustworkx(data / "movielens-small")
    study(data / "movielens-small", next(iter(outs), None))
    fifty_thousand_items()
