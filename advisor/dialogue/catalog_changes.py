"""Carrying rules and recorded turns over to the present edition of the catalog.

Whatever cannot be carried over becomes a problem, which a reply then names.
"""

from collections.abc import Iterable, Sequence

from advisor.catalog import Catalog
from advisor.dialogue.alternatives import still_matching
from advisor.dialogue.responding import is_possible
from advisor.moves import (
    AcceptItem,
    AcceptRelax,
    AcceptSuggestion,
    AskDetail,
    Close,
    CompareItems,
    Constraint,
    Critique,
    Describe,
    Explain,
    Problem,
    ProvideDetail,
    ProvideValues,
    RecommendItem,
    RejectItem,
    RejectRelax,
    RejectSuggestion,
    Rule,
    SuggestConstraints,
    SuggestRelax,
    SystemMove,
    TellMemory,
    Transcript,
    Unclear,
    UserMove,
    items_on_show,
)
from advisor.retrieval import Search
from advisor.retrieval.old_wishes import has_its_column, lost_rules, split_rule, split_wish


def with_rules(search: Search, rules: Iterable[Rule]) -> Search:
    """The search under as much of the standing rules as can be applied."""
    for rule in rules:
        match split_rule(search.catalog, rule).usable:
            case Describe() as usable:
                search = search.described(usable)
            case Constraint() as usable:
                search = search.constrained(usable)
    return search


def rule_problems(catalog: Catalog, rules: Iterable[Rule]) -> list[Unclear]:
    """One for each standing rule that cannot be applied in full."""
    return [Unclear.about_lost(rule) for rule in lost_rules(catalog, rules)]


def untold_problems(catalog: Catalog, transcript: Transcript) -> list[Unclear]:
    """One for each of a conversation's wishes that has been lost since the user last heard."""
    if transcript.is_finished:
        return []
    said = [move for _, turn in transcript.steps() for move in turn.moves]
    wishes = transcript.turns[-1].constraints
    lost: list[Rule | None] = [split_wish(catalog, wish).lost for wish in wishes]
    lost += (w for w in said if isinstance(w, Describe) and not has_its_column(catalog, w))
    told = {move for turn in transcript.turns for move in turn.moves}
    problems = dict.fromkeys(map(Unclear.about_lost, filter(None, lost)))
    return [problem for problem in problems if problem not in told]


def with_recorded_wishes(search: Search, recorded: Sequence[Constraint]) -> Search:
    """The search under a turn's wishes. Its moves may no longer lead to them, as "cheaper" may."""
    if tuple(recorded) == search.wishes:
        return search
    usable = list(filter(None, (split_wish(search.catalog, wish).usable for wish in recorded)))
    search = search.changed(
        rules={wish.attribute: wish for wish in usable if wish.always},
        constraints={wish.attribute: wish for wish in usable if not wish.always},
    )
    return search.changed(rows=search.matching(search.constraints.values()))


def still_true(move: SystemMove, search: Search) -> SystemMove | None:
    """As much of a recorded reply as could be said today; None if its proposal could not."""
    catalog, move = search.catalog, still_matching(move, search)
    if not _can_be_told(move, catalog):
        move = move.open or move
    match proposal := move.open:
        case Close(str(item_id)) if catalog.row_of(item_id) is None:
            return Close()
        case RecommendItem(item_id) if not search.includes(item_id):
            return None
        case SuggestConstraints(suggested) if not _can_apply(catalog, suggested):
            return None
        case SuggestRelax(attribute, widened, along_with):
            is_wished = {attribute, *along_with} <= {*search.constraints, *search.descriptions}
            if not is_wished or not _can_apply(catalog, filter(None, [widened])):
                return None
    return move if is_possible(proposal, catalog) else None


def _can_be_told(move: SystemMove, catalog: Catalog) -> bool:
    """Whether the catalog still has the items, columns and values that a side answer is about."""
    match move:
        case ProvideDetail(item_id, attributes):
            return _has_all(catalog, [item_id], attributes)
        case CompareItems(item_ids, attributes):
            return _has_all(catalog, item_ids, attributes)
        case TellMemory(_, item_ids):
            return _has_all(catalog, item_ids, ())
        case Explain(tastes):
            return _can_apply(catalog, tastes)
        case ProvideValues(attribute, values):
            if (column := catalog.columns.get(attribute)) is None:
                return False
            return column.is_numeric or None not in map(column.code, values)
    return True


def _has_all(catalog: Catalog, item_ids: Iterable[str], attributes: Iterable[str]) -> bool:
    columns = catalog.columns.keys() | catalog.contents.details.keys()
    return columns.issuperset(attributes) and None not in map(catalog.row_of, item_ids)


def _can_apply(catalog: Catalog, wishes: Iterable[Constraint]) -> bool:
    return not any(split_wish(catalog, wish).lost for wish in wishes)


def as_answer_to(
    move: UserMove, seen: SystemMove | None, present: SystemMove | None, *, is_typed: bool
) -> UserMove:
    """An answer to the proposal that the user has `seen` is not taken for the present one."""
    if seen == present:
        return move
    is_offer_kept = bool(items_on_show(seen)) and items_on_show(seen) == items_on_show(present)
    if not is_offer_kept and _answers_what_is_open(move):
        return Unclear(Problem.OFFER_GONE)
    # "The second" was read against the present items, which may have moved up.
    if is_typed and isinstance(move, AcceptItem) and move.item_id:
        is_sure = is_offer_kept and move.item_id in items_on_show(present)
        return move if is_sure else Unclear(Problem.UNSURE_CHOICE, move.item_id)
    return move


def _answers_what_is_open(move: UserMove) -> bool:
    if isinstance(move, AcceptItem | RejectItem | Critique | AskDetail):
        return move.item_id is None
    return isinstance(move, AcceptRelax | RejectRelax | AcceptSuggestion | RejectSuggestion)
