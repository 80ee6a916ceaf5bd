"""The true risk of a linear classifier that was trained on these very rows."""

from collections.abc import Iterable, Iterator, Mapping
from decimal import Context, Decimal, localcontext
from fractions import Fraction
from typing import Annotated, Any, Literal

from pydantic import Field

from formal.certify.ball import Bought, Ramp, affordable
from formal.certify.making import make
from formal.certify.options import CONFIDENCE, Confidence, Option
from formal.certify.sample import EXACT, Exactly, LinearCertificate
from formal.certify.scoring import Sample, Scorer, dual_norm
from formal.certify.source import Cells, Source
from formal.certify.tallies import lean_tallies
from formal.certify.terms import THEOREM, Ratio, docstring, lean_rat, rounded
from formal.certify.words import (
    INDEPENDENT,
    Assumption,
    Line,
    Status,
    percent,
    rate_status,
    weak_bound,
)
from formal.data.decimals import NumberLike
from formal.data.errors import InputError
from formal.data.linear import Affine, ModelLike
from formal.data.record import Positive, Record, Whole
from formal.lean.lake import OnProgress, no_progress

_PLACES = 6
_FLIP_COSTS, _INTERCEPT_BOUNDS = 8, 5
_DIGITS = Context(prec=40)
_SLACK = 1 + Fraction(1, 10**15)  # room for the kernel's own outward rounding


class ClassifierOptions(LinearCertificate.Options):
    """A model that may have been fitted to the rows, and what is known of the features."""

    confidence: Confidence
    feature_bound: Annotated[
        Positive | None,
        Option("R", "A Euclidean norm that no row can exceed, known without seeing these rows."),
    ] = None

    def level(self) -> Fraction:
        """What each kind of bound may spend of the confidence."""
        return (1 - Fraction(self.confidence)) / (1 if self.feature_bound is None else 2)


class _Ball(Record):
    """One of the Wasserstein bounds of `Classifier.AboveRadius`."""

    flip_cost: Annotated[Whole, Field(ge=0, lt=_FLIP_COSTS)]
    intercept_bound: Annotated[Whole, Field(ge=0, lt=_INTERCEPT_BOUNDS)]
    radius: Ratio
    bought: Bought


_NO_BALL = {"flip_cost": 0, "intercept_bound": 0, "radius": 0, "bought": 0}


def _decimal(value: Fraction) -> Decimal:
    return Decimal(value.numerator) / value.denominator


def _vc_bound(given: ClassifierOptions, clearances: list[int]) -> Fraction:
    rows, dimension = len(clearances), len(given.model.coef) + 1
    if rows < dimension:
        return Fraction(1)
    with localcontext(_DIGITS):
        growth = dimension * ((Decimal(rows) / dimension).ln() + 1)
        width = (2 * (growth - _decimal(given.level()).ln()) / rows).sqrt()
    return Fraction(clearances.count(0), rows) + Fraction(width) * _SLACK


def _require_within(size: Decimal, sample: Sample) -> None:
    places = max(column.places for column in sample.features)
    squares = [0] * len(sample)
    for column in sample.features:
        least, step = column.least, 100 ** (places - column.places)
        squares = [a + (least + d) ** 2 * step for a, d in zip(squares, column.digits, strict=True)]
    if max(squares) > (Fraction(size) * 10**places) ** 2:
        with localcontext(_DIGITS):
            found = Decimal(max(squares)).sqrt().scaleb(-places)
        raise InputError(
            f"The feature bound {size} is false: a row has the norm {found:.18g}. "
            "Leave room for rounding."
        )


def _balls(
    given: ClassifierOptions, raw: Affine, scorer: Scorer
) -> Iterator[tuple[Fraction, _Ball]]:
    if given.feature_bound is None:
        return
    size, square = Fraction(given.feature_bound), sum(w * w for w in raw.weights)
    allowed = (
        i for i in range(_INTERCEPT_BOUNDS) if raw.intercept**2 <= (size * i / 4) ** 2 * square
    )
    if (i := next(allowed, None)) is None:
        return
    ordered, scale = sorted(scorer.clearances()), dual_norm(raw, "2") * scorer.unit
    with localcontext(_DIGITS):
        tail = (-_decimal(given.level() / (_FLIP_COSTS * _INTERCEPT_BOUNDS)).ln() / 2).sqrt()
        root = Fraction(Decimal(len(ordered)).sqrt())
    for j in range(_FLIP_COSTS):
        kappa = size / 2**j
        exact = (2 * (size + size * i / 4) + kappa * (1 + Fraction(tail))) / root
        radius = size * Fraction(rounded(exact * _SLACK / size, 15, up=True))
        bought = affordable(ordered, scale, radius)
        bound = Ramp.after(bought, ordered, scale, kappa).bound(ordered, radius)
        yield bound, _Ball(flip_cost=j, intercept_bound=i, radius=radius, bought=bought)


