"""The sentences on standing rules, and on what the user said about earlier choices."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from advisor.language.generation.context import ReplyContext
from advisor.language.generation.phrases import join_words
from advisor.language.generation.verbalizer import Verbalizer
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
from advisor.retrieval.descriptions import filter_by_descriptions
from advisor.retrieval.filtering import filter_by_constraints


def rule_words(rules: Iterable[Rule], verbalizer: Verbalizer) -> str:
    """Name the items that some rules allow: 'vegan restaurants, not mentioning "nuts"'."""
    given = list(rules)
    values = [rule for rule in given if isinstance(rule, Constraint)]
    words = join_words(
        [verbalizer.description(rule) for rule in given if isinstance(rule, Describe)], "and"
    )
    return f"{verbalizer.items_phrase(values)}{', ' if values and words else ' '}{words}".strip()


def rule_changes(context: ReplyContext, verbalizer: Verbalizer) -> Iterator[str]:
    """Yield sentences on the rules: at the opening, and when one is made, dropped or set aside."""
    rules, before = context.search.all_rules, (context.before or context.search).all_rules
    if not (rules or before or "provide_relax" in context.acts):
        return
    made, withdrawn = _rule_keys(context.taken)
    if rules and (made or context.is_opening):
        lead = "From now on" if made else "As always"
        yield f"{lead}, I'll {_rule_clause(rules.values(), verbalizer)}."
    if gone := [rule for key, rule in before.items() if key in withdrawn]:
        yield f"I'll no longer {_rule_clause(gone, verbalizer)}."
    elif withdrawn:
        yield "That is no longer a rule."
    changed = (key for key in before.keys() - made - withdrawn if rules.get(key) != before[key])
    if aside := [before[key] for key in sorted(changed)]:
        yield f"Just this once, I'm setting aside your rule of {rule_words(aside, verbalizer)}."


def _rule_keys(moves: Sequence[UserMove]) -> tuple[set[str], set[str]]:
    """Return the keys of the rules that the moves make, and of the others that they withdraw."""
    made = {m.key for m in moves if isinstance(m, Constraint | Describe) and m.always}
    withdrawn = {m.attribute for m in moves if isinstance(m, ProvideRelax) and m.always}
    return made, withdrawn - made


def _rule_clause(rules: Iterable[Rule], verbalizer: Verbalizer) -> str:
    given = list(rules)
    kinds = {"keep to": [r for r in given if not r.soft], "favour": [r for r in given if r.soft]}
    return ", and ".join(
        f"{verb} {rule_words(own, verbalizer)}" for verb, own in kinds.items() if own
    )


def broken_rule_warning(search: Search, item_id: str, verbalizer: Verbalizer) -> str:
    """Return a warning if an item that the user chose by name breaks their rules, or else ""."""
    catalog, row = search.catalog, np.array([search.catalog.row_of(item_id)])

    def is_met(rule: Rule) -> bool:
        if isinstance(rule, Describe):
            return len(filter_by_descriptions(catalog, [rule], row)) > 0
        return len(filter_by_constraints(catalog, [rule], row)) > 0

    broken = [rule for rule in search.all_rules.values() if not rule.soft and not is_met(rule)]
    if not broken:
        return ""
    return f"As far as I know, it does not meet your rule of {rule_words(broken, verbalizer)}."


def memory_acknowledgement(move: UserMove, search: Search, verbalizer: Verbalizer) -> str:
    """Acknowledge a move about earlier conversations or learning; empty for any other move."""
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
            return f"You have chosen no {verbalizer.noun} with me yet, so I can't leave any out."
        case Recall("new", item_ids=(item_id,)) if search.catalog.row_of(item_id) is not None:
            return f"I'll leave out {search.item(item_id).name}, which you chose before."
        case Recall("new", item_ids=item_ids) if len(item_ids) >= MOST_CHOICES:
            latest = verbalizer.item_count(len(item_ids))
            return f"I'll leave out the last {latest} that you chose, but may offer an older one."
        case Recall("new", item_ids=item_ids):
            return (
                f"I'll leave out the {verbalizer.item_count(len(item_ids))} that you chose before."
            )
        case Recall(which, wishes, item_ids):
            return _earlier_choice_words(which, bool(wishes), item_ids, search)
    return ""


def _earlier_choice_words(
    which: str, has_wishes: bool, item_ids: tuple[str, ...], search: Search
) -> str:
    if not item_ids:
        return "" if has_wishes else "You have no usual yet."
    lead = "Last time you chose" if which == "last" else "You usually choose"
    if search.catalog.row_of(item_ids[0]) is None:
        return f"{lead} one that I no longer have."
    name = search.item(item_ids[0]).name
    if item_ids[0] in (*search.avoided, *search.rejected):
        return f"{lead} {name}, which I am leaving out."
    return f"{lead} {name}{'' if search.includes(item_ids[0]) else ', which does not fit today'}."
