"""The chosen readings, and the words between them, as terms."""

from advisor.catalog.search import NAMES
from advisor.language.understanding.lexicon.cues import Cue
from advisor.language.understanding.lexicon.senses import Wish, Words
from advisor.language.understanding.readings.evidence import Evidence
from advisor.language.understanding.readings.reading import Reading
from advisor.language.understanding.readings.story import Part
from advisor.language.understanding.readings.surroundings import story_evidence
from advisor.language.understanding.readings.utterance import Utterance
from advisor.language.understanding.scope.term import Term
from advisor.language.understanding.tokens.word_classes import is_content, is_filler

# In a story, or in what people say about themselves, these are no orders.
_COMMANDS = {
    Cue.PICK,
    Cue.WAIT,
    Cue.START_OVER,
    Cue.UNDO,
    Cue.HELP,
    Cue.WHY,
    Cue.BYE,
    Cue.ALWAYS,
    Cue.DROP,
    Cue.KEEP,
}
_SOME_NAMES = 3
_SHORT_LINE = 12  # tokens
_NO_WISH = {Evidence.ORIGIN}


def terms_of(utterance: Utterance, chosen: list[Reading]) -> list[Term]:
    """Fillers are skipped. Words with no reading that stand together make one term."""
    by_start = {reading.start: reading for reading in chosen}
    terms: list[Term] = []
    at = after_last = 0
    while at < len(utterance):
        reading = by_start.get(at)
        if reading is None and is_filler(utterance[at]):
            at += 1
            continue
        term = _read_term(utterance, reading) if reading else _unread_term(utterance, at)
        term.follows = tuple(token.word for token in utterance.tokens[after_last:at][-3:])
        if term.words.lower() == "but" and _is_any_but(terms):
            term.cues = {Cue.NOT}
        if terms and _is_free_of(terms[-1], term, utterance):
            term.sense, term.reading, term.cues = None, None, {Cue.FREE_OF}
        if terms and _goes_on(terms[-1], term):
            start = terms[-1].start
            terms[-1].end, terms[-1].words = term.end, utterance.typed(start, term.end)
            terms[-1].sense = Words(utterance.text(start, term.end))
        else:
            terms.append(term)
        at = after_last = term.end
    return terms


def _read_term(utterance: Utterance, reading: Reading) -> Term:
    start, end = reading.start, reading.end
    term = Term(
        start, end, utterance.typed(start, end), utterance.parts[start], reading, reading.sense
    )
    # A name or a comparative can be a cue as well; a value is only a value.
    if not isinstance(reading.sense, Wish | Words) and not reading.hints:
        term.cues = set(utterance.cues_of(start, end))
    if reading.sense is None and reading.hints and _names_items(utterance, start, end):
        term.sense = Words(utterance.text(start, end))
    if (term.part is not Part.REQUEST or utterance.is_implied(start)) and len(
        utterance
    ) > _SHORT_LINE:
        term.cues -= _COMMANDS
    is_report = utterance[start - 1].word in ("have", "has", "had", "is", "are", "was", "were")
    if is_report or utterance[end].word == "wanted":
        term.cues.discard(Cue.ALWAYS)  # "it is always full", "I always wanted one"
    return term


def _names_items(utterance: Utterance, start: int, end: int) -> bool:
    """Whether items are called by a hint's words, as some coffees are "espresso"."""
    return len(utterance.catalog.words.hits(utterance.text(start, end), NAMES).rows) >= _SOME_NAMES


def _unread_term(utterance: Utterance, at: int) -> Term:
    sense = Words(utterance.text(at, at + 1)) if is_content(utterance[at]) else None
    is_whereabouts = utterance.cue_until(at + 2, Cue.WHEREABOUTS) is not None  # "I live in"
    is_told = is_whereabouts or not _NO_WISH.isdisjoint(story_evidence(utterance, at))
    part = Part.STORY if is_told else utterance.parts[at]
    return Term(at, at + 1, utterance.typed(at, at + 1), part, sense=sense)


def _is_any_but(earlier: list[Term]) -> bool:
    """Whether a "but" refuses, as in "any brand but Acme"."""
    if len(earlier) < 2 or not earlier[-2].has(Cue.ANY) or earlier[-2].end != earlier[-1].start:
        return False
    return earlier[-1].sense is not None or earlier[-1].has(Cue.NOUN)


def _is_free_of(earlier: Term, term: Term, utterance: Utterance) -> bool:
    """True of "nut free", unless the items say it of themselves."""
    if term.words.lower() != "free" or earlier.end != term.start or earlier.sense is None:
        return False
    is_hyphenated = utterance.line[utterance[term.start].start - 1] == "-"
    is_said = utterance.catalog.words.hits_by_column(utterance.text(term.start - 1, term.end))
    return (is_hyphenated or not earlier.is_thing or earlier.is_loose_name) and not is_said


def _goes_on(earlier: Term, term: Term) -> bool:
    is_unread = all(one.is_words and one.reading is None for one in (earlier, term))
    return is_unread and earlier.end == term.start and earlier.part is term.part
