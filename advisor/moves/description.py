"""A wish in words, which are looked for in the items' text."""

from dataclasses import dataclass, replace

from advisor.moves.base import UserMove
from advisor.moves.constraint import joined

WORDS = "(words)"  # stands for an attribute when words that may be in any column are relaxed


@dataclass(frozen=True)
class Describe(UserMove, act="describe"):
    """Phrases that an item's text must have, or must lack. They match by word, in any form.

    `attribute` limits them to one column. `also` adds them to the present description, which
    they otherwise replace. A `soft` one removes nothing, and only ranks. `always` makes it a
    standing rule.
    """

    any_of: tuple[str, ...] = ()
    all_of: tuple[str, ...] = ()
    none_of: tuple[str, ...] = ()
    attribute: str | None = None
    also: bool = False
    soft: bool = False
    always: bool = False

    @property
    def key(self) -> str:
        """The name that `provide_relax` and `suggest_relax` know it by."""
        if self.always:  # each rule stands on its own
            return f"(always {', '.join(self.wanted + self.none_of)})"
        return self.attribute or WORDS

    @property
    def wanted(self) -> tuple[str, ...]:
        return self.any_of + self.all_of

    def added_to(self, old: "Describe") -> "Describe":
        """Both wishes as one. Where they disagree, this one wins."""
        if self.all_of and len(old.any_of) == 1:
            old = replace(old, any_of=(), all_of=old.wanted)
        return replace(
            self,
            any_of=joined(old.any_of, self.any_of, without=self.none_of),
            all_of=joined(old.all_of, self.all_of, without=self.none_of),
            none_of=joined(old.none_of, self.none_of, without=self.wanted),
            also=False,
        )
