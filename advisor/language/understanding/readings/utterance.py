"""A tokenised utterance, with the look-ups that proposers make around a span."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from advisor.language.understanding.context import Context
from advisor.language.understanding.lexicon.column_words import ColumnSense
from advisor.language.understanding.lexicon.cues import Cue, cue_phrases
from advisor.language.understanding.lexicon.lexicon import Lexicon
from advisor.language.understanding.lexicon.phrases import stems_of
from advisor.language.understanding.lexicon.senses import ColumnName, Degree, Hint, Sense
from advisor.language.understanding.readings.segments import Part, Segment, split_segments
from advisor.language.understanding.tokens.spelling import correct_spelling
from advisor.language.understanding.tokens.tokenizer import (
    SENTENCE_ENDS,
    Token,
    normal_form,
    tokenize,
)
from advisor.language.understanding.tokens.word_classes import (
    RARE_BELOW,
    frequency,
    is_content,
    word_class,
)

_ColumnPhrase = tuple[int, int, ColumnSense]  # its start, end and sense
_EMPTY_TOKEN = Token("", "", "", 0, 0)
_MOST_LINKING_WORDS = 3  # between a column's name and its value
_LONGEST_CUE = 6  # tokens
_LONG_LABEL = 3  # tokens
_NEARBY = 6  # tokens
_MOST_AROUND_AN_ANSWER = 6  # tokens
_NEGATED_AUXILIARIES = ("do", "does", "will", "can")


class Mention(NamedTuple):
    """A span that names a column."""

    start: int
    end: int
    name: ColumnName


class Utterance:
    """What the user said, as a sequence of tokens, with the context in which it was said.

    A position is the index of a token. A span runs from `start` up to, but not including, `end`.

    Attributes:
        original: The text as it was given.
        line: The text in normal form, which the tokens' offsets refer to.
        segments: The stretches of request, background and story.
        parts: For each token, the part that its segment plays.
        cues: For each span that steers the conversation, its cues.
        column_senses: The start, end and sense of each phrase that the lexicon ties to a column.
        mentions: Those of the phrases that are a column's name.
    """

    def __init__(self, text: str, lexicon: Lexicon, context: Context) -> None:
        self.original, self.line = text, normal_form(text)
        self.lexicon, self.catalog, self.context = lexicon, lexicon.catalog, context
        self.tokens = [
            correct_spelling(t, lexicon.catalog_words, lexicon.is_known)
            for t in tokenize(self.line)
        ]
        self.stems = [token.stem for token in self.tokens]
        self.segments = split_segments(self.tokens)
        self.parts = [s.part for s in self.segments for _ in range(s.start, s.end)]
        self.cues: dict[tuple[int, int], set[Cue]] = defaultdict(set)
        self._cue_ends: dict[int, list[int]] = defaultdict(list)
        for table in (cue_phrases(), lexicon.cues):
            for start, end, cue in table.matches(self.stems):
                self.cues[start, end].add(cue)
                self._cue_ends[start].append(end)
        self.column_senses = self._outside_labels(list(lexicon.columns.matches(self.stems)))
        self.mentions = [
            Mention(a, b, s) for a, b, s in self.column_senses if isinstance(s, ColumnName)
        ]

    def _outside_labels(self, found: list[_ColumnPhrase]) -> list[_ColumnPhrase]:
        """Drop the names of other columns inside a long label: "out of state tuition"."""
        labels = [
            Mention(start, end, sense)
            for start, end, sense in found
            if isinstance(sense, ColumnName) and end - start >= _LONG_LABEL
            if tuple(self.stems[start:end]) == stems_of(self.lexicon.label(sense.attribute))
        ]

        def is_inside(start: int, end: int, name: ColumnName) -> bool:
            around = (m for m in labels if m.start <= start and end <= m.end)
            return any(m.name.attribute != name.attribute for m in around)

        return [
            (a, b, s) for a, b, s in found if not (isinstance(s, ColumnName) and is_inside(a, b, s))
        ]

    # Tokens and text

    def __len__(self) -> int:
        return len(self.tokens)

    def __getitem__(self, position: int) -> Token:
        """Return the token at a position, or an empty token past either end."""
        return self.tokens[position] if 0 <= position < len(self.tokens) else _EMPTY_TOKEN

    def typed(self, start: int, end: int) -> str:
        """Return a span as the user wrote it."""
        return self.line[self[start].start : self[end - 1].end].strip()

    def text(self, start: int, end: int) -> str:
        """Return a span with its typos mended, to look up in the catalog."""
        tokens = self.tokens[start:end]
        is_mended = any(token.is_corrected for token in tokens)
        return " ".join(t.text for t in tokens if t.text) if is_mended else self.typed(start, end)

    def spans(self, longest: int) -> Iterator[tuple[int, int]]:
        """Yield each span within a sentence, of up to `longest` tokens, with a word at each end."""
        starts = (at for at, t in enumerate(self.tokens) if t.text[:1].isalnum() or t.word == "not")
        for start in starts:
            for end in range(start + 1, min(start + longest, len(self)) + 1):
                if self[end - 1].word in SENTENCE_ENDS:
                    break
                if self[end - 1].word[-1:].isalnum():
                    yield start, end

    def skip(self, position: int, *words: str) -> int:
        """Return the position, moved on by one if the token there is one of the words."""
        return position + 1 if self[position].word in words else position

    def skip_back(self, position: int, *words: str) -> int:
        """Return the position, moved back by one if the token before it is one of the words."""
        return position - 1 if self[position - 1].word in words else position

    def position_at(self, offset: int) -> int:
        """Return the position of the first token that starts at or after an offset in `line`."""
        return sum(token.start < offset for token in self.tokens)

    def is_all(self, start: int, end: int) -> bool:
        """Return whether a span is all that was said, but for a few words that ask for nothing."""
        outside = (*self.tokens[:start], *self.tokens[end:])
        return len(outside) <= _MOST_AROUND_AN_ANSWER and not any(map(is_content, outside))

    def is_rare_word(self, position: int) -> bool:
        """Return whether a token is a word that is rare in English, and so may be a name."""
        token = self[position]
        return token.word.isalpha() and is_content(token) and frequency(token.word) < RARE_BELOW

    def is_verb(self, position: int) -> bool:
        """Return whether a word stands where a verb does: "to cook", "that serves"."""
        token, before = self[position], self[position - 1].word
        is_negated = before == "not" and self[position - 2].word in _NEGATED_AUXILIARIES
        is_relative = before in ("that", "who") and token.word.endswith("s")
        is_in_place = is_negated or is_relative or before in word_class("before_a_verb")
        return is_in_place and not token.is_capitalised

    # Cues

    def cues_of(self, start: int, end: int) -> set[Cue]:
        """Return the cues of exactly this span."""
        return self.cues.get((start, end), set())

    def cue_from(self, start: int, *cues: Cue) -> tuple[Cue | None, int]:
        """Return the longest of the cues that starts here, and its end; else None and `start`."""
        for end in sorted(self._cue_ends.get(start, ()), reverse=True):
            if found := [cue for cue in cues if cue in self.cues[start, end]]:
                return found[0], end
        return None, start

    def start_of_cue_before(self, end: int, *cues: Cue) -> int | None:
        """Return the start of the longest of the cues that ends here, if any does."""
        starts = range(max(end - _LONGEST_CUE, 0), end)
        return next((at for at in starts if not self.cues_of(at, end).isdisjoint(cues)), None)

    def starts_cue(self, position: int, *cues: Cue) -> bool:
        """Return whether one of the cues starts at a position."""
        cue, _ = self.cue_from(position, *cues)
        return cue is not None

    def follows_cue(self, position: int, *cues: Cue) -> bool:
        """Return whether one of the cues ends right before a position."""
        return self.start_of_cue_before(position, *cues) is not None

    def has_any_cue(self, *cues: Cue) -> bool:
        """Return whether one of the cues is anywhere in the utterance."""
        return any(not found.isdisjoint(cues) for found in self.cues.values())

    def is_item_noun(self, position: int) -> bool:
        """Return whether a word is a noun for any item, such as "restaurant" or "one"."""
        return Cue.NOUN in self.cues_of(position, position + 1)

    def follows_a_negation(self, position: int) -> bool:
        """Return whether a "not" or the like comes earlier in the same sentence."""
        ends = (at for at in range(position) if self[at].word in SENTENCE_ENDS)
        first = max(ends, default=0)
        return any(
            first <= start < position and Cue.NOT in cues for (start, _), cues in self.cues.items()
        )

    # Words about columns

    def column_senses_from(self, start: int) -> list[Sense | Hint]:
        """Return the senses of the phrases about columns that start at a position."""
        return [sense for first, _, sense in self.column_senses if first == start]

    def starts_comparative(self, position: int) -> bool:
        """Return whether a comparative, such as "cheaper", starts at a position."""
        senses = self.column_senses_from(position)
        return any(isinstance(sense, Degree) and not sense.extreme for sense in senses)

    def columns_named_by(self, start: int, end: int) -> set[str]:
        """Return the columns that exactly this span names, and not only loosely."""
        names = (m.name for m in self.mentions if (m.start, m.end) == (start, end))
        return {name.attribute for name in names if not name.loose}

    def mentions_before(self, start: int) -> list[Mention]:
        """Return the mentions that end right before a position, or a few linking words before."""
        first, linking = start, word_class("after_a_name")
        while start - first < _MOST_LINKING_WORDS and self[first - 1].word in linking:
            first -= 1
        return [mention for mention in self.mentions if first <= mention.end <= start]

    def mentions_after(self, end: int) -> list[Mention]:
        """Return the mentions that start right at a position, or after a word such as "of"."""
        last = self.skip(end, *word_class("before_a_name"))
        return [mention for mention in self.mentions if end <= mention.start <= last]

    def mentions_nearby(self, start: int, end: int) -> list[Mention]:
        """Return the mentions within a few words of a span, in the same segment."""
        segment = self.segment_at(start)
        first, last = max(segment.start, start - _NEARBY), min(segment.end, end + _NEARBY)
        return [m for m in self.mentions if first < m.end <= start or end <= m.start < last]

    # Segments

    def segment_at(self, position: int) -> Segment:
        """Return the segment that a token is in."""
        return next(segment for segment in self.segments if position < segment.end)

    def is_request(self, position: int) -> bool:
        """Return whether a token is part of the request."""
        return self.parts[position] is Part.REQUEST

    def is_fallback_request(self, position: int) -> bool:
        """Return whether a token is taken for the request only because nothing else asks."""
        return self.segment_at(position).rule == "nothing_else_asks"
