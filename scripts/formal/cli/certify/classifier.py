"""`formal certify classifier`."""

from typing import Annotated

import typer

from formal.cli.certify.issue import Confidence, File, Json, Label, Lean, Model, Out, issue

FeatureBound = Annotated[
    str | None,
    typer.Option(metavar="R", help="A Euclidean norm that no row can exceed, known beforehand."),
]


def command(
    file: File,
    label: Label,
    model: Model,
    confidence: Confidence = "0.95",
    feature_bound: FeatureBound = None,
    out: Out = None,
    as_json: Json = False,
    lean: Lean = None,
) -> None:
    """The true error rate of a linear model that was trained on this same file."""
    from formal.certify.kinds.classifier import ClassifierCertificate, ClassifierInputs, search

    def find() -> ClassifierCertificate:
        options = {"confidence": confidence, "feature_bound": feature_bound}
        return search(ClassifierInputs.from_file(file, label, model, **options))

    issue(find, out, as_json, lean, file, model)
