"""`formal build` and `formal lake`."""

import os
from typing import TYPE_CHECKING

import typer

from formal import terminal
from formal.cli.options import ProjectPath, project_root
from formal.lean import Project, find_toolchain

if TYPE_CHECKING:
    pass


def build(path: ProjectPath = None) -> None:
    """Build every module, whether or not anything imports it."""
    project = Project(project_root(path))
    with terminal.progress() as progress:
        result = project.build(progress=progress)
    print(result.complaints())
    raise typer.Exit(0 if result.succeeded else 1)


def lake(context: typer.Context) -> None:
    """Run the pinned toolchain's `lake` in this folder, with the arguments that follow."""
    toolchain = find_toolchain()
    os.execve(toolchain.lake, [str(toolchain.lake), *context.args], toolchain.environment())
