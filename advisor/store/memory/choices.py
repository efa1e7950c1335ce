"""Everyone's choices in one catalog, in memory."""

from collections.abc import Callable, Iterable

from advisor.catalog import Catalog
from advisor.personalization.choices import Choices, DatedChoice


class ChoiceLog:
    """A list of choices, oldest first, each with the conversation that it ended, if any."""

    def __init__(self) -> None:
        self._entries: list[tuple[DatedChoice, str | None]] = []
        self._choices: Choices | None = None
        self._counted = 0  # how many of the entries are in `_choices`

    def add(self, choices: Iterable[DatedChoice], conversation: str | None) -> None:
        """Append choices. Imported ones have no conversation."""
        self._entries += ((choice, conversation) for choice in choices)

    def delete(self, should_delete: Callable[[str, str | None], bool]) -> None:
        """Delete the choices whose user and conversation pass a test."""
        kept = [
            (choice, key) for choice, key in self._entries if not should_delete(choice.user, key)
        ]
        if len(kept) < len(self._entries):
            self._entries, self._choices = kept, None

    def choices(self, catalog: Catalog) -> Choices:
        """Return the log as `Choices`, reading only the new entries unless some were deleted."""
        if self._choices is None or self._choices.catalog is not catalog:
            self._choices, self._counted = Choices(catalog), 0
        new = (choice.with_current_id(catalog) for choice, _ in self._entries[self._counted :])
        self._choices = self._choices.with_choices((choice.user, choice.item_id) for choice in new)
        self._counted = len(self._entries)
        return self._choices
