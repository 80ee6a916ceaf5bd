"""`formal check`."""

import sys
from inspect import Parameter
from pathlib import Path
from typing import Annotated, Any

import typer

from formal import certify, terminal
from formal.certify import Certificate, InputError, Rejected
from formal.certify.options import ROLES
from formal.cli import certificates as shared
from formal.cli.certificates import option
from formal.terminal.certificate import show_certificate, show_file

_PATHS = Annotated[list[Path], typer.Argument(metavar="CERT...", help="Certificates.")]


def _check(paths: list[Path], **given: Any) -> None:
    """Have Lean's kernel check certificates, whoever made them."""
    output = shared.taken(given, shared.OUTPUT)
    try:
        if output.get("lean") and len(paths) > 1:
            raise InputError("--lean takes one certificate at a time.")
        shared.require_outputs([output.get("lean"), output.get("html")], [*paths, *given.values()])
    except InputError as error:
        terminal.complain(str(error))
        raise typer.Exit(shared.UNUSABLE) from None
    options = {name: value for name, value in given.items() if value is not None}
    checked: list[tuple[Certificate, Path | None]] = []
    codes = set()
    for path in paths:
        try:
            with terminal.progress() as progress:
                certificate = certify.check(path, progress=progress, **options)
        except (InputError, Rejected, OSError) as error:
            terminal.complain(f"{path}: {error}" if len(paths) > 1 else str(error))
            codes.add(shared.exit_code(error))
            continue
        checked.append((certificate, path))
        codes.add(0 if certificate.met else shared.UNMET)
        if not output.get("json"):
            if len(paths) > 1:
                show_file(path)
            show_certificate(certificate)
    if len(checked) == len(paths):
        shared.write_outputs(checked, output)
        if output.get("json"):
            texts = [certificate.text() for certificate, _ in checked]
            sys.stdout.write(texts[0] if len(paths) == 1 else f"[\n{','.join(texts)}]\n")
    raise typer.Exit(min(codes - {0}, default=0))


check = shared.with_parameters(
    _check,
    [
        Parameter("paths", Parameter.KEYWORD_ONLY, annotation=_PATHS),
        option("data", Path | None, "FILE", "The claim must be about the rows of this file."),
        option("model", Path | None, "MODEL", "The claim must be about this model.", "--model"),
        *shared.column_options(ROLES),
        *shared.OUTPUT,
        *shared.READING,
    ],
)
