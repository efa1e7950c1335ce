"""Asking about earlier conversations, reporting on a choice, and asking for it again or not."""

from collections.abc import Iterator

from advisor.language.understanding.lexicon.phrases import stems_of
from advisor.language.understanding.memory.line import Line, MemoryCue, Span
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
_POINTERS = {"there", "here", "they", "them", "it", "that", "this"}
_LONGEST_PERSON = 4  # tokens: "my little sister"


def questions(line: Line) -> Iterator[UserMove]:
    """Such as "what do you know about me?" and "have I been there?"."""
    for cue, question in _QUESTIONS.items():
        if (span := line.find(cue)) is None:
            continue
        segment = line.segment_around(span)
        if cue is MemoryCue.ASK_RULES or not line.has_content(segment, span):
            line.cut(segment)
            yield question
    if (span := line.find(MemoryCue.ASK_ITEM)) and line.context.has_item:
        line.cut(line.segment_around(span))
        yield AskMemory("item", line.context.focus)


def someone_else(line: Line) -> Iterator[UserMove]:
    """The words stay in the line if they say more: "a gift for my six year old"."""
    if span := line.find(MemoryCue.PRIVATE):
        line.cut(span)
        yield SkipLearning()
    span = line.find(MemoryCue.FOR_OTHER) or _for_a_person(line)
    if span and not line.find(MemoryCue.ALONG, within=line.sentence_around(span)):
        if not line.has_content(segment := line.segment_around(span), span):
            line.cut(segment)
        yield SkipLearning(for_other=True)


def _for_a_person(line: Line) -> Span | None:
    """Without "my", one who is "looking for a friend" may want one."""
    if (lead := line.find(MemoryCue.FOR_WHOM)) is None:
        return None
    words = line.words(Span(lead.end, min(lead.end + _LONGEST_PERSON, line.whole.end)))
    people = (at for at, word in enumerate(words) if stem(word) in stem_class("people"))
    is_searching = line.tokens[lead.start].word in ("looking", "searching")
    if (at := next(people, None)) is None or (is_searching and words[0] != "my"):
        return None
    return Span(lead.start, lead.end + at + 1)


def report(line: Line) -> Iterator[UserMove]:
    """Such as "last time's place was awful", or the same of an earlier choice by name."""
    item_id, span = _named_choice(line) or (None, _last_choice(line))
    if span is None or line.find(MemoryCue.SAME, within=span):
        return
    own = line.segment_around(span)
    for segment in (own, *line.segments(line.sentence_around(span))):
        is_past = not {"was", "were"}.isdisjoint(line.words(segment))
        is_about_it = segment == own or is_past or not line.has_content(segment)
        if is_about_it and (liked := _verdict(line, segment, span)) is not None:
            if not (liked and item_id in line.context.on_show):  # that may be a choice
                line.cut(own, segment)
                yield RateChoice(liked, item_id)
            return
    name = line.find(MemoryCue.LAST_CHOICE, within=own)
    if name and name.end < own.end and line.tokens[name.end].word == "was":
        line.cut(own)
        yield Unclear(Problem.UNSURE_RATING)


def _named_choice(line: Line) -> tuple[str, Span] | None:
    """In a line about the past. A name of one word must be written as a name, or be the subject."""
    catalog, stems = line.context.search.catalog, tuple(token.stem for token in line.tokens)
    words = line.words(line.whole)
    if not any(word in word_class("past_tense") or word.endswith("ed") for word in words):
        return None
    for item_id in line.context.history.choices[:MOST_SEARCHES]:
        name = stems_of(catalog.item(item_id).name) if catalog.row_of(item_id) is not None else ()
        for start in range(len(stems)) if name else ():
            is_a_name = len(name) > 1 or start == 0 or line.tokens[start].is_capitalised
            if is_a_name and stems[start : start + len(name)] == name:
                return item_id, Span(start, start + len(name))
    return None


def _last_choice(line: Line) -> Span | None:
    """With an offer on show, "it was awful last time" is about the offer."""
    context = line.context
    cues = [MemoryCue.EARLIER, *([] if context.seen else [MemoryCue.EARLIER_IF_FIRST])]
    span = line.find(*cues)
    if span is None or not context.has_item or line.find(MemoryCue.LAST_CHOICE):
        return span
    words = line.words(line.sentence_around(span))
    is_subject = line.words(line.segment_around(span))[:3] == ["last", "time", "was"]
    return span if is_subject or ("you" in words and _POINTERS.isdisjoint(words[1:])) else None


def _verdict(line: Line, segment: Span, name: Span) -> bool | None:
    """Whether the first word of praise or blame, with any "not" before it, praises."""
    words = [line.tokens[at].word for at in range(*segment) if at not in range(*name)]
    if not {"than", "something", "somewhere", "?"}.isdisjoint(words):
        return None
    for at, word in enumerate(words):
        is_negated = not {"not", "never"}.isdisjoint(words[:at])
        is_liking = word == "liked" or (word == "like" and "did" in words[:at])
        if stem(word) in stem_class("blame"):
            return is_negated
        if is_liking or (word != "like" and stem(word) in stem_class("praise")):
            return not is_negated
    return None


def recalling(line: Line) -> Iterator[UserMove]:
    """The same as last time, or something untried."""
    same = line.find(MemoryCue.SAME, *([] if line.context.seen else [MemoryCue.SAME_IF_FIRST]))
    if span := same or line.find(MemoryCue.LAST_CHOICE):
        lead = Span(line.segment_around(span).start, span.start)
        if not _NEGATIONS.isdisjoint(line.words(lead)[-2:]):
            line.cut(span, *([] if line.has_content(lead) else [lead]))
            yield Recall("new", item_ids=tuple(line.context.history.choices[:1]))
        elif same:
            line.cut(span)
            yield Recall("last")
    if span := line.find(MemoryCue.SOMEWHERE_NEW) or _untried(line):
        line.cut(span)
        yield Recall("new")


def _untried(line: Line) -> Span | None:
    """In "a place I haven't tried", but not in "I haven't tried Thai"."""
    if (span := line.find(MemoryCue.UNTRIED)) is None:
        return None
    before = line.words(Span(line.segment_around(span).start, span.start))
    following = line.words(Span(span.end, min(span.end + 1, line.whole.end)))
    has_object = not _POINTERS.isdisjoint(following) or line.has_content(
        Span(span.end, span.end + len(following))
    )
    return span if before and not has_object else None
