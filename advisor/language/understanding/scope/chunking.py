"""Turn the chosen readings, and the words between them, into terms."""

from advisor.catalog.search import NAMES
from advisor.language.understanding.lexicon.cues import Cue
from advisor.language.understanding.lexicon.senses import FreeText, Wish
from advisor.language.understanding.readings.evidence import Evidence
from advisor.language.understanding.readings.reading import Reading
from advisor.language.understanding.readings.scoring.shared_evidence import story_evidence
from advisor.language.understanding.readings.segments import Part
from advisor.language.understanding.readings.utterance import Utterance
from advisor.language.understanding.scope.terms import Term
from advisor.language.understanding.tokens.word_classes import is_content, is_filler

# In a long story, or in what people say about themselves, these are not commands.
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
_SHORT_UTTERANCE = 12  # tokens
_FILLERS_KEPT = 3
_FEWEST_NAMED_ITEMS = 3
_BE_AND_HAVE = ("have", "has", "had", "is", "are", "was", "were")


def build_terms(utterance: Utterance, chosen: list[Reading]) -> list[Term]:
    """Return the utterance as terms. Fillers are skipped; adjacent unread words make one term."""
    by_start = {reading.start: reading for reading in chosen}
    terms: list[Term] = []
    at = last_end = 0
    while at < len(utterance):
        reading = by_start.get(at)
        if reading is None and is_filler(utterance[at]):
            at += 1
            continue
        term = _read_term(utterance, reading) if reading else _unread_term(utterance, at)
        term.fillers = tuple(token.word for token in utterance.tokens[last_end:at][-_FILLERS_KEPT:])
        if _is_but_of_exception(term, terms):
            term.cues = {Cue.NOT}
        if terms and _is_free_suffix(terms[-1], term, utterance):
            term.sense, term.reading, term.cues = None, None, {Cue.FREE_OF}
        if terms and _continues(terms[-1], term):
            extend_free_text(terms[-1], term.end, utterance)
        else:
            terms.append(term)
        at = last_end = term.end
    return terms


def extend_free_text(term: Term, end: int, utterance: Utterance) -> None:
    """Lengthen a term of free text, up to a token position."""
    term.end, term.text = end, utterance.typed(term.start, end)
    term.sense = FreeText(utterance.text(term.start, end))


def _read_term(utterance: Utterance, reading: Reading) -> Term:
    start, end = reading.start, reading.end
    text = utterance.typed(start, end)
    term = Term(start, end, text, utterance.parts[start], reading, reading.sense)
    # A name or a comparative can be a cue as well; a value is only a value.
    if not isinstance(reading.sense, Wish | FreeText) and not reading.hints:
        term.cues = utterance.cues_of(start, end) - _inapplicable_cues(term, utterance)
    if reading.sense is None and reading.hints and _is_in_item_names(term, utterance):
        term.sense = FreeText(utterance.text(start, end))
    return term


def _inapplicable_cues(term: Term, utterance: Utterance) -> set[Cue]:
    is_narrative = not term.is_requested or utterance.is_fallback_request(term.start)
    if is_narrative and len(utterance) > _SHORT_UTTERANCE:
        return _COMMANDS
    if utterance[term.start - 1].word in _BE_AND_HAVE or utterance[term.end].word == "wanted":
        return {Cue.ALWAYS}  # "it is always full", "I always wanted one"
    return set()


def _is_in_item_names(term: Term, utterance: Utterance) -> bool:
    """Return whether items are named with a hint's words, as some coffees are "espresso"."""
    hits = utterance.catalog.words.hits(utterance.text(term.start, term.end), NAMES)
    return len(hits.rows) >= _FEWEST_NAMED_ITEMS


def _unread_term(utterance: Utterance, at: int) -> Term:
    sense = FreeText(utterance.text(at, at + 1)) if is_content(utterance[at]) else None
    is_whereabouts = (
        utterance.start_of_cue_before(at + 2, Cue.WHEREABOUTS) is not None
    )  # "I live in"
    is_story = is_whereabouts or Evidence.ORIGIN in story_evidence(utterance, at)
    part = Part.STORY if is_story else utterance.parts[at]
    return Term(at, at + 1, utterance.typed(at, at + 1), part, sense=sense)


def _is_but_of_exception(term: Term, earlier: list[Term]) -> bool:
    """Return whether a term is the "but" of "any brand but Acme", which negates."""
    if term.text.lower() != "but" or len(earlier) < 2:
        return False
    quantifier, noun = earlier[-2:]
    is_quantified = quantifier.has(Cue.ANY) and quantifier.end == noun.start
    return is_quantified and (noun.sense is not None or noun.has(Cue.NOUN))


def _is_free_suffix(earlier: Term, term: Term, utterance: Utterance) -> bool:
    """Return whether a term is the "free" of "nut free", where no item's text has that phrase."""
    if term.text.lower() != "free" or earlier.end != term.start or earlier.sense is None:
        return False
    if utterance.catalog.words.hits_by_column(utterance.text(term.start - 1, term.end)):
        return False
    is_hyphenated = utterance.line[utterance[term.start].start - 1] == "-"
    return is_hyphenated or not earlier.is_entity or earlier.is_loose_name


def _continues(earlier: Term, term: Term) -> bool:
    are_unread = all(one.is_free_text and one.reading is None for one in (earlier, term))
    return are_unread and earlier.end == term.start and earlier.part is term.part
