"""The user of the SCPR and UNICORN papers, who opens with a tag and then says yes or no."""

from dataclasses import dataclass

from advisor.dialogue import Reply
from advisor.moves import (
    AcceptItem,
    AcceptSuggestion,
    AttemptConstrain,
    Constraint,
    Quit,
    RejectConstrain,
    RejectItem,
    RejectSuggestion,
    SuggestConstraints,
    UserMove,
)


@dataclass(frozen=True)
class YesNoUser:
    """A user who wants the item `target`, which has these `tags`."""

    target: str
    tags: frozenset[str]

    def respond(self, reply: Reply) -> list[UserMove]:
        """Answer truthfully about one tag or one list, and decline any other question."""
        if shown := shown_item_ids(reply):
            is_found = self.target in shown
            return [AcceptItem(self.target)] if is_found else list(map(RejectItem, shown))
        match reply.move.open:
            case SuggestConstraints((Constraint(wanted=(tag,), none_of=()),)):
                return [AcceptSuggestion() if tag in self.tags else RejectSuggestion()]
            case SuggestConstraints():
                return [RejectSuggestion()]
            case AttemptConstrain(attribute):
                return [RejectConstrain(attribute)]
        return [Quit()]


def shown_item_ids(reply: Reply) -> list[str]:
    """Return the ids of the items that a reply offers, in order."""
    return [item.id for item in reply.items or filter(None, [reply.item])]
