"""Write the demo catalog of fictional Bay Area restaurants: python data/make_demo.py [OUT]."""

import argparse
import csv
import math
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

# Chosen so that the Adaptive Place Advisor's sample dialogues are possible; the tests check it.
SEED = 32
SIZE = 1900
BLANK_RATE = 0.02
UNKNOWN_HOURS_RATE = 0.04
KM_IN_A_DEGREE = 111.2
SENTENCE_RATES = {"food": 1, "setting": 0.85, "occasion": 0.7}


@dataclass(frozen=True, slots=True)
class Cuisine:
    share: float
    kind: str
    first: list[str]
    last: list[str]


@dataclass(frozen=True, slots=True)
class City:
    share: float
    area_code: int
    setting: str
    markup: float
    centre: tuple[float, float]


@dataclass(frozen=True, slots=True)
class Material:
    """The tables of make_demo.toml, which explains them."""

    cuisines: dict[str, Cuisine]
    cities: dict[str, City]
    clusters: dict[str, dict[str, float]]
    prices: dict[str, dict[str, float]]
    parking: dict[str, dict[str, float]]
    streets: list[str]
    hours: dict[str, list[str]]
    hours_by_words: dict[str, list[str]]
    dishes: dict[str, list[str]]
    descriptions: dict[str, list[dict[str, list[str]]]]


def read_material(path: Path) -> Material:
    tables = tomllib.loads(path.read_text(encoding="utf-8"))
    cuisines = {name: Cuisine(**row) for name, row in tables.pop("cuisines").items()}
    cities = {name: City(**row) for name, row in tables.pop("cities").items()}
    return Material(cuisines, cities, **tables)


def pick(rng: Random, options: Sequence[str]) -> str:
    # Python promises a stable sequence across versions for random() alone.
    return options[int(rng.random() * len(options))]


def draw(rng: Random, odds: Mapping[str, float]) -> str:
    return rng.choices(list(odds), list(odds.values()))[0]


def or_blank(rng: Random, value: str) -> str:
    return "" if rng.random() < BLANK_RATE else value


def new_name(rng: Random, cuisine: Cuisine, taken: set[str]) -> str:
    names = (f"{first} {last}" for first in cuisine.first for last in cuisine.last)
    unused = [name for name in names if name not in taken]
    if not unused:
        raise SystemExit(f"No names left: add to first = {cuisine.first} in make_demo.toml.")
    name = pick(rng, unused)
    taken.add(name)
    return name


def rating(rng: Random, price_step: int) -> str:
    stars = 3.4 + 0.2 * price_step + 1.6 * (rng.random() - rng.random())
    return f"{min(5, max(2, round(2 * stars) / 2)):g}"


def payment(rng: Random, price_step: int) -> str:
    if rng.random() < (0.2, 0.03, 0, 0)[price_step]:
        return "cash"
    chances = {"cash": 0.92, "credit cards": 1, "debit cards": 0.8, "mobile": 0.5}
    return "; ".join(method for method, chance in chances.items() if rng.random() < chance)


def restaurants(rng: Random, material: Material) -> Iterator[dict[str, str]]:
    """Draw the cuisine, then a city for it, a price for both, and the rest from those three."""
    taken: set[str] = set()
    for number in range(1, SIZE + 1):
        cuisine_name = draw(rng, {name: c.share for name, c in material.cuisines.items()})
        cuisine, boost = material.cuisines[cuisine_name], material.clusters.get(cuisine_name, {})
        location = draw(rng, {n: c.share * boost.get(n, 1) for n, c in material.cities.items()})
        city, prices = material.cities[location], material.prices[cuisine.kind]
        price = draw(rng, {p: prices[p] * city.markup**i for i, p in enumerate(prices)})
        step = list(prices).index(price)
        parking = dict(material.parking[city.setting])
        parking["valet"] *= (0, 1, 12, 50)[step]
        reservations = "yes" if rng.random() < (0.15, 0.55, 0.9, 0.98)[step] else "no"
        yield {
            "id": f"r{number:04}",
            "name": new_name(rng, cuisine, taken),
            "cuisine": cuisine_name,
            "location": location,
            "price": price,
            "rating": or_blank(rng, rating(rng, step)),
            "parking": or_blank(rng, draw(rng, parking)),
            "reservations": or_blank(rng, reservations),
            "payment": payment(rng, step),
            "address": f"{10 + int(rng.random() * 3990)} {pick(rng, material.streets)}",
            # Only 555-0100 to 555-0199 are reserved for fiction, so numbers repeat.
            "phone": f"{city.area_code}-555-01{int(rng.random() * 100):02}",
        }


def description(row: Mapping[str, str], material: Material) -> str:
    """One to three sentences that agree with the row's other cells."""
    rng = Random(row["id"])  # of its own, so that no other cell depends on the wording
    dishes = material.dishes[row["cuisine"]]
    dish = pick(rng, dishes)
    other = pick(rng, [name for name in dishes if name != dish])
    sentences = [
        pick(rng, sentences_for(row, material.descriptions[part]))
        for part, rate in SENTENCE_RATES.items()
        if rng.random() < rate
    ]
    return " ".join(sentences).format(dish=dish, other=other)


def sentences_for(row: Mapping[str, str], groups: Sequence[Mapping[str, list[str]]]) -> list[str]:
    """The sentences of the groups whose conditions the row meets."""
    return [
        sentence
        for group in groups
        if all(cell in group[column] for column, cell in row.items() if column in group)
        for sentence in group["sentences"]
    ]


def hours(row: Mapping[str, str], material: Material) -> str:
    """Opening hours that agree with the description."""
    rng = Random(f"{row['id']} hours")
    told = [key for key in material.hours_by_words if key in row["description"].lower()]
    kind = material.cuisines[row["cuisine"]].kind
    usual = material.hours.get(row["cuisine"], material.hours[kind])
    options = material.hours_by_words[told[0]] if told else usual
    return "" if rng.random() < UNKNOWN_HOURS_RATE else pick(rng, options)


def coordinates(row: Mapping[str, str], material: Material) -> dict[str, str]:
    """Each street of a city is a straight line, along which the house numbers rise."""
    city, (number, _, street) = material.cities[row["location"]], row["address"].partition(" ")
    rng, width = Random(f"{row['location']} {street}"), math.sqrt(city.share) / 4  # km
    along, across = width * (int(number) / 4000 - 0.5), width * (rng.random() - 0.5)
    north, east = (along, across) if rng.random() < 0.5 else (across, along)
    latitude, longitude = city.centre
    return {
        "latitude": f"{latitude + north / KM_IN_A_DEGREE:.4f}",
        "longitude": f"{longitude + east / KM_IN_A_DEGREE / math.cos(math.radians(latitude)):.4f}",
    }


def main() -> None:
    script = Path(__file__)
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", nargs="?", type=Path, default=script.with_name("demo.csv"))
    out: Path = parser.parse_args().out
    material = read_material(script.with_suffix(".toml"))
    rows = [
        row | {"description": description(row, material)}
        for row in restaurants(Random(SEED), material)
    ]
    rows = [row | {"hours": hours(row, material)} | coordinates(row, material) for row in rows]
    with out.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)


if __name__ == "__main__":
    main()
