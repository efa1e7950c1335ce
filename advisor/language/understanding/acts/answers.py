"""Yes, no and "don't care", as answers to a question, a suggestion or a proposed relaxation."""

from collections.abc import Iterator

from advisor.language.understanding.acts.parse import Parse
from advisor.language.understanding.context import Context
from advisor.language.understanding.lexicon.cues import Cue
from advisor.language.understanding.lexicon.senses import ColumnName, Wish
from advisor.language.understanding.scope.clauses import Clause
from advisor.language.understanding.scope.terms import APPROVING
from advisor.moves import (
    AcceptItem,
    AcceptRelax,
    AcceptSuggestion,
    AttemptConstrain,
    Constraint,
    ProvideRelax,
    RejectConstrain,
    RejectRelax,
    RejectSuggestion,
    SuggestConstraints,
    SuggestRelax,
    UserMove,
)

_LEAVING = (Cue.BYE, Cue.UNDO, Cue.START_OVER)


def answer_to_suggestion(parse: Parse) -> Iterator[UserMove]:
    """Read the answer to a suggestion such as "Would you like a cheap restaurant?"."""
    whole, proposal = parse.whole, parse.context.open
    if not isinstance(proposal, SuggestConstraints) or whole.has(Cue.BYE):
        return
    wants_the_usual = whole.has(Cue.USUAL) and not whole.has(Cue.NO)
    agrees_in_part = whole.starts_with(Cue.OKAY, Cue.GOOD) and whole.has(Cue.BUT)
    # "Not really" waives an open question, but here it is a no.
    is_indifferent = any(term.has(Cue.INDIFFERENT) and not term.has(Cue.NO) for term in whole.terms)
    if wants_the_usual or agrees_in_part or _agrees(parse):
        yield AcceptSuggestion()
    elif is_indifferent and not whole.has(Cue.ANOTHER):
        names = (wish.attribute for wish in proposal.suggested)
        yield from (RejectConstrain(name) for name in names if not _has_move_about(name, parse))
    elif whole.has(Cue.NO, Cue.ANOTHER):
        yield RejectSuggestion()


def answer_to_relaxation(parse: Parse) -> Iterator[UserMove]:
    """Read the answer to a proposal such as "Shall I drop the price?"."""
    whole, proposal = parse.whole, parse.context.open
    if not isinstance(proposal, SuggestRelax) or whole.has(*_LEAVING, Cue.AGAIN):
        return
    if _has_move_about(proposal.attribute, parse):
        if parse.context.search.constraints.get(proposal.attribute) in parse.moves:
            yield RejectRelax()  # "no, it has to be Sunday"
    elif kept := _answer_by_keeping(proposal.attribute, parse):
        yield kept
    elif _lets_go(whole) or _agrees(parse):
        yield AcceptRelax()
    elif whole.has(Cue.NO):
        yield RejectRelax()


def _answer_by_keeping(attribute: str, parse: Parse) -> UserMove | None:
    """Read "keep it" as a no, and "keep the cuisine", of another attribute, as a yes."""
    whole = parse.whole
    if not whole.has(Cue.KEEP):
        return None
    named = {term.attribute for term in whole.terms if isinstance(term.sense, ColumnName | Wish)}
    if attribute in named:
        return RejectRelax()
    if whole.has(Cue.YES):
        return None
    return AcceptRelax() if named and not parse.moves else RejectRelax()


def _lets_go(whole: Clause) -> bool:
    return whole.has(Cue.INDIFFERENT) or (whole.has(Cue.DROP) and not whole.has(Cue.NO))


def answer_to_question(parse: Parse) -> Iterator[UserMove]:
    """Read "don't care", or a yes to a feature, after a question such as "What cuisine?"."""
    whole, asked = parse.whole, _awaited_attribute(parse.context)
    if asked is None or _has_move_about(asked, parse):
        return
    if whole.has(*_LEAVING) or parse.has_move(AcceptItem):
        return
    # With a wish, as in "no, Chinese instead", the no may be about an earlier answer.
    says_more = bool(parse.moves) or whole.has(Cue.OPTIONS, Cue.HELP)
    if whole.has(Cue.INDIFFERENT) or (whole.has(Cue.NO, Cue.UNSURE) and not says_more):
        yield RejectConstrain(asked)
    elif asked in parse.lexicon.features and _agrees(parse):
        yield Constraint(asked, any_of=parse.lexicon.features[asked].having)


def _awaited_attribute(context: Context) -> str | None:
    """Return the attribute whose value the advisor is waiting for, if any."""
    if not context.is_question or context.on_show or context.is_confirming:
        return None
    match context.open:
        case SuggestConstraints():
            return None
        case AttemptConstrain():  # it is asked again after listing another attribute's values
            return context.open.attribute
    return context.asked


def _agrees(parse: Parse) -> bool:
    """Return True for a yes, and for "okay" or "good" on its own: "Thai is good" is a wish."""
    whole = parse.whole
    if whole.has(Cue.NO):
        return False
    return whole.has(Cue.YES) or (whole.has(*APPROVING) and not parse.moves)


def _has_move_about(attribute: str, parse: Parse) -> bool:
    kinds = Constraint | RejectConstrain | ProvideRelax
    return any(isinstance(move, kinds) and move.attribute == attribute for move in parse.moves)
