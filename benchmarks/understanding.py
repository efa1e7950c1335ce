"""The accuracy table of docs/chatting.md: python -m benchmarks.understanding DATA

DATA/utterances has a folder for each corpus: catalog.csv, corpus.json and dev.jsonl.
"""

import json
import sys
from pathlib import Path
from statistics import mean
from typing import Any

from advisor import Advisor, Catalog
from advisor.catalog import Column
from advisor.frontends.tables import Row, print_rows
from advisor.moves import AttemptConstrain, Constraint, ProvideRelax, RecommendItem, RejectConstrain
from advisor.retrieval import Search

INTENTS = ("accept_item", "reject_item", "ask_detail", "quit")


def constraint_from_label(column: Column, values: list[str]) -> Constraint:
    """Return the constraint that a corpus's label stands for."""
    is_number = column.is_numeric
    codes = (column.code(float(value) if is_number else value) for value in values)
    return Constraint(
        column.attribute.name, any_of=tuple(column.values[c] for c in codes if c is not None)
    )


def score_turn(advisor: Advisor, turn: dict[str, Any]) -> tuple[bool, bool | None]:
    """Return whether a turn's wishes were read right, and whether its intent was, if it has one.

    Wishes are right if each leaves the same items as its label.
    """
    catalog = advisor.catalog

    def items_left(wish: Constraint) -> set[int]:
        column = catalog.columns[wish.attribute]
        known = catalog.rows[column.cells[0] < column.size]
        return set(Search(catalog, known).constrained(wish).rows.tolist())

    offer = RecommendItem(catalog.id_at(0)) if turn["offered"] else None
    moves = advisor.understand(
        turn["text"], after=AttemptConstrain(turn["asked"]) if turn["asked"] else offer
    )
    understood = {m.attribute: items_left(m) for m in moves if isinstance(m, Constraint)}
    meant = {
        n: items_left(constraint_from_label(catalog.columns[n], v))
        for n, v in turn["constraints"].items()
    }
    waived = {m.attribute for m in moves if isinstance(m, RejectConstrain | ProvideRelax)}
    intents = {move.act for move in moves if move.act in INTENTS}
    return (
        (understood, waived) == (meant, set(turn["dont_care"])),
        intents == set(filter(None, [turn["intent"]])) if "intent" in turn else None,
    )


def row_for(corpus: Path) -> Row:
    """Return the accuracy on one corpus, as a row of the table."""
    attributes = json.loads((corpus / "corpus.json").read_text("utf-8"))["attributes"]
    advisor = Advisor(Catalog.load(corpus / "catalog.csv", attributes=attributes))
    turns = map(json.loads, (corpus / "dev.jsonl").read_text("utf-8").splitlines())
    wishes, intents = zip(*(score_turn(advisor, turn) for turn in turns), strict=True)
    return {
        "corpus": corpus.name,
        "turns": len(wishes),
        "wishes": f"{mean(wishes):.1%}",
        "intent": f"{mean(right for right in intents if right is not None):.1%}",
    }


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    corpora = sorted(Path(sys.argv[1]).glob("utterances/*/corpus.json"))
    print_rows([row_for(described.parent) for described in corpora])
