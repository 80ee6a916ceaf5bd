"""The `formal` command."""

import sys
from importlib.metadata import version
from typing import Annotated

import typer

from formal import terminal
from formal.cli import benchmark, certify, project
from formal.cli.audit import audit as audit_command
from formal.cli.certify.check import check
from formal.cli.endings import outlive_closed_pipes, unwind_on_signals
from formal.cli.verify import report, sanity
from formal.cli.verify import verify as verify_command
from formal.lean import LeanError

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


app.add_typer(certify.app, name="certify")
for _command in (check, audit_command, verify_command, report, project.build, sanity):
    app.command()(_command)
app.command("benchmark")(benchmark.command)
app.command(
    add_help_option=False,
    context_settings={
        "allow_extra_args": True,
        "allow_interspersed_args": False,
        "ignore_unknown_options": True,
    },
)(project.lake)


def _print_version(asked: bool) -> None:
    if asked:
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
    except (LeanError, OSError) as error:
        terminal.complain(str(error))
        sys.exit(2)
