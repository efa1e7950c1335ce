"""The report of `advisor history import`, as JSON and in words."""

from collections.abc import Iterator
from typing import Any

from advisor.language.generation.phrases import printable
from advisor.personalization.importing import ParsedChoices


def build_report(read: ParsedChoices, catalog: str, new: int) -> dict[str, Any]:
    """Summarise an import as JSON data. `new` is how many of its choices the store lacked."""
    return {
        "catalog": catalog,
        "rows": read.rows,
        "choices": len(read.choices),
        "users": len({choice.user for choice in read.choices}),
        "items": len({choice.item_id for choice in read.choices}),
        "new": new,
        "imported_before": len(read.choices) - new,
        "without_time": sum(choice.time is None for choice in read.choices),
        "columns": read.columns,
        "good": read.good,
        "scale": read.scale,
        "matched_by": read.matched_by,
        "left_out": [each._asdict() for each in read.left_out],
    }


def report_words(report: dict[str, Any]) -> str:
    """Word the report for a person, a fact to a line."""
    return printable("\n".join(_lines(report)))


def _lines(report: dict[str, Any]) -> Iterator[str]:
    columns = ", ".join(f'{role} "{header}"' for role, header in report["columns"].items())
    yield f"Read {_count_with_noun(report['rows'], 'row')}. Columns: {columns}."
    if report["good"] is None:
        yield "No column is read as ratings, so any row can be a choice."
    else:
        scale = f" out of {report['scale']}" if report["scale"] else ""
        yield f"A rating of at least {report['good']:g}{scale} is a choice; --good changes that."
    if "time" not in report["columns"]:
        yield "No column is read as times, so the first row counts as the oldest."
    elif report["without_time"]:
        yield f"No time is given for {_count_with_noun(report['without_time'], 'choice')}."
    for each in report["left_out"]:
        first = each["first"] + (f', "{each["cell"]}"' if each["cell"] else "")
        where = first if each["rows"] == 1 else f"first on {first}"
        yield f"Left out {_count_with_noun(each['rows'], 'row')}: {each['reason']} ({where})."
    found = (_count_with_noun(report[f"{noun}s"], noun) for noun in ("choice", "user", "item"))
    ways = ", ".join(f"{count:,} by {way}" for way, count in report["matched_by"].items())
    yield "Found {} by {} of {}; matched {}.".format(*found, ways)
    before = f"; {report['imported_before']:,} imported before" if report["imported_before"] else ""
    yield f"Added {_count_with_noun(report['new'], 'choice')} to {report['catalog']}{before}."


def _count_with_noun(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
