"""What the certificate commands share: their options, their exit codes and their output."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from formal import terminal
from formal.atomic import write_atomically
from formal.terminal.certificate import show_certificate

if TYPE_CHECKING:
    from formal.certify import Certificate

File = Annotated[Path, typer.Argument(metavar="FILE", help="A CSV file with a header.")]
OptionalFile = Annotated[
    Path | None, typer.Argument(metavar="[FILE]", help="A CSV file with a header.")
]
Label = Annotated[str, typer.Option(metavar="COL", help="The column of the true labels.")]
Model = Annotated[
    Path,
    typer.Option("--model", metavar="MODEL", help="JSON with coef, intercept and classes."),
]
Confidence = Annotated[str, typer.Option(metavar="C", help="Between 0 and 1.")]
Out = Annotated[Path | None, typer.Option(metavar="CERT", help="Save the certificate.")]
Json = Annotated[bool, typer.Option("--json", help="Print the certificate.")]
Lean = Annotated[Path | None, typer.Option(metavar="FILE", help="Save the claim as a theorem.")]


@contextmanager
def exit_codes() -> Iterator[None]:
    """End a refusal with its message, and 1 for a rejected claim or 2 for unusable input."""
    from formal.certify import InputError, Rejected

    try:
        yield
    except (InputError, Rejected) as error:
        terminal.complain(str(error))
        raise typer.Exit(1 if isinstance(error, Rejected) else 2) from None


def require_writable(outputs: list[Path | None], inputs: list[Path | None]) -> None:
    """Refuse, before any long work, an output that cannot be written or would replace an input."""
    from formal.certify import InputError

    taken = {path.resolve() for path in inputs if path}
    for path in filter(None, outputs):
        if path.resolve() in taken:
            raise InputError(f"Writing {path} would replace another file of this command.")
        if path.is_dir() or not path.absolute().parent.is_dir():
            raise InputError(f"{path} cannot be written: it is a folder, or its folder is missing.")
        taken.add(path.resolve())


def issue(
    search: "Callable[[], Certificate]",
    out: Path | None,
    as_json: bool,
    lean: Path | None,
    *inputs: Path | None,
) -> None:
    """Search for a certificate, have the kernel check it, then save and show it."""
    from formal.certify.kernel import certified

    with exit_codes(), terminal.progress() as progress:
        require_writable([out, lean], list(inputs))
        progress("Searching", 0, None)
        certificate = certified(search(), progress)
    if out:
        certificate.save(out)
    if lean:
        write_atomically(lean, certificate.lean())
    if as_json:
        sys.stdout.write(certificate.text())
    else:
        show_certificate(certificate, f"Saved. Anyone can run: formal check {out}" if out else "")
