"""The words for an offer of one item, and for a list of items."""

from collections import Counter

from advisor.catalog import Item, Measure
from advisor.catalog.geography.position import POSITION
from advisor.catalog.geography.user_distance import DISTANCE
from advisor.language.generation.alternatives import alternatives_words, short_name
from advisor.language.generation.context import ReplyContext
from advisor.language.generation.distance_words import distance_words
from advisor.language.generation.item_words import cell_words, detail_words, name_with_address
from advisor.language.generation.phrases import count_words, join_words, quote_phrases
from advisor.language.generation.quotations import quotation_words, search_quotations
from advisor.language.generation.soft_wishes import favouring_clause, unmet_by_all, unmet_by_offer
from advisor.language.generation.verbalizer import Verbalizer
from advisor.moves import (
    AskBest,
    AskList,
    ListItems,
    RecommendItem,
    RejectItem,
    alternative_item_ids,
    offered_item_ids,
)
from advisor.policies.reasons import Reason
from advisor.retrieval import Search
from advisor.retrieval.distance import landmarks
from advisor.retrieval.filtering import filter_by_constraints
from advisor.retrieval.ranking import is_first_in_order

WHICH_ONE = "Which one would you like?"


def offer_words(move: RecommendItem, context: ReplyContext, verbalizer: Verbalizer) -> str:
    """Word an offer: the search, the item, how it meets the wishes, and any alternatives."""
    item_id, search, item = move.item_id, context.search, context.search.item(move.item_id)
    sentences = [
        f"{_lead(item, context, verbalizer)} {name_with_address(item, verbalizer).rstrip('.')}.",
        "You have chosen it before." if _is_unasked_repeat(move, context) else "",
        f"That is {distance}." if (distance := _distance(item_id, search)) else "",
        quotation_words(search_quotations(search, item_id), verbalizer),
        unmet_by_offer(search, item_id, verbalizer),
        _remark_on_hours(item, search),
        detail_words(item, context.details, verbalizer) if context.details else "",
        alternatives_words(move, search, verbalizer),
        offer_question(move, verbalizer) if move.alternatives else "Does that sound all right?",
    ]
    return " ".join(filter(None, sentences))


def offer_question(move: RecommendItem, verbalizer: Verbalizer) -> str:
    """Ask whether the offer will do, by name, since other items have been mentioned after it."""
    return f"Does {short_name(move.item_id, move, verbalizer.catalog)} sound all right?"


def _lead(item: Item, context: ReplyContext, verbalizer: Verbalizer) -> str:
    """Return the words that lead up to the offer's name, such as "I know six tents. One is"."""
    search = context.search
    if context.acts == {"reject_item"} and (lead := _lead_after_rejection(item, context)):
        return lead
    favoured = favouring_clause(context, verbalizer)
    matches = f"{_counted_matches(search, verbalizer)}{favoured}"
    if best := _first_in_order(item, search, verbalizer):
        return f"Of {matches}, {best} is"
    if search.match_count == 1:
        return f"I know {matches}. It is"
    if not (search.constraints or search.descriptions):
        return f"My best guess{favoured}, is" if favoured else "My best guess is"
    return f"I know {matches}. {'The best fit' if favoured else 'One'} is"


def _lead_after_rejection(item: Item, context: ReplyContext) -> str:
    """Return a short lead for a turn that only rejected items; empty if the order needs saying."""
    search, answered = context.search, context.answered
    rejected = [one for one in alternative_item_ids(answered) if RejectItem(one) in context.taken]
    if rejected and offered_item_ids(answered) == (item.id,):
        names = [short_name(item_id, answered, search.catalog) for item_id in rejected]
        return f"Okay, not {join_words(names)}. My suggestion is still"
    if search.ordering:
        return ""
    return "The only other is" if search.match_count == 1 else "Another is"


def _first_in_order(item: Item, search: Search, verbalizer: Verbalizer) -> str:
    """Return words such as "the cheapest ($9)"; empty if the order says nothing of the item."""
    if not search.ordering:
        return ""
    figure = _ordering_value(item, search, verbalizer)
    if search.match_count == 1 and not figure:
        return ""
    best = ordering_words(search, verbalizer)
    if _is_outranked(item, search):
        best = f"{best} of those that fit best"
    return f"{best} ({figure})" if figure else best


def _is_unasked_repeat(move: RecommendItem, context: ReplyContext) -> bool:
    return move.reason == Reason.CHOSEN_BEFORE and "recall" not in context.acts


def _remark_on_hours(item: Item, search: Search) -> str:
    """Quote any comment in the item's hours: "closed for repairs" may mean that it is not open."""
    hours = search.catalog.hours
    if hours is None or hours.attribute.name not in search.constraints:
        return ""
    comments = str(item.values.get(hours.attribute.name)).split('"')[1::2]  # between quotes
    return f"Its hours say {quote_phrases(comments, 'and')}." if comments else ""


def _distance(item_id: str, search: Search) -> str:
    """Say how far the item is, unless the order that was asked for shows that already."""
    is_shown = isinstance(search.ordering, AskBest) and search.ordering.attribute == DISTANCE
    return "" if is_shown else distance_words(item_id, landmarks(search), search.catalog)


