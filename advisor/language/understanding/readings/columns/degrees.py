"""Proposes levels and degrees that are made of several words: "long range", "the most seats".

A scale is a column whose values have an order. A level is a part of one ("high"), and a degree is a
comparative ("higher") or a superlative ("highest").
"""

from collections.abc import Iterator
from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from advisor.catalog import Measure
from advisor.language.understanding.lexicon.cues import Cue
from advisor.language.understanding.lexicon.senses import (
    ColumnName,
    Degree,
    Direction,
    Grade,
    Level,
    opposite_direction,
)
from advisor.language.understanding.readings.evidence import Evidence
from advisor.language.understanding.readings.reading import Reading
from advisor.language.understanding.readings.scoring.shared_evidence import (
    label_evidence,
    mention_evidence,
    neighbour_evidence,
    scale_evidence,
    story_evidence,
)
from advisor.language.understanding.readings.utterance import Mention, Utterance
from advisor.language.understanding.tokens.word_classes import is_content


class _Form(Enum):
    LEVEL = auto()
    COMPARATIVE = auto()
    SUPERLATIVE = auto()


class _Modifier(NamedTuple):
    """A word such as "long" or "most", which needs the name of a scale beside it."""

    start: int
    end: int
    direction: Direction | None  # None is whichever way is better
    form: _Form


_MODIFIER_CUES: dict[Cue, tuple[Direction | None, _Form]] = {
    Cue.HIGH: ("more", _Form.LEVEL),
    Cue.LOW: ("less", _Form.LEVEL),
    Cue.PRAISE: (None, _Form.LEVEL),
    Cue.MORE: ("more", _Form.COMPARATIVE),
    Cue.LESS: ("less", _Form.COMPARATIVE),
    Cue.BETTER: (None, _Form.COMPARATIVE),
    Cue.MOST: ("more", _Form.SUPERLATIVE),
    Cue.LEAST: ("less", _Form.SUPERLATIVE),
    Cue.BEST: (None, _Form.SUPERLATIVE),
}
_COUNTING_WORDS = ("most", "more", "fewest", "fewer", "least", "many", "lots", "loads", "plenty")
_REVIEW_WORDS = ("reviews", "ratings", "reviewed")


def propose_degrees(utterance: Utterance) -> Iterator[Reading]:
    """Yield a reading for each modifier with the name of a scale, or with an adjective for one."""
    for modifier in _find_modifiers(utterance):
        for mention, naming in _scales_beside(utterance, modifier.start, modifier.end):
            if _can_modify(utterance, modifier, mention.name):
                yield _modified_scale(utterance, modifier, mention, naming)
    yield from _modified_adjectives(utterance)
    yield from _the_best(utterance)


def _find_modifiers(utterance: Utterance) -> Iterator[_Modifier]:
    for (start, end), cues in utterance.cues.items():
        if utterance[start - 1].word != "how":  # "how many seats?" wishes for no more
            for cue in cues & _MODIFIER_CUES.keys():
                yield _Modifier(start, end, *_MODIFIER_CUES[cue])
    # What is said of one scale can be said of another: "a roomy trunk", "the quickest to charge".
    for start, end, sense in utterance.column_senses:
        if isinstance(sense, Level) and sense.grade is not Grade.MIDDLE and end - start == 1:
            if utterance.lexicon.meaning(sense.attribute).topic == "size":
                yield _Modifier(start, end, _direction_of(sense), _Form.LEVEL)
        elif isinstance(sense, Degree) and _suits_other_scales(utterance, start, end, sense):
            form = _Form.SUPERLATIVE if sense.extreme else _Form.COMPARATIVE
            yield _Modifier(start, end, sense.direction, form)


def _direction_of(level: Level) -> Direction:
    return "less" if level.grade is Grade.LOW else "more"


def _is_money(utterance: Utterance, attribute: str) -> bool:
    return utterance.lexicon.meaning(attribute).measure is Measure.MONEY


def _suits_other_scales(utterance: Utterance, start: int, end: int, degree: Degree) -> bool:
    if utterance.cues_of(start, end) & _MODIFIER_CUES.keys():
        return False  # it is a modifier already
    if utterance.lexicon.meaning(degree.attribute).measure is Measure.RANK:
        return False  # its numbers run against the words
    if not _is_money(utterance, degree.attribute):
        return True
    # The "cheapest lift pass" is about the price, and not about the number of lifts.
    return all(_is_money(utterance, m.name.attribute) for m in utterance.mentions_after(end))


