"""The `formal` command."""

import sys
from importlib import import_module
from typing import Annotated, Any

import typer

from formal.cli.endings import explain, outlive_closed_pipes, unwind_on_signals
from formal.cli.lazy import lazy_group

# Each command's module below `formal.cli`, and the function or the `Typer` in it.
_COMMANDS = {
    "certify": ("certify", "app"),
    "check": ("check", "check"),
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


def _add(holder: typer.Typer, name: str) -> None:
    module, member = _COMMANDS[name]
    found = getattr(import_module(f"formal.cli.{module}"), member)
    if isinstance(found, typer.Typer):
        holder.add_typer(found, name=name)
    else:
        holder.command(name, **_PASSED_ON if name == "lake" else {})(found)


app = typer.Typer(
    cls=lazy_group(_COMMANDS, _add),
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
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
    except (SystemExit, KeyboardInterrupt):
        raise
    except BaseException as error:  # Python's own exit code, 1, would read as a verdict
        from formal.terminal import complain

        complain(explain(error))
        sys.exit(2)
