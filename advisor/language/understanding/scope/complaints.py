"""Remarks about an item. A complaint turns it down; a question neither takes nor refuses it."""

from collections.abc import Iterator
from itertools import pairwise

from advisor.language.understanding.lexicon.cues import Cue
from advisor.language.understanding.lexicon.senses import Degree, ValueSet
from advisor.language.understanding.readings.segments import Part, Segment
from advisor.language.understanding.readings.utterance import Utterance
from advisor.language.understanding.scope.clauses import Clause
from advisor.language.understanding.scope.segments import (
    WISHING,
    is_question,
    mentions_item,
    refers_to_offer,
    tokens_in,
)
from advisor.language.understanding.scope.terms import APPROVING, Stance, Term
from advisor.language.understanding.tokens.tokenizer import Token
from advisor.language.understanding.tokens.word_classes import is_content, stem_class, word_class

_COMMANDS = (Cue.AGAIN, Cue.START_OVER, Cue.THANKS, Cue.USUAL, Cue.UNDO, Cue.BYE)
_QUALIFYING = (Cue.UNSURE, Cue.WAIT, Cue.INDIFFERENT, Cue.BUT, Cue.TAKE, Cue.THAN)
_NEGATIONS = {"not", "never", "no", "nothing"}
_BEFORE_THE_FUTURE = ("to", "will", "can", "us")  # "happy to try it"
_LONGEST_ANSWER = 3  # tokens: "no?" still answers


def mark_complaints(whole: Clause, utterance: Utterance) -> Iterator[str]:
    """Turn each complaint into a refusal, and yield its text."""
    for segment in utterance.segments:
        own = whole.within(segment)
        _cancel_denied_choices(own, utterance)
        is_about_item = mentions_item(segment, own, utterance)
        if is_question(segment, utterance):
            _cancel_answers(own, segment, utterance)
        elif _is_complaint(segment, own, utterance, is_about_item=is_about_item):
            _mark_refusal(own)
            yield utterance.typed(segment.start, segment.end)
        elif is_about_item and segment.part is not Part.REQUEST:
            for term in own.free_text:  # "my friend works there" wishes for no friend
                term.part = Part.STORY


def mark_reasons_for_no(whole: Clause, utterance: Utterance) -> Iterator[str]:
    """Refuse the value in "no, that one is Thai", if the offer has it, and yield its text."""
    if len(utterance.context.on_show) != 1 or not whole.starts_with(Cue.NO) or whole.has(*WISHING):
        return
    for segment in utterance.segments:
        if refers_to_offer(segment, utterance) and not is_question(segment, utterance):
            for term in whole.within(segment).entities:
                if term.stance is Stance.WANT and _offer_has_unasked(term, utterance):
                    term.stance = Stance.REFUSE
                    yield term.text


def _offer_has_unasked(term: Term, utterance: Utterance) -> bool:
    """Return whether the offer has a term's value, which the user has not asked for."""
    context, catalog, values = utterance.context, utterance.catalog, term.sense
    if not isinstance(values, ValueSet):
        return False
    wish = context.search.constraints.get(values.attribute)
    if wish and not wish.is_exclusion:
        return False
    row, column = catalog.row_of(context.on_show[0]), catalog.columns[values.attribute]
    return row is not None and bool(column.has_any(values.values, catalog.rows[[row]]).item())


def _cancel_denied_choices(clause: Clause, utterance: Utterance) -> None:
    """Take nothing for "I'm not going there", or for "I'll take anything but that"."""
    for term, following in zip(clause.terms, [*clause.terms[1:], None], strict=False):
        is_denied = utterance[term.start - 1].word in ("not", "never")
        is_diverted = following and following.has(Cue.NO, Cue.ANOTHER) and not following.fillers[1:]
        if is_denied or is_diverted:
            term.cues.discard(Cue.TAKE)


def _cancel_answers(question: Clause, segment: Segment, utterance: Utterance) -> None:
    if utterance.context.has_item and segment.end - segment.start > _LONGEST_ANSWER:
        for term in question.terms:
            term.cues -= {Cue.NO, Cue.GOOD, Cue.OKAY, Cue.TAKE}


