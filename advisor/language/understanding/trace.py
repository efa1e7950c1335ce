"""Every step of reading one line, for `advisor parse`."""

from dataclasses import asdict, dataclass
from typing import Any

from advisor.language.understanding.lexicon.senses import Sense
from advisor.language.understanding.readings.reading import Reading
from advisor.language.understanding.readings.story import Part
from advisor.language.understanding.readings.utterance import Utterance
from advisor.language.understanding.scope.stances import Fired
from advisor.language.understanding.scope.term import Term
from advisor.moves import Move, UserMove


@dataclass(frozen=True)
class Trace:
    """`made` has each move, with the name of the rule that made it."""

    utterance: Utterance
    readings: list[Reading]
    terms: list[Term]
    scope_rules: list[Fired]
    made: dict[UserMove, str]

    @property
    def moves(self) -> list[UserMove]:
        """The outcome."""
        return list(self.made)

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON. Each span has its readings, the best first."""
        utterance = self.utterance
        return {
            "segments": [
                {"words": utterance.typed(s.start, s.end), "part": str(s.part), "rule": s.rule}
                for s in utterance.segments
            ],
            "spans": list(map(self._span, self.terms)),
            "scope": [{"rule": rule, "words": words} for rule, words in self.scope_rules],
            "moves": [{"rule": rule, "move": move.to_dict()} for move, rule in self.made.items()],
        }

    def _span(self, term: Term) -> dict[str, Any]:
        """A reading that lost is listed under the term in which it starts."""
        last = max((t.end for t in self.terms if t.end <= term.start), default=0)
        own = [reading for reading in self.readings if last <= reading.start < term.end]
        own.sort(key=lambda reading: (reading is not term.reading, -reading.score))
        return {
            "words": term.words,
            "stance": str(term.stance),
            "searched": term.is_words and term.part is not Part.STORY,
            "readings": [self._reading(reading, reading is term.reading) for reading in own],
        }

    def _reading(self, reading: Reading, is_chosen: bool) -> dict[str, Any]:
        cues = sorted(self.utterance.cues_of(reading.start, reading.end))
        senses: list[Sense] = [hint.wish for hint in reading.hints]
        if reading.sense is not None:
            senses.insert(0, reading.sense)
        return {
            "words": self.utterance.typed(reading.start, reading.end),
            "sense": "; ".join(map(_in_short, senses)) or f"cue {', '.join(cues)}",
            "score": reading.score,
            "evidence": {evidence.name.lower(): evidence.weight for evidence in reading.evidence},
            "chosen": is_chosen,
        }


def _in_short(sense: Sense) -> str:
    """Such as "values cuisine: Thai, Greek"."""
    fields = sense.to_dict() if isinstance(sense, Move) else asdict(sense)
    for idle in ("act", "wider"):
        fields.pop(idle, None)
    about = fields.pop("attribute", None)
    shown = [
        _field(key, value)
        for key, value in fields.items()
        if value is not None and value is not False and value not in (float("inf"), float("-inf"))
    ]
    head = " ".join(filter(None, [type(sense).__name__.lower(), about]))
    return f"{head}: {', '.join(shown)}" if shown else head


def _field(key: str, value: Any) -> str:
    if isinstance(value, list) and key == "choices":
        return f"{len(value)} choices"
    if isinstance(value, tuple | list):
        return ", ".join(map(str, value[:4])) + (f" and {len(value) - 4} more" * (len(value) > 4))
    if isinstance(value, dict):
        return f"with {value['attribute']}"
    if isinstance(value, str):
        return value
    return key if value is True else f"{key} {getattr(value, 'name', '').lower() or f'{value:g}'}"
