"""Proposes the values of columns: as the catalog spells them, in part, or in other words."""

from collections.abc import Iterator

from advisor.catalog import Column
from advisor.catalog.data_files import word_list
from advisor.language.understanding.lexicon.cues import Cue
from advisor.language.understanding.lexicon.lexicon import ALWAYS_SEARCHED_UP_TO
from advisor.language.understanding.lexicon.senses import ValueSet
from advisor.language.understanding.lexicon.thesaurus import concept_phrases
from advisor.language.understanding.lexicon.value_finder import PROPER_NAME_TOPICS, Fit, ValueMatch
from advisor.language.understanding.readings.evidence import Evidence, evidence_where
from advisor.language.understanding.readings.reading import Reading
from advisor.language.understanding.readings.scoring.shared_evidence import (
    column_evidence,
    extend_over_mentions,
    neighbour_evidence,
    story_evidence,
)
from advisor.language.understanding.readings.utterance import Utterance
from advisor.language.understanding.readings.values.lookup import find_value_matches, to_values
from advisor.language.understanding.tokens.tokenizer import Token
from advisor.language.understanding.tokens.word_classes import (
    COMMON_FROM,
    RARE_BELOW,
    frequency,
    is_content,
    is_filler,
    word_class,
)

_LONGEST_VALUE = 7  # tokens
_FIT_EVIDENCE = {
    Fit.WHOLE: Evidence.WHOLE_VALUE,
    Fit.CORE: Evidence.CORE_OF_VALUE,
    Fit.PART: Evidence.PART_OF_VALUE,
}
_PREPOSITIONS = {  # by topic
    "place": ("in", "near", "around", "from", "at"),
    "brand": ("from", "by"),
    "author": ("by",),
}
_USUAL_PHRASE_FROM = 5  # items
_STRAY_AMONG = 1_500  # items, for each that has the value
_FEW_VALUES = 4
# On the Zipf scale
_EVERYDAY_FROM = 4.6  # "nice" and "reading" are words before they are places
_FAMILIAR_FROM = RARE_BELOW - 1


def propose_values(utterance: Utterance) -> Iterator[Reading]:
    """Yield a reading of each span for each column that has a value for it."""
    for start, end, values in utterance.lexicon.synonyms.matches(utterance.stems):
        yield Reading(start, end, values, (Evidence.OWN_SYNONYM,))
    yield from _symbol_values(utterance)
    for start, end in utterance.spans(_LONGEST_VALUE):
        for match, link_evidence in find_value_matches(utterance, start, end):
            if not _is_plausible(utterance, start, end, match, is_literal=not link_evidence):
                continue
            evidence = (
                _FIT_EVIDENCE[match.fit],
                *link_evidence,
                *_wording_evidence(utterance, start, end, match),
                *_proper_name_evidence(utterance, start, end, match),
                *_item_noun_evidence(utterance, start, end, match),
                *_context_evidence(utterance, start, end, match),
                *neighbour_evidence(utterance, start, end),
                *column_evidence(utterance, match.attribute),
                *story_evidence(utterance, start),
            )
            reading = Reading(start, end, to_values(match, utterance.lexicon), evidence)
            yield from extend_over_mentions(utterance, reading, match.attribute)


def _symbol_values(utterance: Utterance) -> Iterator[Reading]:
    """Yield readings of values with no words in them, such as $$."""
    for at, token in enumerate(utterance.tokens):
        if token.text and not token.text[0].isalnum() and utterance[at + 1].number is None:
            for name, column in utterance.catalog.columns.items():
                if (
                    column.has_words
                    and column.is_graded
                    and (value := column.canonical_value(token.text))
                ):
                    yield Reading(at, at + 1, ValueSet(name, (value,)), (Evidence.WHOLE_VALUE,))


def _is_plausible(
    utterance: Utterance, start: int, end: int, match: ValueMatch, *, is_literal: bool
) -> bool:
    """Rule out a fragment such as "of the", and the column's own name as one of its values."""
    if is_literal and match.fit is Fit.WHOLE:
        return True
    around = (m.name for m in utterance.mentions if m.start <= start and end <= m.end)
    if any(name.attribute == match.attribute and not name.loose for name in around):
        return False  # "outdoor seating" does not mean that column's "patio"
    if not is_literal:
        return True
    has_filler_edge = is_filler(utterance[start]) or is_filler(utterance[end - 1])
    return not has_filler_edge and any(map(is_content, utterance.tokens[start:end]))


