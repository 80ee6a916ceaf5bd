"""How far the objective of a ridge logistic regression is above its least value."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from operator import mul
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import StrictBool
from scipy.special import expit

from formal.certify.kinds.optimum.objective import objective_of
from formal.certify.making import make
from formal.certify.options import Option
from formal.certify.packing import Packed
from formal.certify.sample import LinearCertificate
from formal.certify.source import Cells, Source
from formal.certify.terms import THEOREM, docstring, lean_rat, rounded
from formal.certify.words import (
    Assumption,
    Line,
)
from formal.data.decimals import NumberLike
from formal.data.errors import InputError
from formal.data.linear import LinearModel, ModelLike
from formal.data.record import Positive, Record
from formal.lean.lake import OnProgress, no_progress

MAX_SIZE = 10**100
"""Of a score, and of the bound."""

_ONE = 2**64
_SLACK = Fraction(1, 2**50)
_DIGITS = 4
_SHIFT_PLACES = 15


def probability(score: int, unit: int) -> int:
    """The sigmoid of `score / unit` in units of 2^-64, exactly as Lean's `probability` has it."""
    decay = max(0, _ONE**2 - 1 - abs(score) * _ONE // unit)
    for _ in range(16):
        decay = decay**16 >> 128 * 15
    tail = max(0, _ONE - 1 - _ONE**3 // (_ONE**2 + decay))
    return _ONE - tail if score >= 0 else tail


@dataclass(frozen=True)
class _Hints:
    """The three weights of each row, and the shift of the scores that the last is for."""

    packed: Packed
    observed: list[int]
    predicted: list[int]
    shifted: list[int]
    shift: int

    def slope(self, weights: Sequence[int]) -> Fraction:
        return Fraction(sum(weights) - sum(self.observed), _ONE * len(weights))

    def share(self) -> Fraction:
        """How much of the shifted predictions makes the slope in the intercept zero."""
        here, there = self.slope(self.predicted), self.slope(self.shifted)
        return here / (here - there) if self.shift else Fraction(0)

    def bound(self, l2: Fraction) -> Fraction:
        """Lean's `gapBound`."""
        packed, share = self.packed, self.share()
        part, whole = share.as_integer_ratio()
        residuals = [
            (whole - part) * p + part * q - whole * y
            for y, p, q in zip(self.observed, self.predicted, self.shifted, strict=True)
        ]
        scale = whole * _ONE * len(residuals) * 10**packed.places
        gradient = [
            l2 * Fraction(weight, 10**packed.model_places)
            + Fraction(sum(map(mul, residuals, column)), scale)
            for weight, column in zip(packed.weights, zip(*packed.rows, strict=True), strict=True)
        ]
        turn = self.slope(self.shifted) - self.slope(self.predicted)
        intercept = share * Fraction(self.shift, packed.unit) * turn
        return sum(g * g for g in gradient) / (2 * l2) + intercept + (1 + share) * _SLACK


def _packed(model: LinearModel, cells: Cells) -> Packed:
    """With room for weighted totals, and scores fine enough to be shifted by very little."""
    packed = Packed.of(model, cells, spare_bits=(len(cells["label"]) * _ONE).bit_length())
    more = max(0, _SHIFT_PLACES - packed.places - packed.model_places)
    return replace(
        packed,
        weights=[weight * 10**more for weight in packed.weights],
        intercept=packed.intercept * 10**more,
        model_places=packed.model_places + more,
    )


def _distance(packed: Packed, direction: int) -> float:
    """An estimate, from just above, of how far the best intercept for these weights is."""
    margins = np.array([margin / packed.unit for margin in packed.margins])
    moves = np.where(packed.labels, direction, -direction)

    def short(distance: float) -> bool:
        return bool(moves @ np.floor(expit(-margins - moves * distance) * float(_ONE)) > 0)

    low, high = 0.0, 2.0**-40
    while short(high):
        low, high = high, 2 * high
    for _ in range(8):
        middle = (low + high) / 2
        low, high = (middle, high) if short(middle) else (low, middle)
    return high + (high - low)


def _hints(packed: Packed, shift: int) -> _Hints:
    observed = [_ONE * label for label in packed.labels]
    predicted = [probability(score, packed.unit) for score in packed.scores]
    shifted = [probability(score + shift, packed.unit) for score in packed.scores]
    return _Hints(packed, observed, predicted, shifted, shift)


def _best_hints(packed: Packed, has_intercept: bool) -> _Hints:
    unit = packed.unit
    if max(map(abs, packed.scores)) > MAX_SIZE * unit:
        raise InputError("A score of the model is past the limit of 1e100. Scale the features.")
    observed = [_ONE * label for label in packed.labels]
    predicted = [probability(score, unit) for score in packed.scores]
    lacking = sum(observed) - sum(predicted)
    if not (has_intercept and lacking):
        return _Hints(packed, observed, predicted, predicted, 0)
    direction, growth = 1 if lacking > 0 else -1, 2
    shift = direction * math.ceil(Fraction(_distance(packed, direction)) * unit)
    # This ends even with one class: far enough out, every probability is exactly 0 or 1.
    while True:
        shifted = [probability(score + shift, unit) for score in packed.scores]
        if direction * (sum(shifted) - sum(observed)) >= 0:
            return _Hints(packed, observed, predicted, shifted, shift)
        shift, growth = shift * growth, 2 * growth


class OptimumCertificate(LinearCertificate):
    """How far a ridge logistic regression is from the least value of its objective."""

    class Options(LinearCertificate.Options):
        l2: Annotated[
            Positive | None,
            Option("LAMBDA", "The penalty. For scikit-learn's C on N rows, it is 1 / (C N)."),
        ] = None
        no_intercept: Annotated[
            StrictBool, Option(None, "Compare the model only with others that have no intercept.")
        ] = False

    class Inputs(Options):
        l2: Positive

    class Choices(Record):
        shift: int

    kind: Literal["optimum"] = "optimum"
    inputs: Inputs
    choices: Choices

    @classmethod
    def adopt(cls, inputs: dict[str, Any], source: Source, estimator: Any, x: object) -> None:
        super().adopt(inputs, source, estimator, x)
        if hasattr(estimator, "get_params"):
            inputs |= objective_of(
                estimator, len(source.cells["label"]), inputs["l2"], inputs["no_intercept"]
            )

    @classmethod
    def search(cls, inputs: Inputs, cells: Cells) -> Mapping[str, object]:
        hints = _best_hints(_packed(inputs.model, cells), not inputs.no_intercept)
        bound = hints.bound(Fraction(inputs.l2))
        if bound > MAX_SIZE:
            raise InputError(
                "The bound is past the limit of 1e100. Check l2, and scale the features."
            )
        upper = rounded(bound, _DIGITS - 1 - math.floor(math.log10(bound)), up=True)
        return {"lower": 0, "upper": upper, "choices": cls.Choices(shift=hints.shift)}

    def lean_declarations(self) -> str:
        if self.inputs.no_intercept != (self.inputs.model.intercept == 0):
            raise InputError("The model's intercept must be 0 just when --no-intercept is given.")
        hints = _hints(_packed(self.inputs.model, self.cells), self.choices.shift)
        packed, count = hints.packed, len(hints.observed)
        rows = [packed.number(index) for index in range(count)]
        values = [[1] * count, [0] * count]
        for weights in (hints.observed, hints.predicted, hints.shifted):
            values += [weights, list(map(mul, weights, rows))]
        meaning = (
            f"{self.claim()} `Optimum.Claim` says so of `Optimum.objective`, for the decoded rows "
            "and model."
        )
        return f"""{packed.lean_definitions()}

noncomputable abbrev statistics :=
  Optimum.statistics scorer {max(0, hints.shift)} {max(0, -hints.shift)}

{packed.lean_totals("totals", "statistics", values)}

{docstring(meaning)}
theorem {THEOREM} : Optimum.Claim ℝ layout rows model (l2 := {lean_rat(self.inputs.l2)})
    (lower := {lean_rat(self.lower)}) (upper := {lean_rat(self.upper)}) :=
  Optimum.sound (θ := {lean_rat(hints.share())}) totals (by decide +kernel)"""

    def claim(self) -> str:
        rivals = (
            "that have no intercept"
            if self.inputs.no_intercept
            else "with any weights and any intercept, which is not penalised"
        )
        return (
            f"On these {self.data.rows} rows, the model's objective is between {self.lower} and "
            f"{self.upper} above the infimum over all linear models {rivals}. The objective is "
            f"the mean log-loss plus {self.inputs.l2} / 2 times the sum of the squared weights."
        )

    def assumptions(self) -> list[Assumption]:
        meant = Assumption(
            "This is the objective that you meant to minimise: all rows count alike, the features "
            "are as they stand here, and the penalty is the one that you fitted with.",
            "These are the training rows, and the fit used no row weights or class weights.",
        )
        return [meant]

    def notes(self) -> list[str]:
        notes = [
            "This speaks of the fit to these rows, not of the error rate on others.",
            f"For scikit-learn's LogisticRegression, l2 is 1 / (C * {self.data.rows}).",
        ]
        if self.inputs.no_intercept:
            notes.append("A model with an intercept may do much better.")
        elif len(self.data.classes.get("label", ())) == 1:
            notes.append("All rows have one label, so no intercept attains the infimum.")
        return notes

    def headline(self) -> str:
        return (
            f"The best possible fit would lower the training loss by {self.lines()[0].cells()[1]}. "
            "For scale, a model that always says 50% has a loss of about 0.69."
        )

    def lines(self) -> list[Line]:
        return [Line("Training loss", "Above the optimum", None, self.lower, self.upper, "number")]


def optimum(
    x: object,
    y: Iterable[object],
    model: ModelLike,
    *,
    l2: NumberLike | None = None,
    no_intercept: bool = False,
    progress: OnProgress = no_progress,
) -> OptimumCertificate:
    """Certify how far the model is from minimising the mean log-loss plus `l2 / 2 * |w|^2`.

    The intercept is not penalised. An estimator of scikit-learn's gives `l2` and `no_intercept`
    itself, and one with another objective is refused.
    """
    return make(
        OptimumCertificate,
        {"label": y},
        x,
        model=model,
        l2=l2,
        no_intercept=no_intercept,
        progress=progress,
    )
