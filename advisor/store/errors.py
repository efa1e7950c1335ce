"""The errors that a store raises."""

from advisor.errors import AdvisorError


class StoreError(AdvisorError):
    """The store cannot be used. The message gives its location, so is only for its owner."""


class ConflictError(AdvisorError):
    """A turn was not recorded, because its conversation was continued elsewhere or erased."""

    def __init__(
        self,
        message: str = "This conversation was continued elsewhere, or erased. "
        "Resume it, or start a new one.",
    ) -> None:
        super().__init__(message)
