"""Typed turns on 20,000 items with descriptions: python -m benchmarks.typed_turns DATA

The items are made from DATA/catalogs/netflix.csv, and the lines are `first_lines`' for it.
"""

import csv
import os
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise
from multiprocessing import get_context
from pathlib import Path
from random import Random
from statistics import median

from advisor import Catalog
from advisor.frontends.tables import Row, print_rows
from benchmarks.first_lines import READERS, load_checker, set_meaning

ITEMS = 20_000
# No column explains it, so every item is searched and ranked.
FIRST_LINE = "ideally about a lonely inventor who wants to go home"
RUNS = {
    "BM25 alone": "BM25 alone",
    "words alone": "words alone",
    "with meaning, first start": "with meaning",
    "with meaning, vectors kept": "with meaning",
}


def write_table(path: Path, rows: list[dict[str, str]]) -> None:
    """Write the rows again and again, with titles and descriptions spliced so that few repeat."""
    rng = Random(0)

    def splice(row: dict[str, str], column: str) -> str:
        own, other = row[column].split(), rng.choice(rows)[column].split()
        return " ".join(own[: len(own) // 2 + 1] + other[len(other) // 2 :])

    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        for number in range(ITEMS):
            row = rows[number % len(rows)]
            texts = {column: splice(row, column) for column in ("title", "description")}
            writer.writerow(row | texts | {"show_id": f"s{number}"})


def turn_times(table: Path, reader_name: str, lines: list[str]) -> list[float]:
    """Time each line as the opening of a conversation, and then a request for a list.

    The first turn counts all that follows loading the table: the model, word lists and indexes.
    """
    catalog, (reader, setting) = Catalog.load(table), READERS[reader_name]
    moments = [time.perf_counter()]
    set_meaning(setting)
    advisor = reader(catalog)
    for line in (FIRST_LINE, *lines):
        chat = advisor.start("ann")
        for said in (line, "show me a few"):
            _ = chat.say(said).text  # a reply is worded when it is read
            moments.append(time.perf_counter())
    return [end - start for start, end in pairwise(moments)]


def row_for(run: str, seconds: list[float]) -> Row:
    """Sum up one run's times as a row of the table."""
    first_line, first_list, *later = seconds
    return {
        "reader": run,
        "first line, s": first_line,
        "first list, s": first_list,
        "later: median, ms": round(1000 * median(later)),
        "slowest, ms": round(1000 * max(later)),
        "over 100 ms": f"{sum(turn > 0.1 for turn in later)} of {len(later)}",
    }


def main(data: Path) -> None:
    """Print the times of each way of reading."""
    checker = load_checker(data)
    _, rows, _, cases = checker.load(checker.HERE / "opening_lines/netflix.py", data / "catalogs")
    lines, results = [case.say for case in cases], []
    with tempfile.TemporaryDirectory() as folder:
        os.environ["ADVISOR_CACHE"] = folder
        write_table(table := Path(folder, "films.csv"), rows)
        for run, reader in RUNS.items():
            # A new process for each, so that nothing is loaded yet.
            with ProcessPoolExecutor(1, get_context("spawn")) as process:
                seconds = process.submit(turn_times, table, reader, lines).result()
            results.append(row_for(run, seconds))
    print_rows(results)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
