"""The description: a wish for words in the items' text."""

from dataclasses import dataclass, replace

from advisor.moves.base import UserMove
from advisor.moves.constraint import merge_values

WORDS = "(words)"  # stands for an attribute when words that may be in any column are relaxed


@dataclass(frozen=True)
class Describe(UserMove, act="describe"):
    """Phrases that an item's text must have or lack. They match whole words, in any inflection.

    Attributes:
        any_of: The text must have one of these phrases.
        all_of: The text must have all of these phrases.
        none_of: The text must have none of these phrases.
        attribute: The one column to look in; by default, all that have words.
        also: Adds it to the present description, which it otherwise replaces.
        soft: Removes nothing, and ranks by words and by meaning.
        always: Makes it a standing rule, which holds in later conversations too.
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
        """The name by which `provide_relax` and `suggest_relax` refer to this wish."""
        if self.always:  # each rule stands on its own
            return f"(always {', '.join(self.wanted + self.none_of)})"
        return self.attribute or WORDS

    @property
    def wanted(self) -> tuple[str, ...]:
        """The phrases that it asks for."""
        return self.any_of + self.all_of

    def added_to(self, old: "Describe") -> "Describe":
        """Merge this description into an older one. Where they disagree, this one wins."""
        if self.all_of and len(old.any_of) == 1:
            old = replace(old, any_of=(), all_of=old.wanted)
        return replace(
            self,
            any_of=merge_values(old.any_of, self.any_of, without=self.none_of),
            all_of=merge_values(old.all_of, self.all_of, without=self.none_of),
            none_of=merge_values(old.none_of, self.none_of, without=self.wanted),
            also=False,
        )
