"""`formal certify shift`."""

from formal.cli.certify.issue import Confidence, File, Json, Label, Lean, Model, Out, issue
from formal.cli.certify.robustness import Epsilon, Kappa, Norm


def command(
    file: File,
    label: Label,
    model: Model,
    epsilon: Epsilon,
    kappa: Kappa,
    norm: Norm = "2",
    confidence: Confidence = "0.95",
    out: Out = None,
    as_json: Json = False,
    lean: Lean = None,
) -> None:
    """The error rate after any small drift of the true distribution, from held-out rows."""
    from formal.certify.kinds.shift import ShiftCertificate, ShiftInputs, search

    def find() -> ShiftCertificate:
        ball = {"epsilon": epsilon, "kappa": kappa, "norm": norm}
        return search(ShiftInputs.from_file(file, label, model, confidence=confidence, **ball))

    issue(find, out, as_json, lean, file, model)
