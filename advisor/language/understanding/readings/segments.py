"""Splits an utterance into segments, and tells the request from the story around it.

In "We had pizza for lunch. Any cheap Thai?", pizza is not a wish.
"""

from collections.abc import Callable, Iterator, Sequence
from enum import StrEnum, auto
from itertools import pairwise
from typing import NamedTuple

from advisor.language.understanding.lexicon.cues import Cue, cue_phrases
from advisor.language.understanding.tokens.tokenizer import SENTENCE_ENDS, Token
from advisor.language.understanding.tokens.word_classes import is_content, is_filler, word_class

_CONJUNCTIONS = {
    *("and", "but", "so", "because", "while", "until"),
    *("after", "since", "as", "though", "now"),
}
_OPENERS = {*_CONJUNCTIONS, "then", "anyway", "well", "also", "ok", "hi", "hey", "basically"}
_BEFORE_A_VERB = {"just", "already", "finally", "recently", "have", "has", "never", "both", "all"}
_AFTER_A_PARTICIPLE = {"in", "with", "from", "of", "by", "out", "handed"}
_ORDER_CUES = {Cue.SOMETHING, Cue.NOUN, Cue.ANY, Cue.NOT, Cue.AT_MOST, Cue.BELOW}
_LONGEST_SUBJECT = 4  # tokens
_LONGEST_TIME_PHRASE = 4  # tokens; more after "after" or "until" are a clause


class Part(StrEnum):
    """The part that a segment plays in an utterance."""

    REQUEST = auto()
    BACKGROUND = auto()  # about the user or their people, now: "my hands are always cold"
    STORY = auto()  # about the past: "we had pizza for lunch"


class Segment(NamedTuple):
    """A span with at most one subject, its part, and the name of the rule that decided the part."""

    start: int
    end: int
    part: Part
    rule: str


class _Features(NamedTuple):
    """What the rules know about a segment."""

    tokens: Sequence[Token]  # without opening words such as "so"
    cues: set[Cue]
    opener: str  # the last of the opening words
    previous_part: Part | None  # of the segment before, if that is in the same sentence

    @property
    def words(self) -> list[str]:
        """The words, padded so that a rule can always look at the first two."""
        return [token.word for token in self.tokens] + ["", ""]


def split_segments(tokens: Sequence[Token]) -> list[Segment]:
    """Split tokens into segments, and give each the part of the first rule that applies to it."""
    cues = list(cue_phrases().matches([token.stem for token in tokens]))
    segments: list[Segment] = []
    for start, end in pairwise([0, *_boundaries(tokens), len(tokens)]):
        first = next((at for at in range(start, end) if tokens[at].word not in _OPENERS), end)
        starts_sentence = not segments or tokens[start - 1].word in SENTENCE_ENDS
        features = _Features(
            tokens[first:end],
            {cue for at, _, cue in cues if start <= at < end},
            opener=tokens[first - 1].word if first > start else "",
            previous_part=None if starts_sentence else segments[-1].part,
        )
        rule = next(name for name, (applies, _) in _RULES.items() if applies(features))
        _, part = _RULES[rule]
        segments.append(Segment(start, end, part, rule))
    with_content = [s for s in segments if any(map(is_content, tokens[s.start : s.end]))]
    if requests := [segment for segment in with_content if segment.rule == "asks"]:
        return _demote_lead_ins(segments, requests[-1], tokens)
    return _promote_last(segments, with_content)


def _boundaries(tokens: Sequence[Token]) -> Iterator[int]:
    """Yield the position at which each segment but the first starts."""
    words = [token.word for token in tokens] + [""] * 3
    for at in range(1, len(tokens)):
        before, word = words[at - 1], words[at]
        if words[at - 2 : at] in (["as", "long"], ["so", "long"]):
            continue
        follows_punctuation = before in SENTENCE_ENDS or before == ","
        is_consequence = word == "so" and before not in ("or", *word_class("linking"))
        starts_clause = _joins_clauses(words, at) or _starts_run_on_wish(tokens, words, at)
        if follows_punctuation or is_consequence or starts_clause:
            yield at


def _joins_clauses(words: list[str], at: int) -> bool:
    """Return whether a conjunction has a new subject or a verb after it."""
    before, word, after = words[at - 1 : at + 2]
    is_couple = (word, after) == ("and", "i") and before in word_class("people")  # "Mum and I"
    if word not in _CONJUNCTIONS or is_couple:
        return False
    is_subject = _is_personal(after) or after in ("it", "now", "there", "all")
    return is_subject or after in word_class("past_tense") or after in ("has", "want", "need")


def _starts_run_on_wish(tokens: Sequence[Token], words: list[str], at: int) -> bool:
    """Return whether a wish starts with no punctuation before it: "long day I want pizza"."""
    if words[at] not in ("i", "we") or {"want", "need", "would"}.isdisjoint(words[at + 1 : at + 3]):
        return False
    return is_content(tokens[at - 1]) or words[at - 1] in ("week", "today", "tonight")


