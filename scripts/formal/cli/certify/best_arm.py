"""`formal certify best-arm`."""

from typing import Annotated

import typer

from formal.cli.certify.issue import Confidence, Json, Lean, OptionalFile, Out, issue


def command(
    file: OptionalFile = None,
    arm: Annotated[str | None, typer.Option(metavar="COL", help="The arm of each trial.")] = None,
    reward: Annotated[str | None, typer.Option(metavar="COL", help="Its reward.")] = None,
    successes: Annotated[
        str | None, typer.Option(metavar="LIST", help="Each arm's total reward, such as 120,180.")
    ] = None,
    trials: Annotated[
        str | None, typer.Option(metavar="LIST", help="Each arm's trials, such as 1000,1000.")
    ] = None,
    family: Annotated[
        str, typer.Option(metavar="F", help="bernoulli, gaussian, poisson or exponential.")
    ] = "bernoulli",
    sigma: Annotated[
        str | None,
        typer.Option(
            metavar="S", help="The known standard deviation of Gaussian rewards. By default 1."
        ),
    ] = None,
    confidence: Confidence = "0.95",
    out: Out = None,
    as_json: Json = False,
    lean: Lean = None,
) -> None:
    """Whether an A/B test may stop, and which arm won, however often you have looked."""
    from formal.certify import InputError
    from formal.certify.kinds.best_arm import BestArmCertificate, search
    from formal.certify.tallies import from_counts, from_file

    def find() -> BestArmCertificate:
        settings = {"sigma": sigma, "confidence": confidence}
        if file and arm and reward and successes is None and trials is None:
            return search(from_file(file, arm, reward, family, **settings))
        if file or arm or reward or successes is None or trials is None:
            raise InputError("Give FILE with --arm and --reward, or --successes and --trials.")
        return search(from_counts(successes.split(","), trials.split(","), family, **settings))

    issue(find, out, as_json, lean, file)
