"""Making a rule with "remember that", withdrawing one, and asking to be forgotten."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from advisor.catalog.search import stem_words, words_of
from advisor.language.understanding.lexicon.senses import Values
from advisor.language.understanding.memory.line import Line, MemoryCue, Span
from advisor.language.understanding.scope.term import Term
from advisor.language.understanding.tokens.word_classes import word_class
from advisor.language.understanding.trace import Trace
from advisor.moves import (
    AskMemory,
    Constraint,
    Describe,
    ForgetUser,
    Problem,
    ProvideRelax,
    Rule,
    TellMemory,
    Unclear,
    Undo,
    UserMove,
)
from advisor.moves.memory import asks_to_erase
from advisor.retrieval.old_wishes import lost_rules, split_rule
from advisor.retrieval.rules import share_a_phrase

Reader = Callable[[str], Trace]  # of a part of the line, as if it opened a conversation
_YES = {"yes", "yeah", "yep", "y", "sure", "ok", "okay", "confirm", "ahead", "erase", "delete"}
_NO = {"no", "not", "nope", "nah", "n", "never", "cancel", "keep", "wait"}
_ABOUT_ONESELF = {"i", "we", "my", "our", "no", "never", "not", "and", "nothing"}


def erasing(line: Line) -> Iterator[UserMove]:
    """The request, and the answer to the question that follows it."""
    span, words = line.find(MemoryCue.FORGET_ME), set(line.words(line.whole))
    if asks_to_erase(line.context.after) and words & (_YES | _NO):
        is_plain = span or not words - _YES - _NO - word_class("beside_erasing")
        if is_plain or not any(word.isalpha() for word in words - _YES - _NO):
            line.cut(line.whole)
            yield AskMemory() if words & _NO else ForgetUser(confirmed=True)
    elif span and "not" not in line.words(line.segment_around(span)):
        line.cut(line.segment_around(span))
        yield ForgetUser()


def forgetting_that(line: Line) -> Iterator[UserMove]:
    """The rules that were just recited, or else whatever was just said."""
    span, context = line.find(MemoryCue.FORGET_THAT), line.context
    if span is None or line.has_content(segment := line.segment_around(span), span):
        return
    if line.find(MemoryCue.REMEMBER, within=segment) and "forget" in line.words(span):
        return  # "don't forget that"
    line.cut(segment)
    rules, after = context.rules, context.after
    is_recited = isinstance(after, TellMemory)
    if is_recited or (rules and not context.last_moves):
        yield from (ProvideRelax(key, always=True) for key in rules)
        is_all_rules = isinstance(after, TellMemory) and after.about == "rules"
        if is_recited and not is_all_rules and (context.history.choices or not rules):
            yield ForgetUser()
    elif not (line.has_content(line.whole) and context.on_show):  # else it turns down the offer
        yield Undo()


def withdrawing(line: Line, read: Reader) -> Iterator[UserMove]:
    """Such as "forget that I hate olives" and "I'm not vegan any more"."""
    rules = line.context.rules
    if not rules or (span := line.find(MemoryCue.WITHDRAW)) is None:
        return
    segment = line.segment_around(span)
    words, terms = line.words(segment), read(line.text([segment])).terms
    says_rule = not {"rule", "rules"}.isdisjoint(words)
    if (
        words[span.start - segment.start] in word_class("dropping")
        and not says_rule
        and "i" not in words
    ):
        return  # "drop the parking" is for today
    named = [rule for rule in rules.values() if any(_names(term, rule) for term in terms)]
    is_bare = says_rule and not any(term.is_thing for term in terms)
    moves = [move for rule in named for move in (_withdrawal(rule), *_rest_of(rule, terms))]
    moves += _withdrawing_lost(line, words, named, is_bare=is_bare and "rules" not in words)
    if not moves and is_bare:
        is_sure = len(rules) == 1 or "rules" in words
        moves += map(_withdrawal, rules.values()) if is_sure else [Unclear(Problem.WHICH_RULE)]
    if moves:
        line.cut(segment)
        yield from moves


def _withdrawal(rule: Rule) -> UserMove:
    return ProvideRelax(rule.key, always=True)


def _withdrawing_lost(
    line: Line, words: Sequence[str], named: list[Rule], *, is_bare: bool
) -> Iterator[UserMove]:
    """What the catalog can no longer apply has no terms. A bare "that rule" means it too."""
    catalog, rules = line.context.search.catalog, line.context.rules
    stated = [rule for key, rule in line.context.history.rules.items() if rules[key] not in named]
    lost = filter(None, (split_rule(catalog, rule).lost for rule in stated))
    meant = [rule for rule in lost if _is_quoted(rule, words)]
    for rule in meant or (lost_rules(catalog, stated) if is_bare else ()):
        yield _withdrawal(rule)
        yield from filter(None, [split_rule(catalog, rules[rule.key]).usable])


def _is_quoted(rule: Rule, words: Sequence[str]) -> bool:
    """Whether some words have a rule's column or one of its values."""
    said, parts = set(stem_words(list(words))), (rule.attribute or "", *rule.wanted, *rule.none_of)
    stems = (stem_words(words_of(str(part))) for part in parts)
    return any(own and said.issuperset(own) for own in stems)


