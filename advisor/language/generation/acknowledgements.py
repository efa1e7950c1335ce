"""Saying what the user's turn changed."""

from collections.abc import Iterator

from advisor.language.generation.context import ReplyContext
from advisor.language.generation.describer import Describer
from advisor.language.generation.labels import with_article
from advisor.language.generation.memory_words import remembered, rule_changes
from advisor.language.generation.phrases import listed
from advisor.language.generation.soft_wishes import favouring, unmet_by_all
from advisor.moves import (
    AttemptConstrain,
    ProvideRelax,
    RecommendItem,
    RejectConstrain,
    SuggestConstraints,
    SystemMove,
)
from advisor.moves.description import WORDS

_FIXED = {
    "undo": "Okay, I took that back.",
    "start_over": "Let's start over.",
    "reject_relax": "Okay, we'll keep that.",
}
_WAIVING = {"reject_constrain", "provide_relax"}
_WIDENING = {"undo", "provide_relax", "accept_relax"}


def acknowledgement(
    proposal: SystemMove | None, context: ReplyContext, describe: Describer
) -> Iterator[str]:
    """The sentences that go before the next proposal."""
    acts = context.acts
    yield from (words for act, words in _FIXED.items() if act in acts)
    yield from (remembered(move, context.search, describe) for move in context.taken)
    yield from rule_changes(context, describe)
    # An offer or a dead end describes the whole search itself.
    asks = isinstance(proposal, AttemptConstrain | SuggestConstraints)
    is_changed = context.has_new_wish or not _WIDENING.isdisjoint(acts)
    wanted = _wanted(context, describe) if asks and is_changed else ""
    waived = _waived(context) if acts & _WAIVING else []
    if wanted and context.has_new_wish:
        either = dict.fromkeys(map(describe.either_way, waived))
        yield f"Okay, {', '.join([wanted, *either])}."
    else:
        subjects = list(dict.fromkeys(map(describe.subject, waived)))
        yield f"Okay, never mind {listed(subjects)}." if waived else ""
        yield f"That leaves {wanted}." if wanted else ""
    if asks and is_changed:
        yield unmet_by_all(context.search, describe)
    if "ask_detail" in acts and context.details and not isinstance(proposal, RecommendItem):
        yield f"I'll tell you as soon as I have {with_article(describe.noun)} for you."


def _waived(context: ReplyContext) -> list[str]:
    """The attributes that no longer matter. Rules have sentences of their own."""
    search, rules = context.search, (context.before or context.search).all_rules
    names = (m.attribute for m in context.taken if isinstance(m, RejectConstrain | ProvideRelax))
    ruled = rules.keys() - search.all_rules.keys()
    known = search.catalog.contents.shown.keys() | {WORDS}
    return [n for n in names if n in search.waived and n in known and n not in ruled]


def _wanted(context: ReplyContext, describe: Describer) -> str:
    """What is required and favoured; empty if nothing is."""
    search, favoured = context.search, favouring(context, describe)
    is_ruled = any(getattr(move, "always", False) for move in context.taken)
    keys = {*search.descriptions, *search.soft_constraints, *search.soft_descriptions}
    if is_ruled and not search.constraints and keys <= search.all_rules.keys():
        return ""  # the sentence on the rules has said it
    if search.wishes or search.descriptions:
        return f"{describe.matches(search)}{favoured}"
    return f"all {describe.nouns}{favoured}" if favoured else ""
