"""The adaptive policy beside the best baseline, and what each of its mechanisms earns.

python -m benchmarks.policies DATA

DATA holds movielens-small/, logs/entree-sessions.csv.gz and catalogs/entree.csv.
"""

import csv
import re
import sys
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np

from advisor import Catalog
from advisor.policies import Policy
from advisor.policies.adaptive import AdaptivePolicy
from advisor.policies.hybrid import HybridPolicy
from simulator import Experiment, compare_policies
from simulator.datasets import Events, read_events
from simulator.offline.splits import make_splits
from simulator.reports import Report

USERS, TUNING_USERS = 200, 25
HEADLINE_USERS = ("goal", "MovieLens", "Entree")
YEAR = re.compile(r"\((\d{3})\d\)\s*$")
# Each mechanism, the users that it is for, and its names in `without`.
ABLATIONS = [
    ("Alternatives", "goal", {"alternatives"}),
    ("Inferring unspoken wishes", "goal", {"unspoken"}),
    ("Relaxing usefully", "goal", {"relaxing"}),
    ("Drift", "drifting", {"drifting"}),
    ("Intent: new", "varying", {"new"}),
    ("Intent: again", "habitual", {"again"}),
    ("Intent: particular", "MovieLens", {"particular"}),
    ("Intent: browsing", "MovieLens", {"browsing"}),
    ("Other users", "MovieLens", {"others"}),
    ("Other users", "Entree", {"others"}),
]


def baselines(model: str | None) -> dict[str, str | Policy]:
    """Return the baselines to try, by label. `model` lends them another policy's user model."""
    found: dict[str, str | Policy] = {f"halving(top={n})": f"halving(top={n})" for n in (3, 10)}
    for name, few in product(("paper", "entropy"), (3, 30, 100, 300, 1000, 10_000)):
        spec = f"{name}(few={few})"
        found[spec] = HybridPolicy(spec, model)
        found[f"{spec}, three shown"] = HybridPolicy(spec, model, shown=3)
    return found


def films(path: Path) -> Catalog:
    """Load MovieLens's films as a catalog of genres, and of decades taken from the titles."""
    with path.open(encoding="utf-8", newline="") as file:
        records = [
            {"id": film["movieId"], "name": film["title"], "genre": film["genres"]}
            | {"decade": f"the {year[1]}0s" if (year := YEAR.search(film["title"])) else ""}
            for film in csv.DictReader(file)
        ]
    return Catalog.from_records(records, attributes=["genre", "decade"])


def real_users(events: Events, catalog: Catalog | Path, targets: int, accept: str) -> Experiment:
    """Make an experiment in which each user's last choices are targets, and the rest history."""
    events = events.take(np.bincount(events.users)[events.users] > targets)
    split = next(make_splits(events, "last", targets, 1, 0))
    return Experiment.on_targets(
        split.test,
        history=split.train,
        catalog=catalog,
        accept=accept,
        conversations=10,
        users=USERS,
    )


def populations(data: Path) -> dict[str, Experiment]:
    """Return an experiment for each group of users, by name."""
    base = Experiment(users=USERS, conversations=20)
    ratings = read_events(data / "movielens-small/ratings.csv")
    log = read_events(data / "logs/entree-sessions.csv.gz")
    assert ratings.ratings is not None
    assert log.actions is not None
    liked, ends = ratings.take(ratings.ratings >= 4), log.take(log.actions == "end").latest()
    return {
        "goal": base,
        "noisy": replace(base, mishear=0.1),
        "drifting": replace(base, drift=0.1),
        **{
            kind: replace(base, user_kind=kind)
            for kind in ("varying", "habitual", "target", "paper")
        },
        "MovieLens": real_users(liked, films(data / "movielens-small/movies.csv"), 40, "any"),
        "Entree": real_users(ends, data / "catalogs/entree.csv", 5, "target"),
    }


def run(experiment: Experiment, policies: Mapping[str, Any]) -> Report:
    """Run an experiment with these policies, on every core."""
    return compare_policies(replace(experiment, policies=policies), jobs=-1)


def best_baseline(experiment: Experiment, model: str | None) -> dict[str, str | Policy]:
    """Return, by its label, the baseline with the least effort for other users of the same kind."""
    candidates = baselines(model)
    report = run(replace(experiment, users=TUNING_USERS, first_user=USERS), candidates)
    efforts = {row["policy"]: row["mean"] for row in report.rows if row["metric"] == "effort"}
    best = min(efforts, key=efforts.__getitem__)
    return {f"{best}, with the {model} model" if model else best: candidates[best]}


def cells(rows: Sequence[Mapping[str, Any]], policy: str, *metrics: str, sign: str = "") -> str:
    """Format a policy's means and margins as cells of a Markdown table."""
    found = {row["metric"]: row for row in rows if row["policy"] == policy}
    return " | ".join(
        f"{row['mean']:{sign}.2f} ± {row['high'] - row['mean']:.2f}"
        if (row := found.get(m))
        else ""
        for m in metrics
    )


def main(data: Path) -> None:
    """Print the table of policies, and the table of ablations."""
    groups = populations(data)
    print("| Users | Policy | Effort | Refusals | Success | Utility |\n|---|---|---|---|---|---|")
    for users, experiment in groups.items():
        rivals: dict[str, str | Policy] = {
            "adaptive": "adaptive",
            "adaptive, learning nothing": AdaptivePolicy(without=frozenset({"learning", "others"})),
            **best_baseline(experiment, None),
        }
        if users in HEADLINE_USERS:
            rivals |= best_baseline(experiment, "adaptive")
        rows = run(experiment, rivals).rows
        for name in rivals:
            figures = cells(rows, name, "effort", "refusals", "success", "utility")
            print(f"| {users} | {name} | {figures} |", flush=True)
    print("\n| Mechanism | Users | Effort | Refusals |\n|---|---|---|---|")
    for title, users, without in ABLATIONS:
        pair = {"with": "adaptive", "without": AdaptivePolicy(without=frozenset(without))}
        rows = run(groups[users], pair).tables["differences"]
        figures = cells(rows, "with", "effort", "refusals", sign="+")
        print(f"| {title} | {users} | {figures} |", flush=True)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
