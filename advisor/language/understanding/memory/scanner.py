"""Find the cues about memory in a text, and keep track of the tokens that rules account for."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from advisor.language.understanding.context import Context
from advisor.language.understanding.memory.cues import MemoryCue, memory_phrases
from advisor.language.understanding.readings.segments import split_segments
from advisor.language.understanding.tokens.tokenizer import SENTENCE_ENDS, normal_form, tokenize
from advisor.language.understanding.tokens.word_classes import is_content


class Span(NamedTuple):
    """The token positions from `start` up to, but not including, `end`."""

    start: int
    end: int


class Scanner:
    """The tokens of a text, in which rules find cues. A consumed token is not found again."""

    def __init__(self, text: str, context: Context) -> None:
        self.context = context
        self._text = normal_form(text)
        self.tokens = tokenize(self._text)
        self.stems = tuple(token.stem for token in self.tokens)
        self.whole = Span(0, len(self.tokens))
        self._matches = list(memory_phrases().matches(self.stems))
        self._consumed: set[int] = set()

    def find(self, *cues: MemoryCue, within: Span | None = None) -> Span | None:
        """Return the first phrase that is one of the cues, at its longest."""
        first, last = within or self.whole
        for start, end, cue in self._matches:
            is_inside = first <= start and end <= last
            if cue in cues and is_inside and self._consumed.isdisjoint(range(start, end)):
                return Span(start, end)
        return None

    def follows(self, cue: MemoryCue, span: Span) -> bool:
        """Return whether a phrase of the cue ends right before a span."""
        return any((end, own) == (span.start, cue) for _, end, own in self._matches)

    def segments(self, within: Span | None = None) -> list[Span]:
        """Return the segments (stretches with one subject each) that overlap a span, or all."""
        first, last = within or self.whole
        return [span for span in self._segments if span.start < last and span.end > first]

    @cached_property
    def _segments(self) -> list[Span]:
        return [Span(segment.start, segment.end) for segment in split_segments(self.tokens)]

    def segment_around(self, span: Span) -> Span:
        """Return a span widened to whole segments."""
        segments = self.segments(span)
        return Span(segments[0].start, segments[-1].end)

    def segment_before(self, span: Span) -> Span:
        """Return the part of a span's segment that comes before it."""
        return Span(self.segment_around(span).start, span.start)

    def sentence_around(self, span: Span) -> Span:
        """Return a span widened to whole sentences."""
        ends = [at + 1 for at, token in enumerate(self.tokens) if token.word in SENTENCE_ENDS]
        start = max((end for end in ends if end <= span.start), default=0)
        return Span(start, min((end for end in ends if end >= span.end), default=self.whole.end))

    def span_after(self, span: Span, length: int) -> Span:
        """Return up to `length` tokens right after a span."""
        return Span(span.end, min(span.end + length, self.whole.end))

    def words(self, span: Span) -> list[str]:
        """Return the unconsumed words of a span."""
        return [self.tokens[at].word for at in range(*span) if at not in self._consumed]

    def has_content(self, span: Span, besides: Span | None = None) -> bool:
        """Return whether a span has an unconsumed content word, outside `besides`."""
        positions = set(range(*span)) - self._consumed - set(range(*besides) if besides else ())
        return any(is_content(self.tokens[at]) for at in positions)

    def consume(self, *spans: Span) -> None:
        """Mark the tokens of some spans as accounted for."""
        self._consumed.update(at for span in spans for at in range(*span))

    @property
    def has_consumed(self) -> bool:
        """Whether any token has been consumed."""
        return bool(self._consumed)

    def text(self, spans: Iterable[Span] | None = None) -> str:
        """Return the unconsumed text of some spans, or of the whole, as it was typed."""
        kept = {at for span in spans or [self.whole] for at in range(*span)} - self._consumed
        characters = list(self._text)
        for at, token in enumerate(self.tokens):
            if at not in kept:
                characters[token.start : token.end] = " " * (token.end - token.start)
        return " ".join("".join(characters).split()).strip(" ,;:-—").lstrip(".!? ")
