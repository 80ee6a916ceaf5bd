"""The commands that run over the library. Each imports what is slow to load when it runs."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from formal import terminal
from formal.cli.options import Fresh, Json
from formal.lean import Project, Session, library_root
from formal.terminal.verify import show_sanity, show_verification

if TYPE_CHECKING:
    from formal.verify import Verification

Seed = Annotated[int | None, typer.Option(min=0, help="The seed of the random instances.")]
Trials = Annotated[int | None, typer.Option(min=1, help="How many random instances a check gets.")]
Out = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="The report's folder. By default the library's build/report."),
]


def verify(seed: Seed = None, trials: Trials = None, fresh: Fresh = False, out: Out = None) -> None:
    """Build and audit the library, run the sanity checks, and write the report."""
    verification, page = _verify(seed, trials, fresh, out)
    show_verification(verification, page)
    raise typer.Exit(0 if verification.passed else 1)


def report(out: Out = None, seed: Seed = None, trials: Trials = None, fresh: Fresh = False) -> None:
    """Do what `verify` does, and print only the path of the report's first page."""
    verification, page = _verify(seed, trials, fresh, out)
    print(page)
    if not verification.passed:
        terminal.complain("The verification failed. The report says why.")
        raise typer.Exit(1)


def sanity(seed: Seed = None, trials: Trials = None, as_json: Json = False) -> None:
    """Check the theorems' constants on random and edge instances."""
    from formal.sanity import IMPORTS, run_checks

    seed, trials = _seed_and_trials(seed, trials)
    with terminal.progress() as progress:
        Project(library_root()).build(IMPORTS, progress).require_success()
        progress("Checking", 0, None)
        with Session(IMPORTS) as session:
            outcomes = run_checks(session, seed=seed, trials=trials)
    passed = all(outcome.passed for outcome in outcomes)
    if as_json:
        checks = [asdict(outcome) | {"passed": outcome.passed} for outcome in outcomes]
        terminal.print_json({"passed": passed, "seed": seed, "trials": trials, "checks": checks})
    else:
        show_sanity(outcomes, seed)
    raise typer.Exit(0 if passed else 1)


def _seed_and_trials(seed: int | None, trials: int | None) -> tuple[int, int]:
    from formal.sanity import DEFAULT_SEED, DEFAULT_TRIALS

    return DEFAULT_SEED if seed is None else seed, DEFAULT_TRIALS if trials is None else trials


def _verify(
    seed: int | None, trials: int | None, fresh: bool, out: Path | None
) -> "tuple[Verification, Path]":
    from formal.report.site import claim_folder, write_site
    from formal.verify import verify_library

    folder = claim_folder(out or library_root() / "build" / "report")
    with terminal.progress() as progress:
        verification = verify_library(*_seed_and_trials(seed, trials), fresh, progress)
        progress("Writing the report", 0, None)
        return verification, write_site(verification, folder)
