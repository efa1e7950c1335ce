"""The record of how an utterance was read, which `advisor parse` prints."""

import math
from dataclasses import asdict, dataclass
from typing import Any

from advisor.language.understanding.lexicon.senses import (
    ColumnName,
    FreeText,
    Grade,
    ItemReference,
    Sense,
    ValueSet,
)
from advisor.language.understanding.readings.reading import Reading
from advisor.language.understanding.readings.segments import Part
from advisor.language.understanding.readings.utterance import Utterance
from advisor.language.understanding.scope.rules import FiredRule
from advisor.language.understanding.scope.terms import Term
from advisor.moves import Move, UserMove

RuleByMove = dict[UserMove, str]  # the moves in order, each with the name of the rule that made it
_SENSE_LABELS: dict[type, str] = {
    ValueSet: "values",
    ColumnName: "name",
    ItemReference: "named",
    FreeText: "words",
}
_MOST_VALUES_SHOWN = 4


@dataclass(frozen=True)
class Trace:
    """The result of each stage of reading one utterance."""

    utterance: Utterance
    readings: list[Reading]
    terms: list[Term]
    scope_rules: list[FiredRule]
    rule_by_move: RuleByMove

    @property
    def moves(self) -> list[UserMove]:
        """The moves that were found."""
        return list(self.rule_by_move)

    def to_dict(self) -> dict[str, Any]:
        """Return the trace as plain JSON, with the chosen reading of each span first."""
        utterance = self.utterance
        return {
            "segments": [
                {"words": utterance.typed(s.start, s.end), "part": str(s.part), "rule": s.rule}
                for s in utterance.segments
            ],
            "spans": list(map(self._span, self.terms)),
            "scope": [fired._asdict() for fired in self.scope_rules],
            "moves": [
                {"rule": rule, "move": move.to_dict()} for move, rule in self.rule_by_move.items()
            ],
        }

    def _span(self, term: Term) -> dict[str, Any]:
        """Describe a term, with the readings that start in it or in the fillers before it."""
        last = max((t.end for t in self.terms if t.end <= term.start), default=0)
        own = [reading for reading in self.readings if last <= reading.start < term.end]
        own.sort(key=lambda reading: (reading is not term.reading, -reading.score))
        return {
            "words": term.text,
            "stance": str(term.stance),
            "searched": term.is_free_text and term.part is not Part.STORY,
            "readings": [self._reading(reading, reading is term.reading) for reading in own],
        }

    def _reading(self, reading: Reading, is_chosen: bool) -> dict[str, Any]:
        cues = sorted(self.utterance.cues_of(reading.start, reading.end))
        senses: list[Sense] = [hint.wish for hint in reading.hints]
        if reading.sense is not None:
            senses.insert(0, reading.sense)
        return {
            "words": self.utterance.typed(reading.start, reading.end),
            "sense": "; ".join(map(_summary, senses)) or f"cue {', '.join(cues)}",
            "score": reading.score,
            "evidence": {evidence.name.lower(): evidence.weight for evidence in reading.evidence},
            "chosen": is_chosen,
        }


def _summary(sense: Sense) -> str:
    """Return a sense in a few words, such as "values cuisine: Thai, Greek"."""
    fields = sense.to_dict() if isinstance(sense, Move) else asdict(sense)
    for hidden in ("act", "wider"):
        fields.pop(hidden, None)
    label = _SENSE_LABELS.get(type(sense), type(sense).__name__.lower())
    head = " ".join(filter(None, [label, fields.pop("attribute", None)]))
    shown = [_field_summary(key, value) for key, value in fields.items() if _is_set(value)]
    return f"{head}: {', '.join(shown)}" if shown else head


def _is_set(value: Any) -> bool:
    return value is not None and value is not False and value not in (math.inf, -math.inf)


def _field_summary(key: str, value: Any) -> str:
    match value:
        case list() if key == "choices":
            return f"{len(value)} choices"
        case list() | tuple():
            first = ", ".join(map(str, value[:_MOST_VALUES_SHOWN]))
            more = len(value) - _MOST_VALUES_SHOWN
            return f"{first} and {more} more" if more > 0 else first
        case dict():  # a range's partner
            return f"with {value['attribute']}"
        case str():
            return value
        case True:
            return key
        case Grade():
            return f"{key} {value.name.lower()}"
    return f"{key} {value:g}"
