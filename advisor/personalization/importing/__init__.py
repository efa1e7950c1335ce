"""Reading a shop's past orders or ratings as choices."""

from advisor.personalization.importing.reader import ParsedChoices, read_choices

__all__ = ["ParsedChoices", "read_choices"]
