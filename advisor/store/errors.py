"""What can go wrong with a store."""

from advisor.errors import AdvisorError


class StoreError(AdvisorError):
    """The store cannot be used. The message says where it is, and is for whoever owns it."""


class ConflictError(AdvisorError):
    """A turn does not follow the last one that is stored."""

    def __init__(
        self,
        message: str = "This conversation was continued elsewhere, or erased. "
        "Resume it, or start a new one.",
    ) -> None:
        super().__init__(message)
