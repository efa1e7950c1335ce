"""A line's tokens, with what every proposer needs to know about a span's neighbours."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from advisor.language.understanding.context import Context
from advisor.language.understanding.lexicon.cues import Cue, cue_phrases
from advisor.language.understanding.lexicon.lexicon import Lexicon
from advisor.language.understanding.lexicon.senses import Name
from advisor.language.understanding.readings.story import Part, Segment, segments_of
from advisor.language.understanding.tokens.spelling import mended
from advisor.language.understanding.tokens.tokenizer import (
    SENTENCE_ENDS,
    Token,
    normal_form,
    tokenize,
)
from advisor.language.understanding.tokens.word_classes import is_content, word_class

_NOTHING = Token("", "", "", 0, 0)
_MOST_LINKS = 3


class Mention(NamedTuple):
    """A column's name in the line."""

    start: int
    end: int
    name: Name


class Utterance:
    """One line, said in a context."""

    def __init__(self, text: str, lexicon: Lexicon, context: Context) -> None:
        self.original, self.line = text, normal_form(text)
        self.lexicon, self.catalog, self.context = lexicon, lexicon.catalog, context
        self.tokens = [mended(t, lexicon.own_words, lexicon.is_known) for t in tokenize(self.line)]
        self.stems = [token.stem for token in self.tokens]
        self.segments = segments_of(self.tokens)
        self.parts = [s.part for s in self.segments for _ in range(s.start, s.end)]
        self.cues: dict[tuple[int, int], set[Cue]] = defaultdict(set)
        self._cue_ends: dict[int, list[int]] = defaultdict(list)
        for table in (cue_phrases(), lexicon.cues):
            for start, end, cue in table.matches(self.stems):
                self.cues[start, end].add(cue)
                self._cue_ends[start].append(end)
        self.column_senses = list(lexicon.columns.matches(self.stems))
        self.mentions = [Mention(a, b, s) for a, b, s in self.column_senses if isinstance(s, Name)]

    def __len__(self) -> int:
        return len(self.tokens)

    def __getitem__(self, position: int) -> Token:
        """Past either end there is an empty token."""
        return self.tokens[position] if 0 <= position < len(self.tokens) else _NOTHING

    def typed(self, start: int, end: int) -> str:
        """A span as the user wrote it."""
        return self.line[self[start].start : self[end - 1].end].strip()

    def text(self, start: int, end: int) -> str:
        """A span as it is looked for in the catalog."""
        tokens = self.tokens[start:end]
        is_mended = any(token.is_mended for token in tokens)
        return " ".join(t.text for t in tokens if t.text) if is_mended else self.typed(start, end)

    def spans(self, longest: int) -> Iterator[tuple[int, int]]:
        """Every span of up to so many tokens that starts and ends in a word, within a sentence."""
        starts = (at for at, t in enumerate(self.tokens) if t.text[:1].isalnum() or t.word == "not")
        for start in starts:
            for end in range(start + 1, min(start + longest, len(self)) + 1):
                if self[end - 1].word in SENTENCE_ENDS:
                    break
                if self[end - 1].word[-1:].isalnum():
                    yield start, end

    def cues_of(self, start: int, end: int) -> set[Cue]:
        """The cues that exactly this span is."""
        return self.cues.get((start, end), set())

    def cue_from(self, start: int, *cues: Cue) -> tuple[Cue | None, int]:
        """The longest of the cues that starts here, and its end; else None and `start`."""
        for end in sorted(self._cue_ends.get(start, ()), reverse=True):
            if found := [cue for cue in cues if cue in self.cues[start, end]]:
                return found[0], end
        return None, start

    def cue_until(self, end: int, *cues: Cue) -> int | None:
        """The start of the longest of the cues that ends here."""
        starts = range(max(end - 6, 0), end)
        return next((at for at in starts if not self.cues_of(at, end).isdisjoint(cues)), None)

    def names_before(self, start: int) -> list[Mention]:
        """The names that end right before a position, or a few linking words before it."""
        first = start
        while start - first < _MOST_LINKS and self[first - 1].word in word_class("after_a_name"):
            first -= 1
        return [mention for mention in self.mentions if first <= mention.end <= start]

    def names_after(self, end: int) -> list[Mention]:
        """The names that start right at a position, or after a word such as "of"."""
        last = end + (self[end].word in word_class("before_a_name"))
        return [mention for mention in self.mentions if end <= mention.start <= last]

    def names_nearby(self, start: int, end: int, reach: int = 6) -> list[Mention]:
        """The names a few words away, in the same segment."""
        own = self.segment_at(start)
        first, last = max(own.start, start - reach), min(own.end, end + reach)
        return [m for m in self.mentions if first < m.end <= start or end <= m.start < last]

    def is_beside_a_number(self, mention: Mention) -> bool:
        """Whether a name belongs to a number, as "bucks" does to the one before it."""
        return self[mention.start - 1].number is not None

    def follows_a_negation(self, position: int) -> bool:
        """Whether a "not" or the like comes earlier in the same sentence."""
        ends = (at for at in range(position) if self[at].word in SENTENCE_ENDS)
        first = max(ends, default=0)
        return any(
            first <= start < position and Cue.NOT in cues for (start, _), cues in self.cues.items()
        )

    def is_all(self, start: int, end: int) -> bool:
        """Whether a span is all that was said, but for words that ask for nothing."""
        outside = (*self.tokens[:start], *self.tokens[end:])
        return len(outside) <= 6 and not any(map(is_content, outside))

    def segment_at(self, position: int) -> Segment:
        """The segment that a token is in."""
        return next(segment for segment in self.segments if position < segment.end)

    def is_verb(self, position: int) -> bool:
        """Whether a word stands where a verb does."""
        words = self[position - 2].word, self[position - 1].word
        is_denied = words in (("do", "not"), ("does", "not"), ("will", "not"), ("can", "not"))
        is_relative = words[1] in ("that", "who") and self[position].word.endswith("s")
        is_after_one = is_denied or is_relative or words[1] in word_class("before_a_verb")
        return is_after_one and not self[position].is_capitalised

    def is_implied(self, position: int) -> bool:
        """Whether a token is taken for the request only because nothing else is."""
        return self.segment_at(position).rule == "nothing_else_asks"

    def is_request(self, position: int) -> bool:
        """Whether a token is part of the request."""
        return self.parts[position] is Part.REQUEST