def _is_outranked(item: Item, search: Search) -> bool:
    """Return whether soft wishes put the item before the first in the order that was asked for."""
    if not isinstance(order := search.ordering, AskBest) or not search.soft_constraints:
        return False
    floor = search.soft_constraints.get(order.attribute)  # which passes over prices entered as 0
    rows = filter_by_constraints(search.catalog, [floor] if floor else [], search.rows)
    return not is_first_in_order(search, order, item.id, rows)


def _ordering_value(item: Item, search: Search, verbalizer: Verbalizer) -> str:
    """Return the item's value in the column that the matches are ordered by."""
    if not isinstance(search.ordering, AskBest):
        return ""
    name = search.ordering.attribute
    value = item.values.get(name)
    is_said = verbalizer.subject(name) == "the price" and str(value).replace(" ", "").isalpha()
    return "" if value is None or is_said else cell_words(name, value, verbalizer)


def ordering_words(search: Search, verbalizer: Verbalizer) -> str:
    """Return the words for the first item in the order that was asked for: "the cheapest"."""
    order = search.ordering
    if not isinstance(order, AskBest):
        return "the most similar"
    if order.attribute == POSITION and not landmarks(search):
        return "the best fit"
    highest, lowest = _superlatives(order.attribute, verbalizer)
    return highest if order.direction == "more" else lowest


def _superlatives(name: str, verbalizer: Verbalizer) -> tuple[str, str]:
    """Return the words for the item with a column's highest value, and for that with its lowest."""
    if name in (POSITION, DISTANCE):
        return "the furthest", "the closest"
    subject = verbalizer.subject(name)
    if subject == "the year":
        return "the newest", "the oldest"
    meaning = verbalizer.catalog.columns[name].attribute.meaning
    if meaning.topic == "price" and (meaning.main or subject == "the price"):
        return "the most expensive", "the cheapest"
    if (things := subject.removeprefix("the number of ")) != subject:
        return f"the one with the most {things}", f"the one with the fewest {things}"
    label = verbalizer.label(name).removeprefix("highest ")
    if meaning.measure is Measure.RANK:  # "the highest rank" would be read as the best
        return f"the one with the worst {label}", f"the one with the best {label}"
    return f"the one with the highest {label}", f"the one with the lowest {label}"


def list_words(move: ListItems, context: ReplyContext, verbalizer: Verbalizer) -> str:
    """Word a list: the search, and a numbered line for each item."""
    search = context.search
    known = f"I know {_counted_matches(search, verbalizer)}{favouring_clause(context, verbalizer)}."
    entries = _disambiguate_entries(
        {i: _entry(i, search, verbalizer) for i in move.item_ids}, search, verbalizer
    )
    lines = [f"{n}. {entries[item_id]}" for n, item_id in enumerate(move.item_ids, 1)]
    if move.split:
        lines = ["One:", *lines[: move.split], "The other:", *lines[move.split :]]
    opening = " ".join(
        filter(None, [known, unmet_by_all(search, verbalizer), _heading(move, context)])
    )
    if any(isinstance(asked, AskList) and asked.again for asked in context.taken):
        opening = "Here is the list again:"
    return "\n".join([opening, *lines, WHICH_ONE])


def _heading(move: ListItems, context: ReplyContext) -> str:
    if move.split:
        return "Here are two selections."
    had_two = isinstance(context.answered, ListItems) and context.answered.split
    if had_two and context.acts == {"reject_item"}:
        return "That leaves one selection:"
    is_by_distance = context.search.ordering == AskBest(POSITION, "less")
    return "The closest:" if is_by_distance and landmarks(context.search) else "The best for you:"


def _disambiguate_entries(
    entries: dict[str, str], search: Search, verbalizer: Verbalizer
) -> dict[str, str]:
    """Add to entries that read alike the first column in which their items differ."""
    distinct, names = dict(entries), (*search.catalog.weights, *search.catalog.columns)
    for entry in (entry for entry, count in Counter(entries.values()).items() if count > 1):
        alike = {i: search.item(i).values for i in entries if entries[i] == entry}
        name = next((n for n in names if len({str(v.get(n)) for v in alike.values()}) > 1), None)
        for item_id, values in alike.items():
            if name and (value := values.get(name)) is not None:
                cell = cell_words(name, value, verbalizer)
                distinct[item_id] = f"{entry} ({verbalizer.label(name)}: {cell})"
    return distinct


def _entry(item_id: str, search: Search, verbalizer: Verbalizer) -> str:
    item = search.item(item_id)
    figure = ", ".join(
        filter(None, [_ordering_value(item, search, verbalizer), _distance(item_id, search)])
    )
    words = quote_found_words(search, item_id)
    name = (
        f"{name_with_address(item, verbalizer)} ({figure})"
        if figure
        else name_with_address(item, verbalizer)
    )
    return f"{name}: {words}" if words else name


def quote_found_words(search: Search, item_id: str) -> str:
    """Quote the words of an item's text that the search found, unless its name shows them."""
    return quote_phrases(
        (found.words for found in search_quotations(search, item_id) if found.column), "and"
    )


def _counted_matches(search: Search, verbalizer: Verbalizer) -> str:
    things = verbalizer.matches(search, one=search.match_count == 1)
    return f"{count_words(search.match_count)} {things}"
