"""`formal benchmark`."""

from dataclasses import asdict
from typing import Annotated, Literal

import typer

from formal import terminal
from formal.cli.options import Json
from formal.terminal.benchmark import show_benchmark, show_certificate_benchmark

Only = Annotated[Literal["library", "certificates"] | None, typer.Option(help="Time one part.")]


def command(as_json: Json = False, only: Only = None) -> None:
    """Time a cold build, the audit, the checks, the numerics and the certificates."""
    from formal.benchmark import measure, measure_certificates

    with terminal.progress() as progress:
        library = None if only == "certificates" else measure(progress)
        certificates = None if only == "library" else measure_certificates(progress)
    if as_json:
        fields = library.to_json() if library else {}
        terminal.print_json(fields | {"certificates": certificates and asdict(certificates)})
        return
    if certificates:
        show_certificate_benchmark(certificates)
    if library:
        show_benchmark(library)
