"""`formal certify`. Each kind's command is derived from its declaration."""

import sys
from collections.abc import Iterator
from inspect import Parameter
from pathlib import Path
from typing import Annotated, Any

import typer

from formal import terminal
from formal.certify import Certificate, InputError, Rejected
from formal.certify.kernel import certified
from formal.certify.kinds import KINDS, kind_named
from formal.certify.making import find
from formal.certify.options import options_of
from formal.cli import certificates as shared
from formal.cli.certificates import option
from formal.cli.lazy import lazy_group
from formal.data.tables import Reading
from formal.terminal.certificate import show_certificate

_TABLE = "A table with a header: CSV, xlsx, Parquet or JSON Lines. - is standard input."
_OUT = option("out", Path | None, "CERT", "Save the certificate.", panel="Output")
_WITH_ROWS = option(
    "with_rows",
    bool | None,
    None,
    "Put the rows in the certificate, for all to read.",
    panel="Output",
)


def _parameters(kind: type[Certificate]) -> Iterator[Parameter]:
    if kind.columns:
        file = Annotated[Path | None, typer.Argument(metavar="FILE", help=_TABLE)]
        yield Parameter("file", Parameter.KEYWORD_ONLY, default=None, annotation=file)
    yield from shared.column_options([*kind.columns, *kind.optional_columns])
    for name, flag, declared, field in options_of(kind.Options):
        text = list[str] | None if declared.repeat else Path | None if declared.load else str | None
        default = field.default if isinstance(field.default, str) else False
        form = text if declared.metavar else bool | None
        yield option(
            name,
            form,
            declared.metavar,
            declared.help,
            flag,
            default=default,
            required=field.is_required(),
        )
    yield _OUT
    yield from [_WITH_ROWS, *shared.OUTPUT, *shared.READING] if kind.columns else shared.OUTPUT


def _issue(kind: type[Certificate], given: dict[str, Any]) -> None:
    """Search for a certificate, have the kernel check it, then save and show it."""
    file, out, with_rows = given.pop("file", None), given.pop("out"), given.pop("with_rows", None)
    output = shared.taken(given, shared.OUTPUT)
    how = Reading.read(shared.taken(given, shared.READING) if kind.columns else {})
    columns = {role: given.pop(role) for role in [*kind.columns, *kind.optional_columns]}
    if file is None and (
        named := next((role for role, name in columns.items() if name), with_rows and "with-rows")
    ):
        raise InputError(f"--{named} needs FILE, which is not given.")
    shared.require_outputs([out, output.get("lean"), output.get("html")], [file, *given.values()])
    with terminal.progress() as progress:
        progress("Searching", 0, None)
        certificate = certified(find(kind, given, columns, file=file, how=how), progress)
    if out:
        certificate.save(out, with_rows=bool(with_rows))
    shared.write_outputs([(certificate, out)], output)
    if output.get("json"):
        sys.stdout.write(certificate.text(with_rows=bool(with_rows)))
    else:
        needs = file if certificate.about_rows and not with_rows else None
        show_certificate(certificate, saved=out, data=needs, with_rows=bool(with_rows))
    if not certificate.met:
        raise typer.Exit(shared.UNMET)


def _add(holder: typer.Typer, name: str) -> None:
    kind = kind_named(name)

    def command(**given: Any) -> None:
        try:
            _issue(kind, given)
        except (InputError, Rejected) as error:
            terminal.complain(str(error))
            raise typer.Exit(shared.exit_code(error)) from None

    holder.command(name, help=(kind.__doc__ or "").partition("\n")[0])(
        shared.with_parameters(command, _parameters(kind))
    )


app = typer.Typer(
    cls=lazy_group(KINDS, _add),
    no_args_is_help=True,
    help="Get a kernel-checked answer about your own data.",
)
