"""Proposing the values of choices and lists: as spelled, in part, or in other words."""

from collections.abc import Iterator

from advisor.catalog.shipped import word_list
from advisor.language.understanding.lexicon.cues import Cue
from advisor.language.understanding.lexicon.lexicon import ALWAYS_SEARCHED_UP_TO
from advisor.language.understanding.lexicon.senses import Values
from advisor.language.understanding.lexicon.value_finder import PROPER_NAMES, Fit, ValueMatch
from advisor.language.understanding.lexicon.vocabulary import concepts
from advisor.language.understanding.readings.evidence import Evidence
from advisor.language.understanding.readings.reading import Reading, holding
from advisor.language.understanding.readings.surroundings import (
    column_evidence,
    neighbour_evidence,
    story_evidence,
    with_names,
)
from advisor.language.understanding.readings.utterance import Utterance
from advisor.language.understanding.readings.value_matches import matches_for, values_of
from advisor.language.understanding.tokens.word_classes import (
    COMMON_FROM,
    RARE_BELOW,
    frequency,
    is_content,
    is_filler,
    word_class,
)

LONGEST_VALUE = 7  # tokens
_FITS = {
    Fit.WHOLE: Evidence.WHOLE_VALUE,
    Fit.CORE: Evidence.CORE_OF_VALUE,
    Fit.PART: Evidence.PART_OF_VALUE,
}
_PREPOSITIONS = {
    "place": ("in", "near", "around", "from", "at"),
    "brand": ("from", "by"),
    "author": ("by",),
}
_A_USUAL_PHRASE = 5  # items
_STRAY_AMONG = 1_500  # items, for each that has the value
_FEW_VALUES = 4
_EVERYDAY_FROM = 4.6  # "nice" and "reading" are words before they are places


def propose_values(utterance: Utterance) -> Iterator[Reading]:
    """A reading for each column that has a value for a span."""
    for start, end, values in utterance.lexicon.synonyms.matches(utterance.stems):
        yield Reading(start, end, values, (Evidence.OWN_SYNONYM,))
    yield from _signs(utterance)
    for start, end in utterance.spans(LONGEST_VALUE):
        for match, how in matches_for(utterance, start, end):
            if _is_proposed(utterance, start, end, match, is_literal=not how):
                reading = Reading(
                    start, end, values_of(match, utterance.lexicon), (_FITS[match.fit], *how)
                )
                for evidence in (_from_words, _from_names, _from_the_noun, _from_the_line):
                    reading = reading.plus(evidence(utterance, start, end, match))
                yield from with_names(utterance, reading, match.attribute)


def _signs(utterance: Utterance) -> Iterator[Reading]:
    """Values with no words in them, such as $$."""
    for at, token in enumerate(utterance.tokens):
        if token.text and not token.text[0].isalnum() and utterance[at + 1].number is None:
            for name, column in utterance.catalog.columns.items():
                if column.has_words and column.is_graded and (value := column.spelled(token.text)):
                    yield Reading(at, at + 1, Values(name, (value,)), (Evidence.WHOLE_VALUE,))


def _is_proposed(
    utterance: Utterance, start: int, end: int, match: ValueMatch, *, is_literal: bool
) -> bool:
    """Not for a scrap such as "of the", nor where "outdoor seating" would be read as its patio."""
    if is_literal and match.fit is Fit.WHOLE:
        return True
    names_it = any(
        mention.name.attribute == match.attribute and mention.start <= start and end <= mention.end
        for mention in utterance.mentions
        if not mention.name.loose
    )
    is_ragged = is_filler(utterance[start]) or is_filler(utterance[end - 1])
    says_something = any(map(is_content, utterance.tokens[start:end]))
    return not names_it and not (is_literal and (is_ragged or not says_something))


def _from_words(
    utterance: Utterance, start: int, end: int, match: ValueMatch
) -> tuple[Evidence, ...]:
    tokens, column = utterance.tokens[start:end], utterance.catalog.columns[match.attribute]
    first, is_one_word = tokens[0], len(tokens) == 1
    content, rarest = list(filter(is_content, tokens)), min(frequency(t.word) for t in tokens)
    is_listed = not is_one_word and concepts()[tuple(utterance.stems[start:end])]
    is_spelled = not is_one_word and column.spelled(utterance.text(start, end))
    is_size = first.word in ("small", "medium", "large") and (
        column.is_graded or column.attribute.meaning.topic == "size"
    )
    is_generic = first.word in word_class("generic") and match.fit < Fit.WHOLE
    is_vague = first.word in word_class("vague") or is_generic
    is_letter = len(first.word) == 1 and not first.is_capitalised
    return holding(
        {
            Evidence.SEVERAL_WORDS: len(content) > 1 or is_listed,
            Evidence.SPELLED_OUT: is_spelled,
            Evidence.IN_MANY_VALUES: match.fit is Fit.WHOLE and len(match.codes) > _FEW_VALUES,
            Evidence.DISTANT_FORM: match.is_distant,
            Evidence.MENDED: any(token.is_mended for token in tokens),
            Evidence.RARE_WORD: rarest < RARE_BELOW,
            Evidence.COMMON_WORD: is_one_word and rarest >= COMMON_FROM and match.fit is Fit.PART,
            Evidence.EMPTY_WORD: not (
                content
                or is_listed
                or is_spelled
                or utterance.cues_of(start, end)
                or first.is_capitalised
            ),
            Evidence.VAGUE_WORD: is_one_word and ((is_vague and not is_size) or is_letter),
            Evidence.OF_THE_NEXT_WORD: is_one_word
            and rarest >= _EVERYDAY_FROM
            and _qualifies_next(utterance, start),
            Evidence.A_VERB: is_one_word
            and match.fit < Fit.WHOLE
            and utterance.is_verb(start)
            and utterance[start - 1].word != "to",
            Evidence.STRAY_VALUE: column.totals[list(match.codes)].sum() * _STRAY_AMONG
            < len(utterance.catalog),
            Evidence.BARE_NUMBER: all(
                t.number is not None or t.word in word_list("english")["numbers"] for t in tokens
            ),
        }
    )


