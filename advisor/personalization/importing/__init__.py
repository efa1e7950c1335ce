"""Reading a shop's past orders or ratings as choices."""

from advisor.personalization.importing.reader import ChoicesRead, read_choices

__all__ = ["ChoicesRead", "read_choices"]
