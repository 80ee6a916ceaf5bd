"""The true mean of any bounded value of a row, by group and against a baseline."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Literal, Self

from pydantic import model_validator

from formal.certify.findings import Finding, Findings, Subject
from formal.certify.groups import NO_GAP, comparison_notes, ends, line_of, sign
from formal.certify.kinds.mean import inputs as declared
from formal.certify.kinds.mean.evidence import Evidence, lean_text
from formal.certify.making import make
from formal.certify.options import CONFIDENCE
from formal.certify.source import Cells, Source
from formal.certify.units import independence
from formal.certify.words import Assumption, Line, Status, fixed_beforehand, named, percent
from formal.data.column import cell
from formal.data.decimals import NumberLike
from formal.data.errors import InputError
from formal.lean.lake import OnProgress, no_progress


class MeanCertificate(Findings):
    """The true mean of a bounded value, such as a benchmark's grade or a regression's error."""

    class Options(declared.Options):
        pass

    class Inputs(declared.Inputs):
        pass

    kind: Literal["mean"] = "mean"
    inputs: Inputs
    choices: list[Evidence]
    columns = ("value",)
    optional_columns = ("group", "baseline", "unit")

    @model_validator(mode="after")
    def _bounded(self) -> Self:
        if len(self.choices) != len([ends(each) for each in self.findings]):
            raise InputError("each finding needs one entry of the choices")
        return self

    @classmethod
    def summarise(cls, options: declared.Options, source: Source) -> Mapping[str, object]:
        return declared.summarise(options, source)

    @classmethod
    def search(cls, inputs: declared.Inputs, cells: Cells) -> Mapping[str, object]:
        from formal.certify.kinds.mean.search import search

        found = [search(inputs, *each) for each in inputs.estimates()]
        return {"findings": [each for each, _ in found], "choices": [each for _, each in found]}

    def estimates(self) -> Mapping[Subject, Fraction | None]:
        return dict(self.inputs.estimates())

    def lean_declarations(self) -> str:
        return lean_text(self.inputs, self.findings, self.choices)

    def claim(self) -> str:
        given, (first, *others) = self.inputs, self.findings
        of = ""
        if given.clip and given.range:
            of = f" of the values, clipped to the range from {given.range[0]} to {given.range[1]},"
        rest = f", and the {len(others)} other true values lie in their intervals" * bool(others)
        return (
            f"With {percent(given.confidence)} confidence, the true mean{of} is between "
            f"{first.lower} and {first.upper}{rest}, from {given.values.count:,} "
            f"{'units' if given.by_unit else 'rows'}."
        )

    def assumptions(self) -> list[Assumption]:
        given = self.inputs
        found = independence(0 if given.by_unit else None)
        found.append(fixed_beforehand("The models, the number of rows and the options"))
        if not given.clip:
            possible = "from {} to {}".format(*given.range) if given.range else "0 or 1"
            found.append(
                Assumption(
                    f"Every value that can occur is {possible}.",
                    "That goes for rare cases too. If it is not sure, give --range with --clip.",
                )
            )
        return found

    def notes(self) -> list[str]:
        given = self.inputs
        notes = [
            self.gate(),
            "The confidence belongs to the method: in at least "
            f"{percent(given.confidence)} of samples, no interval that it gives is wrong.",
            "Nothing is claimed of the mean of the values before they were clipped." * given.clip,
            "A unit's value is the mean of its rows, and each unit counts once." * given.by_unit,
            *comparison_notes(self.findings),
        ]
        return list(filter(None, notes))

    def status(self) -> Status:
        empty = all(self.line(each).status == "empty" for each in self.findings)
        return "unmet" if self.unmet() else "empty" if empty else "shown"

    def headline(self) -> str:
        estimate, interval = self.line(self.findings[0]).cells()
        sentences = [
            self.gate(),
            f"With {percent(self.inputs.confidence)} confidence, the "
            f"{'clipped ' * self.inputs.clip}mean is {interval}. In this sample it is {estimate}.",
        ]
        compared = [each for each in self.findings if each.versus is not None]
        if gaps := [each for each in compared if each.group is not None]:
            apart = [named(str(each.group)) for each in gaps if sign(each)]
            which = ", ".join(apart) if len(apart) < 4 else f"{len(apart)} groups"
            differs = f"It differs between {named(str(gaps[0].versus))} and {which}."
            sentences.append(differs if apart else NO_GAP)
        if self.inputs.differences:
            gain = self.line(compared[-1])
            shown = f"It is {gain.verdict} than the baseline's: the gain is {gain.cells()[1]}."
            sentences.append(
                shown if sign(compared[-1]) else "No difference from the baseline is shown."
            )
        return " ".join(filter(None, sentences))

    def line(self, finding: Finding) -> Line:
        low, high = self.inputs.ends
        least, most = (low, high) if finding.versus is None else (low - high, high - low)
        lower, upper = ends(finding)
        found = line_of(finding, "mean", share=self.inputs.range is None)
        return replace(found, status="empty") if lower <= least and most <= upper else found


def mean(
    values: Iterable[object],
    *,
    groups: Iterable[object] | None = None,
    baseline: Iterable[object] | None = None,
    units: Iterable[object] | None = None,
    range: tuple[NumberLike, NumberLike] | None = None,
    clip: bool = False,
    reference: object = None,
    require: Iterable[str] = (),
    confidence: NumberLike = CONFIDENCE,
    literal: Iterable[object] = (),
    progress: OnProgress = no_progress,
) -> MeanCertificate:
    """Certify the mean of values that are 0 or 1, or that lie in a `range` fixed beforehand.

    `groups`, `baseline` and `units` each have an entry for every row. A requirement that the bounds
    do not show raises nothing: see the certificate's `met`.
    """
    return make(
        MeanCertificate,
        {"value": values, "group": groups, "baseline": baseline, "unit": units},
        range=range,
        clip=clip,
        reference=None if reference is None else cell(reference),
        require=require,
        confidence=confidence,
        literal=literal,
        progress=progress,
    )
