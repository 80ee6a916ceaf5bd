"""Numbers as a certificate states them: rounded outward, and written for Lean."""

import math
import textwrap
from decimal import Decimal
from fractions import Fraction
from typing import Annotated

from pydantic import PlainSerializer, PlainValidator

from formal.data.decimals import Exact, canonical, exact
from formal.data.errors import InputError

THEOREM = "certificate"
"""The name of the last theorem in the Lean text."""

PREAMBLE = """open Formal Formal.Certificate

set_option maxRecDepth 100000

variable (ℝ : Type) [Reals ℝ]
"""
"""What follows the imports of a Lean text."""

STEP = '#print "step"'
"""A line that moves the progress bar."""

PART = "-- A part, such as a block of rows. It needs no other part."
JOIN = "-- All the blocks together."
"""The lines at which a Lean text can be cut, so that several processes check it."""

_RATIO_DIGITS = 4000


def rounded(value: Fraction | Decimal, places: int, *, up: bool) -> Exact:
    """The next decimal with that many places, in the given direction."""
    scaled = Fraction(value) * Fraction(10) ** places
    return exact(f"{math.ceil(scaled) if up else math.floor(scaled)}e{-places}")


def lean_rat(value: Decimal | Fraction) -> str:
    """A term of type `Rat`. It is made from the value, so no other text can get into it."""
    if isinstance(value, Fraction) or "e" in (text := canonical(value)):
        numerator, denominator = value.as_integer_ratio()
        return f"(mkRat ({numerator}) {denominator})"
    return f"({text})" if text.startswith("-") else text


def docstring(text: str) -> str:
    """A Lean docstring, for a sentence that holds no text of the user's."""
    return textwrap.fill(f"/-- {text} -/", 100, break_long_words=False, break_on_hyphens=False)


def _ratio(value: object) -> Fraction:
    if isinstance(value, Fraction | int):
        return Fraction(value)
    numerator, _, denominator = str(value).partition("/")
    if len(str(value)) > _RATIO_DIGITS or int(denominator or 1) <= 0:
        raise InputError("must be a fraction of two whole numbers of moderate length")
    return Fraction(int(numerator), int(denominator or 1))


Ratio = Annotated[Fraction, PlainValidator(_ratio), PlainSerializer(str, return_type=str)]
"""A choice of the search's that is no decimal. JSON holds it as text, such as `2/3`."""
