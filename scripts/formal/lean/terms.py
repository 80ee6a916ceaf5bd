"""Python numbers as exact Lean terms."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike


def rat(value: float | Fraction | Decimal) -> str:
    """The exact value, as a term of type `Rat`."""
    numerator, denominator = (
        value.item() if isinstance(value, np.integer) else value
    ).as_integer_ratio()
    return f"(mkRat ({numerator}) {denominator})"


def listed(terms: Iterable[str]) -> str:
    """A term of type `List _`."""
    return f"[{', '.join(terms)}]"


def indexed(terms: Iterable[str]) -> str:
    """A term of type `Fin n → _`."""
    items = list(terms)
    return f"(fun i : Fin {len(items)} => {listed(items)}.get i)"


def tensor(values: ArrayLike | Fraction | Sequence[object]) -> str:
    """A rational, a vector `Fin n → Rat`, or a matrix of them."""
    array = np.asarray(values, dtype=object)
    return rat(array.item()) if array.ndim == 0 else indexed(map(tensor, array))