def _demote_lead_ins(
    segments: list[Segment], request: Segment, tokens: Sequence[Token]
) -> list[Segment]:
    """Reconsider the segments before an explicit request that are requests only by default."""
    revised: list[Segment] = []
    for segment in segments:
        start, end = segment.start, segment.end
        is_before = segment.rule == "describes_the_wish" and start < request.start
        if not is_before or tokens[start].word == "so":
            revised.append(segment)
        elif revised and tokens[start - 1].word not in SENTENCE_ENDS:
            revised.append(Segment(start, end, revised[-1].part, "goes_on"))
        elif _is_statement([token.word for token in tokens[start:end]]):
            revised.append(Segment(start, end, Part.BACKGROUND, "leads_in"))
        else:
            revised.append(segment)
    return revised


def _is_statement(words: list[str]) -> bool:
    markers = word_class("subjects") | word_class("past_tense") | {"my", "our"}
    has_copula = "is" in words[1:] or "are" in words[1:]
    return has_copula or not markers.isdisjoint(words) or words[0] in ("having", "going", "being")


def _promote_last(segments: list[Segment], with_content: list[Segment]) -> list[Segment]:
    """If no segment is a request, move the last one that says something a step nearer to one."""
    others = [segment for segment in with_content if segment.part is not Part.REQUEST]
    requests = (segment for segment in with_content if segment.part is Part.REQUEST)
    if not others or any(request.rule != "says_where_we_are" for request in requests):
        return segments
    last = others[-1]
    part = Part.REQUEST if last.part is Part.BACKGROUND else Part.BACKGROUND
    promoted = last._replace(part=part, rule="nothing_else_asks")
    return [promoted if segment is last else segment for segment in segments]


def _asks(segment: _Features) -> bool:
    has_question_mark = bool(segment.tokens) and segment.tokens[-1].word == "?"
    is_question = has_question_mark or segment.words[0] in word_class("question_words")
    return is_question or not segment.cues.isdisjoint({Cue.REQUEST, Cue.TAKE, Cue.SOFT})


def _opens_with_a_past_verb(segment: _Features) -> bool:
    """Match "broke my leg" and "just finished", but not "baked salmon" or "made in Italy"."""
    first, second, *_ = segment.words
    is_past = first in word_class("past_tense") and second not in _AFTER_A_PARTICIPLE
    return is_past or (first in _BEFORE_A_VERB and _is_past(second))


def _has_a_past_verb(segment: _Features) -> bool:
    """Match a subject with a verb in the past tense, or other words that refer to the past."""
    if segment.opener in ("after", "until") and len(segment.tokens) > _LONGEST_TIME_PHRASE:
        return True
    if Cue.PAST in segment.cues and segment.cues.isdisjoint({Cue.NOUN, Cue.SOMETHING}):
        return True
    return any(map(_is_past, _possible_verbs(segment.words)))


def _possible_verbs(words: list[str]) -> list[str]:
    if words[0] in word_class("subjects"):
        verb = next(word for word in words[1:] if word not in _BEFORE_A_VERB)
        return [] if words[1:3] == ["have", "got"] else [verb]
    if words[0] in word_class("possessives"):
        pairs = pairwise(words[: _LONGEST_SUBJECT + 1])
        return [word for before, word in pairs if before not in ("is", "are", "my", "our")]
    return []


def _is_about_somebody(segment: _Features) -> bool:
    words = segment.words
    subject = words[2] if words[:2] == ["it", "is"] else words[0]
    is_group = subject in word_class("people") and words[1] in ("is", "are")
    is_ours = words[0] == "the" and not {"my", "our", "me"}.isdisjoint(words)
    return is_group or is_ours or _is_personal(subject)


def _goes_on_with_the_story(segment: _Features) -> bool:
    """Match a past verb with no subject of its own, unless the segment sounds like an order."""
    if segment.previous_part not in (Part.STORY, Part.BACKGROUND) or segment.cues & _ORDER_CUES:
        return False
    has_past_verb = not word_class("past_tense").isdisjoint(segment.words)
    return has_past_verb and not all(map(is_filler, segment.tokens))


def _is_personal(word: str) -> bool:
    return word in word_class("subjects") or word in word_class("possessives")


def _is_past(word: str) -> bool:
    is_regular = word.endswith("ed") and not word.endswith("eed") and len(word) > 3  # not "red"
    return is_regular or word in word_class("past_tense")


# The first rule that applies gives a segment its part. `advisor parse` shows the rule's name.
_RULES: dict[str, tuple[Callable[[_Features], bool], Part]] = {
    "asks": (_asks, Part.REQUEST),
    "says_where_we_are": (lambda segment: Cue.WHEREABOUTS in segment.cues, Part.REQUEST),
    "opens_with_a_past_verb": (_opens_with_a_past_verb, Part.STORY),
    "has_a_past_verb": (_has_a_past_verb, Part.STORY),
    "is_about_somebody": (_is_about_somebody, Part.BACKGROUND),
    "goes_on_with_the_story": (_goes_on_with_the_story, Part.STORY),
    "describes_the_wish": (lambda _: True, Part.REQUEST),
}
