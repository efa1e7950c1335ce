"""The figures of docs/offline.md: python -m benchmarks.offline DATA [OUT]

DATA holds movielens-small/ratings.csv. The plot is written to OUT.
"""

import sys
from pathlib import Path

from advisor.frontends.tables import print_rows
from simulator import evaluate

RECOMMENDERS = ["popular", "bias", "rules", "cf", "weights", "mf"]
METRICS = ("ndcg", "recall", "rmse", "novelty", "catalog_coverage")


def main(data: Path, out: Path | None = None) -> None:
    """Evaluate the recommenders on MovieLens, and print their figures."""
    report = evaluate(data / "movielens-small/ratings.csv", RECOMMENDERS, folds=5)
    print_rows([row for row in report.rows if row["metric"] in METRICS])
    baselines = {("popular", "ndcg"), ("bias", "rmse")}
    differences = report.tables["differences"]
    print_rows([row for row in differences if (row["recommender"], row["metric"]) in baselines])
    if out:
        report.write(out)


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    main(*map(Path, sys.argv[1:]))
