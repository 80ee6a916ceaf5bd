"""Exact decimals: reading them, rounding outward to them, and writing them for Lean."""

import math
import re
from decimal import Decimal
from fractions import Fraction
from numbers import Integral
from typing import Annotated

import numpy as np
from pydantic import AfterValidator, PlainSerializer, PlainValidator

from formal.certify.errors import InputError, shown

MAX_DIGITS = 100
MAX_EXPONENT = 400
"""Every number of double precision is within these two limits."""

NumberLike = str | int | float | Decimal | np.integer | np.floating

DECIMAL = re.compile(r"[+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?")
_CANONICAL = re.compile(r"0|-?[1-9][0-9]{0,15}|-?(?:0|[1-9][0-9]{0,15})\.[0-9]{0,24}[1-9]")


def canonical(value: object) -> str:
    """The one spelling of a decimal. A float means the decimal that it prints as."""
    if isinstance(value, bool | np.bool_):
        value = int(value)
    if isinstance(value, int) and value.bit_length() > 4 * MAX_EXPONENT:
        raise InputError(f"an integer is past the limit of {MAX_DIGITS} digits")
    text = str(value).strip().replace("\N{MINUS SIGN}", "-")
    if _CANONICAL.fullmatch(text):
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


def number(name: str, value: object) -> str:
    """`canonical`, for an argument that the message names."""
    try:
        return canonical(value)
    except InputError as error:
        raise InputError(f"{name}: {error}") from None


def whole(value: object) -> int:
    """An integer, however it is spelled."""
    if isinstance(value, bool) or (exact := Fraction(canonical(value))).denominator != 1:
        raise InputError(f"{shown(value)} is not a whole number")
    return int(value) if isinstance(value, Integral) else int(exact)


def rounded(value: Fraction, places: int, *, up: bool) -> str:
    """The next decimal with that many places, in the given direction."""
    scaled = value * Fraction(10) ** places
    return canonical(f"{math.ceil(scaled) if up else math.floor(scaled)}e{-places}")


def percent(value: str) -> str:
    """A probability as an exact percentage."""
    sign, digits, exponent = Decimal(value).as_tuple()
    return f"{Decimal((sign, digits, int(exponent) + 2)):f}%"


def lean_rat(value: str | Fraction) -> str:
    """A term of type `Rat`. It is made from the value, so no other text can get into it."""
    if isinstance(value, Fraction):
        return f"(mkRat ({value.numerator}) {value.denominator})"
    text = canonical(value)
    if "e" in text:
        return lean_rat(Fraction(text))
    return f"({text})" if text.startswith("-") else text


def _positive(text: str) -> str:
    if Decimal(text) <= 0:
        raise InputError(f"must be positive, not {text}")
    return text


def _nonnegative(text: str) -> str:
    if Decimal(text) < 0:
        raise InputError(f"must not be negative, but is {text}")
    return text


def _probability(text: str) -> str:
    if not 0 < Decimal(text) < 1:
        raise InputError(f"must be strictly between 0 and 1, such as 0.95, not {text}")
    return text


# The types of a certificate's fields. A decimal is held as its canonical text.
Number = Annotated[str, PlainValidator(canonical), PlainSerializer(str, return_type=str)]
Positive = Annotated[Number, AfterValidator(_positive)]
Nonnegative = Annotated[Number, AfterValidator(_nonnegative)]
Probability = Annotated[Number, AfterValidator(_probability)]
Whole = Annotated[int, PlainValidator(whole)]
