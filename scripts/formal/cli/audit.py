"""`formal audit`."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from formal import terminal
from formal.audit import Settings, Verdict
from formal.audit import audit as run_audit
from formal.cli.options import Fresh, Json, project_around
from formal.lean import ProjectError
from formal.terminal.audit import annotations_for_github, show_audit

Names = list[str] | None


def _option(metavar: str, text: str) -> Any:
    return typer.Option(metavar=metavar, help=text, show_default=False)


def audit(
    path: Annotated[
        Path | None, typer.Argument(help="A Lake project. By default the one around this folder.")
    ] = None,
    allow: Annotated[
        Names,
        _option("AXIOM", "Accept an axiom, a pattern, or `native` for native_decide, bv_decide."),
    ] = None,
    lib: Annotated[Names, _option("NAME", "Audit only this library or executable.")] = None,
    module: Annotated[Names, _option("PATTERN", "Audit only these modules or paths.")] = None,
    exclude: Annotated[Names, _option("PATTERN", "Leave out these modules or paths.")] = None,
    strict: Annotated[
        bool | None, typer.Option("--strict/--no-strict", help="Fail if a file is in no library.")
    ] = None,
    require_lock: Annotated[
        bool | None,
        typer.Option("--require-lock/--no-require-lock", help="Fail without statements.lock."),
    ] = None,
    baseline: Annotated[Path | None, _option("FILE", "Fail only on gaps not in this file.")] = None,
    update_baseline: Annotated[
        bool, typer.Option("--update-baseline", help="Record the present gaps as known.")
    ] = False,
    update_lock: Annotated[
        bool, typer.Option("--update-lock", help="Rewrite statements.lock.")
    ] = False,
    unused: Annotated[
        bool, typer.Option("--unused", help="List what no result or example uses.")
    ] = False,
    jobs: Annotated[int | None, _option("N", "Processes at once. By default, the cores.")] = None,
    timeout: Annotated[float | None, _option("SECONDS", "Give up after this long.")] = None,
    fresh: Fresh = False,
    as_json: Json = False,
    github: Annotated[
        bool,
        typer.Option(
            "--github/--no-github", envvar="GITHUB_ACTIONS", help="Add GitHub's annotations."
        ),
    ] = False,
) -> None:
    """Check that everything is proved from the three standard axioms."""
    if (root := path or project_around()) is None:
        raise ProjectError(f"{Path.cwd()} is not in a Lake project. Give the project's folder.")
    settings = Settings(
        allow=tuple(allow or ()),
        lib=tuple(lib or ()),
        module=tuple(module or ()),
        exclude=tuple(exclude or ()),
        strict=strict,
        require_lock=require_lock,
        baseline=baseline,
        jobs=jobs,
        timeout=timeout,
    )
    with terminal.progress() as progress:
        result = run_audit(
            root,
            settings=settings,
            fresh=fresh,
            update_lock=update_lock,
            update_baseline=update_baseline,
            list_unused=unused,
            progress=progress,
        )
    if github:
        for line in annotations_for_github(result):
            print(line, file=sys.stderr if as_json else sys.stdout)
    if as_json:
        terminal.print_json(result.to_json())
        if result.verdict == Verdict.BROKEN and not result.errors:
            terminal.complain(f"The build failed.\n{result.build_log}")
    else:
        show_audit(result)
    raise typer.Exit(0 if result.passed else 1)
