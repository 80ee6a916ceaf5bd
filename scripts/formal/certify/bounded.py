"""Values that are 0 or 1, or lie in a range that the user fixed beforehand."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction

from formal.data.errors import InputError, shown

Ends = Sequence[Decimal]


def require_range(ends: Ends | None, clip: bool, noun: str) -> None:
    """Refuse `--range` and `--clip` where they make no sense. `noun` is what the values are."""
    if ends is not None and (len(ends) != 2 or ends[0] >= ends[1]):
        raise InputError(f"--range takes the least {noun} and then a greater one, such as 0,500")
    if clip and not ends:
        raise InputError("--clip needs --range")


def in_range(text: str, ends: Ends | None, clip: bool, noun: str) -> Decimal:
    """The value, clipped if that was asked for. One that is not allowed raises `InputError`."""
    value = Decimal(text)
    if ends is None:
        if value in (0, 1):
            return value
        raise InputError(
            f"{shown(text)} is not 0 or 1. For any bounded {noun}, give --range LO,HI."
        )
    low, high = ends
    if clip or low <= value <= high:
        return min(max(value, low), high)
    raise InputError(
        f"{shown(text)} is outside the range from {low} to {high}. Give --clip to count it as "
        "the nearer end. Never take the range from these rows."
    )


def can_give(low: Fraction, high: Fraction, n: int, total: Fraction, squares: Fraction) -> bool:
    """Whether so many values in the range might have this sum, and this sum of squares."""
    most = (low + high) * total - n * low * high
    return n * low <= total <= n * high and total**2 <= n * squares and 0 <= squares <= most