def _names(term: Term, rule: Rule) -> bool:
    if isinstance(rule, Describe):
        return share_a_phrase((term.words, *term.words.split()), rule.wanted + rule.none_of)
    if isinstance(term.sense, Values) and rule.wanted + rule.none_of:
        is_shared = not set(term.sense.every).isdisjoint(rule.wanted + rule.none_of)
        return term.attribute == rule.attribute and is_shared
    return term.attribute == rule.attribute


def _rest_of(rule: Rule, terms: list[Term]) -> Iterator[Constraint]:
    """Of "never Thai or Greek", the Greek stays when only the Thai is withdrawn."""
    senses = (term.sense for term in terms if term.attribute == rule.attribute)
    named = {value for sense in senses if isinstance(sense, Values) for value in sense.every}
    if isinstance(rule, Constraint) and named:
        all_of, none_of = (
            tuple(v for v in own if v not in named) for own in (rule.all_of, rule.none_of)
        )
        if all_of or none_of:
            yield replace(rule, any_of=(), all_of=all_of, none_of=none_of)


def remembering(line: Line, read: Reader) -> Iterator[UserMove]:
    """What "remember that" points at becomes a rule: words beside it, or else the last turn."""
    span = line.find(MemoryCue.REMEMBER)
    if span is None or line.follows(MemoryCue.NOT_ASKING, span):
        return
    is_a_refusal = line.tokens[span.start].word == "never" and "forget" not in line.words(span)
    if is_a_refusal and line.context.has_item and not line.has_content(line.whole, span):
        return  # "never suggest that again" is about the offer
    while repeated := line.find(MemoryCue.REMEMBER):  # "keep that in mind for the future"
        line.cut(repeated)
    if stated := _stated_beside(span, line):
        text = line.text(stated)
        line.cut(*stated)
        yield from _as_rules(read(text).moves, text)
    else:
        wishes = [m for m in line.context.last_moves if isinstance(m, Constraint | Describe)]
        yield from _as_rules([*wishes], "") if wishes else [Unclear(Problem.WHICH_RULE)]


def _stated_beside(span: Span, line: Line) -> list[Span]:
    """The segment that it is in or next to, and any beyond that also speak of the user."""
    segments = [segment for segment in line.segments() if line.has_content(segment)]
    before = [segment for segment in reversed(segments) if segment.end <= span.start + 1]
    onwards = [segment for segment in segments if segment not in before]
    is_inside = bool(onwards) and onwards[0].start < span.end
    nearest_first = onwards if is_inside or not before else before
    stated = nearest_first[:1]
    for segment in nearest_first[1:]:
        words = line.words(segment)
        if words[0] not in _ABOUT_ONESELF or not {"want", "would", "looking"}.isdisjoint(words):
            break
        stated.append(segment)
    return stated


def _as_rules(moves: list[UserMove], text: str) -> Iterator[UserMove]:
    """Words that would only rank, or that could not be used, are named as not remembered."""
    wishes = [move for move in moves if isinstance(move, Constraint | Describe)]
    rules = [wish for wish in wishes if isinstance(wish, Constraint) or not wish.soft]
    yield from (replace(rule, always=True) for rule in rules)
    unused = [move.words for move in moves if isinstance(move, Unclear) and move.words]
    if unused or not rules:
        favoured = (phrase for wish in wishes for phrase in wish.wanted + wish.none_of)
        yield Unclear(
            Problem.NOT_A_RULE, ", ".join(unused) or text or ", ".join(map(str, favoured))
        )
