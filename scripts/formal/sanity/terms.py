"""Python numbers as exact Lean terms."""

from collections.abc import Iterable
from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike

from formal.numerics._arguments import Array


def eighths(rng: np.random.Generator, low: float, high: float, *shape: int) -> Array:
    """Random multiples of 1/8, which floating point and `Rat` both hold exactly."""
    return rng.integers(int(8 * low), int(8 * high) + 1, shape) / 8


def rat(value: float | Fraction) -> str:
    """The exact value, as a term of type `Rat`."""
    numerator, denominator = Fraction(value).as_integer_ratio()
    return f"(mkRat ({numerator}) {denominator})"


def listed(terms: Iterable[str]) -> str:
    """A term of type `List _`."""
    return f"[{', '.join(terms)}]"


def indexed(terms: Iterable[str]) -> str:
    """A term of type `Fin n → _`."""
    items = list(terms)
    return f"(fun i : Fin {len(items)} => {listed(items)}.get i)"


def tensor(values: ArrayLike) -> str:
    """A rational, a vector `Fin n → Rat`, or a matrix of them."""
    array = np.asarray(values, dtype=float)
    return rat(float(array)) if array.ndim == 0 else indexed(map(tensor, array))
