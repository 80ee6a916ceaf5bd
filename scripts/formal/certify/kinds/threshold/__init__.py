"""A threshold on a model's scores that meets a target, though it was chosen on these rows."""

import textwrap
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Literal

from formal.certify.binomial import fuel
from formal.certify.certificate import Certificate
from formal.certify.kinds.threshold import inputs as declared
from formal.certify.making import make
from formal.certify.options import CONFIDENCE
from formal.certify.source import Cells, Source
from formal.certify.terms import THEOREM, docstring, lean_rat
from formal.certify.units import independence, lot_notes
from formal.certify.words import Assumption, Line, fixed_beforehand, named, percent
from formal.data.column import cell
from formal.data.decimals import NumberLike
from formal.data.record import Number
from formal.lean.lake import OnProgress, no_progress


class ThresholdCertificate(Certificate):
    """The score at which to answer yes, to meet a target for recall, specificity or precision."""

    class Options(declared.Options):
        pass

    class Inputs(declared.Inputs):
        pass

    kind: Literal["threshold"] = "threshold"
    inputs: Inputs
    threshold: Number
    columns = ("label", "score")
    optional_columns = ("unit",)

    @classmethod
    def summarise(cls, options: declared.Options, source: Source) -> Mapping[str, object]:
        return declared.summarise(options, source)

    @classmethod
    def search(cls, inputs: Inputs, cells: Cells) -> Mapping[str, object]:
        return {"threshold": inputs.threshold}

    def discrepancies(self) -> list[str]:
        return ["threshold"] * (self.threshold != self.inputs.threshold)

    def lean_declarations(self) -> str:
        given = self.inputs
        size, mistakes = given.counts.trials(given.goal)
        goal = f".{given.goal}"
        if given.precision:
            grid = ",\n".join(map(lean_rat, given.candidates()))
            goal = f"({goal} [\n{textwrap.indent(grid, '      ')}])"
        meaning = "Answering yes at the threshold or above meets the target, with the confidence."
        return f"""{docstring(meaning)}
theorem {THEOREM} : Threshold.Claim ℝ {goal} (target := {lean_rat(given.target)})
    (confidence := {lean_rat(given.confidence)}) (threshold := {lean_rat(given.threshold)})
    (size := {size}) (mistakes := {mistakes}) :=
  Threshold.sound (fuel := {fuel(size, mistakes, given.test[0])}) (by decide +kernel)"""

    def claim(self) -> str:
        given = self.inputs
        found, missed, alarms, passed = given.counts
        return (
            f"With {percent(given.confidence)} confidence, answering {given.positive!r} at a score "
            f"of {given.threshold} or above has a true {given.goal} of at least {given.target}, "
            f"given {found} true positives, {missed} false negatives, {alarms} false positives and "
            f"{passed} true negatives."
        )

    def assumptions(self) -> list[Assumption]:
        options = "the target, the grid" if self.inputs.precision else "the target"
        fixed = fixed_beforehand(f"The model, the number of rows, {options} and the confidence")
        return [*independence(self.inputs.varied_units), fixed]

    def notes(self) -> list[str]:
        return [
            "The threshold was chosen on these rows, and the confidence allows for that.",
            f"Only the {self.inputs.goal} is certified. To bound the other metrics at this "
            "threshold, run `formal certify metrics` on other rows.",
            *lot_notes(self.inputs.varied_units),
        ]

    def headline(self) -> str:
        given = self.inputs
        least = f"at least {percent(given.target)}"
        promise = {
            "recall": f"finds {least} of the true cases",
            "specificity": f"rightly passes over {least} of the other cases",
            "precision": f"is right {least} of the time",
        }[given.goal]
        return (
            f"Answering {named(given.positive)} at a score of {given.threshold} or above "
            f"{promise}, with {percent(given.confidence)} confidence."
        )

    def lines(self) -> list[Line]:
        given, lines = self.inputs, []
        for goal in sorted(declared.GOALS, key=lambda goal: goal != given.goal):
            size, mistakes = given.counts.trials(goal)
            observed = 1 - Fraction(mistakes, size) if size else None
            least = given.target if goal == given.goal else None
            marks = () if least is None else (least,)
            lines.append(Line("At this threshold", goal.title(), observed, least, marks=marks))
        return lines


def threshold(
    labels: Iterable[object],
    scores: Iterable[NumberLike],
    *,
    positive: object = "1",
    recall: NumberLike | None = None,
    specificity: NumberLike | None = None,
    precision: NumberLike | None = None,
    grid: tuple[NumberLike, NumberLike] | None = None,
    units: Iterable[object] | None = None,
    confidence: NumberLike = CONFIDENCE,
    literal: Iterable[object] = (),
    progress: OnProgress = no_progress,
) -> ThresholdCertificate:
    """Certify a threshold for one target, from held-out labels and the model's scores."""
    return make(
        ThresholdCertificate,
        {"label": labels, "score": scores, "unit": units},
        positive=cell(positive),
        recall=recall,
        specificity=specificity,
        precision=precision,
        grid=grid,
        confidence=confidence,
        literal=literal,
        progress=progress,
    )
