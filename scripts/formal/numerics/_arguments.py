"""Argument checks. Each raises a ValueError that names the argument."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from decimal import Decimal
from functools import wraps
from numbers import Real
from typing import Any, ParamSpec, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import issparse

Array = NDArray[np.float64]
P = ParamSpec("P")
T = TypeVar("T")


def _plain(value: Any) -> Any:
    if isinstance(value, np.ndarray) and value.ndim == 0 and not np.ma.is_masked(value):
        value = value[()]
    if isinstance(value, np.floating | Decimal):
        return float(value)
    return value.item() if isinstance(value, np.generic) else value


def plain_numbers(function: Callable[P, T]) -> Callable[P, T]:
    """Hands a function each NumPy scalar as a Python number, which neither wraps nor rounds early.

    What is too extreme for floating point even then becomes a ValueError.
    """

    @wraps(function)
    def wrapper(*args: P.args, **kwargs: P.kwargs) -> T:
        try:
            return function(*map(_plain, args), **{k: _plain(v) for k, v in kwargs.items()})
        except (OverflowError, ZeroDivisionError) as error:
            raise ValueError(
                f"the arguments of {function.__name__} are out of the range of floating point"
            ) from error

    return wrapper


def real(name: str, value: object) -> None:
    if not isinstance(value, Real):
        raise ValueError(f"{name} must be one real number, not a {type(value).__name__}")


def finite_array(name: str, value: ArrayLike, *, ndim: int, or_row: bool = False) -> Array:
    """The value as a float array of `ndim` dimensions, with no NaN or infinity.

    With `or_row` it may come as the one row of an array with a further dimension.
    """
    if np.ma.is_masked(value):
        raise ValueError(f"{name} has masked entries: remove them, or fill them")
    try:
        given = value.toarray() if issparse(value) else np.asarray(value)  # type: ignore[union-attr]
        if np.iscomplexobj(given):
            raise ValueError("it is complex")
        array = given.astype(np.float64, copy=False)
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError(f"{name} must be an array of real numbers: {error}") from error
    if or_row and array.ndim == ndim + 1 and len(array) == 1:
        array = array[0]
    if array.ndim != ndim:
        raise ValueError(f"{name} must have {ndim} dimension(s), but its shape is {array.shape}")
    if not np.isfinite(array).all():
        cause = "NaN" if np.isnan(array).any() else "an infinite value"
        raise ValueError(f"{name} must be finite, but holds {cause}")
    return np.asarray(array)


@contextmanager
def within_float_range(what: str) -> Iterator[None]:
    """Turns an overflow or a division by zero in numpy into a ValueError about `what`."""
    try:
        with np.errstate(all="raise", under="ignore"):
            yield
    except FloatingPointError as error:
        raise ValueError(f"{what} is out of the range of floating point") from error


def positive(name: str, value: float) -> None:
    real(name, value)
    if not 0 < value < math.inf:
        raise ValueError(f"{name} must be positive and finite, not {value}")


def nonnegative(name: str, value: float) -> None:
    real(name, value)
    if not 0 <= value < math.inf:
        raise ValueError(f"{name} must be nonnegative and finite, not {value}")


def probability(name: str, value: float) -> None:
    real(name, value)
    if not 0 < value < 1:
        raise ValueError(f"{name} must lie strictly between 0 and 1, not {value}")


def whole(name: str, value: float, *, least: int) -> int:
    """The value as an int. A float such as 1e12 is accepted when it is a whole number."""
    real(name, value)
    if not (least <= value < math.inf and value == int(value)):
        raise ValueError(f"{name} must be a whole number of at least {least}, not {value}")
    return int(value)
