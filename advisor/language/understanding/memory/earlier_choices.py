"""Talk about earlier conversations: asking about them, and rating or repeating a choice."""

from collections.abc import Iterator

from advisor.language.understanding.lexicon.phrases import Phrase, stems_of
from advisor.language.understanding.memory.cues import MemoryCue
from advisor.language.understanding.memory.scanner import Scanner, Span
from advisor.language.understanding.tokens.tokenizer import stem
from advisor.language.understanding.tokens.word_classes import stem_class, word_class
from advisor.moves import AskMemory, Problem, RateChoice, Recall, SkipLearning, Unclear, UserMove
from advisor.personalization.history import MOST_SEARCHES

_QUESTIONS = {
    MemoryCue.ASK_RULES: AskMemory("rules"),
    MemoryCue.ASK_LAST: AskMemory("last"),
    MemoryCue.ASK_PROFILE: AskMemory("profile"),
}
_NEGATIONS = {"not", "never", "no", "but", "except", "without", "hardly"}
_ANAPHORS = {"there", "here", "they", "them", "it", "that", "this"}
_NOT_IN_A_RATING = {"than", "something", "somewhere", "?"}
_LONGEST_PERSON = 4  # tokens: "my little sister"


def ask_memory(scanner: Scanner) -> Iterator[UserMove]:
    """Read questions such as "what do you know about me?" and "have I been there?"."""
    for cue, question in _QUESTIONS.items():
        if (span := scanner.find(cue)) is None:
            continue
        segment = scanner.segment_around(span)
        if cue is MemoryCue.ASK_RULES or not scanner.has_content(segment, besides=span):
            scanner.consume(segment)
            yield question
    if (span := scanner.find(MemoryCue.ASK_ITEM)) and scanner.context.has_item:
        scanner.consume(scanner.segment_around(span))
        yield AskMemory("item", scanner.context.focus)


def skip_learning(scanner: Scanner) -> Iterator[UserMove]:
    """Read "off the record", and that the search is for someone else.

    Words that say more, as "a gift for my six year old" does, are left for the later stages.
    """
    if span := scanner.find(MemoryCue.PRIVATE):
        scanner.consume(span)
        yield SkipLearning()
    span = scanner.find(MemoryCue.FOR_OTHER) or _find_for_a_person(scanner)
    if span and not scanner.find(MemoryCue.ALONG, within=scanner.sentence_around(span)):
        if not scanner.has_content(segment := scanner.segment_around(span), besides=span):
            scanner.consume(segment)
        yield SkipLearning(for_other=True)


def _find_for_a_person(scanner: Scanner) -> Span | None:
    if (lead := scanner.find(MemoryCue.FOR_WHOM)) is None:
        return None
    words = scanner.words(scanner.span_after(lead, _LONGEST_PERSON))
    people = (at for at, word in enumerate(words) if stem(word) in stem_class("people"))
    if (at := next(people, None)) is None:
        return None
    if scanner.tokens[lead.start].word in ("looking", "searching") and words[0] != "my":
        return None  # whoever is "looking for a friend" may want one
    return Span(lead.start, lead.end + at + 1)


def rate_choice(scanner: Scanner) -> Iterator[UserMove]:
    """Read "last time's place was awful", or the same of an earlier choice by name."""
    item_id, span = _find_named_choice(scanner) or (None, _find_last_choice(scanner))
    if span is None or scanner.find(MemoryCue.SAME, within=span):
        return
    own = scanner.segment_around(span)
    for segment in _segments_about(span, scanner):
        if (liked := _polarity(scanner, segment, span)) is None:
            continue
        if not (liked and item_id in scanner.context.on_show):  # that may be a choice
            scanner.consume(own, segment)
            yield RateChoice(liked, item_id)
        return
    name = scanner.find(MemoryCue.LAST_CHOICE, within=own)
    if name and name.end < own.end and scanner.tokens[name.end].word == "was":
        scanner.consume(own)
        yield Unclear(Problem.UNSURE_RATING)


