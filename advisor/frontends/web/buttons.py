"""The page's buttons: the moves that each sends, and its label."""

from collections.abc import Sequence

from advisor import moves
from advisor.catalog import Catalog, Kind, Measure
from advisor.dialogue import Reply
from advisor.frontends.web.models import Button
from advisor.frontends.web.near_me import gives_position
from advisor.language.generation.labels import capitalize_first
from advisor.language.generation.phrases import range_words
from advisor.language.generation.verbalizer import Verbalizer
from advisor.language.generation.wish_list import wish_list
from advisor.moves import Constraint, Critique, UserMove
from advisor.moves.memory import asks_to_erase
from advisor.policies.ranges import constraints_covering, group_range_ends

_USUAL_PARTY = 2
_LABELS = {
    "reject_constrain": "Doesn't matter",
    "accept_suggestion": "Yes",
    "reject_suggestion": "Not today",
    "accept_relax": "Yes",
    "reject_relax": "No, keep it",
    "accept_item": "I'll take it",
    "reject_item": "Something else",
    "ask_why": "Why?",
    "ask_detail": "Details",
    "ask_compare": "Compare them",
    "forget_user": "Erase it all",
    "ask_memory": "No, show me what you know",
    "ask_list": "Show me a few",
}


def answer_moves(reply: Reply, verbalizer: Verbalizer) -> list[Sequence[UserMove]]:
    """Return the moves of each button that answers a reply."""
    if asks_to_erase(reply.move):
        return [[moves.ForgetUser(confirmed=True)], [moves.AskMemory()]]
    doubts = reply.move.problems if isinstance(reply.move, moves.Clarify) else ()
    if reply.item and any(doubt.problem is moves.Problem.UNSURE_CHOICE for doubt in doubts):
        return [[moves.AcceptItem(reply.item.id)], [moves.RejectItem(reply.item.id)]]
    responses = ([move] for move in _responses(reply, verbalizer))
    return [*as_wishes(reply.answers, verbalizer.catalog), *responses, *_about_all_options(reply)]


def _about_all_options(reply: Reply) -> list[list[UserMove]]:
    if not moves.alternative_item_ids(offer := reply.move.open):
        return []
    refusals: list[UserMove] = [
        moves.RejectItem(one) for one in reversed(moves.shown_item_ids(offer))
    ]
    return [refusals] if reply.comparison else [[moves.AskCompare()], refusals]


def follow_up_moves(reply: Reply) -> list[UserMove]:
    """Return the move of each button that is shown after a choice."""
    close = reply.move.open
    return [moves.Undo()] if isinstance(close, moves.Close) and close.item_id is not None else []


def as_wishes(answers: Sequence[Constraint], catalog: Catalog) -> list[list[Constraint]]:
    """Return the constraints that each likely answer about one column stands for.

    Where a cell limits the user's own number, such as a party's size, they give that number.
    """
    if not answers or not catalog.columns[answers[0].attribute].attribute.meaning.limit:
        return [[answer] for answer in answers]
    ends = {end for answer in answers for end in (answer.min, answer.max, *answer.any_of)}
    if catalog.columns[answers[0].attribute].attribute.meaning.measure is Measure.PEOPLE:
        ends.add(_USUAL_PARTY)
    numbers = sorted(end for end in ends if isinstance(end, int | float))
    covers = [constraints_covering(catalog, answers[0].attribute, number) for number in numbers]
    return covers or [[answer] for answer in answers]


def _responses(reply: Reply, verbalizer: Verbalizer) -> list[UserMove]:
    match proposal := reply.move.open:
        case moves.AttemptConstrain(attribute):
            return [moves.RejectConstrain(attribute), moves.AskList()]
        case moves.SuggestConstraints():
            return [moves.AcceptSuggestion(), moves.RejectSuggestion()]
        case moves.SuggestRelax():
            return [moves.AcceptRelax(), moves.RejectRelax()]
        case moves.RecommendItem():
            return _responses_to_offer(reply, proposal.item_id, verbalizer)
        case moves.ListItems():
            can_compare = len(proposal.item_ids) > 1 and not reply.comparison
            return [moves.RejectItem(), moves.AskCompare()] if can_compare else [moves.RejectItem()]
        case moves.QuitStartMod():
            return [moves.StartOver(), moves.Undo(), moves.Quit()]
    return []


