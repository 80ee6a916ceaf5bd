"""`formal certify risk`."""

from typing import Annotated

import typer

from formal.cli.certify.issue import Confidence, Json, Lean, OptionalFile, Out, issue


def command(
    file: OptionalFile = None,
    label: Annotated[str | None, typer.Option(metavar="COL", help="The true labels.")] = None,
    prediction: Annotated[
        str | None, typer.Option(metavar="COL", help="The predicted labels.")
    ] = None,
    errors: Annotated[int | None, typer.Option(metavar="K", help="How many were wrong.")] = None,
    total: Annotated[int | None, typer.Option(metavar="N", help="Out of how many.")] = None,
    confidence: Confidence = "0.95",
    out: Out = None,
    as_json: Json = False,
    lean: Lean = None,
) -> None:
    """The true error rate of a fixed classifier, from held-out data."""
    from formal.certify import InputError
    from formal.certify.kinds.risk import RiskCertificate, RiskInputs, inputs_from_file, search

    def find() -> RiskCertificate:
        if file and label and prediction and errors is None and total is None:
            return search(inputs_from_file(file, label, prediction, confidence))
        if file or label or prediction or errors is None or total is None:
            raise InputError("Give FILE with --label and --prediction, or --errors and --total.")
        return search(RiskInputs.of(errors=errors, total=total, confidence=confidence))

    issue(find, out, as_json, lean, file)
