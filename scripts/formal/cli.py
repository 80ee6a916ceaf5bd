"""The `formal` command. What is slow to load is imported by the commands that need it."""

import json
import os
import signal
import sys
from dataclasses import asdict
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from formal import terminal
from formal.audit import Verdict
from formal.audit import audit as run_audit
from formal.lean import LeanError, Project, Session, find_toolchain, library_root
from formal.lean.lake import is_lake_project

if TYPE_CHECKING:
    from formal.report import Verification

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)

ProjectPath = Annotated[
    Path | None,
    typer.Argument(
        help="A Lake project. By default the one around this folder, or else the Formal library."
    ),
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
Fresh = Annotated[bool, typer.Option("--fresh", help="Read and replay every module again.")]
Seed = Annotated[int | None, typer.Option(min=0, help="The seed of the random instances.")]
Trials = Annotated[int | None, typer.Option(min=1, help="How many random instances a check gets.")]
Out = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="The report's folder. By default the library's build/report."),
]


def _print_version(asked: bool) -> None:
    if asked:
        print(f"formal {version('formal')}")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Build, audit and cross-check machine-checked machine-learning theory."""


@app.command()
def verify(seed: Seed = None, trials: Trials = None, fresh: Fresh = False, out: Out = None) -> None:
    """Build and audit the library, run the sanity checks, and write the report."""
    verification, page = _verify(seed, trials, fresh, out)
    terminal.show_verification(verification, page)
    raise typer.Exit(0 if verification.passed else 1)


@app.command()
def report(out: Out = None, seed: Seed = None, trials: Trials = None, fresh: Fresh = False) -> None:
    """Do what `verify` does, and print only the path of the report's first page."""
    verification, page = _verify(seed, trials, fresh, out)
    print(page)
    if not verification.passed:
        terminal.complain("The verification failed. The report says why.")
        raise typer.Exit(1)


@app.command()
def build(path: ProjectPath = None) -> None:
    """Build every module, whether or not anything imports it."""
    project = Project(_project_root(path))
    with terminal.progress() as progress:
        result = project.build(progress=progress)
    print(result.complaints())
    raise typer.Exit(0 if result.succeeded else 1)


@app.command()
def audit(
    path: ProjectPath = None,
    as_json: Json = False,
    fresh: Fresh = False,
    update_lock: Annotated[
        bool, typer.Option("--update-lock", help="Rewrite statements.lock.")
    ] = False,
    unused: Annotated[
        bool, typer.Option("--unused", help="List what no result or example uses.")
    ] = False,
) -> None:
    """Check that everything is proved from the three standard axioms."""
    root = _project_root(path)
    with terminal.progress() as progress:
        result = run_audit(
            root, fresh=fresh, update_lock=update_lock, list_unused=unused, progress=progress
        )
    if as_json:
        _print_json(result.to_json())
        if result.verdict == Verdict.BROKEN and not result.errors:
            terminal.complain(f"The build failed.\n{result.build_log}")
    else:
        terminal.show_audit(result)
    raise typer.Exit(0 if result.verdict == Verdict.CLEAN else 1)


@app.command()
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
        _print_json({"passed": passed, "seed": seed, "trials": trials, "checks": checks})
    else:
        terminal.show_sanity(outcomes, seed)
    raise typer.Exit(0 if passed else 1)


@app.command()
def benchmark(as_json: Json = False) -> None:
    """Time a cold build of a copy of the library, its audit, the checks and the numerics."""
    from formal.benchmark import measure

    with terminal.progress() as progress:
        figures = measure(progress)
    if as_json:
        _print_json(figures.to_json())
    else:
        terminal.show_benchmark(figures)


@app.command(
    add_help_option=False,
    context_settings={
        "allow_extra_args": True,
        "allow_interspersed_args": False,
        "ignore_unknown_options": True,
    },
)
def lake(context: typer.Context) -> None:
    """Run the pinned toolchain's `lake` in this folder, with the arguments that follow."""
    toolchain = find_toolchain()
    os.execve(toolchain.lake, [str(toolchain.lake), *context.args], toolchain.environment())


def _project_root(path: Path | None) -> Path:
    around = filter(is_lake_project, [Path.cwd(), *Path.cwd().parents])
    return path or next(around, None) or library_root()


def _seed_and_trials(seed: int | None, trials: int | None) -> tuple[int, int]:
    from formal.sanity import DEFAULT_SEED, DEFAULT_TRIALS

    return DEFAULT_SEED if seed is None else seed, DEFAULT_TRIALS if trials is None else trials


def _verify(
    seed: int | None, trials: int | None, fresh: bool, out: Path | None
) -> "tuple[Verification, Path]":
    from formal.report import claim_folder, verify_library, write_site

    folder = claim_folder(out or library_root() / "build" / "report")
    with terminal.progress() as progress:
        verification = verify_library(*_seed_and_trials(seed, trials), fresh, progress)
        progress("Writing the report", 0, None)
        return verification, write_site(verification, folder)


def _print_json(value: object) -> None:
    # Reading it back turns NaN and the infinities, which JSON does not have, into null.
    print(json.dumps(json.loads(json.dumps(value), parse_constant=lambda _: None), indent=2))


def main() -> None:
    """Run the command. Whatever keeps it from running ends in a message and exit code 2."""
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))  # so that Lean stops
    try:
        app(prog_name="formal")
    except (LeanError, OSError) as error:
        terminal.complain(str(error))
        sys.exit(2)