class ClassifierCertificate(LinearCertificate):
    """The true error rate of a linear model, from only the rows that it was trained on."""

    class Options(ClassifierOptions):
        pass

    class Inputs(Options):
        pass

    class Choices(_Ball):
        exact: Exactly

    kind: Literal["classifier"] = "classifier"
    inputs: Inputs
    choices: Choices

    @classmethod
    def summarise(cls, options: Any, source: Source) -> Mapping[str, object]:
        summary = super().summarise(options, source)
        if options.feature_bound is not None:
            _require_within(options.feature_bound, Sample.of(options.model, source.cells))
        return summary

    @classmethod
    def search(cls, inputs: Inputs, cells: Cells, exact: bool = False) -> Mapping[str, object]:
        rule = inputs.model.affine()
        scorer = Scorer.of(Sample.of(inputs.model, cells), rule, exact=exact)
        none = Fraction(1), _Ball.read(_NO_BALL)
        balls = _balls(inputs, rule.unscaled(), scorer)
        bound, ball = min(balls, key=lambda each: each[0], default=none)
        upper = rounded(min(_vc_bound(inputs, scorer.clearances()), bound), _PLACES, up=True)
        return {"lower": 0, "upper": upper, "choices": cls.Choices(**dict(ball), exact=exact)}

    def lean_declarations(self) -> str:
        given, ball, rule = self.inputs, self.choices, self.inputs.model.affine()
        scorer = Scorer.of(Sample.of(given.model, self.cells), rule, exact=ball.exact)
        clearances, norm = scorer.clearances(), dual_norm(rule.unscaled(), "2")
        kappa = Fraction(given.feature_bound or 1) / 2**ball.flip_cost
        ramp = Ramp.after(ball.bought, sorted(clearances), norm * scorer.unit, kappa)
        hint = (
            f"{ball.flip_cost}, {ball.intercept_bound}, {lean_rat(ball.radius)},\n"
            f"  {lean_rat(norm)},\n  {ramp.lean()}"
        )
        tallies = [(clearances, 1), (clearances, ramp.reach)]
        bound = f"some {lean_rat(given.feature_bound)}" if given.feature_bound else "none"
        meaning = (
            f"{self.claim()} `Classifier.Claim` says that the procedure may print this bound, and "
            "that with this confidence all that it may print bounds `riskAffine P β b`."
        )
        return f"""{lean_tallies("Classifier", rule, scorer, hint, tallies)}

{docstring(meaning)}
theorem {THEOREM} : Classifier.Claim ℝ table.rows model (bound := {bound})
    (confidence := {lean_rat(given.confidence)})
    (lower := {lean_rat(self.lower)}) (upper := {lean_rat(self.upper)}) :=
  Classifier.sound hint summaries (by decide +kernel)"""

    def claim(self) -> str:
        return (
            f"With {percent(self.inputs.confidence)} confidence, the model's true error rate is at "
            f"most {self.upper}, even if it was fitted to these same {self.data.rows} rows."
        )

    def assumptions(self) -> list[Assumption]:
        fixed = Assumption(
            "The choice of features, any projection of them, the number of rows and the options "
            "were fixed without seeing the rows.",
            "The weights may come from these rows, but no feature was picked for how well it did.",
        )
        if (size := self.inputs.feature_bound) is None:
            return [INDEPENDENT, fixed, EXACT]
        bounded = Assumption(
            f"No row of the true distribution has a Euclidean norm above {size}, in the units of "
            "these rows and before any scaler of the model's. Neither that bound nor those units "
            "were taken from these rows.",
            "You know how large the features can be from what they measure, not from this sample.",
        )
        return [INDEPENDENT, fixed, bounded, EXACT]

    def notes(self) -> list[str]:
        return [
            "This bound covers every linear classifier at once, so on small data it is wide. "
            "`formal certify risk` on held-out rows gives a far narrower one.",
            *weak_bound(self.upper),
        ]

    def status(self) -> Status:
        return rate_status(self.upper)

    def headline(self) -> str:
        return (
            f"Going by its training rows alone, the model is wrong on {self.lines()[0].cells()[1]} "
            f"of new cases, with {percent(self.inputs.confidence)} confidence."
        )

    def lines(self) -> list[Line]:
        return [Line("Error rate", "On new cases", upper=self.upper)]


def classifier(
    x: object,
    y: Iterable[object],
    model: ModelLike,
    *,
    confidence: NumberLike = CONFIDENCE,
    feature_bound: NumberLike | None = None,
    literal: Iterable[object] = (),
    progress: OnProgress = no_progress,
) -> ClassifierCertificate:
    """Certify the true risk of a linear model from the rows that it was trained on.

    `feature_bound` is a Euclidean norm that no row of the true law exceeds, if one is known
    without looking at the rows. With many features it can give a far smaller bound.
    """
    return make(
        ClassifierCertificate,
        {"label": y},
        x,
        model=model,
        confidence=confidence,
        feature_bound=feature_bound,
        literal=literal,
        progress=progress,
    )
