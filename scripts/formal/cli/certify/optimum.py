"""`formal certify optimum`."""

from typing import Annotated

import typer

from formal.cli.certify.issue import File, Json, Label, Lean, Model, Out, issue

L2 = Annotated[
    str, typer.Option(metavar="LAMBDA", help="The penalty. For scikit-learn, 1 / (C * rows).")
]


def command(
    file: File,
    label: Label,
    model: Model,
    l2: L2,
    out: Out = None,
    as_json: Json = False,
    lean: Lean = None,
) -> None:
    """How far a logistic regression is from the optimum of its penalised log-loss."""
    from formal.certify.kinds.optimum import Fit, search

    issue(lambda: search(Fit.from_file(file, label, model, l2=l2)), out, as_json, lean, file, model)
