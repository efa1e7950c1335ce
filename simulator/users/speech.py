"""A simulated user's moves as English, so that understanding is tested too."""

from collections.abc import Sequence

from numpy.random import Generator

from advisor.catalog import Attribute, Catalog, Kind
from advisor.language.generation.phrases import range_words
from advisor.moves import (
    AcceptItem,
    Constraint,
    ProvideRelax,
    RejectConstrain,
    RejectItem,
    UserMove,
)

_WORDINGS = {
    "accept_item": ("Yes, that sounds good.", "Perfect, I'll take it.", "That works for me."),
    "reject_item": ("No, not that one.", "Something else, please.", "No thanks."),
    "accept_relax": ("Yes.", "Sure, go ahead."),
    "reject_relax": ("No.", "No, keep it."),
    "accept_suggestion": ("Yes.", "Yes, please."),
    "reject_suggestion": ("No.", "Not today."),
    "start_over": ("Let's start over.",),
    "quit": ("Goodbye.",),
    "provide_constrain": (
        "I'd like {label} {wish}.",
        "The {label} should be {wish}.",
        "I want {wish} for the {label}.",
    ),
    "reject_constrain": (
        "I don't care about the {label}.",
        "Any {label} is fine.",
        "The {label} doesn't matter.",
    ),
    "provide_relax": ("Forget about the {label}.", "Drop the {label}."),
}


def verbalize(moves: Sequence[UserMove], catalog: Catalog, rng: Generator) -> str:
    """Return the moves as an utterance, with each one's wording drawn from a few templates."""
    return " ".join(_sentence(move, catalog, rng) for move in moves)


def _sentence(move: UserMove, catalog: Catalog, rng: Generator) -> str:
    if isinstance(move, AcceptItem) and move.item_id:
        return f"I'll take {catalog.item(move.item_id).name}."
    if isinstance(move, RejectItem) and move.item_id:
        return f"Not {catalog.item(move.item_id).name}."
    wordings = _WORDINGS[move.act]
    wording = wordings[rng.integers(len(wordings))]
    if not isinstance(move, Constraint | RejectConstrain | ProvideRelax):
        return wording
    attribute = catalog.columns[move.attribute].attribute
    if not isinstance(move, Constraint):
        return wording.format(label=attribute.label)
    if attribute.kind is Kind.YES_NO:
        having = "with" if move.any_of == attribute.values[1:] else "without"
        return f"I want one {having} {attribute.label}."
    return wording.format(label=attribute.label, wish=_wish_words(move, attribute))


def _wish_words(wish: Constraint, attribute: Attribute) -> str:
    words = range_words(wish, attribute)
    return f"exactly {words}" if attribute.kind is Kind.NUMBER and wish.any_of else words
