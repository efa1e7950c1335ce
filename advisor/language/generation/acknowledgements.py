"""The sentences that open a reply by acknowledging what the user's turn changed."""

from collections.abc import Iterator

from advisor.language.generation.context import ReplyContext
from advisor.language.generation.labels import with_article
from advisor.language.generation.memory_words import memory_acknowledgement, rule_changes
from advisor.language.generation.phrases import join_words
from advisor.language.generation.soft_wishes import favouring_clause, unmet_by_all
from advisor.language.generation.verbalizer import Verbalizer
from advisor.moves import (
    AttemptConstrain,
    ProvideRelax,
    RecommendItem,
    RejectConstrain,
    SuggestConstraints,
    SystemMove,
)
from advisor.moves.description import WORDS

_SENTENCES = {
    "undo": "Okay, I took that back.",
    "start_over": "Let's start over.",
    "reject_relax": "Okay, we'll keep that.",
}
_WAIVING = {"reject_constrain", "provide_relax"}
_WIDENING = {"undo", "provide_relax", "accept_relax"}


def acknowledgement_sentences(
    proposal: SystemMove | None, context: ReplyContext, verbalizer: Verbalizer
) -> Iterator[str]:
    """Yield the sentences that acknowledge the user's turn. Some of them may be empty."""
    acts = context.acts
    yield from (words for act, words in _SENTENCES.items() if act in acts)
    yield from (memory_acknowledgement(move, context.search, verbalizer) for move in context.taken)
    yield from rule_changes(context, verbalizer)
    # An offer or a dead end describes the whole search itself.
    asks = isinstance(proposal, AttemptConstrain | SuggestConstraints)
    if asks and (context.has_new_wish or acts & _WIDENING):
        yield from _wish_changes(_wanted_words(context, verbalizer), context, verbalizer)
        yield unmet_by_all(context.search, verbalizer)
    else:
        yield from _wish_changes("", context, verbalizer)
    if "ask_detail" in acts and context.details and not isinstance(proposal, RecommendItem):
        yield f"I'll tell you as soon as I have {with_article(verbalizer.noun)} for you."


def _wish_changes(wanted: str, context: ReplyContext, verbalizer: Verbalizer) -> Iterator[str]:
    """Yield the sentences on what no longer matters, and on what is now `wanted`."""
    waived = _waived_attributes(context) if context.acts & _WAIVING else []
    if wanted and context.has_new_wish:
        either = dict.fromkeys(map(verbalizer.indifference, waived))
        yield f"Okay, {', '.join([wanted, *either])}."
        return
    if waived:
        subjects = list(dict.fromkeys(map(verbalizer.subject, waived)))
        yield f"Okay, never mind {join_words(subjects)}."
    if wanted:
        yield f"That leaves {wanted}."


def _waived_attributes(context: ReplyContext) -> list[str]:
    """Return the attributes that no longer matter, apart from those of withdrawn rules."""
    search, rules = context.search, (context.before or context.search).all_rules
    names = (m.attribute for m in context.taken if isinstance(m, RejectConstrain | ProvideRelax))
    ruled = rules.keys() - search.all_rules.keys()
    known = search.catalog.contents.shown.keys() | {WORDS}
    return [n for n in names if n in search.waived and n in known and n not in ruled]


def _wanted_words(context: ReplyContext, verbalizer: Verbalizer) -> str:
    """Return the words for what is required and favoured; empty if nothing is."""
    search, favoured = context.search, favouring_clause(context, verbalizer)
    sets_rule = any(getattr(move, "always", False) for move in context.taken)
    keys = {*search.descriptions, *search.soft_constraints, *search.soft_descriptions}
    if sets_rule and not search.constraints and keys <= search.all_rules.keys():
        return ""  # the sentence on the rules has said it
    if search.wishes or search.descriptions:
        return f"{verbalizer.matches(search)}{favoured}"
    return f"all {verbalizer.nouns}{favoured}" if favoured else ""
