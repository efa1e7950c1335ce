"""Side answers: replies that leave the advisor's question or offer open."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from advisor.catalog import Catalog, Value
from advisor.dialogue.comparison_columns import compared_columns
from advisor.dialogue.state_update import StateUpdate
from advisor.language.generation.phrases import range_words
from advisor.moves import (
    AskCompare,
    AskDetail,
    AskHelp,
    AskWhy,
    Clarify,
    CompareItems,
    Constraint,
    Explain,
    Problem,
    ProvideDetail,
    ProvideValues,
    QueryValues,
    RecommendItem,
    SideAnswer,
    SystemMove,
    Unclear,
    offered_item_ids,
)
from advisor.personalization import Profile
from advisor.policies.policy import Policy, disclosed_profile
from advisor.retrieval import Search
from advisor.retrieval.answers import likely_wishes, wish_for
from advisor.retrieval.filtering import filter_by_constraints

EXAMPLES = 8


class AnswerContext(NamedTuple):
    """What a side answer draws on. `pending` is the question or offer that stays open."""

    update: StateUpdate
    pending: SystemMove
    profile: Profile
    policy: Policy


def values(asked: AnswerContext, question: QueryValues) -> SideAnswer:
    """Answer with some values of an attribute that would leave a match."""
    search, attribute = asked.update.search, question.attribute or ""
    answers = likely_answers(search, attribute, asked.profile, EXAMPLES)
    return ProvideValues(attribute, values_of(answers, search.catalog), pending=asked.pending)


def detail(asked: AnswerContext, first: AskDetail) -> SideAnswer | None:
    """Answer with an item's details. With no item named or on offer, the next offer gives them."""
    shown = offered_item_ids(asked.pending)
    is_same_offer = len(shown) == 1 and shown == asked.update.situation.offered_ids
    item_id = first.item_id or (shown[0] if is_same_offer else None)
    if item_id is None:
        return None
    questions = (move for move in asked.update.taken if isinstance(move, AskDetail))
    names = [question.attribute for question in questions if question.item_id == first.item_id]
    columns = () if None in names else tuple(dict.fromkeys(filter(None, names)))
    return ProvideDetail(item_id, columns, pending=asked.pending)


def comparison(asked: AnswerContext, question: AskCompare) -> SideAnswer:
    """Answer with the items side by side."""
    questions = [move for move in asked.update.taken if isinstance(move, AskCompare)]
    columns = compared_columns(questions, asked.update.search, asked.profile)
    return CompareItems(question.item_ids, columns, pending=asked.pending)


def explanation(asked: AnswerContext, question: AskWhy) -> SideAnswer:
    """Answer with why the advisor asks or offers what it does."""
    search, profile = asked.update.search, asked.profile
    if not asked.update.is_for_other:
        profile = disclosed_profile(asked.policy, search, profile)
    return Explain(_tastes_met(search, asked.pending, profile), pending=asked.pending)


def advice(asked: AnswerContext, question: AskHelp) -> SideAnswer:
    """Answer with what the user can say."""
    return Clarify(pending=asked.pending)


def clarification(asked: AnswerContext) -> SideAnswer | None:
    """Return a clarification if no move could be applied, or if a doubt needs an answer."""
    problems = asked.update.problems
    if asked.update.taken and not any(unclear.problem.needs_answer for unclear in problems):
        return None
    return Clarify(tuple(problems) or (Unclear(Problem.NOT_UNDERSTOOD),), pending=asked.pending)


def likely_answers(search: Search, attribute: str, profile: Profile, most: int) -> list[Constraint]:
    """Return up to `most` constraints on an attribute that would each leave a match.

    They may replace a value that is wanted now, but they respect an exclusion.
    """
    column, rows = search.catalog.columns[attribute], search.rows
    if attribute in search.constraints and not search.constraints[attribute].is_exclusion:
        rows = search.relaxed(attribute).rows
    if not len(rows):
        rows = search.catalog.rows
    return likely_wishes(column, rows, profile.liking(attribute), most)


def values_of(answers: Sequence[Constraint], catalog: Catalog) -> tuple[Value, ...]:
    """Return the value that each answer asks for, or for a number, its range in words."""
    if answers and (column := catalog.columns[answers[0].attribute]).is_numeric:
        return tuple([range_words(answer, column.attribute) for answer in answers])
    return tuple([answer.any_of[0] for answer in answers])


def _tastes_met(search: Search, pending: SystemMove, profile: Profile) -> tuple[Constraint, ...]:
    """The user's favourite values that the offer has, where they did not ask for them today."""
    if not isinstance(pending, RecommendItem) or search.ranker or search.ordering:
        return ()
    catalog, tastes = search.catalog, []
    row = np.array([catalog.row_of(pending.item_id)])
    for name in sorted(
        catalog.weights.keys() - search.constraints.keys(),
        key=lambda name: (-profile.weight(name), name),
    ):
        column = catalog.columns[name]
        favourites = (
            wish_for(column, column.code(value) or 0) for value in profile.favourites(name)
        )
        tastes += [wish for wish in favourites if len(filter_by_constraints(catalog, [wish], row))][
            :1
        ]
    return tuple(tastes)