def _responses_to_offer(reply: Reply, offer: str, verbalizer: Verbalizer) -> list[UserMove]:
    """Return moves that name the item last spoken of, since a bare move would mean the offer."""
    topic = reply.item.id if reply.item else offer
    responses = [
        moves.AcceptItem(topic),
        moves.RejectItem(topic),
        *_cheaper_critique(topic, verbalizer),
    ]
    if reply.match_count > 1:
        responses.append(Critique(direction="similar", item_id=topic))
        # Alternatives are a few already, and a phone has room for only so many buttons.
        if not moves.alternative_item_ids(reply.move.open):
            responses.append(moves.AskList())
    return [*responses, moves.AskWhy()]


def _cheaper_critique(item_id: str, verbalizer: Verbalizer) -> list[Critique]:
    row = verbalizer.catalog.row_of(item_id) or 0
    return [
        Critique(attribute=name, direction="less", item_id=item_id)
        for name, column in verbalizer.catalog.columns.items()
        if is_price(name, verbalizer) and any(column.codes_at(row))
    ][:1]


def is_price(name: str, verbalizer: Verbalizer) -> bool:
    """Return whether a column holds prices, as amounts or as levels."""
    attribute = verbalizer.catalog.columns[name].attribute
    is_graded = attribute.kind in (Kind.ORDERED, Kind.NUMBER)
    return is_graded and attribute.meaning.topic == "price"


def button_for(turn: Sequence[UserMove], verbalizer: Verbalizer, label: str = "") -> Button:
    """Make a button that sends the moves. By default its label says what they do."""
    return Button(
        label=label or label_of(turn, verbalizer), moves=[move.to_dict() for move in turn]
    )


def label_of(turn: Sequence[UserMove], verbalizer: Verbalizer) -> str:
    """Return moves in a few words, as a button's label and as what the visitor said."""
    if len(turn) > 1 and all(isinstance(move, moves.RejectItem) for move in turn):
        return "None of these"
    if gives_position(turn):
        return "Near me"
    columns = verbalizer.catalog.columns
    wishes = [m for m in turn if isinstance(m, Constraint) and m.attribute in columns]
    others = [m for m in turn if m not in wishes and not isinstance(m, moves.Unclear)]
    labels = [
        *(_wish_label(group, verbalizer) for group in group_range_ends(verbalizer.catalog, wishes)),
        *(_move_label(move, verbalizer) for move in others),
    ]
    return ", ".join(dict.fromkeys(labels))


def _wish_label(group: tuple[Constraint, ...], verbalizer: Verbalizer) -> str:
    wish, column = group[0], verbalizer.catalog.columns[group[0].attribute]
    attribute = column.attribute
    if attribute.meaning.limit or column.is_situational or wish.soft or wish.none_of:
        return verbalizer.wish(*group)
    return range_words(wish, attribute)


def _move_label(move: UserMove, verbalizer: Verbalizer) -> str:
    match move:
        case moves.Describe():
            return wish_list([move], verbalizer)[0].words
        case moves.ProvideRelax(attribute):
            return capitalize_first(verbalizer.indifference(attribute))
        case Critique(direction="similar"):
            return "More like this"
        case Critique(attribute=str(name), direction=direction) if (
            name in verbalizer.catalog.columns
        ):
            is_cheaper = direction == "less" and is_price(name, verbalizer)
            return "Cheaper" if is_cheaper else f"{direction.capitalize()} {verbalizer.label(name)}"
    return _LABELS.get(move.act, move.act.replace("_", " ").capitalize())
