"""Step 5c: what yes, no and "don't care" mean, given the open question or offer."""

from advisor.language.lexicon import Lexicon
from advisor.language.scope import Clause
from advisor.language.senses import Name
from advisor.language.setting import Setting
from advisor.language.term import Stance
from advisor.moves import (
    AcceptItem,
    AcceptRelax,
    AcceptSuggestion,
    AskDetail,
    AttemptConstrain,
    Constraint,
    Critique,
    ProvideRelax,
    QueryValues,
    Question,
    RejectConstrain,
    RejectItem,
    RejectRelax,
    RejectSuggestion,
    SuggestConstraints,
    SuggestRelax,
    UserMove,
)

_APPROVING = ("yes", "okay", "good", "take")


class Tone:
    """The cues of a turn that are not part of a wish."""

    def __init__(self, clauses: list[Clause]) -> None:
        self.cues: set[str] = set()
        for clause in clauses:
            negates = any(
                term.stance is Stance.REFUSE
                for term in clause.terms
                if term.sense or term.has(*_APPROVING, "another")
            )
            waives = any(term.stance in (Stance.WAIVE, Stance.DROP) for term in clause.things)
            for position, term in enumerate(clause.terms):
                cues = set(term.cues)
                if term.stance is Stance.REFUSE and term.sense is None:
                    cues = {"no"} if term.has(*_APPROVING) else set()
                if negates and term.has("not"):
                    cues.discard("no")
                if waives:
                    cues -= {"indifferent", "any", "drop", "no", *_APPROVING}
                # "Any" is an answer only at the end of its clause, or before "is fine".
                rest = clause.terms[position + 1 :]
                if (
                    term.has("any", "anywhere")
                    and all(t.has(*_APPROVING, "does", "noun") for t in rest)
                    and not waives
                    and not clause.has("is_there", "options")
                ):
                    cues.add("indifferent")
                if clause.is_question and clause.has(
                    "is_it", "is_there", "do_they", "what", "options"
                ):
                    cues -= set(_APPROVING)
                self.cues |= cues
            if (
                clause.has("not")
                and clause.has("want", "noun", "proceed") is False
                and not clause.things
                and self._dislikes(clause)
            ):
                self.cues.add("no")

    @staticmethod
    def _dislikes(clause: Clause) -> bool:
        """ "I don't like it" has nothing left but its "not" once the fillers are gone."""
        return all(term.has("not", "does", "to", "but") or not term.cues for term in clause.terms)

    def has(self, *cues: str) -> bool:
        return not self.cues.isdisjoint(cues)

    @property
    def approves(self) -> bool:
        return self.has(*_APPROVING) and not self.has("no", "another")


def answers(
    tone: Tone, said: list[UserMove], clauses: list[Clause], lexicon: Lexicon, setting: Setting
) -> list[UserMove]:
    """The reply to the open proposal, given the other moves that were `said`."""
    proposal = setting.open
    touched = {
        m.attribute for m in said if isinstance(m, Constraint | RejectConstrain | ProvideRelax)
    }
    if isinstance(proposal, SuggestConstraints):
        if (tone.has("yes") and not tone.has("no")) or (tone.approves and not touched):
            return [AcceptSuggestion()]
        return [RejectSuggestion()] if tone.has("no", "another", "indifferent") else []
    if isinstance(proposal, SuggestRelax) and proposal.attribute not in touched:
        kept = {
            t.attribute
            for c in clauses
            if c.has("keep")
            for t in c.things
            if isinstance(t.sense, Name)
        }
        if (tone.has("keep") and kept <= {proposal.attribute}) or (
            tone.has("no") and not tone.has("indifferent")
        ):
            return [RejectRelax()]
        agrees = tone.has("yes", "indifferent", "drop") or (tone.approves and not said)
        return [AcceptRelax()] if agrees else []
    if setting.on_show:
        return _about_offer(tone, said, setting)
    if isinstance(proposal, AttemptConstrain) and setting.asked and setting.asked not in touched:
        return _about_question(tone, said, setting.asked, lexicon)
    return []


def _about_offer(tone: Tone, said: list[UserMove], setting: Setting) -> list[UserMove]:
    if any(isinstance(move, AcceptItem | RejectItem | Critique) for move in said):
        return []
    asks = any(isinstance(move, AskDetail | QueryValues) for move in said)
    if tone.has("another") and not asks and not (tone.has("bye") and not said):
        return [RejectItem()]
    if tone.has("no") and not asks and not tone.has("bye", "good"):
        return [RejectItem(setting.focus)]
    pleased = tone.has("good", "take") or (
        tone.has("yes", "okay", "thanks") and not tone.has("bye", "no")
    )
    hesitates = tone.has("unsure", "but", "why", "list", "undo", "start_over", "help", "pick")
    if pleased and not hesitates and not [m for m in said if m]:
        return [
            AcceptItem(
                setting.focus if setting.focus in setting.on_show or not setting.on_show else None
            )
        ]
    return []


def _about_question(
    tone: Tone, said: list[UserMove], asked: str, lexicon: Lexicon
) -> list[UserMove]:
    if tone.has("bye", "start_over", "undo"):
        return []
    if tone.has("indifferent"):
        return [RejectConstrain(asked)]
    changes = any(not isinstance(move, Question) for move in said)
    if asked in lexicon.features and (tone.has("yes") or (tone.approves and not said)):
        return [Constraint(asked, any_of=lexicon.features[asked][1])]
    if (tone.has("no", "unsure") and not said) or (
        tone.has("no") and asked in lexicon.features and changes
    ):
        return [RejectConstrain(asked)]
    return []
