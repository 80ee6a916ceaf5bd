"""`formal audit`."""

from typing import TYPE_CHECKING, Annotated

import typer

from formal import terminal
from formal.audit import Verdict
from formal.audit import audit as run_audit
from formal.cli.options import Fresh, Json, ProjectPath, project_root

if TYPE_CHECKING:
    pass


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
    root = project_root(path)
    with terminal.progress() as progress:
        result = run_audit(
            root, fresh=fresh, update_lock=update_lock, list_unused=unused, progress=progress
        )
    if as_json:
        terminal.print_json(result.to_json())
        if result.verdict == Verdict.BROKEN and not result.errors:
            terminal.complain(f"The build failed.\n{result.build_log}")
    else:
        terminal.show_audit(result)
    raise typer.Exit(0 if result.verdict == Verdict.CLEAN else 1)
