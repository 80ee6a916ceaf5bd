"""`formal check`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from formal import terminal
from formal.atomic import write_atomically
from formal.cli.certify.issue import Json, Lean, exit_codes, require_writable
from formal.terminal.certificate import comparison, show_certificate, warn_of_words


def check(
    path: Annotated[Path, typer.Argument(metavar="CERT", help="A certificate.")],
    data: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also check that it is about this file.")
    ] = None,
    as_json: Json = False,
    lean: Lean = None,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save a page that explains the claim.")
    ] = None,
) -> None:
    """Have Lean's kernel check a certificate, whoever made it."""
    from formal.certify.checking import parse
    from formal.certify.files import read_json
    from formal.certify.kernel import certified

    with exit_codes(), terminal.progress() as progress:
        require_writable([lean, html], [path, data])
        document = read_json(path)
        certificate = parse(document)
        if data:
            certificate.compare(data)
        certified(certificate, progress)
    assert isinstance(document, dict)
    if differing := [k for k, words in certificate.words().items() if document.get(k) != words]:
        warn_of_words(differing)
    if lean:
        write_atomically(lean, certificate.lean())
    compared = comparison(certificate, data) if data else ""
    if html:
        from formal.report.certificate import certificate_page

        write_atomically(html, certificate_page(certificate, compared))
    if as_json:
        sys.stdout.write(certificate.text())
    else:
        show_certificate(certificate, compared)
