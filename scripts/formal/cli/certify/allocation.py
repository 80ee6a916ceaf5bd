"""`formal certify allocation`."""

from typing import Annotated

import typer

from formal.cli.certify.issue import Json, Lean, Out, issue


def command(
    family: Annotated[
        str, typer.Option(metavar="F", help="bernoulli, gaussian, poisson or exponential.")
    ],
    means: Annotated[
        str, typer.Option(metavar="LIST", help="The arms' means, such as 0.5,0.45,0.4.")
    ],
    sigma: Annotated[
        str | None,
        typer.Option(metavar="S", help="The standard deviation of Gaussian arms. By default 1."),
    ] = None,
    out: Out = None,
    as_json: Json = False,
    lean: Lean = None,
) -> None:
    """How to share draws among arms to find the best one, and the characteristic time T*."""
    from formal.certify.kinds.allocation import inputs_of, search

    issue(lambda: search(inputs_of(means.split(","), family, sigma)), out, as_json, lean)
