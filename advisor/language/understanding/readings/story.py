"""Telling the request from the story around it."""

from collections.abc import Callable, Iterator, Sequence
from enum import StrEnum, auto
from itertools import pairwise
from typing import NamedTuple

from advisor.language.understanding.lexicon.cues import Cue, cue_phrases
from advisor.language.understanding.tokens.tokenizer import SENTENCE_ENDS, Token
from advisor.language.understanding.tokens.word_classes import is_content, is_filler, word_class

_JOINERS = {
    "and",
    "but",
    "so",
    "because",
    "while",
    "until",
    "after",
    "since",
    "as",
    "though",
    "now",
}
_BEFORE_A_VERB = {"just", "already", "finally", "recently", "have", "has", "never", "both", "all"}
_OPENERS = {*_JOINERS, "then", "anyway", "well", "also", "ok", "hi", "hey", "basically"}
_LONGEST_SUBJECT = 4  # tokens


class Part(StrEnum):
    """What a stretch of a line is."""

    REQUEST = auto()
    BACKGROUND = auto()  # about the user or their people, now: "my hands are always cold"
    STORY = auto()  # about the past: "we had pizza for lunch"


class Segment(NamedTuple):
    """A stretch of tokens with at most one subject, its part, and the rule that decided that."""

    start: int
    end: int
    part: Part
    rule: str


class _Stretch(NamedTuple):
    tokens: Sequence[Token]  # without opening words such as "so"
    cues: set[Cue]
    opener: str
    is_question: bool
    continues: Part | None  # the part before, in the same sentence

    @property
    def words(self) -> list[str]:
        return [token.word for token in self.tokens] + ["", ""]


def segments_of(tokens: Sequence[Token]) -> list[Segment]:
    """The line's segments."""
    cues = list(cue_phrases().matches([token.stem for token in tokens]))
    segments: list[Segment] = []
    for start, end in pairwise([0, *_breaks(tokens), len(tokens)]):
        own = list(tokens[start:end])
        while own and own[0].word in _OPENERS:
            del own[0]
        is_sentence = not segments or tokens[start - 1].word in SENTENCE_ENDS
        stretch = _Stretch(
            own,
            {cue for first, _, cue in cues if start <= first < end},
            opener=tokens[end - len(own) - 1].word if len(own) < end - start else "",
            is_question=bool(own) and own[-1].word == "?",
            continues=None if is_sentence else segments[-1].part,
        )
        rule, part = next((rule, part) for rule in _RULES if (part := rule(stretch)))
        segments.append(Segment(start, end, part, rule.__name__.lstrip("_")))
    return _settled(segments, tokens)


def _settled(segments: list[Segment], tokens: Sequence[Token]) -> list[Segment]:
    """Beside an explicit request, the rest is story. With none, the last segment is it."""
    telling = [s for s in segments if any(map(is_content, tokens[s.start : s.end]))]
    asks = [segment.start for segment in telling if segment.rule == "asks"]
    if asks:
        settled: list[Segment] = []
        for segment in segments:
            is_before = segment.rule == "describes_the_wish" and segment.start < asks[-1]
            is_lead_in = is_before and tokens[segment.start].word != "so"
            settled.append(_as_lead_in(segment, settled, tokens) if is_lead_in else segment)
        return settled
    told = [segment for segment in telling if segment.part is not Part.REQUEST]
    if not told or any(s.part is Part.REQUEST and s.rule != "says_where_we_are" for s in telling):
        return segments
    part = Part.REQUEST if told[-1].part is Part.BACKGROUND else Part.BACKGROUND
    return [
        s._replace(part=part, rule="nothing_else_asks") if s is told[-1] else s for s in segments
    ]


def _as_lead_in(segment: Segment, earlier: list[Segment], tokens: Sequence[Token]) -> Segment:
    """What comes before the request goes with its own sentence, or is told if it has a subject."""
    if earlier and tokens[segment.start - 1].word not in SENTENCE_ENDS:
        return segment._replace(part=earlier[-1].part, rule="goes_on")
    words = {token.word for token in tokens[segment.start : segment.end]}
    has_verb = any(t.word in ("is", "are") for t in tokens[segment.start + 1 : segment.end])
    is_told = (
        has_verb
        or words & (word_class("subjects") | word_class("past_tense") | {"my", "our"})
        or tokens[segment.start].word in ("having", "going", "being")
    )
    return segment._replace(part=Part.BACKGROUND, rule="leads_in") if is_told else segment


