"""`formal certify robustness`."""

from typing import Annotated

import typer

from formal.cli.certify.issue import File, Json, Label, Lean, Model, Out, issue

Epsilon = Annotated[str, typer.Option(metavar="E", help="The Wasserstein radius.")]
Kappa = Annotated[str, typer.Option(metavar="K", help="What flipping a label costs.")]
Norm = Annotated[str, typer.Option(metavar="1|2|inf", help="What moving a row costs.")]


def command(
    file: File,
    label: Label,
    model: Model,
    epsilon: Epsilon,
    kappa: Kappa,
    norm: Norm = "2",
    out: Out = None,
    as_json: Json = False,
    lean: Lean = None,
) -> None:
    """The best and the worst error rate over a Wasserstein ball around these rows."""
    from formal.certify.ball import Ball
    from formal.certify.kinds.robustness import search

    parameters = {"epsilon": epsilon, "kappa": kappa, "norm": norm}
    issue(
        lambda: search(Ball.from_file(file, label, model, **parameters)),
        out,
        as_json,
        lean,
        file,
        model,
    )
