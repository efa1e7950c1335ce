"""Offering one item, or a list of them."""

from collections import Counter

from advisor.catalog import Item
from advisor.catalog.places import DISTANCE
from advisor.catalog.position import POSITION
from advisor.language.generation.alternatives import alternatives_words, short_name
from advisor.language.generation.context import ReplyContext
from advisor.language.generation.describer import Describer
from advisor.language.generation.distance_words import distance_words
from advisor.language.generation.item_words import cell_words, detail_words, introduction
from advisor.language.generation.phrases import count_words, listed, quoted
from advisor.language.generation.quotations import quotation_words, quotations
from advisor.language.generation.soft_wishes import favouring, unmet_by_all, unmet_by_offer
from advisor.moves import (
    AskBest,
    AskList,
    ListItems,
    RecommendItem,
    RejectItem,
    alternatives_of,
    items_on_show,
)
from advisor.policies.reasons import Reason
from advisor.retrieval import Search
from advisor.retrieval.filtering import meeting
from advisor.retrieval.nearness import landmarks
from advisor.retrieval.ranking import is_first_in_order

WHICH_ONE = "Which one would you like?"


def offer(move: RecommendItem, context: ReplyContext, describe: Describer) -> str:
    """The search, the item, the words that found it, the wishes that it misses, and any others."""
    item_id, search, item = move.item_id, context.search, context.search.item(move.item_id)
    sentences = [
        f"{_lead(item, context, describe)} {introduction(item, describe).rstrip('.')}.",
        "You have chosen it before." if _is_unasked_repeat(move, context) else "",
        f"That is {distance}." if (distance := _distance(item_id, search)) else "",
        quotation_words(quotations(search, item_id), describe),
        unmet_by_offer(search, item_id, describe),
        _remark_on_hours(item, search),
        detail_words(item, context.details, describe) if context.details else "",
        alternatives_words(move, search, describe),
        offer_question(move, describe) if move.alternatives else "Does that sound all right?",
    ]
    return " ".join(filter(None, sentences))


def offer_question(move: RecommendItem, describe: Describer) -> str:
    """It names the offer, for when other items have been spoken of since."""
    return f"Does {short_name(move.item_id, move, describe.catalog)} sound all right?"


def _lead(item: Item, context: ReplyContext, describe: Describer) -> str:
    search = context.search
    is_last = search.match_count == 1
    struck = (i for i in alternatives_of(context.answered) if RejectItem(i) in context.taken)
    if context.acts == {"reject_item"} and items_on_show(context.answered) == (item.id,):
        names = [short_name(item_id, context.answered, search.catalog) for item_id in struck]
        if names:
            return f"Okay, not {listed(names)}. My suggestion is still"
    if context.acts == {"reject_item"} and not search.ordering:
        return "The only other is" if is_last else "Another is"
    favoured = favouring(context, describe)
    matches = f"{_matches(search, describe)}{favoured}"
    figure = _figure(item, search, describe)
    if search.ordering and (figure or not is_last):
        best = ordering_words(search, describe)
        if _is_outranked(item, search):
            best = f"{best} of those that fit best"
        return f"Of {matches}, {best} ({figure}) is" if figure else f"Of {matches}, {best} is"
    if is_last:
        return f"I know {matches}. It is"
    if not (search.constraints or search.descriptions):
        return f"My best guess{favoured}, is" if favoured else "My best guess is"
    return f"I know {matches}. {'The best fit' if favoured else 'One'} is"


def _is_unasked_repeat(move: RecommendItem, context: ReplyContext) -> bool:
    return move.reason == Reason.CHOSEN_BEFORE and "recall" not in context.acts


def _remark_on_hours(item: Item, search: Search) -> str:
    """A comment in the hours, such as "closed for repairs", may undo that the item is open."""
    hours = search.catalog.hours
    if hours is None or hours.attribute.name not in search.constraints:
        return ""
    comments = str(item.values.get(hours.attribute.name)).split('"')[1::2]
    return f"Its hours say {quoted(comments, 'and')}." if comments else ""


def _distance(item_id: str, search: Search) -> str:
    """How far the item is, unless the order that was asked for shows it already."""
    is_shown = isinstance(search.ordering, AskBest) and search.ordering.attribute == DISTANCE
    return "" if is_shown else distance_words(item_id, landmarks(search), search.catalog)


