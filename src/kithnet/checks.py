"""Checks of users' parameters, so that every error of a kind reads alike."""

import math
from collections.abc import Collection
from numbers import Real

from kithnet.errors import ParameterError

MAX_NODES = 2**31 - 1  # node numbers are 32-bit


def check_number(
    name: str, value: float, low: float = 0, high: float = math.inf, *, above: bool = False
) -> float:
    """Return `value` if it is finite and from `low` (or `above` it) to `high`."""
    if not isinstance(value, Real) or isinstance(value, bool) or not abs(value) < 1e300:
        raise ParameterError(f"{name} must be a finite number, not {value!r}")
    if value < low or value > high or (above and value == low):
        bounds = f"above {low:,}" if above else f"at least {low:,}"
        if high < math.inf:
            bounds = f"{bounds} and at most {high:,}" if above else f"from {low:,} to {high:,}"
        raise ParameterError(f"{name} must be {bounds}, not {value:,}")
    return float(value)


def check_probability(name: str, value: float) -> float:
    return check_number(name, value, 0, 1)


def check_count(name: str, value: float, low: int = 0, high: float = math.inf) -> int:
    """Return `value` as an int if it is whole (1e6 is) and within the bounds."""
    if not check_number(name, value, low, high).is_integer():
        raise ParameterError(f"{name} must be a whole number, not {value}")
    return int(value)


def check_choice(name: str, value: str, choices: Collection[str]) -> str:
    if value not in choices:
        raise ParameterError(f"{name} must be one of {', '.join(choices)}, not {value!r}")
    return value


def check_memory(needed_bytes: float, what: str) -> None:
    """Refuse work that cannot fit, before anything is allocated for it."""
    if needed_bytes < 2**28:
        return
    import psutil

    present = psutil.virtual_memory().total
    if needed_bytes > present:
        raise ParameterError(
            f"{what} would need about {needed_bytes / 1e9:,.1f} GB of memory, "
            f"and this machine has {present / 1e9:,.1f} GB"
        )
