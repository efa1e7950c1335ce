"""Proposing levels and degrees that are put together: "long range", "the most seats"."""

from collections.abc import Iterator
from dataclasses import replace

from advisor.catalog import Measure
from advisor.language.understanding.lexicon.cues import Cue
from advisor.language.understanding.lexicon.senses import (
    Degree,
    Direction,
    Grade,
    Level,
    Range,
    Values,
    opposite,
)
from advisor.language.understanding.readings.columns.listed_words import scale_evidence
from advisor.language.understanding.readings.evidence import Evidence
from advisor.language.understanding.readings.numbers.quantities import BOUNDS, CLOSING_BOUNDS
from advisor.language.understanding.readings.ranges import bounded
from advisor.language.understanding.readings.reading import Reading, holding
from advisor.language.understanding.readings.surroundings import (
    label_evidence,
    name_evidence,
    neighbour_evidence,
    story_evidence,
)
from advisor.language.understanding.readings.utterance import Mention, Utterance
from advisor.language.understanding.tokens.word_classes import is_content
from advisor.moves import Problem, Unclear

# Each cue's direction, where None is whichever way is better; and what it makes.
_MODIFIERS: dict[Cue, tuple[Direction | None, str]] = {
    Cue.HIGH: ("more", "level"),
    Cue.LOW: ("less", "level"),
    Cue.PRAISE: (None, "level"),
    Cue.MORE: ("more", "comparative"),
    Cue.LESS: ("less", "comparative"),
    Cue.BETTER: (None, "comparative"),
    Cue.MOST: ("more", "extreme"),
    Cue.LEAST: ("less", "extreme"),
    Cue.BEST: (None, "extreme"),
}
_OF_COUNTS = ("most", "more", "fewest", "fewer", "least", "many", "lots", "loads", "plenty")
_GRADES: dict[Direction, Grade] = {"less": Grade.LOW, "more": Grade.HIGH}
_Modifier = tuple[int, int, Direction | None, str]


def propose_degrees(utterance: Utterance) -> Iterator[Reading]:
    """A modifier with the name of a scale, or with an adjective for one."""
    for start, end, direction, makes in _modifiers(utterance):
        for mention, is_adjacent in _scales_beside(utterance, start, end):
            name = mention.name.attribute
            is_money = utterance.lexicon.meaning(name).measure is Measure.MONEY
            if is_money and mention.name.loose and not utterance.cues_of(start, end):
                continue  # "quicker charging" is not about what is charged
            way = direction or utterance.lexicon.meaning(name).better or "more"
            sense = _sense(name, way, makes)
            if direction or makes != "level" or not _is_value(utterance, start, end, name):
                beside = name_evidence(mention) if is_adjacent else (Evidence.NAMED_NEARBY,)
                first, last = min(start, mention.start), max(end, mention.end)
                if sense == Level(name, Grade.HIGH) and Cue.VERY in utterance.cues_of(
                    first - 1, first
                ):
                    sense = Level(name, Grade.TOP)
                is_counted = utterance[start].word in _OF_COUNTS and utterance[
                    mention.end - 1
                ].word in ("reviews", "ratings", "reviewed")
                misfit = holding(
                    {
                        Evidence.NOT_A_COUNT: is_counted
                        and utterance.lexicon.meaning(name).measure is Measure.RATING
                    }
                )
                reading = _reading(utterance, first, last, sense)
                completed = label_evidence(utterance, reading, name)
                yield reading.plus([Evidence.MODIFIER, *beside, *misfit, *completed])
    yield from _graded_adjectives(utterance)
    yield from _the_best(utterance)


def _modifiers(utterance: Utterance) -> Iterator[_Modifier]:
    for (start, end), cues in utterance.cues.items():
        if utterance[start - 1].word != "how":  # "how many seats?" wishes for no more
            yield from ((start, end, *_MODIFIERS[cue]) for cue in cues & _MODIFIERS.keys())
    # What is said of one scale can be said of another: "a roomy trunk", "the quickest to charge".
    for start, end, sense in utterance.column_senses:
        if isinstance(sense, Level) and sense.grade is not Grade.MIDDLE and end - start == 1:
            is_size = utterance.lexicon.meaning(sense.attribute).topic == "size"
            if is_size:
                yield start, end, "less" if sense.grade is Grade.LOW else "more", "level"
        elif isinstance(sense, Degree) and _is_transferable(utterance, start, end, sense):
            yield start, end, sense.direction, "extreme" if sense.extreme else "comparative"


def _is_transferable(utterance: Utterance, start: int, end: int, degree: Degree) -> bool:
    """The "cheapest lift pass" is about the price, and not about the number of lifts."""
    is_money = utterance.lexicon.meaning(degree.attribute).measure is Measure.MONEY
    named = (mention.name.attribute for mention in utterance.names_after(end))
    is_other = any(utterance.lexicon.meaning(name).measure is not Measure.MONEY for name in named)
    return not (utterance.cues_of(start, end) & _MODIFIERS.keys() or (is_money and is_other))


