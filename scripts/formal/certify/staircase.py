"""The evidence for a bound on one rate or on two, as it is stored and as Lean reads it."""

from fractions import Fraction
from typing import TYPE_CHECKING, Annotated, Literal, Self

from pydantic import AfterValidator, Field

from formal.certify.terms import lean_rat, rounded
from formal.data.decimals import Exact
from formal.data.errors import InputError
from formal.data.record import Number, Record

if TYPE_CHECKING:
    from formal.numerics.rates import Staircase

MAX_TRIALS = 100_000_000
MAX_CONFIDENCE = Fraction(999_999_999, 10**9)
"""Within these two limits, the search's evidence is within those below."""

PLACES = 40


def _short(rate: Exact) -> Exact:
    if not 0 <= rate <= 1 or rounded(rate, PLACES, up=False) != rate:
        raise InputError(f"must be from 0 to 1, with at most {PLACES} places")
    return rate


Rate = Annotated[Number, AfterValidator(_short)]
Blocks = tuple[Annotated[int, Field(ge=1, le=2000)], Annotated[int, Field(ge=1, le=10**12)]]
"""Lean's `BinomialBlocks`. The limits keep a stranger's evidence from costing the kernel much."""


class Stairs(Record):
    """Lean's `Staircase`."""

    first: Blocks
    second: Blocks
    cut: Rate
    points: Annotated[list[tuple[Rate, Rate]], Field(max_length=32)]

    @classmethod
    def found(cls, stairs: "Staircase") -> Self:
        """From what `formal.numerics.rates` gives, whose numbers are all decimals."""
        return cls.of(
            first=stairs.first,
            second=stairs.second,
            cut=rounded(stairs.cut, PLACES, up=False),
            points=[
                (rounded(p, PLACES, up=False), rounded(q, PLACES, up=True))
                for p, q in stairs.points
            ],
        )

    def lean(self) -> str:
        """A term of type `Staircase`."""
        points = ", ".join(f"({lean_rat(p)}, {lean_rat(q)})" for p, q in self.points)
        walks = f"{lean_blocks(self.first)}, {lean_blocks(self.second)}"
        return f"⟨{walks}, {lean_rat(self.cut)}, [{points}]⟩"


class OneRate(Record):
    """The exact binomial interval of the metric's rate."""

    by: Literal["rate"] = "rate"
    blocks: Blocks
    lower: Rate
    upper: Rate

    def lean(self) -> str:
        """A term of type `Evidence`, in the kind's namespace."""
        return f".rate {lean_blocks(self.blocks)} {lean_rat(self.lower)} {lean_rat(self.upper)}"


class TwoRates(Record):
    """A staircase for each end."""

    by: Literal["stairs"] = "stairs"
    below: Stairs
    above: Stairs

    def lean(self) -> str:
        """A term of type `Evidence`, in the kind's namespace."""
        return f".stairs {self.below.lean()}\n    {self.above.lean()}"


def lean_blocks(blocks: Blocks) -> str:
    """A term of type `BinomialBlocks`."""
    return f"⟨{blocks[0]}, {blocks[1]}⟩"