def _segments_about(mention: Span, scanner: Scanner) -> Iterator[Span]:
    """Yield a mention's segment, and then those of its sentence that could be about it too."""
    yield scanner.segment_around(mention)
    for segment in scanner.segments(scanner.sentence_around(mention)):
        is_past = not {"was", "were"}.isdisjoint(scanner.words(segment))
        if is_past or not scanner.has_content(segment):
            yield segment


def _find_named_choice(scanner: Scanner) -> tuple[str, Span] | None:
    """Return the id and the span of an earlier choice that a text about the past names."""
    words, catalog = scanner.words(scanner.whole), scanner.context.search.catalog
    if not any(word in word_class("past_tense") or word.endswith("ed") for word in words):
        return None
    for item_id in scanner.context.history.choices[:MOST_SEARCHES]:
        if catalog.row_of(item_id) is None:
            continue
        if span := _find_name(stems_of(catalog.item(item_id).name), scanner):
            return item_id, span
    return None


def _find_name(name: Phrase, scanner: Scanner) -> Span | None:
    """Return a name's span. A name of one word must be capitalised, or open the text."""
    if not name:
        return None
    for start, token in enumerate(scanner.tokens):
        is_a_name = len(name) > 1 or start == 0 or token.is_capitalised
        if is_a_name and scanner.stems[start : start + len(name)] == name:
            return Span(start, start + len(name))
    return None


def _find_last_choice(scanner: Scanner) -> Span | None:
    """Return the span that means the last choice.

    With an offer on show, "it was awful last time" is about the offer instead.
    """
    span = _find_either(scanner, MemoryCue.EARLIER, MemoryCue.EARLIER_IF_FIRST)
    if span is None or not scanner.context.has_item or scanner.find(MemoryCue.LAST_CHOICE):
        return span
    words = scanner.words(scanner.sentence_around(span))
    is_subject = scanner.words(scanner.segment_around(span))[:3] == ["last", "time", "was"]
    is_about_advice = "you" in words and _ANAPHORS.isdisjoint(words[1:])
    return span if is_subject or is_about_advice else None


def _find_either(scanner: Scanner, cue: MemoryCue, before_any_offer: MemoryCue) -> Span | None:
    return scanner.find(cue) if scanner.context.seen else scanner.find(cue, before_any_offer)


def _polarity(scanner: Scanner, segment: Span, name: Span) -> bool | None:
    """Return True for praise and False for blame, by the first such word and any "not"."""
    words = [scanner.tokens[at].word for at in range(*segment) if at not in range(*name)]
    if not _NOT_IN_A_RATING.isdisjoint(words):
        return None
    for at, word in enumerate(words):
        is_negated = not {"not", "never"}.isdisjoint(words[:at])
        if stem(word) in stem_class("blame"):
            return is_negated
        if _is_praise(word, words[:at]):
            return not is_negated
    return None


def _is_praise(word: str, earlier: list[str]) -> bool:
    if word == "like":
        return "did" in earlier
    return word == "liked" or stem(word) in stem_class("praise")


def recall_choice(scanner: Scanner) -> Iterator[UserMove]:
    """Read a request for the same as last time, for anything but that, or for something new."""
    same = _find_either(scanner, MemoryCue.SAME, MemoryCue.SAME_IF_FIRST)
    if span := same or scanner.find(MemoryCue.LAST_CHOICE):
        lead = scanner.segment_before(span)
        if not _NEGATIONS.isdisjoint(scanner.words(lead)[-2:]):
            if not scanner.has_content(lead):
                scanner.consume(lead)
            scanner.consume(span)
            yield Recall("new", item_ids=tuple(scanner.context.history.choices[:1]))
        elif same:
            scanner.consume(span)
            yield Recall("last")
    if span := scanner.find(MemoryCue.SOMEWHERE_NEW) or _find_untried(scanner):
        scanner.consume(span)
        yield Recall("new")


def _find_untried(scanner: Scanner) -> Span | None:
    """Return the cue in "a place I haven't tried", but not in "I haven't tried Thai"."""
    span = scanner.find(MemoryCue.UNTRIED)
    if span is None or not scanner.words(scanner.segment_before(span)):
        return None
    following = scanner.span_after(span, 1)
    is_anaphor = not _ANAPHORS.isdisjoint(scanner.words(following))
    return None if is_anaphor or scanner.has_content(following) else span
