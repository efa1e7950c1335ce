"""Tests on a segment of an utterance: whether it is a question, and whether it mentions an item."""

from advisor.language.understanding.lexicon.cues import Cue
from advisor.language.understanding.readings.segments import Segment
from advisor.language.understanding.readings.utterance import Utterance
from advisor.language.understanding.scope.clauses import Clause
from advisor.language.understanding.tokens.tokenizer import Token
from advisor.language.understanding.tokens.word_classes import is_content, word_class

WISHING = (Cue.WANT, Cue.SOMETHING, Cue.PROVIDED, Cue.SIMILAR)
_ANAPHORS = ("it", "there", "they", "them", "their", "its")


def tokens_in(segment: Segment, utterance: Utterance) -> list[Token]:
    """Return the tokens of a segment."""
    return utterance.tokens[segment.start : segment.end]


def is_request(segment: Segment) -> bool:
    """Return whether a segment is worded as a request, and not merely taken for one."""
    return segment.rule == "asks"


def is_question(segment: Segment, utterance: Utterance) -> bool:
    """Return whether a segment ends in "?", or opens as a question: "would my gran like it"."""
    words = [token.word for token in tokens_in(segment, utterance)]
    while words and words[0] in word_class("openers"):
        del words[0]
    if words[-1:] == ["?"]:
        return True
    first, second, *_ = [*words, "", ""]
    if first in word_class("wh_words"):
        return second not in ("a", "an", "not")  # "what a find", "why not"
    if first not in word_class("auxiliaries") or (first == "do" and second in ("it", "that")):
        return False
    subject = utterance[segment.end - len(words) + 1]
    is_named_subject = first in ("is", "does", "has") and subject.is_capitalised
    return is_named_subject or second in word_class("after_an_auxiliary")


def mentions_item(segment: Segment, clause: Clause, utterance: Utterance) -> bool:
    """Return whether a segment and its terms name an item, or refer to the offer: "that one"."""
    if clause.item:
        return True
    return not clause.has(*WISHING) and refers_to_offer(segment, utterance)


def refers_to_offer(segment: Segment, utterance: Utterance) -> bool:
    """Return whether a segment has a word such as "it" or "there", with an item for it to mean."""
    positions = range(segment.start, segment.end)
    return utterance.context.has_item and any(_is_anaphor(utterance, at) for at in positions)


def _is_anaphor(utterance: Utterance, at: int) -> bool:
    before, word, after = (utterance[at + step].word for step in (-1, 0, 1))
    if word in ("that", "this"):
        if after in ("is", "was"):
            return not is_content(utterance[at - 1])  # unlike "a bar that is quiet"
        return not after or Cue.NOUN in utterance.cues_of(at + 1, at + 2)
    is_existential = word == "there" and not {before, after}.isdisjoint(("is", "are"))
    return word in _ANAPHORS and not is_existential
