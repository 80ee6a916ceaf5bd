"""`formal certify sample-size`."""

from typing import Annotated

import typer

from formal.cli.certify.issue import Confidence, Json, Lean, Out, issue


def command(
    epsilon: Annotated[
        str, typer.Option(metavar="E", help="How far the true risk may exceed that on the sample.")
    ],
    confidence: Confidence = "0.95",
    hypotheses: Annotated[
        str | None, typer.Option(metavar="N", help="The number of models in the class.")
    ] = None,
    vc_dim: Annotated[
        str | None, typer.Option(metavar="H", help="The VC dimension of the class.")
    ] = None,
    two_sided: Annotated[
        bool, typer.Option("--two-sided", help="Bound the difference in both directions.")
    ] = False,
    out: Out = None,
    as_json: Json = False,
    lean: Lean = None,
) -> None:
    """How many examples make the risk on the sample a guide to the true risk."""
    from formal.certify.kinds.sample_size import SampleSizeCertificate, SampleSizeInputs, search

    def find() -> SampleSizeCertificate:
        inputs = SampleSizeInputs.of(
            epsilon=epsilon,
            confidence=confidence,
            hypotheses=hypotheses,
            vc_dim=vc_dim,
            two_sided=two_sided,
        )
        return search(inputs)

    issue(find, out, as_json, lean)
