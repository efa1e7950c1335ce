"""What a sentence does to the item that it mentions: ask about it, or complain of it."""

from collections.abc import Iterator
from itertools import pairwise

from advisor.language.understanding.lexicon.cues import Cue
from advisor.language.understanding.lexicon.senses import Degree, Name, Named, Words
from advisor.language.understanding.readings.story import Part, Segment
from advisor.language.understanding.readings.utterance import Utterance
from advisor.language.understanding.scope.term import APPROVING, Stance, Term
from advisor.language.understanding.tokens.word_classes import is_content, stem_class, word_class

_POINTING = ("it", "there", "they", "them", "their", "its")
_STEERING = (Cue.AGAIN, Cue.START_OVER, Cue.THANKS, Cue.USUAL, Cue.UNDO, Cue.BYE)
_WISHING = (Cue.WANT, Cue.SOMETHING, Cue.PROVIDED, Cue.SIMILAR)


def terms_in(segment: Segment, terms: list[Term]) -> list[Term]:
    """The terms that start in a segment."""
    return [term for term in terms if segment.start <= term.start < segment.end]


def is_question(segment: Segment, utterance: Utterance) -> bool:
    """By its question mark, or by its opening: "would my gran like it", "where is the third"."""
    words = [token.word for token in utterance.tokens[segment.start : segment.end]]
    while words and words[0] in word_class("openers"):
        del words[0]
    first, second, *_ = [*words, "", ""]
    auxiliaries = word_class("auxiliaries")
    is_named = (
        first in ("is", "does", "has") and utterance[segment.end - len(words) + 1].is_capitalised
    )
    is_inverted = first in auxiliaries and (second in word_class("after_an_auxiliary") or is_named)
    is_order = (first, second) in (("do", "it"), ("do", "that"))
    opens_with_wh = first in word_class("wh_words") and second not in ("a", "an", "not")
    return words[-1:] == ["?"] or (is_inverted and not is_order) or opens_with_wh


def mentions_item(segment: Segment, terms: list[Term], utterance: Utterance) -> bool:
    """Whether it names an item, or points at the one on offer: "there", "that one"."""
    if any(isinstance(term.sense, Named) for term in terms):
        return True
    if not utterance.context.has_item or any(term.has(*_WISHING) for term in terms):
        return False
    return any(_points(utterance, at) for at in range(segment.start, segment.end))


def _points(utterance: Utterance, at: int) -> bool:
    word, before, after = (utterance[at + step].word for step in (0, -1, 1))
    if word in ("that", "this"):
        is_noun = Cue.NOUN in utterance.cues_of(at + 1, at + 2)
        return not is_content(utterance[at - 1]) if after in ("is", "was") else is_noun or not after
    is_existential = word == "there" and not {before, after}.isdisjoint(("is", "are"))
    return word in _POINTING and not is_existential


def mark_remarks(terms: list[Term], utterance: Utterance) -> Iterator[tuple[str, str]]:
    """A question gives no verdict, and a complaint is a no. Yields the rules that fire."""
    for segment in utterance.segments:
        own, words = terms_in(segment, terms), utterance.typed(segment.start, segment.end)
        _unsay_taking(own, utterance)
        mentions = mentions_item(segment, own, utterance)
        if is_question(segment, utterance):
            _give_no_verdict(own, segment, utterance)
        elif _complains(segment, own, utterance, mentions=mentions) or (
            mentions and _declines(segment, own, utterance)
        ):
            _refuse(own)
            yield "complaint", words
        elif mentions and segment.part is not Part.REQUEST:
            for term in own:  # "my friend works there" wishes for no friend
                term.part = Part.STORY if term.is_words else term.part


def _unsay_taking(terms: list[Term], utterance: Utterance) -> None:
    """Nothing is taken by "I'm not going there", or by "I'll take anything but that"."""
    for term, following in zip(terms, [*terms[1:], None], strict=False):
        is_denied = utterance[term.start - 1].word in ("not", "never")
        is_diverted = following and following.has(Cue.NO, Cue.ANOTHER) and not following.follows[1:]
        if term.has(Cue.TAKE) and (is_denied or is_diverted):
            term.cues.discard(Cue.TAKE)


def _give_no_verdict(terms: list[Term], segment: Segment, utterance: Utterance) -> None:
    """A lone "no?" still answers."""
    if utterance.context.has_item and segment.end - segment.start > 3:
        for term in terms:
            term.cues -= {Cue.NO, Cue.GOOD, Cue.OKAY, Cue.TAKE}