def _qualifies_next(utterance: Utterance, position: int) -> bool:
    if len(utterance.catalog) > ALWAYS_SEARCHED_UP_TO:
        return False
    following, lexicon = utterance[position + 1], utterance.lexicon
    is_known = utterance.cue_from(position + 1, Cue.NOUN)[0] or utterance.names_after(position + 1)
    if (
        is_known
        or not is_content(following)
        or following.word in word_class("generic")
        or any(m.fit > Fit.PART for m in lexicon.values.find(following.text))
    ):
        return False
    return (
        len(utterance.catalog.words.hits(utterance.text(position, position + 2)).rows)
        >= _A_USUAL_PHRASE
    )


def _from_names(
    utterance: Utterance, start: int, end: int, match: ValueMatch
) -> tuple[Evidence, ...]:
    """For a column of places, brands or people."""
    topic, first = utterance.lexicon.meaning(match.attribute).topic, utterance[start]
    if topic not in PROPER_NAMES:
        return ()
    is_placed = utterance[start - 1].word in _PREPOSITIONS.get(topic, ()) and is_content(first)
    is_word = frequency(first.word) >= _EVERYDAY_FROM and not any(
        c.topic == "place" for c in concepts()[(first.stem,)]
    )
    is_scrap = (
        match.fit < Fit.WHOLE and frequency(first.word) >= RARE_BELOW - 1 and topic != "place"
    )
    is_marked = first.is_capitalised or is_placed or end - start > 1
    return holding(
        {
            Evidence.CAPITALISED: first.is_capitalised,
            Evidence.PREPOSITION: is_placed,
            Evidence.UNLIKE_A_NAME: not is_marked
            and (is_word or is_scrap or match.fit is Fit.PART),
        }
    )


def _from_the_noun(
    utterance: Utterance, start: int, end: int, match: ValueMatch
) -> tuple[Evidence, ...]:
    """The noun is what every item is called, but a type in "a hotel, not a hostel"."""
    column = utterance.catalog.columns[match.attribute]
    if Cue.NOUN not in utterance.cues_of(start, end):
        is_before = Cue.NOUN in utterance.cues_of(end, end + 1)
        return holding(
            {Evidence.BEFORE_THE_NOUN: is_before and column.attribute.meaning.topic == "cuisine"}
        )
    before = start - (utterance[start - 1].word in ("a", "an"))
    is_set_against = utterance.cue_until(before, Cue.OR, Cue.NOT, Cue.INSTEAD_OF) is not None
    is_one_of_many = (
        column.spelled(utterance[start].text) and column.size > 2 and not utterance.context.has_item
    )
    return holding(
        {
            Evidence.THE_NOUN: True,
            Evidence.CONTRASTED: is_set_against
            or utterance.cue_from(end, Cue.OR, Cue.INSTEAD_OF)[0],
            Evidence.ONE_TYPE_OF_MANY: is_one_of_many and column.attribute.meaning.topic == "type",
        }
    )


def _from_the_line(
    utterance: Utterance, start: int, end: int, match: ValueMatch
) -> tuple[Evidence, ...]:
    context, tokens = utterance.context, utterance.tokens[start:end]
    is_asked = context.is_question and context.asked == match.attribute
    says_something = any(map(is_content, tokens)) or Cue.GOOD in utterance.cues_of(start, end)
    features = utterance.lexicon.features.keys() - {match.attribute}
    named = (m.name for m in utterance.mentions if (m.start, m.end) == (start, end))
    is_graded = utterance.catalog.columns[match.attribute].is_graded
    own = {
        Evidence.ALSO_A_FEATURE: any(
            name.attribute in features and not name.loose for name in named
        ),
        Evidence.BY_DEGREE: not is_graded
        and utterance[start - 1].word in ("too", "overly", "less"),
        Evidence.BARE_ANSWER: is_asked and says_something and utterance.is_all(start, end),
        Evidence.WHOLE_LINE: len(utterance) == len(tokens) and not context.has_item,
    }
    return (
        *holding(own),
        *neighbour_evidence(utterance, start, end),
        *column_evidence(utterance, match.attribute),
        *story_evidence(utterance, start),
    )