def _wording_evidence(
    utterance: Utterance, start: int, end: int, match: ValueMatch
) -> tuple[Evidence, ...]:
    """Return the evidence from the words themselves: how many, how rare and how exact they are."""
    tokens, column = utterance.tokens[start:end], utterance.catalog.columns[match.attribute]
    is_phrase = len(tokens) > 1
    content_count = sum(map(is_content, tokens))
    rarest = min(frequency(token.word) for token in tokens)
    is_concept = is_phrase and concept_phrases()[tuple(utterance.stems[start:end])]
    is_spelled = is_phrase and column.canonical_value(utterance.text(start, end))
    is_marked = utterance.cues_of(start, end) or tokens[0].is_capitalised
    is_meant = (
        is_concept or is_spelled or is_marked or _describes_item(utterance, start, end, match)
    )
    ends_in_the_noun = (tokens[-1].stem,) == utterance.lexicon.noun  # "French cheese"
    item_count = column.totals[list(match.codes)].sum()
    return evidence_where(
        {
            Evidence.SEVERAL_WORDS: content_count > 1 or is_concept,
            Evidence.SPELLED_OUT: is_spelled,
            Evidence.IN_MANY_VALUES: match.fit is Fit.WHOLE and len(match.codes) > _FEW_VALUES,
            Evidence.DISTANT_FORM: match.is_distant,
            Evidence.MENDED: any(token.is_corrected for token in tokens),
            Evidence.RARE_WORD: rarest < RARE_BELOW,
            Evidence.COMMON_WORD: not is_phrase and rarest >= COMMON_FROM and match.fit is Fit.PART,
            Evidence.EMPTY_WORD: not (content_count or is_meant),
            **({} if is_phrase else _single_word_tests(utterance, start, match)),
            Evidence.THE_NOUN: is_phrase and match.fit is Fit.PART and ends_in_the_noun,
            Evidence.STRAY_VALUE: item_count * _STRAY_AMONG < len(utterance.catalog),
            Evidence.BARE_NUMBER: all(map(_is_number, tokens)),
        }
    )


def _describes_item(utterance: Utterance, start: int, end: int, match: ValueMatch) -> bool:
    """Return whether a whole value stands where an adjective does: "a friendly one"."""
    if (
        match.fit < Fit.WHOLE
        or utterance.lexicon.meaning(match.attribute).topic in PROPER_NAME_TOPICS
    ):
        return False
    has_noun = utterance.is_item_noun(end) or is_content(utterance[end])
    return has_noun and utterance[start - 1].word in ("a", "an")


def _single_word_tests(utterance: Utterance, at: int, match: ValueMatch) -> dict[Evidence, bool]:
    token, column = utterance[at], utterance.catalog.columns[match.attribute]
    is_everyday = frequency(token.word) >= _EVERYDAY_FROM
    is_verb = utterance.is_verb(at) and utterance[at - 1].word != "to"
    return {
        Evidence.VAGUE_WORD: _is_vague(token, column, match.fit),
        Evidence.OF_THE_NEXT_WORD: is_everyday and _qualifies_next_word(utterance, at),
        Evidence.A_VERB: is_verb and match.fit < Fit.WHOLE,
    }


def _is_number(token: Token) -> bool:
    return token.number is not None or token.word in word_list("english")["numbers"]


def _is_vague(token: Token, column: Column, fit: Fit) -> bool:
    if len(token.word) == 1 and not token.is_capitalised:
        return True
    holds_sizes = column.is_graded or column.attribute.meaning.topic == "size"
    if holds_sizes and token.word in ("small", "medium", "large"):
        return False
    is_generic = token.word in word_class("generic") and fit < Fit.WHOLE
    return is_generic or token.word in word_class("vague")


