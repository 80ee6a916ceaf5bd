"""How far the objective of a ridge logistic regression is above its least value."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Annotated, Any, Literal, Self

from pydantic import StrictBool, model_validator

from formal.certify.columns import blocks_of, lean_formats, lean_list, lean_table
from formal.certify.kinds.optimum.bounds import BLOCK_ROWS, Lines, Losses
from formal.certify.kinds.optimum.newton import best_lines
from formal.certify.kinds.optimum.objective import objective_of
from formal.certify.making import make
from formal.certify.options import Option
from formal.certify.sample import LinearCertificate
from formal.certify.scoring import Sample, lean_fraction, lean_model
from formal.certify.source import Cells, Source
from formal.certify.terms import THEOREM, docstring, lean_rat, rounded
from formal.certify.words import (
    Assumption,
    Line,
)
from formal.data.decimals import MAX_EXPONENT, Exact, NumberLike
from formal.data.errors import InputError
from formal.data.linear import ModelLike
from formal.data.record import Number, Positive, Record
from formal.data.scaling import unwrapped
from formal.lean.lake import OnProgress, no_progress

MAX_ROWS = 2_000_000
MAX_SIZE = 10**100
"""Of the upper bound."""

_DIGITS = 4
_ROOM = Fraction(1, 10**22)
"""For the kernel's own rounding, which depends on the order of the rows."""


def _decimal(value: Fraction) -> Exact:
    return rounded(value, MAX_EXPONENT, up=False)


def _outward(bound: Fraction, *, up: bool) -> Exact:
    bound += (1 + abs(bound)) * (_ROOM if up else -_ROOM)
    if bound <= 0:
        return Exact(0)
    return rounded(bound, _DIGITS - 1 - math.floor(math.log10(bound)), up=up)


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

        @model_validator(mode="after")
        def _among_its_rivals(self) -> Self:
            if self.no_intercept and self.model.intercept:
                raise InputError("The model has an intercept, so omit --no-intercept.")
            return self

    class Choices(Record):
        """The rival that the search fitted."""

        coef: list[Number]
        intercept: Number

    kind: Literal["optimum"] = "optimum"
    inputs: Inputs
    choices: Choices

    @classmethod
    def adopt(cls, inputs: dict[str, Any], source: Source, estimator: Any, x: object) -> None:
        super().adopt(inputs, source, estimator, x)
        if hasattr(last := unwrapped(estimator)[1], "get_params"):
            inputs |= objective_of(
                last, len(source.cells["label"]), inputs["l2"], inputs["no_intercept"]
            )

    @classmethod
    def summarise(cls, options: Any, source: Source) -> Mapping[str, object]:
        if len(source.columns["label"].cells) > MAX_ROWS:
            raise InputError(f"The data are past the limit of {MAX_ROWS:,} rows for optimum.")
        return super().summarise(options, source)

    @classmethod
    def search(cls, inputs: Inputs, cells: Cells) -> Mapping[str, object]:
        sample, rule, l2 = (
            Sample.of(inputs.model, cells),
            inputs.model.affine(),
            Fraction(inputs.l2),
        )
        model = Losses.of(sample, rule)
        blocks_of(sample.columns, model.scorer.bits(BLOCK_ROWS))  # refuses before the long work
        lines = best_lines(sample, rule, l2, intercept=not inputs.no_intercept)
        (least, most), rival = model.objective(l2), lines.rival
        if (upper := most - max(Fraction(0), lines.dual(l2))) > MAX_SIZE:
            raise InputError(
                "The bound is past the limit of 1e100. Check l2, and scale the features."
            )
        *coef, intercept = map(_decimal, [*rival.rule.weights, rival.rule.intercept])
        return {
            "lower": _outward(least - rival.objective(l2)[1], up=False),
            "upper": _outward(upper, up=True),
            "choices": cls.Choices.of(coef=coef, intercept=intercept),
        }

    def lean_declarations(self) -> str:
        given, choices, rule = self.inputs, self.choices, self.inputs.model.affine()
        if len(choices.coef) != len(rule.weights):
            raise InputError("The certificate's rival needs as many weights as its model has.")
        weights = list(map(Fraction, choices.coef))
        sample = Sample.of(given.model, self.cells)
        model = Losses.of(sample, rule)
        rival = Losses.of(
            sample, replace(rule, weights=weights, intercept=Fraction(choices.intercept))
        )
        lines = Lines.of(rival, balanced=not given.no_intercept)
        bits = max(model.scorer.bits(BLOCK_ROWS), lines.bits())
        blocks = blocks_of(sample.columns, bits, BLOCK_ROWS)
        values = [
            f"⟨{model.lean(b)},\n  {rival.lean(b)},\n  {lines.lean(b, bits)}⟩" for b in blocks
        ]
        rivals = ".noIntercept" if given.no_intercept else ".anyIntercept"
        meaning = (
            f"{self.claim()} `Optimum.Claim` says so of `Optimum.objective`, for the decoded rows "
            "and model."
        )
        # Each condition is a theorem of its own, so the kernel holds the numbers of one at a time.
        return f"""{lean_formats(sample.columns)}

{lean_model(rule)}

{model.scorer.lean("scorer", bits, blocks)}

{rival.scorer.lean("rivalScorer", bits, blocks)}

noncomputable def hint : Optimum.Hint where
  weights := {lean_list(map(lean_fraction, weights))}
  intercept := {lean_rat(choices.intercept)}
  model := scorer
  rival := rivalScorer
  balance := ⟨{", ".join(map(str, lines.shares))}⟩

noncomputable abbrev summary := Optimum.summary hint

{lean_table(sample.columns, blocks, "Optimum.Summary", values)}

{docstring(meaning)}
theorem {THEOREM} : Optimum.Claim ℝ table.rows model {rivals} (l2 := {lean_rat(given.l2)})
    (lower := {lean_rat(self.lower)}) (upper := {lean_rat(self.upper)}) :=
  Optimum.sound hint summaries (by constructor <;> decide +kernel)"""

    def claim(self) -> str:
        rivals = (
            "that have no intercept"
            if self.inputs.no_intercept
            else "with any weights and any intercept, which is not penalised"
        )
        return (
            f"On these {self.data.rows} rows, the model's objective is between {self.lower} and "
            f"{self.upper} above the infimum over all linear models {rivals}. The objective is "
            f"the mean log-loss plus {self.inputs.l2} / 2 times the sum of the squared weights"
            f"{' of the scaled features' * bool(self.inputs.model.scalers)}."
        )

    def assumptions(self) -> list[Assumption]:
        scaled = "the model scales them" if self.inputs.model.scalers else "they stand here"
        meant = Assumption(
            "This is the objective that you meant to minimise: all rows count alike, the features "
            f"are as {scaled}, and the penalty is the one that you fitted with.",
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
            "The best possible fit would lower the training loss plus the penalty by "
            f"{self.lines()[0].cells()[1]}. For scale, they come to about 0.69 for a model that "
            "always says 50%."
        )

    def lines(self) -> list[Line]:
        return [
            Line("Loss plus penalty", "Above the optimum", None, self.lower, self.upper, "number")
        ]


def optimum(
    x: object,
    y: Iterable[object],
    model: ModelLike,
    *,
    l2: NumberLike | None = None,
    no_intercept: bool = False,
    literal: Iterable[object] = (),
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
        literal=literal,
        progress=progress,
    )
