"""The table of acts: where each is legal, what guards it, and what it does."""

from collections.abc import Callable
from typing import Any, NamedTuple

from advisor.dialogue import guards, handlers, memory_acts, side_answers
from advisor.dialogue.state_update import StateUpdate
from advisor.moves import SideAnswer, UserMove

OPEN = ("asking", "suggesting", "relaxing", "recommending", "stuck")
OPEN_OR_CLOSED = (*OPEN, "closed")
# Within a turn: first go back, then answer the proposal, then amend it, and only then choose.
GO_BACK, RESTART, ANSWER, AMEND, CHOOSE = range(5)


class Act(NamedTuple):
    """How the state machine treats one of the user's acts.

    Attributes:
        states: The states in which the act is legal. Only the advisor's reply changes the state.
        guard: Checks the move against the catalog, and fills in its defaults.
        handler: Applies the move to the search.
        order: When it is applied, among the moves of one turn.
        answer: Makes the side answer, if the act is a question.
    """

    states: tuple[str, ...] = OPEN
    guard: Callable[[StateUpdate, Any], list[UserMove]] = guards.always
    handler: Callable[[StateUpdate, Any], None] = handlers.nothing
    order: int = AMEND
    answer: Callable[[side_answers.AnswerContext, Any], SideAnswer | None] | None = None


USER_ACTS = {
    "provide_constrain": Act(OPEN, guards.known_wish, handlers.add_wish),
    "describe": Act(OPEN, guards.known_wish, handlers.add_wish),
    "reject_constrain": Act(OPEN, guards.known_attribute, handlers.waive),
    "provide_relax": Act(OPEN, guards.known_attribute, handlers.drop_wish),
    "ask_best": Act(OPEN, guards.known_scale, handlers.order_by),
    "accept_suggestion": Act(("suggesting",), handler=handlers.accept_suggestion, order=ANSWER),
    "reject_suggestion": Act(("suggesting",), handler=handlers.reject_suggestion, order=ANSWER),
    "accept_relax": Act(("relaxing",), handler=handlers.accept_relaxation, order=ANSWER),
    "reject_relax": Act(("relaxing",), handler=handlers.reject_relaxation, order=ANSWER),
    "accept_item": Act(OPEN, guards.item_to_accept, order=CHOOSE),
    "reject_item": Act(OPEN, guards.items_to_reject, handlers.reject_item),
    "critique": Act(OPEN, guards.possible_critique, handlers.critique),
    "recall": Act(OPEN, memory_acts.known_history, memory_acts.recall, ANSWER),
    "rate_choice": Act(OPEN, memory_acts.choice_to_rate, memory_acts.rate),
    "skip_learning": Act(OPEN, handler=memory_acts.skip_learning, order=RESTART),
    "ask_memory": Act(OPEN_OR_CLOSED, answer=memory_acts.memory),
    "forget_user": Act(OPEN_OR_CLOSED, answer=memory_acts.erasure),
    "query_values": Act(OPEN, guards.attribute_to_list, answer=side_answers.values),
    "ask_detail": Act(OPEN_OR_CLOSED, guards.known_detail, answer=side_answers.detail),
    "ask_compare": Act(OPEN_OR_CLOSED, guards.items_to_compare, answer=side_answers.comparison),
    "ask_why": Act(OPEN_OR_CLOSED, answer=side_answers.explanation),
    "ask_help": Act(OPEN_OR_CLOSED, answer=side_answers.advice),
    "ask_list": Act(OPEN),
    "proceed": Act(OPEN_OR_CLOSED),
    "unclear": Act(OPEN_OR_CLOSED, handler=handlers.note_unclear),
    "undo": Act(OPEN_OR_CLOSED, guards.earlier_turn, handlers.undo, GO_BACK),
    "start_over": Act(OPEN, handler=handlers.start_over, order=RESTART),
    "quit": Act(OPEN),
}
# Each of the advisor's acts leads from the opening, or from any open state, to this one.
ADVISOR_ACTS = {
    "attempt_constrain": "asking",
    "suggest_constraints": "suggesting",
    "suggest_relax": "relaxing",
    "recommend_item": "recommending",
    "list_items": "recommending",
    "quit_start_mod": "stuck",
    "close": "closed",
}
