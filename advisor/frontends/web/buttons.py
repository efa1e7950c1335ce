"""Likely answers as moves, and moves in a few words."""

from advisor import moves
from advisor.catalog import Kind
from advisor.catalog.topics import topic_of
from advisor.dialogue import Reply
from advisor.language.phrases import Describer, range_words
from advisor.moves import Constraint, Critique, UserMove

_LABELS = {
    "reject_constrain": "Doesn't matter",
    "accept_suggestion": "Yes",
    "reject_suggestion": "Not today",
    "accept_relax": "Yes",
    "reject_relax": "No, keep it",
    "accept_item": "I'll take it",
    "reject_item": "Something else",
    "ask_why": "Why?",
    "ask_list": "Show me a few",
}


def answers_to(reply: Reply, describe: Describer) -> list[UserMove]:
    match proposal := reply.move.open:
        case moves.AttemptConstrain(attribute):
            return [*reply.answers, moves.RejectConstrain(attribute), moves.AskList()]
        case moves.SuggestConstraints():
            return [moves.AcceptSuggestion(), moves.RejectSuggestion()]
        case moves.SuggestRelax():
            return [moves.AcceptRelax(), moves.RejectRelax()]
        case moves.RecommendItem():
            more = [Critique(direction="similar"), moves.AskList()] * (reply.match_count > 1)
            cheaper = _cheaper(proposal.item_id, describe)
            return [moves.AcceptItem(), moves.RejectItem(), *cheaper, *more, moves.AskWhy()]
        case moves.ListItems():
            return [moves.RejectItem()]
        case moves.QuitStartMod():
            return [moves.StartOver(), moves.Undo(), moves.Quit()]
    return []


def _cheaper(item_id: str, describe: Describer) -> list[Critique]:
    row = describe.catalog.row_of(item_id) or 0
    return [
        Critique(attribute=name, direction="less")
        for name, column in describe.catalog.columns.items()
        if _is_price(name, describe) and any(column.codes_at(row))
    ][:1]


def _is_price(name: str, describe: Describer) -> bool:
    attribute = describe.catalog.columns[name].attribute
    is_graded = attribute.kind in (Kind.ORDERED, Kind.NUMBER)
    return is_graded and topic_of(attribute.label, attribute.kind).name == "price"


def label_of(move: UserMove, describe: Describer) -> str:
    """It labels a button, and stands for the visitor's words once that is pressed."""
    columns, act = describe.catalog.columns, move.act.replace("_", " ").capitalize()
    match move:
        case Constraint(attribute) if attribute in columns:
            return range_words(move, columns[attribute].attribute) or describe.wish(move)
        case moves.ProvideRelax(attribute):
            return f"Any {describe.label(attribute)}"
        case Critique(direction="similar"):
            return "More like this"
        case Critique(attribute=str(name), direction=direction) if name in columns:
            is_cheaper = direction == "less" and _is_price(name, describe)
            return "Cheaper" if is_cheaper else f"{direction.capitalize()} {describe.label(name)}"
    return _LABELS.get(move.act, act)
