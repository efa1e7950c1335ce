"""The words for the soft wishes that rank the matches, and for those that are not met."""

from dataclasses import replace
from itertools import chain

import numpy as np

from advisor.catalog import Catalog, Rows
from advisor.language.generation.context import ReplyContext
from advisor.language.generation.phrases import join_words, quote_phrases
from advisor.language.generation.unused_words import guessed_phrases
from advisor.language.generation.verbalizer import Verbalizer, WishGroup
from advisor.moves import Describe
from advisor.policies.ranges import group_range_ends
from advisor.retrieval import Search
from advisor.retrieval.answers import sample_rows
from advisor.retrieval.descriptions import filter_by_descriptions
from advisor.retrieval.filtering import filter_by_constraints

_HAVING = {
    "None of them is": "None of them has",
    "None of them is known to be": "None of them is known to have",
    "It is not": "It does not have",
    "I don't know whether it is": "I don't know whether it has",
}


def favouring_clause(context: ReplyContext, verbalizer: Verbalizer) -> str:
    """Return the clause ", favouring …", without the wishes that have a sentence of their own."""
    search = context.search
    if not (search.soft_constraints or search.soft_descriptions):
        return ""
    guessed = guessed_phrases(context.problems, search)
    described = [
        replace(wish, any_of=tuple(p for p in wish.wanted if p not in guessed), all_of=())
        for wish in search.soft_descriptions.values()
    ]
    met = [wish for group in _groups(search) if _is_met(search, group) for wish in group]
    words = verbalizer.soft_wishes(met, described)
    return f", {words}" if words else ""


def unmet_by_all(search: Search, verbalizer: Verbalizer) -> str:
    """Return a sentence on the soft constraints that no match meets; empty if there are none."""
    unmet = [group for group in _groups(search) if not _is_met(search, group)]
    if not (unmet and search.match_count):
        return ""
    lead = _lead_for_all(search, tuple(chain.from_iterable(unmet)))
    return _sentence(lead, list(map(verbalizer.predicate, unmet)))


def _lead_for_all(search: Search, group: WishGroup) -> str:
    columns, rows = (
        (search.catalog.columns[wish.attribute] for wish in group),
        sample_rows(search.rows),
    )
    is_known = all((column.cells_of(rows) != column.size).any(axis=0).all() for column in columns)
    return "None of them is" if is_known else "None of them is known to be"


def unmet_by_offer(search: Search, item_id: str, verbalizer: Verbalizer) -> str:
    """Return sentences on the soft constraints that an item misses, or is not known to meet."""
    row = search.catalog.row_of(item_id) or 0
    missed: dict[str, list[str]] = {}
    for group in _groups(search):
        if not _is_met(search, group, np.array([row])):
            missed.setdefault(_lead_for_item(search, group, row), []).append(
                verbalizer.predicate(group)
            )
    return " ".join(_sentence(lead, wishes) for lead, wishes in missed.items())


def shortfalls(
    search: Search, item_id: str, offer_id: str, verbalizer: Verbalizer
) -> dict[str, str]:
    """Return a few words on each soft wish that an alternative misses, by the wish's key.

    A wish that no match meets is left out, since the offer's own sentences mention it.
    """
    if not (search.soft_constraints or search.soft_descriptions):
        return {}
    catalog, missed = search.catalog, {}
    row, offer_row = (np.array([catalog.row_of(one) or 0]) for one in (item_id, offer_id))
    for group in _groups(search):
        if not _is_met(search, group, row) and _is_met(search, group):
            words = f"not {verbalizer.predicate(group)}".replace("not one with ", "without ", 1)
            is_known = _is_known(catalog, group, row.item())
            missed[group[0].attribute] = words if is_known else f"maybe {words}"
    for key, wish in search.soft_descriptions.items():
        if words := _description_shortfall(catalog, wish, row, offer_row):
            missed[key] = words
    return missed


def _description_shortfall(catalog: Catalog, wish: Describe, row: Rows, offer_row: Rows) -> str:
    """Name the wanted phrases that the offer has and the item lacks, and its unwanted ones."""

    def has(phrase: str, rows: Rows) -> bool:
        return bool(
            len(
                filter_by_descriptions(
                    catalog, [Describe((phrase,), attribute=wish.attribute)], rows
                )
            )
        )

    lacking = [phrase for phrase in wish.wanted if has(phrase, offer_row) and not has(phrase, row)]
    unwanted = [phrase for phrase in wish.none_of if has(phrase, row)]
    clauses = (
        ("not mentioning", quote_phrases(lacking)),
        ("mentioning", quote_phrases(unwanted, "and")),
    )
    return ", ".join(f"{lead} {phrases}" for lead, phrases in clauses if phrases)


def _sentence(lead: str, predicates: list[str]) -> str:
    """Join a lead and its predicates, with "has" for "is" if each is something to have."""
    if all(predicate.startswith("one with ") for predicate in predicates):
        lead, predicates = _HAVING[lead], [p.removeprefix("one with ") for p in predicates]
    return f"{lead} {join_words(predicates)}."


def met_by_offer(search: Search, item_id: str) -> list[WishGroup]:
    """Return the soft constraints that an item meets."""
    row = np.array([search.catalog.row_of(item_id) or 0])
    return [group for group in _groups(search) if _is_met(search, group, row)]


def _lead_for_item(search: Search, group: WishGroup, row: int) -> str:
    if search.match_count > 1 and not _is_met(search, group):
        return _lead_for_all(search, group)
    return "It is not" if _is_known(search.catalog, group, row) else "I don't know whether it is"


def _is_known(catalog: Catalog, group: WishGroup, row: int) -> bool:
    """Return whether the row has a value in each column that the wish is about."""
    return all(catalog.columns[wish.attribute].codes_at(row) for wish in group)


def _groups(search: Search) -> list[WishGroup]:
    return group_range_ends(search.catalog, search.soft_constraints.values())


def _is_met(search: Search, group: WishGroup, rows: Rows | None = None) -> bool:
    """Return whether any of the rows, by default the matches, meets the wish."""
    return bool(
        len(filter_by_constraints(search.catalog, group, search.rows if rows is None else rows))
    )
