"""Answers that leave the open question or offer open."""

from collections.abc import Sequence

import numpy as np

from advisor.catalog import Catalog, NumberColumn, Value
from advisor.dialogue.hearing import Hearing
from advisor.language.phrases import range_words
from advisor.moves import (
    AskDetail,
    AskHelp,
    AskWhy,
    Clarify,
    Constraint,
    Explain,
    Problem,
    ProvideDetail,
    ProvideValues,
    QueryValues,
    Question,
    RecommendItem,
    SideAnswer,
    SystemMove,
    Unclear,
)
from advisor.personalization import Profile
from advisor.retrieval import Search
from advisor.retrieval.answers import likely_codes, likely_ranges, wish_for
from advisor.retrieval.filtering import meeting

EXAMPLES = 8


def side_answer(
    heard: Hearing, questions: list[Question], pending: SystemMove, profile: Profile
) -> SideAnswer | None:
    """The answer to the turn's first question, or a clarification if nothing could be taken."""
    for question in questions:
        match question:
            case QueryValues(str(attribute)):
                answers = likely_answers(heard.search, attribute, profile, EXAMPLES)
                values = values_of(answers, heard.search.catalog)
                return ProvideValues(attribute, values, pending=pending)
            case AskDetail() if detail := _detail(question, questions, heard, pending):
                return detail
            case AskWhy():
                return Explain(_tastes_met(heard.search, pending, profile), pending=pending)
            case AskHelp():
                return Clarify(pending=pending)
    asks_back = any(problem.problem is Problem.AMBIGUOUS for problem in heard.problems)
    if asks_back or not heard.taken:
        return Clarify(tuple(heard.problems) or (Unclear(Problem.NOT_UNDERSTOOD),), pending=pending)
    return None


def likely_answers(search: Search, attribute: str, profile: Profile, most: int) -> list[Constraint]:
    """Wishes that leave some match."""
    column, rows = search.catalog.columns[attribute], search.rows
    if attribute in search.constraints:
        rows = search.relaxed(attribute).rows
    if not len(rows):
        rows = search.catalog.rows
    if isinstance(column, NumberColumn):
        return likely_ranges(column, rows)
    return [
        wish_for(column, c) for c in likely_codes(column, rows, profile.liking(attribute), most)
    ]


def values_of(answers: Sequence[Constraint], catalog: Catalog) -> tuple[Value, ...]:
    """For a number they are ranges, in words that can be typed."""
    if answers and isinstance(column := catalog.columns[answers[0].attribute], NumberColumn):
        return tuple([range_words(answer, column.attribute) for answer in answers])
    return tuple([answer.any_of[0] for answer in answers])


def _detail(
    first: AskDetail, questions: list[Question], heard: Hearing, pending: SystemMove
) -> ProvideDetail | None:
    """None if no item is named or still on offer: the next offer then carries the answer."""
    item_id = first.item_id
    if item_id is None and isinstance(pending, RecommendItem) and pending == heard.situation.open:
        item_id = pending.item_id
    if item_id is None:
        return None
    asked = [
        q.attribute for q in questions if isinstance(q, AskDetail) and q.item_id == first.item_id
    ]
    columns = () if None in asked else tuple(dict.fromkeys(filter(None, asked)))
    return ProvideDetail(item_id, columns, pending=pending)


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
        tastes += [wish for wish in favourites if len(meeting(catalog, [wish], row))][:1]
    return tuple(tastes)
