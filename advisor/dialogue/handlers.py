"""The handlers of the state machine, which apply a user's move once its guard has passed it."""

from dataclasses import replace

from advisor.dialogue.critiques import as_constraint
from advisor.dialogue.state_update import StateUpdate
from advisor.moves import (
    AskBest,
    AttemptConstrain,
    Constraint,
    Critique,
    Describe,
    ProvideRelax,
    RejectConstrain,
    RejectItem,
    StartOver,
    SuggestConstraints,
    SuggestRelax,
    Unclear,
    UserMove,
)


def nothing(update: StateUpdate, move: UserMove) -> None:
    """Leave the search as it is, for a move that affects only the reply."""


def add_wish(update: StateUpdate, wish: Constraint | Describe) -> None:
    """Add a wish. It replaces any earlier one about its column, unless it says `also`."""
    search = update.search
    if isinstance(wish, Describe):
        described = search.soft_descriptions if wish.soft else search.descriptions
        if wish.also and not wish.always and (old_words := described.get(wish.key)):
            wish = wish.added_to(old_words)
        update.search = search.described(replace(wish, also=False))
        return
    if wish.also and not wish.always:
        old = (search.soft_constraints if wish.soft else search.constraints).get(wish.attribute)
        wish = wish.added_to(old) if old else replace(wish, also=False)
    update.search = search.constrained(wish)


def waive(update: StateUpdate, move: RejectConstrain) -> None:
    """Record that an attribute does not matter, and drop the wish about it.

    In answer to a question, that keeps any exclusion or rule. In answer to a suggestion, which
    may only add to a wish, it keeps the wish.
    """
    search, name, proposal = update.search, move.attribute, update.situation.open
    wish = search.constraints.get(name)
    suggested = proposal.suggested if isinstance(proposal, SuggestConstraints) else ()
    is_suggested = any(other.attribute == name for other in suggested)
    if proposal != AttemptConstrain(name) and not is_suggested:
        drop_wish(update, ProvideRelax(name))
    elif wish and (wish.is_exclusion or is_suggested):
        update.search = search.changed(waived=search.waived | {name})
    else:
        update.search = search.relaxed(name)


def drop_wish(update: StateUpdate, move: ProvideRelax) -> None:
    """Drop the wish about an attribute. If it has a rule too, `always` picks the rule instead."""
    search, name = update.search, move.attribute
    wish, rule = search.constraints.get(name), search.all_rules.get(name)
    if rule and (move.always or not wish):
        search = search.without_rule(name)
    rule = rule or update.situation.history.rules.get(name)  # it may have been set aside
    keeps_wish = move.always and rule and wish and replace(rule, always=False) != wish
    update.search = search if keeps_wish else search.relaxed(name)


def reject_item(update: StateUpdate, move: RejectItem | Critique) -> None:
    """Remove an item from the matches for the rest of the conversation."""
    assert move.item_id is not None
    update.search = update.search.without_item(move.item_id)


def critique(update: StateUpdate, move: Critique) -> None:
    """Turn an item down, and seek one that is like it or that differs as asked."""
    if move.direction == "similar":
        update.search = update.search.changed(ordering=move)
    else:
        wish, search = as_constraint(move, update.search), update.search
        favoured = {
            name: w for name, w in search.soft_constraints.items() if name != wish.attribute
        }
        update.search = search.changed(soft_constraints=favoured)
        add_wish(update, wish)
    reject_item(update, move)


def order_by(update: StateUpdate, move: AskBest) -> None:
    """Sort the matches by an attribute, dropping earlier soft constraints that would come first."""
    earlier, favoured = update.situation.search.soft_constraints, update.search.soft_constraints
    kept = {n: wish for n, wish in favoured.items() if wish.always or wish is not earlier.get(n)}
    update.search = update.search.changed(ordering=move, soft_constraints=kept)


def accept_suggestion(update: StateUpdate, move: UserMove) -> None:
    """Add the suggested constraints to the user's own."""
    proposal = update.situation.open
    assert isinstance(proposal, SuggestConstraints)
    for wish in proposal.suggested:
        add_wish(update, wish)


def reject_suggestion(update: StateUpdate, move: UserMove) -> None:
    """Record the refusal, as evidence about what is wanted."""
    proposal = update.situation.open
    assert isinstance(proposal, SuggestConstraints)
    update.search = update.search.changed(refused=(*update.search.refused, proposal.suggested))


def accept_relaxation(update: StateUpdate, move: UserMove) -> None:
    """Drop or widen the constraints, as proposed."""
    proposal = update.situation.open
    assert isinstance(proposal, SuggestRelax)
    for attribute in (proposal.attribute, *proposal.along_with):
        update.search = update.search.relaxed(attribute)
    if proposal.widened:
        add_wish(update, proposal.widened)


def reject_relaxation(update: StateUpdate, move: UserMove) -> None:
    """Fix the constraints, so that they are not proposed for relaxing again."""
    proposal = update.situation.open
    assert isinstance(proposal, SuggestRelax)
    fixed = update.search.fixed.union([proposal.attribute], proposal.along_with)
    update.search = update.search.changed(fixed=fixed)


def note_unclear(update: StateUpdate, move: Unclear) -> None:
    """Keep words that could not be used, for the reply to name."""
    update.problems.append(move)
    update.unclear.append(move)


def undo(update: StateUpdate, move: UserMove) -> None:
    """Go back to before the last turn that changed something, even from the close."""
    previous = update.situation.previous
    assert previous is not None
    update.situation, update.search, update.state = previous, previous.search, previous.state
    update.is_for_other = previous.is_for_other


def start_over(update: StateUpdate, move: UserMove) -> None:
    """Drop all wishes but the standing rules."""
    update.search = update.search.restarted()


def pass_over_proposal(update: StateUpdate) -> None:
    """Record a question or suggestion that the user has moved past, so that it is not repeated."""
    search = update.search
    if update.situation.previous is None and len(search.settled) > 1:
        search = update.search = search.changed(volunteered=len(search.settled) - 1)
    match update.situation.open:
        case SuggestConstraints(suggested):
            update.search = search.changed(suggestions=(*search.suggestions, suggested))
        case AttemptConstrain(attribute) if attribute not in search.settled:
            # People open with what they came to say, so the first question gets another chance.
            is_opening = update.situation.previous is None and attribute not in search.constraints
            if not is_opening and StartOver() not in update.taken:
                update.search = search.changed(ignored=search.ignored | {attribute})
