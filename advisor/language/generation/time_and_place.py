"""What a reply says of opening hours and distances, beyond the wishes themselves."""

from collections.abc import Iterator

import numpy as np

from advisor.catalog.geography.position import POSITION
from advisor.catalog.geography.vicinity import Vicinity
from advisor.catalog.hours import Period
from advisor.catalog.kinds.hours import UNKNOWN
from advisor.language.generation.context import ReplyContext
from advisor.language.generation.distance_words import distance_words
from advisor.language.generation.hours_words import opening_answer
from advisor.language.generation.item_words import detail_words
from advisor.language.generation.verbalizer import Verbalizer
from advisor.moves import AskDetail, Constraint, ProvideDetail
from advisor.retrieval.distance import landmarks
from advisor.retrieval.filtering import filter_by_constraints


def unknown_hours_notice(context: ReplyContext, verbalizer: Verbalizer) -> str:
    """After a wish to be open, say how many items were left out because their hours are unknown."""
    search, hours = context.search, context.search.catalog.hours
    if hours is None:
        return ""
    stated = {m.attribute for m in context.taken if isinstance(m, Constraint) and not m.soft}
    if (name := hours.attribute.name) not in stated & search.constraints.keys():
        return ""
    wish = search.constraints[name]
    rows = search.matching(c for c in search.constraints.values() if c is not wish)
    rows = np.setdiff1d(rows, filter_by_constraints(search.catalog, [wish], rows))
    states = [hours.states(period, rows) for period in filter(None, map(Period.parse, wish.wanted))]
    if not (count := np.count_nonzero(np.any(np.equal(states, UNKNOWN), axis=0))):
        return ""
    return f"I left out {verbalizer.item_count(int(count))} whose hours I don't know."


def detail_answer(move: ProvideDetail, context: ReplyContext, verbalizer: Verbalizer) -> str:
    """Answer a question about an item. A time or a landmark gets a sentence of its own."""
    own = dict(_answers(move, context))
    others = [name for name in move.attributes if name not in own]
    item = context.search.item(move.item_id)
    rest = detail_words(item, others, verbalizer) if others or not own else ""
    return " ".join(filter(None, [rest, *own.values()]))


def _answers(move: ProvideDetail, context: ReplyContext) -> Iterator[tuple[str, str]]:
    catalog, item = context.search.catalog, context.search.item(move.item_id)
    about = {m.attribute: m.about for m in context.taken if isinstance(m, AskDetail)}
    hours, row = catalog.hours, catalog.row_of(move.item_id) or 0
    if hours and (name := hours.attribute.name) in move.attributes:
        periods = filter(None, map(Period.parse, about.get(name, ())))
        if answers := dict.fromkeys(opening_answer(item, row, period, hours) for period in periods):
            yield name, " ".join(answers)
    if POSITION in move.attributes:
        named = list(filter(None, map(Vicinity.parse, about.get(POSITION, ()))))
        if words := distance_words(item.id, named or landmarks(context.search), catalog):
            yield POSITION, f"{item.name} is {words}."
