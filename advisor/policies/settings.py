"""The check that the built-in policies' numeric settings share."""

from numbers import Real

from advisor.errors import AdvisorError


def check_non_negative(**settings: object) -> None:
    """Raise an `AdvisorError` that names the first setting that is not a number from 0 up."""
    for name, value in settings.items():
        if isinstance(value, bool) or not isinstance(value, Real) or not float(value) >= 0:
            raise AdvisorError(f"{name} must be a number, 0 or more, not {value!r}.")
