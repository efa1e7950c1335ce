"""Reducing a finished conversation to the facts that the adaptive model learns from."""

from dataclasses import dataclass, field

from advisor.moves import (
    AcceptItem,
    AcceptRelax,
    Constraint,
    Critique,
    ProvideRelax,
    RateChoice,
    RejectConstrain,
    RejectItem,
    RejectRelax,
    StartOver,
    SuggestRelax,
    Transcript,
)


@dataclass
class Attempt:
    """What the user last said about each attribute, since they last started over."""

    wishes: dict[str, Constraint] = field(default_factory=dict)
    waived: set[str] = field(default_factory=set)  # not cared about
    conceded: set[str] = field(default_factory=set)  # wished for, and given up as nothing fitted
    insisted: set[str] = field(default_factory=set)  # kept, against a proposed relaxation


@dataclass
class ConversationSummary:
    """A conversation's final wishes, and the items that it refused and accepted."""

    attempt: Attempt = field(default_factory=Attempt)  # the last; earlier ones were abandoned
    disliked: list[str] = field(default_factory=list)  # earlier choices that turned out badly
    rejected: list[str] = field(default_factory=list)
    opening: set[str] = field(default_factory=set)  # the attributes that the first reply settled
    accepted: str | None = None

    @property
    def volunteered(self) -> int:
        """The number of attributes beyond one that the user's first turn settled."""
        return max(len(self.opening) - 1, 0)


def summarize_conversation(transcript: Transcript) -> ConversationSummary:
    """Summarise the turns of a conversation that were not undone."""
    summary = ConversationSummary()
    for step, (before, turn) in enumerate(transcript.steps()):
        attempt, proposal = summary.attempt, before.reply.open
        for move in turn.moves:
            match move:
                case RejectConstrain(attribute) | ProvideRelax(attribute):
                    if isinstance(proposal, SuggestRelax) and attribute in attempt.wishes:
                        attempt.conceded.add(attribute)
                    else:
                        attempt.wishes.pop(attribute, None)
                        attempt.waived.add(attribute)
                case AcceptItem(item_id):
                    summary.accepted = item_id
                    summary.rejected = [other for other in summary.rejected if other != item_id]
                case RejectItem(str(item_id)):
                    summary.rejected.append(item_id)
                case Critique(item_id=str(item_id)) if move.direction != "similar":
                    summary.rejected.append(item_id)
                case AcceptRelax() if isinstance(proposal, SuggestRelax):
                    attempt.conceded.update([proposal.attribute, *proposal.along_with])
                case RejectRelax() if isinstance(proposal, SuggestRelax):
                    attempt.insisted.add(proposal.attribute)
                case StartOver():
                    summary.attempt = attempt = Attempt()
                case RateChoice(False, str(item_id)):
                    summary.disliked.append(item_id)
        for wish in turn.constraints:
            # A widened wish is a concession, and the first one stays what the user wanted.
            if not wish.always and (wish.attribute not in attempt.conceded or wish in turn.moves):
                attempt.wishes[wish.attribute] = wish
                attempt.waived.discard(wish.attribute)
        if step == 0:
            summary.opening = attempt.waived | attempt.wishes.keys()
    return summary
