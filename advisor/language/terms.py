"""Step 3: mentions to terms. Each mention's neighbours, and the open question, settle its sense."""

from advisor.language.degree_terms import read_degree
from advisor.language.item_terms import read_item, read_strange_item
from advisor.language.line import Line
from advisor.language.number_terms import read_number
from advisor.language.term import Reading, Term
from advisor.language.value_terms import read_strange_value, read_value
from advisor.moves import Problem, Unclear


def read_terms(line: Line) -> list[Term]:
    found: dict[int, Term] = {}
    start = 0
    while start < len(line.mentions):
        readings = (read(line, start) for read in _READERS if start not in line.spent)
        sense, end = next(filter(None, readings), (None, start + 1))
        mention = line[start]
        found[start] = Term(line.words(start, end), sense, follows=mention.follows)
        # A name or a comparative can be a cue as well; a value is only a value.
        if end == start + 1 and not found[start].is_value:
            found[start].cues, found[start].number = mention.senses.cues, mention.number
            found[start].is_rare = mention.is_rare
        start = end
    return [term for position, term in found.items() if position not in line.spent]


def _read_name(line: Line, start: int) -> Reading:
    senses = line[start].senses
    if senses.names:
        asked = (name for name in senses.names if name.attribute == line.setting.asked)
        return next(asked, senses.names[0]), start + 1
    if "lacking" in senses.cues and senses.cues <= {"lacking", "asks"}:
        return Unclear(Problem.MISSING_ATTRIBUTE, line[start].words), start + 1
    return None


_READERS = (
    read_item,
    read_number,
    read_degree,
    read_value,
    _read_name,
    read_strange_value,
    read_strange_item,
)
