"""A line's tokens, with the phrases of data/words/memory.toml that it has."""

from collections.abc import Iterable
from enum import StrEnum, auto
from functools import cache, cached_property
from typing import NamedTuple

from advisor.catalog.shipped import word_list
from advisor.language.understanding.context import Context
from advisor.language.understanding.lexicon.phrases import PhraseTable, cue_table
from advisor.language.understanding.readings.story import segments_of
from advisor.language.understanding.tokens.tokenizer import SENTENCE_ENDS, normal_form, tokenize
from advisor.language.understanding.tokens.word_classes import is_content


class MemoryCue(StrEnum):
    """The word list gives each one's phrases."""

    ASK_PROFILE = auto()
    ASK_RULES = auto()
    ASK_LAST = auto()
    ASK_ITEM = auto()
    FORGET_ME = auto()
    FORGET_THAT = auto()
    WITHDRAW = auto()
    PRIVATE = auto()
    FOR_WHOM = auto()
    FOR_OTHER = auto()
    ALONG = auto()
    REMEMBER = auto()
    NOT_ASKING = auto()
    SAME = auto()
    SAME_IF_FIRST = auto()
    UNTRIED = auto()
    SOMEWHERE_NEW = auto()
    EARLIER = auto()
    EARLIER_IF_FIRST = auto()
    LAST_CHOICE = auto()
    COMPARED_TO_LAST = auto()


@cache
def memory_phrases() -> PhraseTable[MemoryCue]:
    """The cues that each phrase is."""
    return cue_table(word_list("memory"), MemoryCue)


class Span(NamedTuple):
    """Some tokens in a row."""

    start: int
    end: int


class Line:
    """What has been cut is not found again."""

    def __init__(self, text: str, context: Context) -> None:
        self.context = context
        self._text = normal_form(text)
        self.tokens = tokenize(self._text)
        self.whole = Span(0, len(self.tokens))
        self._found = list(memory_phrases().matches([token.stem for token in self.tokens]))
        self._cut: set[int] = set()

    def find(self, *cues: MemoryCue, within: Span | None = None) -> Span | None:
        """The first phrase that is one of the cues, at its longest."""
        first, last = within or self.whole
        for start, end, cue in self._found:
            is_there = first <= start and end <= last and self._cut.isdisjoint(range(start, end))
            if cue in cues and is_there:
                return Span(start, end)
        return None

    def follows(self, cue: MemoryCue, span: Span) -> bool:
        """Whether a phrase of the cue ends right before a span."""
        return any((end, own) == (span.start, cue) for _, end, own in self._found)

    def segments(self, within: Span | None = None) -> list[Span]:
        """The stretches with one subject each that overlap a span."""
        first, last = within or self.whole
        return [span for span in self._segments if span.start < last and span.end > first]

    @cached_property
    def _segments(self) -> list[Span]:
        return [Span(segment.start, segment.end) for segment in segments_of(self.tokens)]

    def segment_around(self, span: Span) -> Span:
        """A span, widened to whole segments."""
        segments = self.segments(span)
        return Span(segments[0].start, segments[-1].end)

    def sentence_around(self, span: Span) -> Span:
        """A span, widened to whole sentences."""
        ends = [at + 1 for at, token in enumerate(self.tokens) if token.word in SENTENCE_ENDS]
        start = max((end for end in ends if end <= span.start), default=0)
        return Span(start, min((end for end in ends if end >= span.end), default=self.whole.end))

    def words(self, span: Span) -> list[str]:
        """The words in a span that are not cut."""
        return [self.tokens[at].word for at in range(*span) if at not in self._cut]

    def has_content(self, span: Span, besides: Span | None = None) -> bool:
        """Whether some word that is not cut could say something about an item."""
        positions = set(range(*span)) - self._cut - set(range(*besides) if besides else ())
        return any(is_content(self.tokens[at]) for at in positions)

    def cut(self, *spans: Span) -> None:
        """Mark some tokens as accounted for."""
        self._cut.update(at for span in spans for at in range(*span))

    @property
    def is_cut(self) -> bool:
        """Whether anything has been cut."""
        return bool(self._cut)

    def text(self, spans: Iterable[Span] | None = None) -> str:
        """What is left of the line, or of some spans, as it was typed."""
        kept = {at for span in spans or [self.whole] for at in range(*span)} - self._cut
        characters = list(self._text)
        for at, token in enumerate(self.tokens):
            if at not in kept:
                characters[token.start : token.end] = " " * (token.end - token.start)
        return " ".join("".join(characters).split()).strip(" ,;:-—").lstrip(".!? ")