def _breaks(tokens: Sequence[Token]) -> Iterator[int]:
    """After punctuation, and before a joining word that has a new subject or a verb after it."""
    subjects = word_class("subjects") | word_class("possessives") | {"it", "now", "there", "all"}
    words = [token.word for token in tokens] + [""] * 3
    for at in range(1, len(tokens)):
        before, word, following = words[at - 1 : at + 2]
        if words[at - 2 : at] in (["as", "long"], ["so", "long"]):
            continue
        is_couple = words[at : at + 2] == ["and", "i"] and before in word_class("people")
        is_verb = following in word_class("past_tense") or following in ("has", "want", "need")
        joins = word in _JOINERS and not is_couple and (following in subjects or is_verb)
        restarts = (word in ("i", "we") and is_content(tokens[at - 1])) or (
            word in ("i", "we") and before in ("week", "today", "tonight")
        )
        wants = restarts and {following, words[at + 2]} & {"want", "need", "would"}
        if (
            wants
            or before in SENTENCE_ENDS
            or before == ","
            or joins
            or (word == "so" and before not in ("or", *word_class("linking")))
        ):
            yield at


def _asks(stretch: _Stretch) -> Part | None:
    is_asking = (
        stretch.is_question
        or stretch.words[0] in word_class("question_words")
        or stretch.cues & {Cue.REQUEST, Cue.TAKE, Cue.SOFT}
    )
    return Part.REQUEST if is_asking else None


def _says_where_we_are(stretch: _Stretch) -> Part | None:
    return Part.REQUEST if Cue.WHEREABOUTS in stretch.cues else None


def _opens_with_a_past_verb(stretch: _Stretch) -> Part | None:
    """As in "broke my leg" or "just finished", but not "baked salmon" or "made in Italy"."""
    first, second, *_ = stretch.words
    is_past = first in word_class("past_tense") and second not in (
        "in",
        "with",
        "from",
        "of",
        "by",
        "out",
        "handed",
    )
    return Part.STORY if is_past or (first in _BEFORE_A_VERB and _is_past(second)) else None


def _has_a_past_verb(stretch: _Stretch) -> Part | None:
    words = stretch.words
    if words[0] in word_class("subjects"):
        verbs = [next(word for word in words[1:] if word not in _BEFORE_A_VERB)]
        verbs = [] if words[1:3] == ["have", "got"] else verbs
    elif words[0] in word_class("possessives"):
        before = pairwise(words[: _LONGEST_SUBJECT + 1])
        verbs = [word for earlier, word in before if earlier not in ("is", "are", "my", "our")]
    else:
        verbs = []
    is_dated = (stretch.opener in ("after", "until") and len(words) > 6) or (
        Cue.PAST in stretch.cues and not stretch.cues & {Cue.NOUN, Cue.SOMETHING}
    )
    return Part.STORY if is_dated or any(map(_is_past, verbs)) else None


def _is_about_somebody(stretch: _Stretch) -> Part | None:
    words = stretch.words
    subject = words[2] if words[:2] == ["it", "is"] else words[0]
    is_group = subject in word_class("people") and words[1] in ("is", "are")
    is_somebody = is_group or subject in word_class("subjects") | word_class("possessives")
    is_ours = words[0] == "the" and not {"my", "our", "me"}.isdisjoint(words)
    return Part.BACKGROUND if is_somebody or is_ours else None


def _goes_on_with_the_story(stretch: _Stretch) -> Part | None:
    """A piece with no subject of its own, that does not sound like an order."""
    is_order = stretch.cues & {Cue.SOMETHING, Cue.NOUN, Cue.ANY, Cue.NOT, Cue.AT_MOST, Cue.BELOW}
    has_verb = any(word in word_class("past_tense") for word in stretch.words)
    is_told = stretch.continues in (Part.STORY, Part.BACKGROUND) and has_verb and not is_order
    return Part.STORY if is_told and not all(map(is_filler, stretch.tokens)) else None


def _describes_the_wish(stretch: _Stretch) -> Part | None:
    return Part.REQUEST


def _is_past(word: str) -> bool:
    return word in word_class("past_tense") or (
        word.endswith("ed") and word[-3:] != "eed" and len(word) > 3
    )


_RULES: tuple[Callable[[_Stretch], Part | None], ...] = (
    _asks,
    _says_where_we_are,
    _opens_with_a_past_verb,
    _has_a_past_verb,
    _is_about_somebody,
    _goes_on_with_the_story,
    _describes_the_wish,
)
