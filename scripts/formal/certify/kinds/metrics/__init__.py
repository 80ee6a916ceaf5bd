"""The metrics that people report, on all rows, by group and against a baseline, all at once."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any, Literal, Self

from pydantic import model_validator

from formal.certify.findings import Finding, Findings, Subject
from formal.certify.groups import ends
from formal.certify.kinds.metrics import inputs as declared
from formal.certify.kinds.metrics import modelled, summary, wording
from formal.certify.kinds.metrics.evidence import Evidence, lean_text
from formal.certify.making import make
from formal.certify.options import CONFIDENCE
from formal.certify.source import Cells, Features, Source
from formal.certify.words import Assumption, Line, Status
from formal.data.column import cell
from formal.data.decimals import NumberLike
from formal.data.errors import InputError
from formal.lean.lake import OnProgress, no_progress


class MetricsCertificate(Findings):
    """A model's true recall, precision, AUC and more, by group and against a baseline."""

    class Options(declared.Options):
        pass

    class Inputs(declared.Inputs):
        pass

    kind: Literal["metrics"] = "metrics"
    inputs: Inputs
    choices: list[Evidence]
    columns = ("label",)
    optional_columns = ("prediction", "score", "group", "baseline", "unit")

    @model_validator(mode="after")
    def _bounded(self) -> Self:
        if len(self.choices) != len([ends(each) for each in self.findings]):
            raise InputError("each finding needs one entry of the choices")
        if self.inputs.model and not (self.data and self.inputs.table[0].prediction):
            raise InputError("a model needs its predictions in the table, and a digest of the rows")
        return self

    @property
    def about_rows(self) -> bool:
        return self.inputs.model is not None

    @property
    def theorem(self) -> str:
        return "Formal.Certificate.Metrics.OfModel.sound" if self.about_rows else super().theorem

    @classmethod
    def features(cls, options: declared.Options) -> Features:
        return modelled.features(options.model)

    @classmethod
    def summarise(cls, options: declared.Options, source: Source) -> Mapping[str, object]:
        return {**summary.summarise(options, source), **modelled.named(options.model, source)}

    @classmethod
    def adopt(cls, inputs: dict[str, Any], source: Source, estimator: Any, x: object) -> None:
        modelled.compare(inputs["model"], source.cells, estimator, x)

    @classmethod
    def search(cls, inputs: declared.Inputs, cells: Cells) -> Mapping[str, object]:
        from formal.certify.kinds.metrics.search import search

        found = [search(inputs, subject) for subject in inputs.subjects()]
        return {"findings": [each for each, _ in found], "choices": [each for _, each in found]}

    def estimates(self) -> Mapping[Subject, Fraction | None]:
        return {subject: self.inputs.estimate(subject) for subject in self.inputs.subjects()}

    def lean_declarations(self) -> str:
        text = lean_text(self.inputs, self.findings, self.choices)
        if not self.inputs.model:
            return text
        from formal.certify.kinds.metrics.model_text import lean_predictions

        return f"{lean_predictions(self.inputs.model, self.inputs, self.cells)}\n\n{text}"

    def claim(self) -> str:
        return wording.claim(self.inputs, self.findings) + modelled.claim(self.inputs)

    def assumptions(self) -> list[Assumption]:
        return wording.assumptions(self.inputs) + modelled.assumptions(self.inputs)

    def notes(self) -> list[str]:
        notes = wording.notes(self.inputs, self.findings) + modelled.notes(self.inputs)
        return [*filter(None, [self.gate()]), *notes]

    def status(self) -> Status:
        empty = all(map(wording.says_nothing, self.findings))
        return "unmet" if self.unmet() else "empty" if empty else "shown"

    def headline(self) -> str:
        return f"{self.gate()} {wording.headline(self.inputs, self.findings)}".strip()

    def line(self, finding: Finding) -> Line:
        return wording.line(finding)


def metrics(
    labels: Iterable[object],
    predictions: Iterable[object] | None = None,
    *,
    model: object = None,
    x: object = None,
    scores: Iterable[object] | None = None,
    groups: Iterable[object] | None = None,
    baseline: Iterable[object] | None = None,
    units: Iterable[object] | None = None,
    metrics: Iterable[str] = (),
    positive: object = None,
    reference: object = None,
    require: Iterable[str] = (),
    confidence: NumberLike = CONFIDENCE,
    literal: Iterable[object] = (),
    progress: OnProgress = no_progress,
) -> MetricsCertificate:
    """Certify a model's metrics, from held-out labels and its predictions, its scores or both.

    In place of the predictions, give a fitted `model` or the path of its file, and its columns `x`.
    `groups`, `baseline` and `units` each have a value for every row. A requirement that the bounds
    do not show raises nothing: see the certificate's `met`.
    """
    if (model is None) != (x is None):
        raise InputError("model and x go together: give both, or the predictions alone.")
    if hasattr(x, "toarray") and not hasattr(model, "predict"):
        raise InputError(
            "What a sparse x omits is missing to XGBoost and zero to other libraries. Give a dense "
            "x with NaN where a value is missing, or the estimator in place of its file."
        )
    arrays = {"label": labels, "prediction": predictions, "score": scores}
    return make(
        MetricsCertificate,
        arrays | {"group": groups, "baseline": baseline, "unit": units},
        x,
        model=model,
        metrics=metrics,
        positive=None if positive is None else cell(positive),
        reference=None if reference is None else cell(reference),
        require=require,
        confidence=confidence,
        literal=literal,
        progress=progress,
    )