def _scales_beside(utterance: Utterance, start: int, end: int) -> Iterator[tuple[Mention, bool]]:
    """Right after the modifier, one word further, or before it: "weighs the least"."""
    after = utterance.names_after(end)
    skips = is_content(utterance[end]) and not after and utterance[start].word == "most"
    # "The most affordable starred place" is about the price, and not about the stars.
    graded = {
        s.attribute for at, _, s in utterance.column_senses if at == end and isinstance(s, Level)
    }
    beyond = utterance.names_after(end + 1) if skips else []
    further = [mention for mention in beyond if graded <= {mention.name.attribute}]
    is_last = not is_content(utterance[end])
    before = utterance.names_before(start) if is_last and not after else []
    for mentions, is_adjacent in ((after, True), (before, True), (further, False)):
        yield from ((m, is_adjacent) for m in mentions if utterance.lexicon.scale(m.name.attribute))


def _is_value(utterance: Utterance, start: int, end: int, attribute: str) -> bool:
    """Where "Good" is a value of the food, "good food" means that value."""
    return utterance.catalog.columns[attribute].has_words and any(
        match.attribute == attribute
        for match in utterance.lexicon.values.find(utterance.text(start, end))
    )


def _sense(attribute: str, direction: Direction, makes: str) -> Level | Degree:
    if makes == "level":
        return Level(attribute, _GRADES[direction])
    return Degree(attribute, direction, extreme=makes == "extreme")


def _reading(utterance: Utterance, start: int, end: int, sense: Level | Degree) -> Reading:
    evidence = scale_evidence(utterance, sense) + story_evidence(utterance, start)
    return Reading(start, end, sense, evidence)


def _graded_adjectives(utterance: Utterance) -> Iterator[Reading]:
    """Such as "the most complicated", "less heavy" and "really big"."""
    for start, end, sense in utterance.column_senses:
        if not isinstance(sense, Level) or sense.grade is Grade.MIDDLE:
            continue
        own: Direction = "less" if sense.grade is Grade.LOW else "more"
        graded: dict[Cue, Level | Degree] = {
            Cue.MOST: Degree(sense.attribute, own, extreme=True),
            Cue.LEAST: Degree(sense.attribute, opposite(own), extreme=True),
            Cue.MORE: Degree(sense.attribute, own),
            Cue.LESS: Degree(sense.attribute, opposite(own)),
            Cue.VERY: replace(sense, grade=Grade.TOP) if own == "more" else sense,
        }
        if utterance[start - 1].word == "too" and utterance.context.has_item:
            reading = _reading(utterance, start - 1, end, graded[Cue.LESS])
            yield reading.plus([Evidence.LISTED_WORDING, Evidence.SEVERAL_WORDS])
        for cue in utterance.cues_of(start - 1, start) & graded.keys():
            if utterance[start - 1].word in ("most", "least", "more", "less") or cue is Cue.VERY:
                reading = _reading(utterance, start - 1, end, graded[cue])
                around = neighbour_evidence(utterance, start - 1, end, graded[cue])
                yield reading.plus([Evidence.LISTED_WORDING, Evidence.SEVERAL_WORDS, *around])


def _the_best(utterance: Utterance) -> Iterator[Reading]:
    """With no scale named, "the best" goes by the main rating or rank."""
    catalog = utterance.catalog
    column = catalog.main_column(Measure.RATING) or catalog.main_column(Measure.RANK)
    for at, token in enumerate(utterance.tokens):
        is_the_best = token.word == "best" and utterance[at + 1].word not in ("for", "to", "of")
        if column and is_the_best and utterance[at - 1].word in ("the", "your", "", "very"):
            sense = Degree(column.attribute.name, column.attribute.meaning.better or "more", True)
            yield _reading(utterance, at, at + 1, sense).plus([Evidence.CUE])


def propose_bounded_values(utterance: Utterance, values: list[Reading]) -> Iterator[Reading]:
    """A value on a scale with a bound around it: "at least good", "moderate or cheaper"."""
    for reading in values:
        if not isinstance(sense := reading.sense, Values):
            continue
        column = utterance.lexicon.scale(sense.attribute)
        codes = (
            [column.code(value) for value in sense.values] if column and column.has_words else []
        )
        if not column or not codes:
            yield from _incomparable(utterance, reading, sense)
            continue
        ranks = [column.attribute.ranks[code] for code in codes if code is not None]
        closing, end = utterance.cue_from(reading.end, *CLOSING_BOUNDS)
        start = utterance.cue_until(reading.start, *BOUNDS)
        bound = closing or (start is not None and utterance.cue_from(start, *BOUNDS)[0])
        if bound:
            span = bounded(
                Range(sense.attribute, min(ranks), max(ranks)), bound, column.attribute.meaning
            )
            first = reading.start if closing or start is None else start
            yield Reading(
                first, end, span, (*reading.evidence, Evidence.HAS_BOUND, Evidence.SEVERAL_WORDS)
            )


def _incomparable(utterance: Utterance, reading: Reading, values: Values) -> Iterator[Reading]:
    """With no order among the values, "IPX5 or better" must not be taken as IPX5 alone."""
    closing, end = utterance.cue_from(reading.end, Cue.OR_BETTER, Cue.OR_WORSE)
    if closing and not is_content(utterance[end]):
        words = utterance.typed(reading.start, end)
        unclear = Unclear(Problem.NO_AMOUNTS, words, values.attribute)
        yield Reading(reading.start, end, unclear, reading.evidence)
