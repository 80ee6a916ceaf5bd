"""The true error rate of a fixed classifier, from held-out data: the exact binomial interval."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from operator import ne
from typing import Annotated, Literal, Self

from pydantic import model_validator

from formal.certify.binomial import PLACES, fuel, require_work, upper_endpoint
from formal.certify.certificate import Bounded
from formal.certify.making import make
from formal.certify.options import CONFIDENCE, Confidence, Option
from formal.certify.source import Cells, Source
from formal.certify.terms import THEOREM, docstring, lean_rat, rounded
from formal.certify.words import INDEPENDENT, Assumption, Line, Status, fixed_beforehand, percent
from formal.data.decimals import NumberLike
from formal.data.errors import InputError, shown
from formal.data.record import Whole
from formal.lean.lake import OnProgress, no_progress


class RiskCertificate(Bounded):
    """The true error rate of a fixed classifier, from held-out data."""

    class Options(Bounded.Options):
        errors: Annotated[Whole | None, Option("K", "How many were wrong.", summary=True)] = None
        total: Annotated[Whole | None, Option("N", "Out of how many.", summary=True)] = None
        confidence: Confidence

    class Inputs(Options):
        errors: Whole
        total: Whole

        @model_validator(mode="after")
        def _counts(self) -> Self:
            if self.total < 1:
                raise InputError(f"total must be at least 1, not {shown(self.total)}")
            if not 0 <= self.errors <= self.total:
                raise InputError(f"errors must be from 0 to the total, not {shown(self.errors)}")
            require_work(self.total, self.errors, self.tail)
            return self

        @property
        def tail(self) -> Fraction:
            """The level of each end."""
            return (1 - Fraction(self.confidence)) / 2

    kind: Literal["risk"] = "risk"
    inputs: Inputs
    columns = ("label", "prediction")

    @classmethod
    def summarise(cls, options: Options, source: Source) -> Mapping[str, object]:
        truth, guesses = source.predictions("prediction")
        return {"errors": sum(map(ne, truth, guesses)), "total": len(truth)}

    @classmethod
    def search(cls, inputs: Inputs, cells: Cells) -> Mapping[str, object]:
        n, k, tail = inputs.total, inputs.errors, inputs.tail
        return {
            "lower": rounded(1 - upper_endpoint(n, n - k, tail), PLACES, up=False),
            "upper": rounded(upper_endpoint(n, k, tail), PLACES, up=True),
        }

    def lean_declarations(self) -> str:
        given = self.inputs
        counts = f"(errors := {given.errors}) (total := {given.total})"
        meaning = (
            f"{self.claim()} `Risk.Claim` says that these ends pass the exact binomial test, and "
            "that with this confidence all ends that pass it enclose `risk P f`."
        )
        return f"""{docstring(meaning)}
theorem {THEOREM} : Risk.Claim ℝ {counts} (confidence := {lean_rat(given.confidence)})
    (lower := {lean_rat(self.lower)}) (upper := {lean_rat(self.upper)}) :=
  Risk.sound (fuel := {fuel(given.total, given.errors, given.tail)}) (by decide +kernel)"""

    def claim(self) -> str:
        given = self.inputs
        return (
            f"With {percent(given.confidence)} confidence, the true error rate is between "
            f"{self.lower} and {self.upper}, from {given.errors} errors in {given.total} examples."
        )

    def assumptions(self) -> list[Assumption]:
        return [
            INDEPENDENT,
            fixed_beforehand("The classifier, the number of rows and the confidence"),
        ]

    def notes(self) -> list[str]:
        notes = [
            "The confidence belongs to the method: intervals made this way hold the true rate in "
            f"at least {percent(self.inputs.confidence)} of samples."
        ]
        if self.status() == "empty":
            notes.append("This interval says nothing, since every rate lies in it.")
        elif 2 * self.lower <= 1 <= 2 * self.upper:
            notes.append("This interval holds 0.5, the error rate of a coin toss on two classes.")
        return notes

    def status(self) -> Status:
        return "empty" if self.lower <= 0 and self.upper >= 1 else "shown"

    def headline(self) -> str:
        estimate, interval = self.lines()[0].cells()
        return (
            f"The model is wrong on {interval} of cases, with {percent(self.inputs.confidence)} "
            f"confidence. It was wrong on {estimate} of these {self.inputs.total:,}."
        )

    def lines(self) -> list[Line]:
        observed = Fraction(self.inputs.errors, self.inputs.total)
        return [Line("Error rate", "All rows", observed, self.lower, self.upper)]


def risk(
    labels: Iterable[object] | None = None,
    predictions: Iterable[object] | None = None,
    *,
    errors: int | None = None,
    total: int | None = None,
    confidence: NumberLike = CONFIDENCE,
    literal: Iterable[object] = (),
    progress: OnProgress = no_progress,
) -> RiskCertificate:
    """Certify the error rate, from held-out labels and predictions, or from their two counts."""
    return make(
        RiskCertificate,
        {"label": labels, "prediction": predictions},
        errors=errors,
        total=total,
        confidence=confidence,
        literal=literal,
        progress=progress,
    )