def _scales_beside(
    utterance: Utterance, start: int, end: int
) -> list[tuple[Mention, tuple[Evidence, ...]]]:
    """Return the scales that are named beside a modifier, with evidence of how near each is."""
    if after := utterance.mentions_after(end):
        found = [(mention, mention_evidence(mention)) for mention in after]
    elif not is_content(utterance[end]):  # "weighs the least"
        found = [(m, mention_evidence(m)) for m in utterance.mentions_before(start)]
    elif utterance[start].word == "most":  # with one word between
        # "The most affordable starred place" is about the price, and not about the stars.
        levels = {s.attribute for s in utterance.column_senses_from(end) if isinstance(s, Level)}
        further = utterance.mentions_after(end + 1)
        found = [(m, (Evidence.NAMED_NEARBY,)) for m in further if levels <= {m.name.attribute}]
    else:
        found = []
    return [(m, naming) for m, naming in found if utterance.lexicon.scale(m.name.attribute)]


def _can_modify(utterance: Utterance, modifier: _Modifier, name: ColumnName) -> bool:
    start, end, direction, form = modifier
    if name.loose and _is_money(utterance, name.attribute) and not utterance.cues_of(start, end):
        return False  # "quicker charging" is not about what is charged
    is_praise = direction is None and form is _Form.LEVEL
    if not (is_praise and utterance.catalog.columns[name.attribute].has_words):
        return True
    # Where "Good" is a value of the food, "good food" means that value.
    matches = utterance.lexicon.values.find(utterance.text(start, end))
    return all(match.attribute != name.attribute for match in matches)


def _modified_scale(
    utterance: Utterance, modifier: _Modifier, mention: Mention, naming: tuple[Evidence, ...]
) -> Reading:
    attribute = mention.name.attribute
    meaning = utterance.lexicon.meaning(attribute)
    start, end = min(modifier.start, mention.start), max(modifier.end, mention.end)
    direction = meaning.better or "more"
    if modifier.direction:
        direction = utterance.lexicon.direction_in(attribute, modifier.direction)
    sense: Level | Degree
    if modifier.form is not _Form.LEVEL:
        sense = Degree(attribute, direction, extreme=modifier.form is _Form.SUPERLATIVE)
    elif direction == "less":
        sense = Level(attribute, Grade.LOW)
    else:
        is_very = Cue.VERY in utterance.cues_of(start - 1, start)
        sense = Level(attribute, Grade.TOP if is_very else Grade.HIGH)
    reading = _scale_reading(utterance, start, end, sense, Evidence.MODIFIER, *naming)
    is_counting = utterance[modifier.start].word in _COUNTING_WORDS
    counts_reviews = is_counting and utterance[mention.end - 1].word in _REVIEW_WORDS
    if counts_reviews and meaning.measure is Measure.RATING:
        reading = reading.with_evidence([Evidence.NOT_A_COUNT])
    return reading.with_evidence(label_evidence(utterance, reading, attribute))


def _scale_reading(
    utterance: Utterance, start: int, end: int, sense: Level | Degree, *evidence: Evidence
) -> Reading:
    shared = scale_evidence(utterance, sense) + story_evidence(utterance, start)
    return Reading(start, end, sense, shared + evidence)


def _modified_adjectives(utterance: Utterance) -> Iterator[Reading]:
    """Yield readings of "the most complicated", "less heavy", "too dear" and "really big"."""
    listed = (Evidence.LISTED_WORDING, Evidence.SEVERAL_WORDS)
    for start, end, level in utterance.column_senses:
        if not isinstance(level, Level) or level.grade is Grade.MIDDLE:
            continue
        direction, adverb = _direction_of(level), utterance[start - 1].word
        senses: dict[Cue, Level | Degree] = {
            Cue.MOST: Degree(level.attribute, direction, extreme=True),
            Cue.LEAST: Degree(level.attribute, opposite_direction(direction), extreme=True),
            Cue.MORE: Degree(level.attribute, direction),
            Cue.LESS: Degree(level.attribute, opposite_direction(direction)),
            Cue.VERY: replace(level, grade=Grade.TOP) if direction == "more" else level,
        }
        if adverb == "too" and utterance.context.has_item:
            yield _scale_reading(utterance, start - 1, end, senses[Cue.LESS], *listed)
        for cue in utterance.cues_of(start - 1, start) & senses.keys():
            if adverb in ("most", "least", "more", "less") or cue is Cue.VERY:
                around = neighbour_evidence(utterance, start - 1, end, senses[cue])
                yield _scale_reading(utterance, start - 1, end, senses[cue], *listed, *around)


def _the_best(utterance: Utterance) -> Iterator[Reading]:
    """Yield readings of "the best" with no scale named, which goes by the main rating or rank."""
    catalog = utterance.catalog
    column = catalog.main_column(Measure.RATING) or catalog.main_column(Measure.RANK)
    if not column:
        return
    sense = Degree(column.attribute.name, column.attribute.meaning.better or "more", extreme=True)
    for at, token in enumerate(utterance.tokens):
        is_the_best = token.word == "best" and utterance[at - 1].word in ("the", "your", "", "very")
        if is_the_best and utterance[at + 1].word not in ("for", "to", "of"):
            yield _scale_reading(utterance, at, at + 1, sense, Evidence.CUE)