def _is_complaint(
    segment: Segment, clause: Clause, utterance: Utterance, *, is_about_item: bool
) -> bool:
    """Return whether a segment blames an item, says that it is old news, or declines it."""
    if is_about_item and _declines(segment, clause, utterance):
        return True
    tokens = tokens_in(segment, utterance)
    is_critique = any(isinstance(term.sense, Degree) for term in clause.terms)
    if is_critique or any(token.word in _NEGATIONS for token in tokens):
        return False
    blame = _blaming_tokens(tokens, clause, utterance)
    if not is_about_item and not _is_implicitly_about_offer(tokens, blame, clause, utterance):
        return False
    if blame:
        return True
    is_past_visit = is_about_item and _is_own_story(segment, utterance)
    is_known = is_past_visit or _says_known_already(segment, utterance)
    return is_known and not _is_content_with_it(clause, utterance)


def _blaming_tokens(tokens: list[Token], clause: Clause, utterance: Utterance) -> list[Token]:
    """Return the words of blame, and those after "too". "Moka Bar" has barred nobody."""
    names = (utterance.tokens[term.start : term.end] for term in clause.terms if term.item)
    in_names = [token for name in names for token in name]
    blame = [t for t in tokens if t.stem in stem_class("blame") and t not in in_names]
    return blame + [t for before, t in pairwise(tokens) if before.word == "too" and is_content(t)]


def _is_implicitly_about_offer(
    tokens: list[Token], blame: list[Token], clause: Clause, utterance: Utterance
) -> bool:
    """Return True for "awful" and "the staff were rude", said after an offer."""
    if not utterance.context.has_item:
        return False
    if all(token in blame for token in filter(is_content, tokens)):
        return True
    if not blame or clause.has(*WISHING):
        return False
    return any(token.word in word_class("linking") for token in tokens[: tokens.index(blame[0])])


def _is_own_story(segment: Segment, utterance: Utterance) -> bool:
    """Return whether a segment is about the past, and is not hearsay."""
    # A story that is the whole utterance is marked as background.
    is_whole_story = segment.part is Part.BACKGROUND and utterance.is_fallback_request(
        segment.start
    )
    is_hearsay = any(token.word in word_class("hearsay") for token in tokens_in(segment, utterance))
    return (segment.part is Part.STORY or is_whole_story) and not is_hearsay


def _says_known_already(segment: Segment, utterance: Utterance) -> bool:
    starts = (start for (start, _), cues in utterance.cues.items() if Cue.KNOWN_ALREADY in cues)
    own = (start for start in starts if segment.start <= start < segment.end)
    return any(utterance[start - 1].word not in _BEFORE_THE_FUTURE for start in own)


def _is_content_with_it(clause: Clause, utterance: Utterance) -> bool:
    """Return whether praise, approval or a command shows that knowing an item is no objection."""
    is_praised = any(token.stem in stem_class("praise") for token in utterance.tokens)
    asks_to_repeat = any(  # the "again" of "say that again"
        term.has(Cue.PROCEED) and Cue.KNOWN_ALREADY in utterance.cues_of(term.end - 1, term.end)
        for term in clause.terms
    )
    return is_praised or asks_to_repeat or clause.has(*APPROVING, *_COMMANDS)


def _declines(segment: Segment, clause: Clause, utterance: Utterance) -> bool:
    """Return whether a "not" refuses only the item: "I'm not going there", "it won't do"."""
    negations = [term for term in clause.terms if term.has(Cue.NOT)]
    if len(negations) != 1 or clause.has(*APPROVING, *_QUALIFYING):
        return False
    if len(clause.entities) > 1 or not all(term.item for term in clause.entities):
        return False
    tokens = tokens_in(segment, utterance)
    if clause.free_text and tokens[0].word not in word_class("subjects"):
        return False  # "it is not spicy" describes it
    harmless = stem_class("knowing") | stem_class("blame") | stem_class("hedges")  # "not bad"
    return harmless.isdisjoint(token.stem for token in tokens)


def _mark_refusal(complaint: Clause) -> None:
    """Refuse the items that a complaint names, or else the offer. Its words are not wishes."""
    names_an_item = complaint.item is not None
    for term in complaint.terms:
        if term.item:
            term.stance = Stance.REFUSE
        elif not term.has(Cue.STOP, Cue.COMMA, Cue.BUT, Cue.ANOTHER):
            term.cues = set() if names_an_item else {Cue.NO}
            if term.is_column_name or term.is_free_text or term.is_soft:
                term.sense = term.reading = None
