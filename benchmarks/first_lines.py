"""First lines and recipe requests, read three ways: python -m benchmarks.first_lines DATA

DATA has catalogs/ and recipe-mpr/. The lines, and the function that judges an answer, are in
checks/ beside it.
"""

import json
import os
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from advisor import Advisor, Catalog
from advisor.catalog.search.model_loading import SETTING, load_embedder
from advisor.frontends.tables import Row, print_rows
from benchmarks.bm25_baseline import Bm25Baseline

Reader = Callable[[Catalog], Advisor | Bm25Baseline]
# Each with its value of ADVISOR_MEANING.
READERS: dict[str, tuple[Reader, str]] = {
    "BM25 alone": (Bm25Baseline, "off"),
    "words alone": (Advisor, "off"),
    "with meaning": (Advisor, ""),
}


class Outcome(NamedTuple):
    """An opening line, its kind, and the verdict on the answer to it."""

    line: str
    kind: str
    verdict: str  # "right", or a miss that is "admitted" or "silent"


def set_meaning(setting: str) -> None:
    """Turn search by meaning on or off for catalogs loaded from now on.

    It exits if the model is missing, since falling back to words would mislabel a figure.
    """
    os.environ[SETTING] = setting
    if setting != "off" and load_embedder() is None:
        sys.exit("This benchmark needs the extra 'meaning' and its model.")


def load_checker(data: Path) -> ModuleType:
    """Import the module that loads the lines and gives each answer its verdict."""
    checks = data.resolve().parent / "checks"
    if not (checks / "opening_lines.py").exists():
        sys.exit(f"There is no opening_lines.py in {checks}. See docs/contributing.md.")
    sys.path.insert(0, str(checks))
    return import_module("opening_lines")


def outcomes_of(
    reader: Reader, data: Path, is_wanted: Callable[[str], bool] = bool
) -> Iterator[Outcome]:
    """Yield how the reader does on each line, or on those that are wanted."""
    checker = load_checker(data)
    for lines in sorted((checker.HERE / "opening_lines").glob("*.py")):
        path, rows, key, cases = checker.load(lines, data / "catalogs")
        catalog = Catalog.load(path)
        advisor, rows_of = reader(catalog), checker.rows_of_items(catalog, rows, key)
        for case in cases:
            if is_wanted(case.say):
                yield Outcome(case.say, case.kind, checker.verdict(advisor, case, rows, rows_of)[0])


def line_scores(outcomes: Iterable[Outcome]) -> dict[str, float]:
    """Return the share of lines with each verdict, and the share right of each kind."""
    by_kind: dict[str, Counter[str]] = defaultdict(Counter)
    for outcome in outcomes:
        by_kind[outcome.kind][outcome.verdict] += 1
    every = sum(by_kind.values(), Counter[str]())
    return {
        **{f"lines {v}": every[v] / every.total() for v in ("right", "admitted", "silent")},
        **{f"right of {n.total()} {kind}": n["right"] / n.total() for kind, n in by_kind.items()},
    }


def recipe_scores(reader: Reader, data: Path) -> dict[str, float]:
    """Return how often the intended recipe is first of its five options, and in the best ten."""
    folder = data / "recipe-mpr"
    advisor, five_way, hits = reader(Catalog.load(folder / "recipes.csv")), 0, 0
    lines = (folder / "requests.jsonl").read_text("utf-8").splitlines()
    requests: list[dict[str, Any]] = list(map(json.loads, lines))
    for request in requests:
        chat = advisor.start("ann")
        ranked = [] if chat.say(request["say"]).done else [item.id for item in chat.matches()]
        five_way += [i for i in ranked if i in request["options"]][:1] == [request["answer"]]
        hits += request["answer"] in ranked[:10]
    return {"recipes five-way": five_way / len(requests), "recipes hit@10": hits / len(requests)}


def main(data: Path) -> None:
    """Print each reader's scores."""
    rows: dict[str, Row] = {}
    for name, (reader, setting) in READERS.items():
        set_meaning(setting)
        scores = line_scores(outcomes_of(reader, data)) | recipe_scores(reader, data)
        for figure, share in scores.items():
            rows[figure] = {**rows.get(figure, {"figure": figure}), name: f"{share:.1%}"}
    print_rows(list(rows.values()))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
