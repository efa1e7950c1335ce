"""The evidence that several proposers share: from a reading's column, and from nearby words."""

from collections.abc import Iterator
from dataclasses import replace

from advisor.catalog import NumberColumn
from advisor.catalog.kinds.number import MOST_BANDS
from advisor.language.understanding.lexicon.cues import QUALIFIERS, Cue
from advisor.language.understanding.lexicon.phrases import stems_of
from advisor.language.understanding.lexicon.senses import Degree, Level, Sense, ValueSet
from advisor.language.understanding.readings.evidence import Evidence, evidence_where
from advisor.language.understanding.readings.numbers.ranges import has_few_levels
from advisor.language.understanding.readings.reading import Reading
from advisor.language.understanding.readings.segments import Part
from advisor.language.understanding.readings.utterance import Mention, Utterance
from advisor.language.understanding.tokens.word_classes import is_content, word_class

# Words with only these cues do not steer the conversation, and so can still be a wish.
_WEAK_CUES = {*QUALIFIERS, Cue.PROCEED, Cue.NOUN, Cue.THAT_ITEM}
_SPARSE_BELOW = 0.2  # of the cells are filled


def column_evidence(utterance: Utterance, attribute: str) -> tuple[Evidence, ...]:
    """Return the evidence on how likely a column is to be meant, whatever the words."""
    catalog, meaning = utterance.catalog, utterance.lexicon.meaning(attribute)
    column = catalog.columns.get(attribute)
    return evidence_where(
        {
            Evidence.ASKED_COLUMN: attribute in catalog.weights,
            Evidence.ASKED_ABOUT: attribute == utterance.context.asked,
            Evidence.MINOR_COLUMN: meaning.minor,
            Evidence.SPARSE_COLUMN: column and column.totals.sum() < _SPARSE_BELOW * len(catalog),
        }
    )


def scale_evidence(utterance: Utterance, sense: Level | Degree | ValueSet) -> tuple[Evidence, ...]:
    """Return the evidence on how well a column suits a level or a degree.

    Of a price band and a cost, "cheap" is about the band, and "the cheapest" about the cost.
    """
    column = utterance.catalog.columns[sense.attribute]
    meaning, is_extreme = column.attribute.meaning, isinstance(sense, Degree) and sense.extreme
    is_band = meaning.topic == "price" and has_few_levels(column)
    is_fine = isinstance(column, NumberColumn) and len(column.distinct) > MOST_BANDS
    if meaning.pair:
        is_main = meaning.limit == _limit_for(sense)
    else:
        is_main = (meaning.main and not is_band) or "size" in column.attribute.label.split()
    return column_evidence(utterance, sense.attribute) + evidence_where(
        {
            Evidence.MAIN_COLUMN: is_main,
            Evidence.COARSE_COLUMN: is_band and not is_extreme,
            Evidence.FINE_COLUMN: is_fine and is_extreme,
        }
    )


def _limit_for(sense: Level | Degree | ValueSet) -> str:
    """Of a pair of columns, choose the minimum for the shortest and the maximum for the longest."""
    return "min" if isinstance(sense, Degree) and sense.direction == "less" else "max"


def label_evidence(utterance: Utterance, reading: Reading, attribute: str) -> tuple[Evidence, ...]:
    """Return the evidence from a word of a column's label that stands outside the reading.

    In "the highest score from critics", the critics tell Critic Score from User Score.
    """
    label = set(stems_of(utterance.lexicon.label(attribute)))
    inside = set(utterance.stems[reading.start : reading.end])
    said = {token.stem for token in utterance.tokens if token.word not in word_class("fillers")}
    return evidence_where({Evidence.LABEL_WORD_NEARBY: label & inside and label & (said - inside)})


def story_evidence(utterance: Utterance, start: int) -> tuple[Evidence, ...]:
    """Return the evidence that the words from `start` tell of something, and ask for nothing."""
    part = utterance.parts[start]
    first = utterance.segment_at(start).start
    opening = {token.word for token in utterance.tokens[first : first + 2]}
    is_from_somewhere = part is not Part.REQUEST and utterance[start - 1].word == "from"
    return evidence_where(
        {
            Evidence.IN_A_STORY: part is Part.STORY,
            Evidence.IN_THE_BACKGROUND: part is Part.BACKGROUND,
            Evidence.ABOUT_OTHERS: part is Part.BACKGROUND and opening.isdisjoint({"i", "we"}),
            Evidence.OWNED: _is_owned(utterance, start),
            Evidence.ORIGIN: is_from_somewhere or utterance.follows_cue(start, Cue.ORIGIN),
        }
    )


def _is_owned(utterance: Utterance, start: int) -> bool:
    cue_start = utterance.start_of_cue_before(start, Cue.OWNED)
    if cue_start is None:
        return False
    is_phrase = start - cue_start > 1
    return is_phrase or not utterance.is_request(start) or utterance[cue_start - 1].word == "about"


def neighbour_evidence(
    utterance: Utterance, start: int, end: int, sense: Sense | None = None
) -> tuple[Evidence, ...]:
    """Return the evidence that a span belongs to a phrase around it, and so is no wish."""
    steering = [span for span, cues in utterance.cues.items() if cues - _WEAK_CUES]
    is_inside = any(a <= start < b and (a < start or b > end) for a, b in steering)
    named = (m.name.attribute for m in utterance.mentions if m.start == end and not m.name.loose)
    following, features = utterance[end].word, utterance.lexicon.features
    could_praise = isinstance(sense, Level) or (sense is None and utterance.context.has_item)
    return evidence_where(
        {
            Evidence.INSIDE_A_CUE: is_inside,
            Evidence.ALSO_A_CUE: (start, end) in steering and not isinstance(sense, Degree),
            Evidence.APPROVAL: could_praise and is_approval(utterance, end),
            Evidence.OF_A_PERSON: following in word_class("people") - {"people", "person"},
            Evidence.OF_A_FEATURE: sense and any(name in features for name in named),
        }
    )


def is_approval(utterance: Utterance, end: int) -> bool:
    """Return whether words of praise end here with no noun after them: "that sounds very good"."""
    has_noun = is_content(utterance[end]) or utterance.is_item_noun(end)
    is_request = any(Cue.SOMETHING in utterance.cues_of(at, at + 1) for at in (end - 2, end - 3))
    return utterance.follows_cue(end, Cue.GOOD) and not (has_noun or is_request)


def extend_over_mentions(
    utterance: Utterance, reading: Reading, attribute: str
) -> Iterator[Reading]:
    """Yield the reading as it is, and then extended over each adjacent mention of its column.

    Chosen readings do not overlap, so a name goes with one value: "food excellent service good".
    """
    yield reading
    before, after = utterance.mentions_before(reading.start), utterance.mentions_after(reading.end)
    for mention in (*after, *before):
        if mention.name.attribute == attribute:
            start, end = min(mention.start, reading.start), max(mention.end, reading.end)
            yield replace(reading, start=start, end=end).with_evidence(mention_evidence(mention))


def mention_evidence(mention: Mention) -> tuple[Evidence, ...]:
    """Return the evidence for a reading whose span includes a mention of its column."""
    if mention.name.loose:
        return (Evidence.NAMED_BESIDE,)
    return Evidence.NAMED_BESIDE, Evidence.NAMED_IN_FULL
