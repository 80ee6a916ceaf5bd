"""A Wasserstein ball, and the ramp that bounds the worst risk over it."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from typing import Annotated, Self

from pydantic import BeforeValidator, Field

from formal.certify.options import Option
from formal.certify.sample import LinearCertificate
from formal.certify.scoring import Norm, tally
from formal.certify.terms import lean_rat
from formal.data.record import Nonnegative, Positive, Whole


def _norm_name(value: object) -> object:
    return {"1.0": "1", "2.0": "2", str(math.inf): "inf"}.get(str(value), str(value).lower())


class Ball(LinearCertificate.Options):
    """A model, with the radius and the metric of a Wasserstein ball."""

    epsilon: Annotated[Nonnegative, Option("E", "How far a row may be moved, on average.")]
    kappa: Annotated[Positive, Option("K", "The distance that flipping a label counts as.")]
    norm: Annotated[
        Norm, BeforeValidator(_norm_name), Option("1|2|inf", "The norm that measures a move.")
    ] = "2"

    def metric(self) -> str:
        """The metric, in words."""
        name = "maximum norm" if self.norm == "inf" else f"{self.norm}-norm"
        move = "the move in the model's scaled features" if self.model.scalers else "the move"
        return f"moving a row costs the {name} of {move}, and flipping its label {self.kappa}"

    def radius(self) -> str:
        """The radius, with its units if they are not the rows' own."""
        return f"{self.epsilon}{' scaled units' * bool(self.model.scalers)}"


@dataclass(frozen=True)
class Ramp:
    """The hint for one side: the dearest row bought, by its distance and by its margin."""

    distance: Fraction
    span: Fraction

    @classmethod
    def after(cls, bought: int, ordered: Sequence[int], scale: Fraction, kappa: Fraction) -> Self:
        """The ramp that ends at the first row which is not bought.

        `ordered` has the clearances from the least, and `scale` is the margin that a unit of
        distance takes away.
        """
        if scale == 0:
            return cls(kappa, Fraction(1))
        span = kappa * scale
        if bought < len(ordered) and ordered[bought]:
            span = min(span, Fraction(ordered[bought]))
        return cls(span / scale, span)

    @property
    def reach(self) -> int:
        """The least clearance that is past its end."""
        return math.ceil(self.span)

    def bound(self, clearances: Sequence[int], epsilon: Fraction) -> Fraction:
        """What it shows of the worst risk."""
        count, total = tally(clearances, self.reach)
        mean = (count - total / self.span) / len(clearances)
        return min(Fraction(1), epsilon / self.distance + mean)

    def lean(self) -> str:
        """A term of type `Ramp`."""
        return f"⟨{lean_rat(self.distance)}, {lean_rat(self.span)}, {self.reach}⟩"


Bought = Annotated[Whole, Field(ge=0)]
"""How many rows are errors once the budget is spent. Unlike a margin, it gives no row away."""


def affordable(ordered: Sequence[int], scale: Fraction, epsilon: Fraction) -> int:
    """How many errors the budget buys, the cheapest first."""
    return bisect_right(list(accumulate(ordered)), len(ordered) * epsilon * scale)
