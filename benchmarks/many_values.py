"""The first typed lines on a column of many different cities, beside one of few."""

import csv
import json
import subprocess
import sys
import tempfile
import time
from itertools import product
from pathlib import Path
from random import Random
from statistics import median

from advisor import Advisor, Catalog
from advisor.frontends.tables import print_rows

CITIES = (50, 5_000, 50_000, 500_000)
ITEMS_A_CITY = 3
RUNS = 3
LINES = {"first line": "cheap Thai in Oakland", "then a typo": "make that Berkely"}


def write_table(path: Path, cities: int) -> None:
    """Write a CSV file of restaurants in made-up cities, and in two real ones."""
    rng, syllables = Random(0), list(map("".join, product("bcdfglmnprstvw", "aeiou", ["", "n"])))
    made_up = rng.sample(list(product(syllables, repeat=3)), cities - 2)
    endings = ["", "ton", "ville", " Falls"]
    names = [
        "Oakland",
        "Berkeley",
        *(f"{''.join(c)}{rng.choice(endings)}".title() for c in made_up),
    ]
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["name", "cuisine", "city", "price"])
        for number, city in enumerate(names * ITEMS_A_CITY):
            cuisine, price = rng.choice(["Thai", "Greek"]), rng.choice(["cheap", "expensive"])
            writer.writerow([f"Place {number}", cuisine, city, price])


def measure(path: Path) -> dict[str, float]:
    """Return the seconds that each line takes, up to its reply's text."""
    chat, seconds = Advisor(Catalog.load(path)).start("ann"), {}
    for name, line in LINES.items():
        start = time.perf_counter()
        text = chat.say(line).text
        seconds[f"{name}, s"] = time.perf_counter() - start
    assert "Berkeley" in text, text
    return seconds


def medians(path: Path) -> dict[str, float]:
    """Return the median times of several runs.

    Each has a process of its own, so that it loads the word lists as a first line does.
    """
    command = [sys.executable, __file__, str(path)]
    runs = [json.loads(subprocess.check_output(command)) for _ in range(RUNS)]
    return {name: median(run[name] for run in runs) for name in runs[0]}


if __name__ == "__main__" and sys.argv[1:]:
    print(json.dumps(measure(Path(sys.argv[1]))))
elif __name__ == "__main__":
    rows: list[dict[str, float]] = []
    with tempfile.TemporaryDirectory() as folder:
        for count in CITIES:
            write_table(table := Path(folder) / f"cities{count}.csv", count)
            rows.append({"cities": count, **medians(table)})
            rows[-1]["first line / with 50"] = rows[-1]["first line, s"] / rows[0]["first line, s"]
    print_rows(rows)
