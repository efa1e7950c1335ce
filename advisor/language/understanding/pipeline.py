"""Run the stages of the built-in interpreter, and list its act rules in order."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from advisor.language.understanding.acts import answers, commands, soft_descriptions, whole_replies
from advisor.language.understanding.acts.acceptance import is_unsure_choice
from advisor.language.understanding.acts.all_options import (
    apply_to_all_options,
    is_about_all_options,
)
from advisor.language.understanding.acts.comparisons import comparison
from advisor.language.understanding.acts.descriptions import descriptions
from advisor.language.understanding.acts.dont_cares import dont_cares
from advisor.language.understanding.acts.fallback import nothing_understood
from advisor.language.understanding.acts.hard_wishes import (
    ambiguities,
    hard_wishes,
    refused_antecedent,
)
from advisor.language.understanding.acts.named_items import named_items
from advisor.language.understanding.acts.offer_answers import answer_to_offer
from advisor.language.understanding.acts.parse import Parse
from advisor.language.understanding.acts.requests import requests
from advisor.language.understanding.acts.soft_wishes import soft_wishes
from advisor.language.understanding.acts.time_and_place import (
    add_time_or_place,
    opening_times,
    vicinities,
)
from advisor.language.understanding.context import Context
from advisor.language.understanding.lexicon.lexicon import Lexicon
from advisor.language.understanding.memory.rules import memory_moves, merge_moves
from advisor.language.understanding.memory.scanner import Scanner
from advisor.language.understanding.readings.proposers import propose_readings
from advisor.language.understanding.readings.scoring.match_counts import add_match_count_evidence
from advisor.language.understanding.readings.scoring.selection import choose_readings
from advisor.language.understanding.readings.utterance import Utterance
from advisor.language.understanding.scope.chunking import build_terms
from advisor.language.understanding.scope.clauses import split_clauses
from advisor.language.understanding.scope.rules import apply_scope_rules
from advisor.language.understanding.trace import RuleByMove, Trace
from advisor.moves import AcceptItem, Close, Proceed, Quit, RejectItem, UserMove

ActRule = Callable[[Parse], Iterator[UserMove]]
# A trace names each rule by its function. If one of these fires, none of `_RULES` runs.
_WHOLE_REPLY_RULES: tuple[ActRule, ...] = (
    whole_replies.choice_of_column,
    whole_replies.spelled_answer,
    comparison,
    whole_replies.choice_with_a_reason,
)
# Each rule sees the moves of those before it.
_RULES: tuple[ActRule, ...] = (
    opening_times,
    vicinities,
    ambiguities,
    hard_wishes,
    refused_antecedent,
    requests,
    named_items,
    soft_wishes,
    dont_cares,
    descriptions,
    soft_descriptions.narrower_than_value,
    soft_descriptions.refused_names,
    answers.answer_to_suggestion,
    answers.answer_to_relaxation,
    answer_to_offer,
    answers.answer_to_question,
    commands.undo_or_restart,
    commands.why_or_help,
    commands.list_request,
    commands.goodbye,
    nothing_understood,
)


def read(text: str, lexicon: Lexicon, context: Context) -> Trace:
    """Return the moves in an utterance, with every step that led to them."""

    def read_alone(part: str) -> Trace:
        return _run_stages(part, lexicon, Context.fresh(lexicon.catalog, None, context.time))

    scanner = Scanner(text, context)
    about_memory = memory_moves(scanner, read_alone)
    if not (about_memory or scanner.has_consumed):
        return _run_stages(text, lexicon, context)
    rest = _run_stages(scanner.text(), lexicon, context)
    return replace(rest, rule_by_move=merge_moves(about_memory, rest.rule_by_move, context))


def _run_stages(text: str, lexicon: Lexicon, context: Context) -> Trace:
    utterance = Utterance(text, lexicon, context)
    if is_about_all := is_about_all_options(utterance):
        utterance.context = context.as_list()
    readings = add_match_count_evidence(utterance, propose_readings(utterance))
    terms = build_terms(utterance, choose_readings(utterance, readings))
    clauses = split_clauses(terms)
    scope_rules = apply_scope_rules(clauses, utterance)
    parse = Parse(utterance, readings, clauses)
    moves = _apply(_WHOLE_REPLY_RULES, parse) or _apply(_RULES, parse)
    if is_about_all:
        moves = {new: rule for m, rule in moves.items() for new in apply_to_all_options(m, parse)}
    if isinstance(context.open, Close) and all(map(_is_small_talk_after_the_close, moves)):
        moves = {Proceed(): "after_the_close"}
    return Trace(utterance, readings, terms, scope_rules, moves)


def _apply(rules: tuple[ActRule, ...], parse: Parse) -> RuleByMove:
    moves: RuleByMove = {}
    for rule in rules:
        for move in list(rule(parse)):
            moves.setdefault(add_time_or_place(move, parse), rule.__name__)
        parse.moves = list(moves)
    return moves


def _is_small_talk_after_the_close(move: UserMove) -> bool:
    return isinstance(move, AcceptItem | RejectItem | Quit) or is_unsure_choice(move)
