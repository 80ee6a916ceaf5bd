"""Exact decimals, and the one way in which each is spelt."""

import re
from decimal import Decimal
from typing import SupportsFloat

from formal.data.errors import InputError, shown

MAX_DIGITS = 100
MAX_EXPONENT = 400
"""Every number of double precision is within these two limits."""

NumberLike = str | SupportsFloat

DECIMAL = re.compile(r"[+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?")
CANONICAL = re.compile(r"0|-?[1-9][0-9]{0,15}|-?(?:0|[1-9][0-9]{0,15})\.[0-9]{0,24}[1-9]")


def canonical(value: object) -> str:
    """The one spelling of a decimal. A float means the decimal that it prints as."""
    if isinstance(value, int) and value.bit_length() > 4 * MAX_EXPONENT:
        raise InputError(f"an integer is past the limit of {MAX_DIGITS} digits")
    text = str(value).strip().replace("\N{MINUS SIGN}", "-")
    if CANONICAL.fullmatch(text):
        return text
    if len(text) > MAX_EXPONENT + MAX_DIGITS:
        raise InputError(f"{shown(text)} is past the limit of {MAX_DIGITS} digits")
    if not DECIMAL.fullmatch(text):
        raise InputError(f"{shown(text)} is not a decimal number")
    mantissa, _, power = text.lower().partition("e")
    whole, _, fraction = mantissa.lstrip("+-").partition(".")
    significant = (whole + fraction).lstrip("0")
    if not (digits := significant.rstrip("0")):
        return "0"
    exponent = int(power or 0) - len(fraction) + len(significant) - len(digits)
    if len(digits) > MAX_DIGITS or abs(exponent + len(digits) - 1) > MAX_EXPONENT:
        raise InputError(
            f"{shown(text)} is past the limit of {MAX_DIGITS} digits "
            f"and exponents up to {MAX_EXPONENT}"
        )
    number = Decimal(f"{'-' if text[0] == '-' else ''}{digits}e{exponent}")
    return f"{number:f}" if exponent >= -25 and number.adjusted() < 16 else f"{number:e}"


class Exact(Decimal):
    """A `Decimal` that prints in its canonical spelling."""

    __slots__ = ()

    def __str__(self) -> str:
        return canonical(Decimal(self))

    def __format__(self, specifier: str, /) -> str:  # type: ignore[override]
        return super().__format__(specifier) if specifier else str(self)


def exact(value: object) -> Exact:
    """A number, however it is spelt."""
    return Exact(canonical(value))


def whole(value: object) -> int:
    """An integer, however it is spelt."""
    numerator, denominator = exact(value).as_integer_ratio()
    if denominator != 1:
        raise InputError(f"{shown(value)} is not a whole number")
    return numerator
