"""A band round any regression that holds a given share of new rows."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping
from decimal import MAX_PREC, Decimal, localcontext
from fractions import Fraction
from typing import Annotated, Literal, Self

from pydantic import model_validator

from formal.certify.binomial import fewest_trials, fuel, most_failures, require_work
from formal.certify.certificate import Certificate
from formal.certify.making import make
from formal.certify.options import CONFIDENCE, Confidence, Option
from formal.certify.source import Cells, Source
from formal.certify.terms import THEOREM, docstring, lean_rat, rounded
from formal.certify.units import independence, lot_notes, one_for_each_unit
from formal.certify.words import Assumption, Line, fixed_beforehand, percent
from formal.data.decimals import NumberLike
from formal.data.errors import InputError
from formal.data.record import Nonnegative, Probability, Whole
from formal.lean.lake import OnProgress, no_progress

_DIGITS = 12


class ConformalCertificate(Certificate):
    """A band round any regression's predictions that holds a given share of new rows."""

    class Options(Certificate.Options):
        coverage: Annotated[Probability, Option("C", "The share of new rows that it must hold.")]
        confidence: Confidence

        @property
        def test(self) -> tuple[Fraction, Fraction]:
            """The level, and the share of rows that may lie outside the band."""
            return 1 - Fraction(self.confidence), 1 - Fraction(self.coverage)

    class Inputs(Options):
        rows: Whole
        half_width: Nonnegative
        outside: Whole
        """How many of the rows lie outside the band of that half-width."""
        varied_units: Whole | None

        @model_validator(mode="after")
        def _counts(self) -> Self:
            if not 0 <= self.outside < self.rows:
                raise InputError("outside must be at least 0, and less than the number of rows")
            require_work(self.rows, self.outside, self.test[0])
            return self

    kind: Literal["conformal"] = "conformal"
    inputs: Inputs
    half_width: Nonnegative
    columns = ("label", "prediction")
    optional_columns = ("unit",)

    @classmethod
    def summarise(cls, options: Options, source: Source) -> Mapping[str, object]:
        pairs = list(zip(*source.numbers("label", "prediction"), strict=True))
        rows, varied = one_for_each_unit(pairs, source)
        with localcontext(prec=MAX_PREC):
            residuals = sorted(abs(Decimal(truth) - Decimal(guess)) for truth, guess in rows)
        width = (
            options.half_width
            if isinstance(options, cls.Inputs)
            else _narrowest(options, residuals)
        )
        outside = len(rows) - bisect_right(residuals, width)
        return {"rows": len(rows), "half_width": width, "outside": outside, "varied_units": varied}

    @classmethod
    def search(cls, inputs: Inputs, cells: Cells) -> Mapping[str, object]:
        return {"half_width": inputs.half_width}

    def discrepancies(self) -> list[str]:
        return ["half_width"] * (self.half_width != self.inputs.half_width)

    def lean_declarations(self) -> str:
        given = self.inputs
        steps = fuel(given.rows, given.outside, given.test[0])
        return f"""{docstring(self.claim())}
theorem {THEOREM} : Conformal.Claim ℝ (coverage := {lean_rat(given.coverage)})
    (confidence := {lean_rat(given.confidence)}) (halfWidth := {lean_rat(given.half_width)})
    (rows := {given.rows}) (outside := {given.outside}) :=
  Conformal.sound (fuel := {steps}) (by decide +kernel)"""

    def claim(self) -> str:
        given = self.inputs
        return (
            f"With {percent(given.confidence)} confidence, at least {percent(given.coverage)} of "
            f"new rows have a true value within {given.half_width} of the prediction, given that "
            f"{given.outside} of these {given.rows} do not."
        )

    def assumptions(self) -> list[Assumption]:
        fixed = fixed_beforehand("The model, the number of rows, the coverage and the confidence")
        return [*independence(self.inputs.varied_units), fixed]

    def notes(self) -> list[str]:
        return [
            "The share is of all new rows together. The band may hold fewer of those in one group, "
            "or of those with a large prediction.",
            *lot_notes(self.inputs.varied_units),
        ]

    def headline(self) -> str:
        given = self.inputs
        width = rounded(given.half_width, 3 - given.half_width.adjusted(), up=True)
        return (
            f"In at least {percent(given.coverage)} of new cases the true value is within {width} "
            f"of the prediction, with {percent(given.confidence)} confidence."
        )

    def lines(self) -> list[Line]:
        given = self.inputs
        inside = 1 - Fraction(given.outside, given.rows)
        name = f"Within {given.half_width} of the prediction"
        return [Line("Share of cases", name, inside, given.coverage, marks=(given.coverage,))]


def _narrowest(options: ConformalCertificate.Options, residuals: list[Decimal]) -> Decimal:
    """The least half-width that passes the test, rounded up."""
    if (outside := most_failures(len(residuals), *options.test)) < 0:
        raise InputError(
            f"A coverage of {options.coverage} at the confidence {options.confidence} needs at "
            f"least {fewest_trials(*options.test):,} rows, and there are {len(residuals):,}."
        )
    width = residuals[-1 - outside]
    return rounded(width, _DIGITS - 1 - width.adjusted(), up=True)


def conformal(
    labels: Iterable[NumberLike],
    predictions: Iterable[NumberLike],
    *,
    coverage: NumberLike,
    units: Iterable[object] | None = None,
    confidence: NumberLike = CONFIDENCE,
    literal: Iterable[object] = (),
    progress: OnProgress = no_progress,
) -> ConformalCertificate:
    """Certify a band round a regression, from held-out true values and their predictions."""
    return make(
        ConformalCertificate,
        {"label": labels, "prediction": predictions, "unit": units},
        coverage=coverage,
        confidence=confidence,
        literal=literal,
        progress=progress,
    )
