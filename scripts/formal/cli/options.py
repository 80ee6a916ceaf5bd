"""The arguments that several commands share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from formal.lean import library_root
from formal.lean.lake import is_lake_project

if TYPE_CHECKING:
    pass

ProjectPath = Annotated[
    Path | None,
    typer.Argument(
        help="A Lake project. By default the one around this folder, or else the Formal library."
    ),
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
Fresh = Annotated[bool, typer.Option("--fresh", help="Use nothing that an earlier run kept.")]


def project_root(path: Path | None) -> Path:
    """The project that a command works on."""
    around = filter(is_lake_project, [Path.cwd(), *Path.cwd().parents])
    return path or next(around, None) or library_root()
