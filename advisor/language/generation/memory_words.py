"""Saying what a turn did to the standing rules, and what it made of earlier choices."""

from collections.abc import Iterable, Iterator

import numpy as np

from advisor.language.generation.context import ReplyContext
from advisor.language.generation.describer import Describer
from advisor.language.generation.phrases import listed
from advisor.moves import (
    Constraint,
    Describe,
    ForgetUser,
    ProvideRelax,
    RateChoice,
    Recall,
    Rule,
    SkipLearning,
    UserMove,
)
from advisor.personalization.history import MOST_CHOICES
from advisor.retrieval import Search
from advisor.retrieval.describing import fitting
from advisor.retrieval.filtering import meeting


def rule_words(rules: Iterable[Rule], describe: Describer) -> str:
    """The items that some rules allow: 'vegan restaurants, not mentioning "nuts"'."""
    given = list(rules)
    values = [rule for rule in given if isinstance(rule, Constraint)]
    words = listed([describe.words(rule) for rule in given if isinstance(rule, Describe)], "and")
    return f"{describe.things(values)}{', ' if values and words else ' '}{words}".strip()


def rule_changes(context: ReplyContext, describe: Describer) -> Iterator[str]:
    """Rules are told at the opening, and whenever one is made, withdrawn or set aside."""
    rules, before = context.search.all_rules, (context.before or context.search).all_rules
    if not (rules or before or "provide_relax" in context.acts):
        return
    made = {m.key for m in context.taken if isinstance(m, Constraint | Describe) and m.always}
    withdrawn = {m.attribute for m in context.taken if isinstance(m, ProvideRelax) and m.always}
    if rules and (made or context.is_opening):
        lead = "From now on" if made else "As always"
        yield f"{lead}, I'll {_keeping(rules.values(), describe)}."
    if gone := [rule for key, rule in before.items() if key in withdrawn - made]:
        yield f"I'll no longer {_keeping(gone, describe)}."
    elif withdrawn - made:
        yield "That is no longer a rule."
    changed = (key for key in before.keys() - made - withdrawn if rules.get(key) != before[key])
    if aside := [before[key] for key in sorted(changed)]:
        yield f"Just this once, I'm setting aside your rule of {rule_words(aside, describe)}."


def _keeping(rules: Iterable[Rule], describe: Describer) -> str:
    given = list(rules)
    kinds = {"keep to": [r for r in given if not r.soft], "favour": [r for r in given if r.soft]}
    return ", and ".join(
        f"{verb} {rule_words(own, describe)}" for verb, own in kinds.items() if own
    )


def broken_rules(search: Search, item_id: str, describe: Describer) -> str:
    """A warning, if an item that the user chose by name does not meet their rules."""
    catalog, row = search.catalog, np.array([search.catalog.row_of(item_id)])
    broken = [
        rule
        for rule in search.all_rules.values()
        if not rule.soft
        and not len(
            fitting(catalog, [rule], row)
            if isinstance(rule, Describe)
            else meeting(catalog, [rule], row)
        )
    ]
    if not broken:
        return ""
    return f"As far as I know, it does not meet your rule of {rule_words(broken, describe)}."


def remembered(move: UserMove, search: Search, describe: Describer) -> str:
    """What the advisor makes of a move about earlier conversations; empty for any other."""
    match move:
        case RateChoice(_, str(item_id)) if search.catalog.row_of(item_id) is None:
            return "Thank you for telling me. I no longer have that one."
        case RateChoice(True, str(item_id)):
            return f"I'm glad that you liked {search.item(item_id).name}."
        case RateChoice(False, str(item_id)):
            return f"I'm sorry about {search.item(item_id).name}. I won't offer it again."
        case SkipLearning(for_other=True):
            return "As it is for someone else, I won't go by your tastes, or learn from it."
        case SkipLearning():
            return "I won't learn from this conversation."
        case ForgetUser(confirmed=True):
            return "I have erased all that I knew about you."
        case Recall("new", item_ids=()):
            return f"You have chosen no {describe.noun} with me yet, so I can't leave any out."
        case Recall("new", item_ids=(item_id,)) if search.catalog.row_of(item_id) is not None:
            return f"I'll leave out {search.item(item_id).name}, which you chose before."
        case Recall("new", item_ids=item_ids) if len(item_ids) >= MOST_CHOICES:
            latest = describe.counted(len(item_ids))
            return f"I'll leave out the last {latest} that you chose, but may offer an older one."
        case Recall("new", item_ids=item_ids):
            return f"I'll leave out the {describe.counted(len(item_ids))} that you chose before."
        case Recall(which, wishes, item_ids):
            return _recalled(which, bool(wishes), item_ids, search)
    return ""


def _recalled(which: str, has_wishes: bool, item_ids: tuple[str, ...], search: Search) -> str:
    if not item_ids:
        return "" if has_wishes else "You have no usual yet."
    lead = "Last time you chose" if which == "last" else "You usually choose"
    if search.catalog.row_of(item_ids[0]) is None:
        return f"{lead} one that I no longer have."
    name = search.item(item_ids[0]).name
    if item_ids[0] in (*search.avoided, *search.rejected):
        return f"{lead} {name}, which I am leaving out."
    return f"{lead} {name}{'' if search.includes(item_ids[0]) else ', which does not fit today'}."
