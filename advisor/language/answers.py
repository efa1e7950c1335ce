"""Step 6: what yes, no and "don't care" mean, given the open question or offer.

`turn` holds all the turn's terms, and `said` the moves already found in them.
"""

from advisor.language.clauses import Clause
from advisor.language.lexicon import Lexicon
from advisor.language.senses import Name
from advisor.language.setting import Setting
from advisor.language.term import APPROVING
from advisor.moves import (
    AcceptItem,
    AcceptRelax,
    AcceptSuggestion,
    AskDetail,
    Constraint,
    Critique,
    ProvideRelax,
    QueryValues,
    RejectConstrain,
    RejectItem,
    RejectRelax,
    RejectSuggestion,
    SuggestConstraints,
    SuggestRelax,
    UserMove,
)

_HESITATING = ("unsure", "but", "why", "list", "undo", "start_over", "help", "pick", "wait")


def answers(
    turn: Clause, said: list[UserMove], lexicon: Lexicon, setting: Setting
) -> list[UserMove]:
    touched = {
        m.attribute for m in said if isinstance(m, Constraint | RejectConstrain | ProvideRelax)
    }
    move: UserMove | None = None
    match setting.open:
        case SuggestConstraints():
            move = _to_suggestion(turn, said)
        case SuggestRelax(attribute) if attribute not in touched:
            move = _to_relaxation(turn, said, attribute)
        case _ if setting.on_show:
            move = _to_offer(turn, said, setting)
        case _ if setting.is_question and setting.asked and setting.asked not in touched:
            move = _to_question(turn, said, setting.asked, lexicon)
    return [move] if move else []


def _agrees(turn: Clause, said: list[UserMove]) -> bool:
    """ "Okay" and "good" agree only on their own: "Thai is good" says something else."""
    return not turn.has("no") and (turn.has("yes") or (turn.has(*APPROVING) and not said))


def _to_suggestion(turn: Clause, said: list[UserMove]) -> UserMove | None:
    if turn.has("bye"):
        return None
    if turn.has("usual") and not turn.has("no"):
        return AcceptSuggestion()
    if _agrees(turn, said) or (Clause(turn.terms[:1]).has("okay", "good") and turn.has("but")):
        return AcceptSuggestion()
    return RejectSuggestion() if turn.has("no", "another", "indifferent") else None


def _to_relaxation(turn: Clause, said: list[UserMove], attribute: str) -> UserMove | None:
    named = {term.attribute for term in turn.terms if isinstance(term.sense, Name)}
    if turn.has("bye", "undo", "start_over"):
        return None
    if turn.has("keep") and (attribute in named or not turn.has("yes")):
        return RejectRelax() if attribute in named or not named or said else AcceptRelax()
    if turn.has("indifferent") or (turn.has("drop") and not turn.has("no")) or _agrees(turn, said):
        return AcceptRelax()
    return RejectRelax() if turn.has("no") else None


def _to_offer(turn: Clause, said: list[UserMove], setting: Setting) -> UserMove | None:
    if any(isinstance(move, AcceptItem | RejectItem | Critique | QueryValues) for move in said):
        return None
    asks = any(isinstance(move, AskDetail) for move in said)
    leaves = turn.has("bye") and not said
    if (turn.has("another") or (turn.has("another_alone") and len(turn.terms) == 1)) and not leaves:
        return None if asks else RejectItem()
    if turn.has("no") and not asks and not leaves and not turn.has("good", "take"):
        return RejectItem(setting.focus)
    is_pleased = turn.has("good", "take") or (turn.has("yes", "okay", "thanks") and not leaves)
    if is_pleased and not said and not turn.has(*_HESITATING):
        # After a question about some other item, a plain yes still answers the offer.
        return AcceptItem(setting.focus if setting.focus in setting.on_show else None)
    return None


def _to_question(
    turn: Clause, said: list[UserMove], asked: str, lexicon: Lexicon
) -> UserMove | None:
    if turn.has("bye", "start_over", "undo"):
        return None
    if turn.has("indifferent"):
        return RejectConstrain(asked)
    if asked in lexicon.features and _agrees(turn, said):
        return Constraint(asked, any_of=lexicon.features[asked][1])
    # With a wish, as in "no, Chinese instead", the no may be about an earlier answer.
    is_plain_no = turn.has("no", "unsure") and not said
    return RejectConstrain(asked) if is_plain_no and not turn.has("options", "help") else None
