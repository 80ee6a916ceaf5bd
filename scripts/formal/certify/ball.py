"""A Wasserstein ball, and the ramp that bounds the worst risk over it."""

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Annotated

from pydantic import BeforeValidator, Field

from formal.certify.options import Option
from formal.certify.packing import Norm
from formal.certify.sample import LinearCertificate
from formal.certify.terms import Ratio, lean_rat
from formal.data.record import Nonnegative, Positive, Record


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
        return f"moving a row costs the {name} of the move, and flipping its label {self.kappa}"


class Ramp(Record):
    """The hint for one side: the dearest row bought, by its distance and by its margin."""

    distance: Annotated[Ratio, Field(gt=0)]
    margin: Annotated[Ratio, Field(gt=0)]

    def heights(self, margins: Iterable[int]) -> list[int]:
        """Its height at each margin."""
        reach, fine = self.margin.as_integer_ratio()
        return [max(0, reach - fine * max(0, margin)) for margin in margins]

    def bound(self, margins: Sequence[int], epsilon: Fraction) -> Fraction:
        """What it shows of the worst risk."""
        mean = Fraction(sum(self.heights(margins)), len(margins) * self.margin.numerator)
        return min(Fraction(1), epsilon / self.distance + mean)

    def lean(self) -> str:
        """A term of type `Robustness.Ramp`."""
        return f"⟨{lean_rat(self.distance)}, {self.margin.numerator}, {self.margin.denominator}⟩"


def best_ramp(margins: Sequence[int], scale: Fraction, kappa: Fraction, epsilon: Fraction) -> Ramp:
    """Buy errors cheapest first. `scale` is the margin that a unit of distance takes away."""
    if scale == 0:
        return Ramp(distance=kappa, margin=Fraction(1))
    budget = math.floor(len(margins) * epsilon * scale)
    dearest = kappa * scale
    for margin in sorted(margin for margin in margins if margin > 0):
        if (budget := budget - margin) < 0:
            dearest = min(dearest, Fraction(margin))
            break
    return Ramp(distance=dearest / scale, margin=dearest)
