"""What `formal certify` and `formal check` share: options, output files and exit codes."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from inspect import Parameter, Signature
from pathlib import Path
from typing import Annotated, Any

import typer

from formal.atomic import require_writable, write_atomically
from formal.certify import Certificate, InputError, Rejected
from formal.certify.options import ROLES

REJECTED, UNUSABLE, UNMET = 1, 2, 3


def option(
    name: str, kind: object, metavar: str | None, help: str, flag: str = "", **settings: Any
) -> Parameter:
    """A parameter of a command. It is None unless it is given."""
    declared = typer.Option(
        flag or f"--{name.replace('_', '-')}",
        metavar=metavar,
        help=help,
        show_default=settings.get("default", False),
        rich_help_panel=settings.get("panel"),
    )
    default = Parameter.empty if settings.get("required") else None
    return Parameter(
        name, Parameter.KEYWORD_ONLY, default=default, annotation=Annotated[kind, declared]
    )


def column_options(roles: Iterable[str]) -> list[Parameter]:
    """An option that names the column of each role."""
    return [option(role, str | None, "COL", ROLES[role]) for role in roles]


_PANEL = "If the file is ambiguous"
READING = [
    option("delimiter", str | None, "MARK", "What parts the cells: , ; | or tab.", panel=_PANEL),
    option("decimal", str | None, "MARK", "The decimal mark: . or ,", panel=_PANEL),
    option(
        "quotes",
        bool | None,
        None,
        "Whether quote marks enclose cells, or are plain text.",
        "--quotes/--no-quotes",
        panel=_PANEL,
    ),
    option("sheet", str | None, "NAME", "The sheet of a workbook.", panel=_PANEL),
    option(
        "literal",
        list[str] | None,
        "LABEL",
        "A label to take as it stands, though it looks like a missing value or a slip, such as NA.",
        panel=_PANEL,
    ),
]
OUTPUT = [
    option("json", bool | None, None, "Print the certificate.", panel="Output"),
    option("html", Path | None, "FILE", "Save a page that explains the result.", panel="Output"),
    option("lean", Path | None, "FILE", "Save the claim as a Lean theorem.", panel="Output"),
]


def taken(given: dict[str, Any], parameters: Sequence[Parameter]) -> dict[str, Any]:
    """Remove these options from `given`, and return those that the user set."""
    values = {each.name: given.pop(each.name) for each in parameters}
    return {name: value for name, value in values.items() if value is not None}


def require_outputs(outputs: Iterable[Path | None], inputs: Iterable[object]) -> None:
    """Refuse, before any long work, an output that cannot be written or would replace an input."""
    used = [path for path in inputs if isinstance(path, Path)]
    for path in filter(None, outputs):
        require_writable(path)
        same = (
            path.samefile(other)
            if path.exists() and other.exists()
            else path.resolve() == other.resolve()
            for other in used
        )
        if (path.is_file() or not path.exists()) and any(same):
            raise InputError(f"Writing {path} would replace another file of this command.")
        used.append(path)


def write_outputs(
    certificates: Sequence[tuple[Certificate, Path | None]], output: Mapping[str, Any]
) -> None:
    """Write `--lean` and `--html`, for checked certificates and their files."""
    if lean := output.get("lean"):
        certificate, _ = certificates[0]
        write_atomically(lean, certificate.lean(), private=certificate.about_rows)
    if html := output.get("html"):
        from formal.report.certificate import certificate_page

        write_atomically(html, certificate_page(certificates))


def exit_code(error: Exception) -> int:
    """The exit code for a refusal."""
    return REJECTED if isinstance(error, Rejected) else UNUSABLE


def with_parameters(
    command: Callable[..., None], parameters: Iterable[Parameter]
) -> Callable[..., None]:
    """A function of keyword arguments, as Typer must see it to take these parameters."""
    signature = Signature(list(parameters))
    command.__signature__ = signature  # type: ignore[attr-defined]
    command.__annotations__ = {name: each.annotation for name, each in signature.parameters.items()}
    return command
