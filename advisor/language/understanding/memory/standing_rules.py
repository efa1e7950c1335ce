"""Making a standing rule with "remember that", and withdrawing one."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from advisor.catalog.search import stem_words, words_of
from advisor.language.understanding.context import Context
from advisor.language.understanding.lexicon.senses import ValueSet
from advisor.language.understanding.memory.cues import MemoryCue
from advisor.language.understanding.memory.scanner import Scanner, Span
from advisor.language.understanding.scope.terms import Term
from advisor.language.understanding.tokens.word_classes import word_class
from advisor.language.understanding.trace import Trace
from advisor.moves import Constraint, Describe, Problem, ProvideRelax, Rule, Unclear, UserMove
from advisor.retrieval.rules import share_a_phrase
from advisor.retrieval.stale_wishes import lost_rules, split_rule

Reader = Callable[[str], Trace]  # reads a part of the text as if it opened a conversation
_ABOUT_ONESELF = {"i", "we", "my", "our", "no", "never", "not", "and", "nothing"}
_NEGATIONS = {"not", "no", "never", "nobody", "none"}
_REQUESTING = {"want", "would", "looking"}


def make_rules(scanner: Scanner, read: Reader) -> Iterator[UserMove]:
    """Read "remember that": the wishes beside it, or else those of the last turn, become rules."""
    span = scanner.find(MemoryCue.REMEMBER)
    if span is None or scanner.follows(MemoryCue.NOT_ASKING, span) or _refuses_offer(span, scanner):
        return
    while repeated := scanner.find(MemoryCue.REMEMBER):  # "keep that in mind for the future"
        scanner.consume(repeated)
    if stated := _statements_beside(span, scanner):
        text = scanner.text(stated)
        scanner.consume(*stated)
        yield from _as_rules(read(text).moves, text)
    elif wishes := _wishes_among(scanner.context.last_moves):
        yield from _as_rules(wishes, "")
    else:
        yield Unclear(Problem.WHICH_RULE)


def _refuses_offer(span: Span, scanner: Scanner) -> bool:
    """Return True for "never suggest that again", which is about the offer."""
    is_never = scanner.tokens[span.start].word == "never" and "forget" not in scanner.words(span)
    says_more = scanner.has_content(scanner.whole, besides=span)
    return is_never and scanner.context.has_item and not says_more


def _statements_beside(span: Span, scanner: Scanner) -> list[Span]:
    """Return the segment in or next to a span, and any beyond it that also describe the user."""
    segments = [segment for segment in scanner.segments() if scanner.has_content(segment)]
    before = [segment for segment in reversed(segments) if segment.end <= span.start + 1]
    onwards = [segment for segment in segments if segment not in before]
    is_inside = bool(onwards) and onwards[0].start < span.end
    nearest_first = onwards if is_inside or not before else before
    stated = nearest_first[:1]
    for segment in nearest_first[1:]:
        words = scanner.words(segment)
        if words[0] not in _ABOUT_ONESELF or not _REQUESTING.isdisjoint(words):
            break
        stated.append(segment)
    return stated


def _wishes_among(moves: Sequence[UserMove]) -> list[Rule]:
    return [move for move in moves if isinstance(move, Constraint | Describe)]


def _as_rules(moves: Sequence[UserMove], text: str) -> Iterator[UserMove]:
    """Yield the wishes as rules, and name the words that only rank or could not be used."""
    wishes = _wishes_among(moves)
    rules = [wish for wish in wishes if isinstance(wish, Constraint) or not wish.soft]
    yield from (replace(rule, always=True) for rule in rules)
    unused = [move.words for move in moves if isinstance(move, Unclear) and move.words]
    if unused or not rules:
        ranking = (str(phrase) for wish in wishes for phrase in wish.wanted + wish.none_of)
        yield Unclear(Problem.NOT_A_RULE, ", ".join(unused) or text or ", ".join(ranking))


def withdraw_rules(scanner: Scanner, read: Reader) -> Iterator[UserMove]:
    """Read "forget that I hate olives", "I'm not vegan any more" and "drop that rule"."""
    context = scanner.context
    if not context.rules or (span := scanner.find(MemoryCue.WITHDRAW)) is None:
        return
    segment = scanner.segment_around(span)
    words = scanner.words(segment)
    at = span.start - segment.start
    if words[at] in ("any", "anymore") and _NEGATIONS.isdisjoint(words[:at]):
        return  # "any more with parking?" asks for other items
    if words[at] in word_class("dropping") and {"rule", "rules", "i"}.isdisjoint(words):
        return  # "drop the parking" is for today
    trace = read(scanner.text([segment]))
    if moves := _withdrawals(words, trace.terms, context) or _withdraw_hinted(trace, context):
        scanner.consume(segment)
        yield from moves


def _withdrawals(words: list[str], terms: list[Term], context: Context) -> list[UserMove]:
    rules = context.rules.values()
    named = [rule for rule in rules if any(_refers_to(term, rule) for term in terms)]
    moves = [move for rule in named for move in (_withdrawal(rule), *_remainder(rule, terms))]
    means_all = "rules" in words
    is_bare = (means_all or "rule" in words) and not any(term.is_entity for term in terms)
    moves += _withdraw_lost(words, named, context, is_bare=is_bare and not means_all)
    if moves or not is_bare:
        return moves
    if means_all or len(rules) == 1:
        return list(map(_withdrawal, rules))
    return [Unclear(Problem.WHICH_RULE)]


def _withdraw_hinted(trace: Trace, context: Context) -> list[UserMove]:
    """Withdraw a rule whose reason is gone: "we don't have the dog any more", for pets."""
    hints = (hint.wish for reading in trace.readings for hint in reading.hints)
    hinted = {wish.attribute for wish in hints if isinstance(wish, ValueSet)}
    return [_withdrawal(rule) for rule in context.rules.values() if rule.attribute in hinted]


def _withdrawal(rule: Rule) -> UserMove:
    return ProvideRelax(rule.key, always=True)


def _withdraw_lost(
    words: Sequence[str], named: list[Rule], context: Context, *, is_bare: bool
) -> Iterator[UserMove]:
    """Withdraw rules about values or columns that the catalog no longer has.

    No term can refer to those, so they are matched word for word, or by a bare "that rule".
    """
    catalog, rules = context.search.catalog, context.rules
    others = [rule for key, rule in context.history.rules.items() if rules[key] not in named]
    lost = filter(None, (split_rule(catalog, rule).lost for rule in others))
    quoted = [rule for rule in lost if _is_quoted(rule, words)]
    for rule in lost_rules(catalog, others) if is_bare and not quoted else quoted:
        yield _withdrawal(rule)
        if usable := split_rule(catalog, rules[rule.key]).usable:
            yield usable


def _is_quoted(rule: Rule, words: Sequence[str]) -> bool:
    """Return whether the words include a rule's column or one of its values."""
    said, parts = set(stem_words(list(words))), (rule.attribute or "", *rule.wanted, *rule.none_of)
    stems = (stem_words(words_of(str(part))) for part in parts)
    return any(own and said.issuperset(own) for own in stems)


def _refers_to(term: Term, rule: Rule) -> bool:
    if isinstance(rule, Describe):
        return share_a_phrase((term.text, *term.text.split()), rule.wanted + rule.none_of)
    if term.attribute != rule.attribute:
        return False
    if isinstance(term.sense, ValueSet) and (values := rule.wanted + rule.none_of):
        return not term.sense.every.isdisjoint(values)
    return True


def _remainder(rule: Rule, terms: list[Term]) -> Iterator[Constraint]:
    """Yield what is left of a rule: "never Greek", if Thai leaves "never Thai or Greek"."""
    senses = (term.sense for term in terms if term.attribute == rule.attribute)
    named = {value for sense in senses if isinstance(sense, ValueSet) for value in sense.every}
    if isinstance(rule, Constraint) and named:
        all_of = tuple(value for value in rule.all_of if value not in named)
        none_of = tuple(value for value in rule.none_of if value not in named)
        if all_of or none_of:
            yield replace(rule, any_of=(), all_of=all_of, none_of=none_of)
