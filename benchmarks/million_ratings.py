"""Time and peak memory of `advisor-sim evaluate` on a million made-up ratings."""

import tempfile
from pathlib import Path

from advisor.frontends.tables import print_rows
from benchmarks.measuring import cost_of, write_ratings

with tempfile.TemporaryDirectory() as folder:
    write_ratings(path := Path(folder) / "ratings.csv", users=10_000, items=20_000)
    names = ("popular", "bias", "rules", "cf", "weights", "mf")
    print_rows(
        [{"recommender": name} | cost_of("evaluate", path, "--recommender", name) for name in names]
    )
