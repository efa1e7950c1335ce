"""Checks on the settings that people give, such as the 50 of mf(factors=50)."""

import math
from numbers import Integral, Real

from advisor.errors import AdvisorError


def check_integer(name: str, value: int, *, least: int = 1) -> int:
    """Return the setting `name` as an int, or raise unless it is a whole number from `least`."""
    if isinstance(value, bool) or not isinstance(value, Integral) or value < least:
        raise _setting_error(name, value, f"a whole number, {least} or more")
    return int(value)


def check_number(name: str, value: float, *, may_be_zero: bool = True) -> float:
    """Return the setting `name` as a float, or raise unless it is finite and not negative."""
    is_number = isinstance(value, Real) and not isinstance(value, bool) and math.isfinite(value)
    if not is_number or value < 0 or (value == 0 and not may_be_zero):
        raise _setting_error(
            name, value, "a number, 0 or more" if may_be_zero else "a number above 0"
        )
    return float(value)


def check_boolean(name: str, value: bool) -> bool:
    """Return the setting `name`, or raise unless it is true or false."""
    if not isinstance(value, bool):
        raise _setting_error(name, value, "true or false")
    return value


def _setting_error(name: str, value: object, wanted: str) -> AdvisorError:
    return AdvisorError(f"The setting {name} cannot be {value!r}. Give {wanted}.")
