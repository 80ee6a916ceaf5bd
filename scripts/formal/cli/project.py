"""`formal build` and `formal lake`."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from formal import terminal
from formal.cli.options import project_around
from formal.lean import Project, ProjectError, find_toolchain, library_root
from formal.lean.toolchain import pinned_version

_BUILDING = {"build", "exe", "exec", "lean", "lint", "query", "serve", "test"}
_PATH = "A Lake project. By default the one around this folder, or else the Formal library."


def build(path: Annotated[Path | None, typer.Argument(help=_PATH)] = None) -> None:
    """Build every module, whether or not anything imports it."""
    project = Project(path or project_around() or library_root())
    with terminal.progress() as progress:
        result = project.build(progress=progress)
    print(result.complaints())
    raise typer.Exit(0 if result.succeeded else 1)


def lake(context: typer.Context) -> None:
    """Run the `lake` that this folder pins, with the arguments that follow."""
    toolchain = find_toolchain(pinned_version(Path.cwd()))
    if _BUILDING.intersection(context.args) and Path(".lake").is_dir():
        with suppress(ProjectError):  # Lake is about to say it
            project = Project(Path.cwd())
            if foreign := project.foreign_build():
                project.announce_rebuild(*foreign)
    os.execve(toolchain.lake, [str(toolchain.lake), *context.args], toolchain.environment())