def _is_outranked(item: Item, search: Search) -> bool:
    """Whether favoured wishes have put it before the first in the order that was asked for."""
    if not isinstance(order := search.ordering, AskBest) or not search.soft_constraints:
        return False
    floor = search.soft_constraints.get(order.attribute)  # which passes over prices entered as 0
    rows = meeting(search.catalog, [floor] if floor else [], search.rows)
    return not is_first_in_order(search, order, item.id, rows)


def _figure(item: Item, search: Search, describe: Describer) -> str:
    """The item's value in the column that the matches are ordered by."""
    if not isinstance(search.ordering, AskBest):
        return ""
    name = search.ordering.attribute
    value = item.values.get(name)
    is_said = describe.subject(name) == "the price" and str(value).replace(" ", "").isalpha()
    return "" if value is None or is_said else cell_words(name, value, describe)


def ordering_words(search: Search, describe: Describer) -> str:
    """What comes first in the order that was asked for."""
    if not isinstance(search.ordering, AskBest):
        return "the most similar"
    name, is_up = search.ordering.attribute, search.ordering.direction == "more"
    subject = describe.subject(name)
    if name == POSITION and not landmarks(search):
        return "the best fit"
    if name in (POSITION, DISTANCE):
        return "the furthest" if is_up else "the closest"
    if subject == "the year":
        return "the newest" if is_up else "the oldest"
    meaning = search.catalog.columns[name].attribute.meaning
    if meaning.topic == "price" and (meaning.main or subject == "the price"):
        return "the most expensive" if is_up else "the cheapest"
    if (things := subject.removeprefix("the number of ")) != subject:
        return f"the one with the {'most' if is_up else 'fewest'} {things}"
    return f"the one with the {'highest' if is_up else 'lowest'} {describe.label(name)}"


def listing(move: ListItems, context: ReplyContext, describe: Describer) -> str:
    """The search, and a numbered line for each item."""
    search = context.search
    known = f"I know {_matches(search, describe)}{favouring(context, describe)}."
    entries = _told_apart({i: _entry(i, search, describe) for i in move.item_ids}, search, describe)
    lines = [f"{n}. {entries[item_id]}" for n, item_id in enumerate(move.item_ids, 1)]
    if move.split:
        lines = ["One:", *lines[: move.split], "The other:", *lines[move.split :]]
    opening = " ".join(
        filter(None, [known, unmet_by_all(search, describe), _heading(move, context)])
    )
    if any(isinstance(asked, AskList) and asked.again for asked in context.taken):
        opening = "Here is the list again:"
    return "\n".join([opening, *lines, WHICH_ONE])


def _heading(move: ListItems, context: ReplyContext) -> str:
    if move.split:
        return "Here are two selections."
    had_two = isinstance(context.answered, ListItems) and context.answered.split
    is_struck = context.acts == {"reject_item"}
    if had_two and is_struck:
        return "That leaves one selection:"
    is_by_distance = context.search.ordering == AskBest(POSITION, "less")
    return "The closest:" if is_by_distance and landmarks(context.search) else "The best for you:"


def _told_apart(entries: dict[str, str], search: Search, describe: Describer) -> dict[str, str]:
    """Entries that read alike gain the first column in which their items differ."""
    told, names = dict(entries), (*search.catalog.weights, *search.catalog.columns)
    for entry in (entry for entry, count in Counter(entries.values()).items() if count > 1):
        alike = {i: search.item(i).values for i in entries if entries[i] == entry}
        name = next((n for n in names if len({str(v.get(n)) for v in alike.values()}) > 1), None)
        for item_id, values in alike.items():
            if name and (value := values.get(name)) is not None:
                cell = cell_words(name, value, describe)
                told[item_id] = f"{entry} ({describe.label(name)}: {cell})"
    return told


def _entry(item_id: str, search: Search, describe: Describer) -> str:
    item = search.item(item_id)
    figure = ", ".join(filter(None, [_figure(item, search, describe), _distance(item_id, search)]))
    words = found_by(search, item_id)
    name = f"{introduction(item, describe)} ({figure})" if figure else introduction(item, describe)
    return f"{name}: {words}" if words else name


def found_by(search: Search, item_id: str) -> str:
    """The quoted words that a listed item was found by, unless its name shows them."""
    return quoted((found.words for found in quotations(search, item_id) if found.column), "and")


def _matches(search: Search, describe: Describer) -> str:
    things = describe.matches(search, one=search.match_count == 1)
    return f"{count_words(search.match_count)} {things}"
