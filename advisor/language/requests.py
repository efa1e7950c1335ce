"""Step 5b: the questions and critiques in a clause, and what it does with a named item."""

from collections.abc import Iterator

import numpy as np

from advisor.catalog import NumberColumn
from advisor.language.lexicon import Lexicon
from advisor.language.scope import Clause
from advisor.language.senses import Degree, Name, Named
from advisor.language.setting import Setting
from advisor.language.term import Stance, Term
from advisor.moves import (
    AcceptItem,
    AskBest,
    AskDetail,
    Critique,
    Problem,
    QueryValues,
    RejectItem,
    Unclear,
    UserMove,
)


def requests(
    clause: Clause, lexicon: Lexicon, setting: Setting, item_id: str | None
) -> list[UserMove]:
    """`item_id` is the item that the turn is about, where that is not the one on offer."""
    moves = [
        move for term in clause.things for move in _of_term(term, clause, lexicon, setting, item_id)
    ]
    if clause.has("similar") and (item_id or setting.has_item):
        return [*moves, Critique(direction="similar", item_id=item_id)]
    if (
        not moves
        and clause.has("about")
        and (item_id or (setting.has_item and not _wishes(clause)))
    ):
        return [AskDetail(item_id=item_id)]
    if (
        not moves
        and clause.has("is_it", "do_they")
        and setting.has_item
        and (odd := _unknown_subject(clause))
    ):
        return [AskDetail(odd, item_id)]
    return moves


def choice_of(
    item: Named, stance: Stance, clause: Clause, approves: bool, setting: Setting
) -> UserMove:
    """What naming an item means when nothing is asked about it."""
    if stance in (Stance.REFUSE, Stance.REPLACE):
        return RejectItem(item.item_id)
    is_picked = item.item_id in setting.on_show and (approves or len(setting.on_show) > 1)
    if clause.has("take") or (is_picked and not clause.is_question and not clause.has("about")):
        return AcceptItem(item.item_id)
    return AskDetail(item_id=item.item_id)


def _of_term(
    term: Term, clause: Clause, lexicon: Lexicon, setting: Setting, item_id: str | None
) -> Iterator[UserMove]:
    sense = term.sense
    if term.stance in (Stance.WAIVE, Stance.DROP):
        return
    if isinstance(sense, Degree):
        yield from _compared(term, sense, lexicon, setting, item_id)
    elif isinstance(sense, Unclear):
        asks = (
            term.stance is Stance.INQUIRE
            or term.has("asks")
            or (term.has("lacking") and clause.has("tell"))
        )
        if asks and sense.problem is not Problem.WHICH_ITEM:
            about = (
                [choice.attribute for choice in sense.choices]
                if sense.problem is Problem.AMBIGUOUS
                else []
            )
            yield from (
                AskDetail(name, item_id) for name in about or [sense.attribute or term.words]
            )
        elif term.stance is Stance.WANT or sense.problem is not Problem.MISSING_VALUE:
            yield _negated(sense) if term.stance is Stance.REFUSE else sense
    elif isinstance(sense, Name):
        yield from _of_name(term, sense, clause, lexicon, setting, item_id)
    elif term.stance is Stance.INQUIRE and term.attribute:
        yield AskDetail(term.attribute, item_id)


def _of_name(
    term: Term, name: Name, clause: Clause, lexicon: Lexicon, setting: Setting, item_id: str | None
) -> Iterator[UserMove]:
    attribute, has_item = name.attribute, setting.has_item or item_id is not None
    position = clause.terms.index(term)
    before = Clause(clause.terms[max(position - 2, 0) : position])
    only_shown = attribute not in lexicon.catalog.columns
    if term.has("anywhere") or (term.stance is Stance.REFUSE and only_shown):
        return
    if (
        Clause(before.terms[-1:]).has("another")
        and not only_shown
        and not clause.has("what", "options")
    ):
        if not name.loose or not clause.has("noun"):
            yield (
                Critique(attribute=attribute, direction="other", item_id=item_id)
                if has_item
                else QueryValues(attribute)
            )
    elif term.stance is Stance.INQUIRE or (term.has("asks") and not _wishes(clause)):
        if not name.loose or before.has("what", "tell", "its", "and") or term.has("asks"):
            yield AskDetail(attribute, item_id)
    elif only_shown:
        if not name.loose or (before.has("tell", "its", "and", "what") and not _wishes(clause)):
            yield AskDetail(attribute, item_id)
    elif before.has("what") or (
        clause.has("options", "list")
        and clause.has("what", "tell", "list", "show")
        and not name.loose
        and not _wishes(clause)
    ):
        about_item = (
            has_item
            and not clause.has("options", "list", "another")
            and not term.words.endswith("s")
        )
        yield AskDetail(attribute, item_id) if about_item else QueryValues(attribute)
    elif (
        attribute not in lexicon.features
        and not _wishes(clause)
        and not clause.has("another", "keep")
    ):
        asked_for = clause.has("tell", "its", "about") and (
            not name.loose or before.has("tell", "its")
        )
        if asked_for or (has_item and not name.loose and term.stance is Stance.WANT):
            yield AskDetail(attribute, item_id)


def _compared(
    term: Term, degree: Degree, lexicon: Lexicon, setting: Setting, item_id: str | None
) -> Iterator[UserMove]:
    if not degree.attributes:
        if not term.has("best", "better", "more", "less", "most", "least"):
            yield Unclear(Problem.MISSING_ATTRIBUTE, term.words)
        elif term.has("better") and setting.has_item:
            yield RejectItem(item_id)
    elif term.stance is Stance.INQUIRE:
        yield AskDetail(degree.attributes[0], item_id)
    elif degree.extreme:
        columns = lexicon.catalog.columns
        numbers = (name for name in degree.attributes if isinstance(columns[name], NumberColumn))
        yield AskBest(next(numbers, degree.attributes[0]), degree.direction)
    elif term.stance is Stance.WANT and (setting.has_item or item_id):
        attribute = _with_room(degree, item_id or setting.on_show[0], lexicon)
        yield Critique(attribute=attribute, direction=degree.direction, item_id=item_id)


def _with_room(degree: Degree, item_id: str, lexicon: Lexicon) -> str:
    """Of price band and cost, say, the first on which the item is not already at the end."""
    catalog = lexicon.catalog
    row = catalog.row_of(item_id)
    for name in degree.attributes[:-1] if row is not None else ():
        heights = catalog.columns[name].heights(catalog.rows)
        beyond = np.greater if degree.direction == "more" else np.less
        if beyond(heights, heights[row]).any():
            return name
    return degree.attributes[-1]


def _wishes(clause: Clause) -> bool:
    return any(
        not isinstance(t.sense, Name | Named | Unclear) and t.stance is not Stance.INQUIRE
        for t in clause.things
    )


def _unknown_subject(clause: Clause) -> str:
    """What "do they have karaoke?" is about."""
    return " ".join(
        term.words
        for term in clause.terms
        if not term.cues and term.sense is None and term.number is None
    )[:60]


def _negated(unclear: Unclear) -> Unclear:
    choices = tuple(
        type(c)(c.attribute, none_of=c.any_of) if c.any_of else c for c in unclear.choices
    )
    return Unclear(unclear.problem, unclear.words, unclear.attribute, choices)
