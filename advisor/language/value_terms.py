"""Catalog values, and which attribute each is of."""

from advisor.catalog import Kind
from advisor.language.grades import as_wish
from advisor.language.line import Line
from advisor.language.mentions import Mention
from advisor.language.quantities import AFTER, BOUNDS, bounded
from advisor.language.senses import Named, Span, Strength, Values
from advisor.language.term import Reading, Sense
from advisor.language.wordlists import english, is_everyday
from advisor.language.words import stems
from advisor.moves import Constraint, Problem, Unclear

_NEAR_ONES = 3
# Cues that a phrase can have and still be a value without being asked for.
_MILD_CUES = {"lacking", "unit", "money", "high", "low"}
Candidates = dict[str, Values | Span]


def read_value(line: Line, start: int) -> Reading:
    """A value, with any bound around it: "Thai", "at least good", "cheap or better"."""
    opening = "" if line[start].senses.values else line[start].cue_among(BOUNDS)
    position = start + bool(opening)
    if not (candidates := _candidates(line[position])):
        return None
    end = position + 1
    named = line.names_beside(start, end + bool(line[end].cue_among(AFTER)), list(candidates))
    asked = [line.setting.asked] if line.setting.asked in candidates else []
    attributes = list(named) or asked or _unprompted(line, position, candidates)
    if not attributes or (not named and _is_just_talk(line, position, attributes[0])):
        return None
    end += end in named.values()
    closing = line[end].cue_among(AFTER)
    span = _as_span(line, candidates[attributes[0]]) if len(attributes) == 1 else None
    if not span and (opening or closing) and any(map(str.isdigit, line[position].words)):
        return Unclear(Problem.NOT_COMPARABLE, attribute=attributes[0]), end + bool(closing)
    if opening and not span:
        return None
    line.spent.update(named.values())
    if span and (opening or closing):
        better = line.lexicon.topics[span.attribute].better
        return bounded(span, opening or closing, better), end + bool(closing)
    sense = _settled(line, position, [candidates[name] for name in attributes])
    return sense, end + (isinstance(sense, Values) and _qualifies_next(line, sense, end))


def read_strange_value(line: Line, start: int) -> Reading:
    """A rare word where a value should be: "Klingon food", "in Gotham"."""
    if not (mention := line[start]).is_rare:
        return None
    named = line.names_at(start + 1, Kind.CHOICE, Kind.LIST)
    if line[start - 1].has("in") and mention.words.istitle():
        named += [name for name in line.columns if line.lexicon.topics[name].name == "place"]
    return (Unclear(Problem.MISSING_VALUE, mention.words, named[0]), start + 1) if named else None


def _candidates(mention: Mention) -> Candidates:
    spans: Candidates = {span.attribute: span for span in mention.senses.spans}
    values = (v for v in mention.senses.values if v.strength > Strength.MISSING or not spans)
    return {value.attribute: value for value in values} or spans


def _unprompted(line: Line, position: int, candidates: Candidates) -> list[str]:
    """The attributes that a value may be of when none was named or asked about."""
    mention, lexicon = line[position], line.lexicon
    if any(name.attribute in lexicon.features and not name.loose for name in mention.senses.names):
        # "Vegetarian restaurant" is the cuisine; "vegetarian" elsewhere is the feature.
        return list(candidates)[:1] if line[position + 1].has("noun") else []
    if mention.has("noun"):
        # "Hotel" is a type, and not just the noun, when it is set against another type.
        beside = line[position - 1], line[position + 1]
        is_type = line.is_one_phrase or any(m.has("or", "not", "instead_of") for m in beside)
        return (
            list(candidates)[:1]
            if is_type and not (beside[1].has("or") and not line[position + 2].senses.values)
            else []
        )
    is_clear = line.is_one_phrase or line[position + 1].cue_among(AFTER)
    cues = (
        mention.senses.cues
        - _MILD_CUES
        - ({"good"} if is_clear and not line.setting.on_show else set())
    )
    if cues or mention.number is not None or (_is_vague(mention) and not is_clear):
        return []
    # An obscure column, such as OpenStreetMap's roof colour, must be named.
    known = [name for name in candidates if lexicon.topics[name].name or len(mention.words) > 5]
    askable = [name for name in candidates if name in lexicon.catalog.weights] or known
    are_alike = len({lexicon.topics[name].name or name for name in askable}) == 1
    is_missing = all(
        isinstance(c, Values) and c.strength is Strength.MISSING for c in candidates.values()
    )
    return askable[:1] if are_alike or is_missing else askable


def _is_vague(mention: Mention) -> bool:
    first, *more = stems(mention.words) or ("",)
    return not more and (len(first) < 2 or first in english("vague") or first in english("fillers"))


def _is_just_talk(line: Line, position: int, attribute: str) -> bool:
    """Whether an everyday word is not the value that it spells: "a nice hotel", "none of them"."""
    mention = line[position]
    if line.lexicon.topics[attribute].name == "place" and is_everyday(mention.words.lower()):
        return (
            mention.follows[-1:] == ("a",)
            and mention.words.islower()
            and not line[position + 1].senses.names
        )
    return mention.has("not", "no", "and", "or", "any", "in", "does") and line.thing_count > 1


def _settled(line: Line, position: int, senses: list[Values | Span]) -> Sense:
    words, first = line[position].words, senses[0]
    if len(senses) > 1:
        choices = tuple(as_wish(line.columns[sense.attribute], sense) for sense in senses)
        return Unclear(Problem.AMBIGUOUS, words, choices=choices)
    if not isinstance(first, Values):
        return first
    if first.strength is Strength.MISSING:
        near = tuple(
            Constraint(first.attribute, any_of=(value,)) for value in first.values[:_NEAR_ONES]
        )
        return Unclear(Problem.MISSING_VALUE, words, first.attribute, near)
    return _item_with(line, position, first) or first


def _item_with(line: Line, position: int, values: Values) -> Named | None:
    """The item on show that "the Greek one" points at, if just one is Greek."""
    determiner = "".join(line[position].follows[-1:])
    if determiner not in ("this", "that") and not (
        determiner == "the" and line[position + 1].has("noun")
    ):
        return None
    column = line.columns[values.attribute]
    rows = {item_id: line.lexicon.catalog.row_of(item_id) for item_id in line.setting.on_show}
    having = [
        i
        for i, row in rows.items()
        if row is not None and set(column.values_at(row)) & set(values.values)
    ]
    return Named(having[0]) if len(having) == 1 else None


def _qualifies_next(line: Line, first: Values, position: int) -> bool:
    """Where an item has one cuisine, "Korean barbecue" is Korean."""
    second, name = line[position], first.attribute
    is_one_of_a_kind = (
        line.columns[name].attribute.kind is Kind.CHOICE and line.lexicon.topics[name].adjective > 0
    )
    return is_one_of_a_kind and not second.follows and name in _candidates(second)


def _as_span(line: Line, sense: Values | Span) -> Span | None:
    if isinstance(sense, Span):
        return sense
    column = line.columns[sense.attribute]
    if column.attribute.kind is not Kind.ORDERED or not sense.values:
        return None
    ranks = [column.attribute.ranks[column.values.index(value)] for value in sense.values]
    return Span(sense.attribute, min(ranks), max(ranks))
