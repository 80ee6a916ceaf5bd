"""The `formal` command."""

import sys
from collections import UserDict
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from formal.cli.endings import explain, outlive_closed_pipes, unwind_on_signals

# Each command's module below `formal.cli`, and the function or the `Typer` in it.
_COMMANDS = {
    "certify": ("certify", "app"),
    "check": ("certify.check", "check"),
    "audit": ("audit", "audit"),
    "verify": ("verify", "verify"),
    "report": ("verify", "report"),
    "build": ("project", "build"),
    "sanity": ("verify", "sanity"),
    "benchmark": ("benchmark", "command"),
    "lake": ("project", "lake"),
}
# `formal lake` reads none of its arguments.
_PASSED_ON: dict[str, Any] = {
    "add_help_option": False,
    "context_settings": {
        "allow_extra_args": True,
        "allow_interspersed_args": False,
        "ignore_unknown_options": True,
    },
}


class _Commands(UserDict[str, Any]):
    """A command is imported when it is looked up, so that none pays for another's imports."""

    def __getitem__(self, name: str) -> Any:
        module, member = self.data[name]
        found = getattr(import_module(f"formal.cli.{module}"), member)
        holder = typer.Typer(add_completion=False)
        if isinstance(found, typer.Typer):
            holder.add_typer(found, name=name)
        else:
            holder.command(name, **_PASSED_ON if name == "lake" else {})(found)
        return typer.main.get_group(holder).commands[name]


class _Group(TyperGroup):
    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self.commands = _Commands(_COMMANDS)


app = typer.Typer(
    cls=_Group, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False
)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"formal {version('formal-lean')}")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Build, audit and cross-check machine-checked machine-learning theory."""


def main() -> None:
    """Run the command. Whatever keeps it from running ends in a message and exit code 2."""
    unwind_on_signals()
    outlive_closed_pipes()
    try:
        app(prog_name="formal")
    except Exception as error:  # Python's own exit code, 1, would read as a verdict
        from formal.terminal import complain

        complain(explain(error))
        sys.exit(2)