def _qualifies_next_word(utterance: Utterance, at: int) -> bool:
    """Return whether the items' text often has this word with the next: "dark chocolate"."""
    catalog, following = utterance.catalog, utterance[at + 1]
    if len(catalog) > ALWAYS_SEARCHED_UP_TO:
        return False
    if not is_content(following) or following.word in word_class("generic"):
        return False
    if utterance.starts_cue(at + 1, Cue.NOUN) or utterance.mentions_after(at + 1):
        return False
    if any(match.fit > Fit.PART for match in utterance.lexicon.values.find(following.text)):
        return False
    return len(catalog.words.hits(utterance.text(at, at + 2)).rows) >= _USUAL_PHRASE_FROM


def _proper_name_evidence(
    utterance: Utterance, start: int, end: int, match: ValueMatch
) -> tuple[Evidence, ...]:
    """Return the evidence on whether the words are used as the name of a place, brand or person."""
    topic, first = utterance.lexicon.meaning(match.attribute).topic, utterance[start]
    if topic not in PROPER_NAME_TOPICS:
        return ()
    is_introduced = utterance[start - 1].word in _PREPOSITIONS.get(topic, ()) and is_content(first)
    is_marked = first.is_capitalised or is_introduced or end - start > 1
    has_article = utterance[start - 1].word in ("a", "an")
    is_before_verb = utterance[end].word in word_class("light_verbs")
    return evidence_where(
        {
            Evidence.FIGURE_OF_SPEECH: not is_marked and has_article and is_before_verb,
            Evidence.CAPITALISED: first.is_capitalised,
            Evidence.PREPOSITION: is_introduced,
            Evidence.UNLIKE_A_NAME: not is_marked and _is_ordinary_word(first, match.fit, topic),
        }
    )


def _is_ordinary_word(token: Token, fit: Fit, topic: str) -> bool:
    if fit is Fit.PART:
        return True
    if fit is Fit.CORE and topic != "place" and frequency(token.word) >= _FAMILIAR_FROM:
        return True
    is_known_place = any(concept.topic == "place" for concept in concept_phrases()[(token.stem,)])
    return frequency(token.word) >= _EVERYDAY_FROM and not is_known_place


def _item_noun_evidence(
    utterance: Utterance, start: int, end: int, match: ValueMatch
) -> tuple[Evidence, ...]:
    """Return the evidence from the noun for any item, if the span is that noun or stands before it.

    "Hotel" usually means any item, but it is a value in "a hotel, not a hostel".
    """
    column = utterance.catalog.columns[match.attribute]
    topic = column.attribute.meaning.topic
    if Cue.NOUN not in utterance.cues_of(start, end):
        is_before = topic == "cuisine" and utterance.is_item_noun(end)
        return evidence_where({Evidence.BEFORE_THE_NOUN: is_before})
    with_article = utterance.skip_back(start, "a", "an")
    follows_contrast = utterance.follows_cue(with_article, Cue.OR, Cue.NOT, Cue.INSTEAD_OF)
    precedes_contrast = utterance.starts_cue(end, Cue.OR, Cue.INSTEAD_OF)
    is_one_type = (
        topic == "type" and column.size > 2 and column.canonical_value(utterance[start].text)
    )
    return evidence_where(
        {
            Evidence.THE_NOUN: True,
            Evidence.CONTRASTED: follows_contrast or precedes_contrast,
            Evidence.ONE_TYPE_OF_MANY: is_one_type and not utterance.context.has_item,
        }
    )


def _context_evidence(
    utterance: Utterance, start: int, end: int, match: ValueMatch
) -> tuple[Evidence, ...]:
    """Return the evidence from the rest of the utterance, and from the open question."""
    context, tokens = utterance.context, utterance.tokens[start:end]
    is_asked = context.is_question and context.asked == match.attribute
    says_something = any(map(is_content, tokens)) or Cue.GOOD in utterance.cues_of(start, end)
    also_named = utterance.columns_named_by(start, end) - {match.attribute}
    is_graded = utterance.catalog.columns[match.attribute].is_graded
    has_degree = utterance[start - 1].word in ("too", "overly", "less")
    return evidence_where(
        {
            Evidence.ALSO_A_FEATURE: also_named & utterance.lexicon.features.keys(),
            Evidence.BY_DEGREE: has_degree and not is_graded,
            Evidence.BARE_ANSWER: is_asked and says_something and utterance.is_all(start, end),
            Evidence.WHOLE_LINE: len(utterance) == len(tokens) and not context.has_item,
        }
    )
