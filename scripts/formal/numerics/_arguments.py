"""Argument checks. Each raises a ValueError that names the argument."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]


def finite_array(name: str, value: ArrayLike, *, ndim: int) -> Array:
    """The value as a float array of `ndim` dimensions, with no NaN or infinity."""
    try:
        array = np.asarray(value, dtype=np.float64)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must be an array of real numbers: {error}") from error
    if array.ndim != ndim:
        raise ValueError(f"{name} must have {ndim} dimension(s), but its shape is {array.shape}")
    if not np.isfinite(array).all():
        cause = "NaN" if np.isnan(array).any() else "an infinite value"
        raise ValueError(f"{name} must be finite, but holds {cause}")
    return array


@contextmanager
def within_float_range(what: str) -> Iterator[None]:
    """Turns an overflow or a division by zero in numpy into a ValueError about `what`."""
    try:
        with np.errstate(all="raise", under="ignore"):
            yield
    except FloatingPointError as error:
        raise ValueError(f"{what} is out of the range of floating point") from error


def positive(name: str, value: float) -> None:
    if not 0 < value < math.inf:
        raise ValueError(f"{name} must be positive and finite, not {value}")


def nonnegative(name: str, value: float) -> None:
    if not 0 <= value < math.inf:
        raise ValueError(f"{name} must be nonnegative and finite, not {value}")


def probability(name: str, value: float) -> None:
    if not 0 < value < 1:
        raise ValueError(f"{name} must lie strictly between 0 and 1, not {value}")


def whole(name: str, value: float, *, least: int) -> int:
    """The value as an int. A float such as 1e12 is accepted when it is a whole number."""
    if not (least <= value < math.inf and value == int(value)):
        raise ValueError(f"{name} must be a whole number of at least {least}, not {value}")
    return int(value)
