"""The arguments that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from formal.lean import ProjectError
from formal.lean.lake import is_lake_project, projects_below

Json = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
Fresh = Annotated[bool, typer.Option("--fresh", help="Use nothing that an earlier run kept.")]


def project_around() -> Path | None:
    """The Lake project that the working folder is in. It is an error if there is one only below."""
    here = Path.cwd()
    if around := next(filter(is_lake_project, [here, *here.parents]), None):
        return around
    if below := projects_below(here):
        raise ProjectError(
            f"{here} is not in a Lake project. Give the project's folder: {', '.join(below)}."
        )
    return None
