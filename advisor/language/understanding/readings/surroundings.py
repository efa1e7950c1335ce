"""The evidence that any kind of reading can have: from its column, and from the words around it."""

from collections.abc import Iterator
from dataclasses import replace

from advisor.language.understanding.lexicon.cues import QUALIFIERS, Cue
from advisor.language.understanding.lexicon.phrases import stems_of
from advisor.language.understanding.lexicon.senses import Degree, Level, Sense
from advisor.language.understanding.readings.evidence import Evidence
from advisor.language.understanding.readings.reading import Reading, holding
from advisor.language.understanding.readings.story import Part
from advisor.language.understanding.readings.utterance import Mention, Utterance
from advisor.language.understanding.tokens.word_classes import is_content, word_class

# Cues that a word can have and still be a wish without more ado.
_MILD_CUES = {*QUALIFIERS, Cue.PROCEED, Cue.NOUN, Cue.THAT_ITEM}
_SPARSE_BELOW = 0.2  # of the cells are filled


def column_evidence(utterance: Utterance, attribute: str) -> tuple[Evidence, ...]:
    """How likely a column is to be meant, whatever the words."""
    catalog, meaning = utterance.catalog, utterance.lexicon.meaning(attribute)
    column = catalog.columns.get(attribute)
    return holding(
        {
            Evidence.ASKED_COLUMN: attribute in catalog.weights,
            Evidence.ASKED_ABOUT: attribute == utterance.context.asked,
            Evidence.MINOR_COLUMN: meaning.minor,
            Evidence.SPARSE_COLUMN: column and column.totals.sum() < _SPARSE_BELOW * len(catalog),
        }
    )


def label_evidence(utterance: Utterance, reading: Reading, attribute: str) -> tuple[Evidence, ...]:
    """In "the highest score from critics", the critics tell Critic Score from User Score."""
    label = set(stems_of(utterance.lexicon.label(attribute)))
    inside = set(utterance.stems[reading.start : reading.end])
    outside = {token.stem for token in utterance.tokens if token.word not in word_class("fillers")}
    is_completed = label & inside and label & outside - inside
    return holding({Evidence.LABEL_WORD_NEARBY: is_completed})


def story_evidence(utterance: Utterance, start: int) -> tuple[Evidence, ...]:
    """Whether words that start here are a wish at all."""
    part = utterance.parts[start]
    is_told = part is not Part.REQUEST
    first = utterance.segment_at(start).start
    opening = {token.word for token in utterance.tokens[first : first + 2]}
    owner = utterance.cue_until(start, Cue.OWNED)
    is_owned = owner is not None and (
        is_told or start - owner > 1 or utterance[owner - 1].word == "about"
    )
    return holding(
        {
            Evidence.IN_A_STORY: part is Part.STORY,
            Evidence.IN_THE_BACKGROUND: part is Part.BACKGROUND,
            Evidence.ABOUT_OTHERS: part is Part.BACKGROUND and opening.isdisjoint({"i", "we"}),
            Evidence.OWNED: is_owned,
            Evidence.ORIGIN: is_told and utterance[start - 1].word == "from",
        }
    )


def neighbour_evidence(
    utterance: Utterance, start: int, end: int, sense: Sense | None = None
) -> tuple[Evidence, ...]:
    """Whether words that could be a wish belong to a phrase around them."""
    steering = [span for span, cues in utterance.cues.items() if cues - _MILD_CUES]
    is_cue = (start, end) in steering and not isinstance(sense, Degree)
    named = (m.name.attribute for m in utterance.mentions if m.start == end and not m.name.loose)
    following = utterance[end].word
    is_praise = isinstance(sense, Level) or (sense is None and utterance.context.has_item)
    return holding(
        {
            Evidence.INSIDE_A_CUE: any(
                a <= start < b and (a < start or b > end) for a, b in steering
            ),
            Evidence.ALSO_A_CUE: is_cue,
            Evidence.APPROVAL: is_praise and is_approval(utterance, end),
            Evidence.OF_A_PERSON: following in word_class("people") - {"people", "person"},
            Evidence.OF_A_FEATURE: sense
            and any(name in utterance.lexicon.features for name in named),
        }
    )


def is_approval(utterance: Utterance, end: int) -> bool:
    """Whether words of praise end here with no noun after them: "that sounds very good"."""
    has_noun = is_content(utterance[end]) or Cue.NOUN in utterance.cues_of(end, end + 1)
    is_request = Cue.SOMETHING in utterance.cues_of(end - 2, end - 1) | utterance.cues_of(
        end - 3, end - 2
    )
    return utterance.cue_until(end, Cue.GOOD) is not None and not (has_noun or is_request)


def with_names(utterance: Utterance, reading: Reading, attribute: str) -> Iterator[Reading]:
    """The reading on its own, and stretched over each name of its column that stands beside it.

    A name can thus go with only one value: "food excellent service good".
    """
    yield reading
    before, after = utterance.names_before(reading.start), utterance.names_after(reading.end)
    for mention in (*after, *before):
        if mention.name.attribute == attribute:
            start, end = min(mention.start, reading.start), max(mention.end, reading.end)
            yield replace(reading, start=start, end=end).plus(name_evidence(mention))


def name_evidence(mention: Mention) -> tuple[Evidence, ...]:
    """For a reading that takes in a name."""
    return holding({Evidence.NAMED_BESIDE: True, Evidence.NAMED_IN_FULL: not mention.name.loose})