def _complains(
    segment: Segment, terms: list[Term], utterance: Utterance, *, mentions: bool
) -> bool:
    """With a word of blame, or by having had the item already and saying nothing good of it."""
    tokens = utterance.tokens[segment.start : segment.end]
    words, content = {token.word for token in tokens}, list(filter(is_content, tokens))
    names = (utterance.tokens[t.start : t.end] for t in terms if isinstance(t.sense, Named))
    in_names = [token for name in names for token in name]  # "Moka Bar" has barred nobody
    blame = [t for t in tokens if t.stem in stem_class("blame") and t not in in_names]
    blame += [
        token for before, token in pairwise(tokens) if before.word == "too" and token in content
    ]
    says_nothing_else = utterance.context.has_item and all(token in blame for token in content)
    if blame and utterance.context.has_item and not any(term.has(*_WISHING) for term in terms):
        before = (token.word for token in tokens[: tokens.index(blame[0])])
        says_nothing_else |= not word_class("linking").isdisjoint(before)  # "the staff were rude"
    is_critique = any(isinstance(term.sense, Degree) for term in terms)
    is_denied = not words.isdisjoint(("not", "never", "no", "nothing"))
    if is_critique or is_denied or not (mentions or says_nothing_else):
        return False
    is_praised = any(token.stem in stem_class("praise") for token in utterance.tokens)
    is_story = mentions and _is_past(segment, utterance) and not words & word_class("hearsay")
    is_known = is_story or any(Cue.KNOWN_ALREADY in cues for cues in _cues_in(segment, utterance))
    steers = any(term.has(*APPROVING, *_STEERING) for term in terms)
    return bool(blame) or (is_known and not (is_praised or steers or _repeats(terms, utterance)))


def _repeats(terms: list[Term], utterance: Utterance) -> bool:
    """The "again" of "say that again" is no complaint of having had the item before."""
    return any(
        term.has(Cue.PROCEED) and Cue.KNOWN_ALREADY in utterance.cues_of(term.end - 1, term.end)
        for term in terms
    )


def _declines(segment: Segment, terms: list[Term], utterance: Utterance) -> bool:
    """With a "not" that refuses nothing but the item: "I'm not going there", "it won't do"."""
    tokens = utterance.tokens[segment.start : segment.end]
    negations = [term for term in terms if term.has(Cue.NOT)]
    excuses = stem_class("knowing") | stem_class("blame") | stem_class("hedges")
    is_about_more = any(
        (term.is_thing and not isinstance(term.sense, Named))
        or term.has(Cue.UNSURE, Cue.WAIT, Cue.INDIFFERENT, Cue.BUT, Cue.TAKE, Cue.THAN)
        for term in terms
    )
    is_the_only_verdict = len(negations) == 1 and not any(t.has(*APPROVING) for t in terms)
    is_trait = any(t.is_words for t in terms) and tokens[0].word not in word_class("subjects")
    return (
        is_the_only_verdict
        and not (is_about_more or is_trait)
        and excuses.isdisjoint(token.stem for token in tokens)
        and sum(isinstance(term.sense, Named) for term in terms) < 2
    )


def _is_past(segment: Segment, utterance: Utterance) -> bool:
    """A story that is all of the line is taken for background."""
    is_promoted = segment.part is Part.BACKGROUND and utterance.is_implied(segment.start)
    return segment.part is Part.STORY or is_promoted


def _cues_in(segment: Segment, utterance: Utterance) -> Iterator[set[Cue]]:
    """Those that are not about the future, as in "happy to try it"."""
    spans = ((at, cues) for (at, _), cues in utterance.cues.items())
    past = ((at, c) for at, c in spans if utterance[at - 1].word not in ("to", "will", "can", "us"))
    return (cues for at, cues in past if segment.start <= at < segment.end)


def _refuse(terms: list[Term]) -> None:
    """The words of a complaint are no wishes, and its names ask nothing."""
    named = [term for term in terms if isinstance(term.sense, Named)]
    for term in terms:
        if term in named:
            term.stance = Stance.REFUSE
        elif not term.has(Cue.STOP, Cue.COMMA, Cue.BUT, Cue.ANOTHER):
            term.cues = set() if named else {Cue.NO}
            if isinstance(term.sense, Name | Words) or term.is_soft:
                term.sense = term.reading = None
