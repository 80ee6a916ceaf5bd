"""Read a certificate that anyone may have written, and check it."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from formal.certify import format1
from formal.certify.certificate import VERSION, WORDS, Certificate
from formal.certify.comparing import compare
from formal.certify.errors import Rejected
from formal.certify.kernel import certified
from formal.certify.kinds import KINDS, kind_named
from formal.certify.source import Cells
from formal.data.column import cell, within_limit
from formal.data.errors import InputError, shown
from formal.data.files import read_json
from formal.data.tables import Reading
from formal.lean.lake import OnProgress, no_progress


def check(
    certificate: Certificate | Mapping[str, object] | Path | str,
    data: object = None,
    *,
    model: object = None,
    delimiter: str | None = None,
    decimal: str | None = None,
    quotes: bool | None = None,
    sheet: str | None = None,
    literal: Iterable[object] = (),
    progress: OnProgress = no_progress,
    **columns: str | None,
) -> Certificate:
    """Have the kernel check a certificate, given as an object, as JSON data or by its path.

    With `data`, a file or a data frame, the claim must be about those rows. `label="y"` and the
    like name their columns, where the certificate does not. With `model`, it must be about that
    one. Raises `Rejected` if they differ or the kernel refuses, and `InputError` if the claim
    cannot be checked.
    """
    document: Any = certificate
    if isinstance(certificate, Certificate):
        document = certificate.to_json(with_rows=certificate.about_rows and certificate.has_cells)
    elif isinstance(certificate, str | Path):
        document = read_json(Path(certificate))
    parsed = parse(document)
    old = document["version"] == 1
    words = format1.words(parsed) if old else parsed.words()
    how = Reading.of(
        delimiter=delimiter,
        decimal=decimal,
        quotes=quotes,
        sheet=sheet,
        literal=[literal] if isinstance(literal, str) else list(map(cell, literal)),
    )
    parsed = compare(parsed, data, model, columns, how, loose=old)
    try:
        certified(parsed, progress)
    except Rejected as error:
        raise Rejected(f"{error} {_blame(parsed)}".strip()) from None
    altered = [name for name in WORDS if document.get(name) != words[name]]
    if wrong := altered + parsed.discrepancies():
        raise Rejected(
            f"The file was altered. These do not follow from its numbers: {', '.join(wrong)}."
        )
    return parsed


def parse(document: object) -> Certificate:
    """The certificate in some JSON data, with any rows that it holds. Only its form is checked."""
    if not isinstance(document, Mapping) or not {"version", "kind"} <= document.keys():
        raise InputError("This is no certificate: it has no version and kind.")
    version, kind = document["version"], document["kind"]
    if type(version) is not int or version < 1:
        raise InputError(f"This is no certificate: its version is {shown(version)}.")
    if version > VERSION:
        raise InputError(
            f"The certificate has version {version}, and this release of formal reads up to "
            f"version {VERSION}. Install a newer release."
        )
    if not isinstance(kind, str) or kind not in KINDS:
        raise InputError(
            f"The certificate has the kind {shown(kind)}, and this release of formal knows "
            f"{', '.join(KINDS)}."
        )
    fields = {name: value for name, value in document.items() if name not in WORDS}
    try:
        if version == 1:
            return format1.migrated(fields)
        rows = _rows(fields.pop("rows", None))
        return kind_named(kind).read(fields).holding(rows)
    except InputError as error:
        raise InputError(f"This is no {kind} certificate: {error}") from None


def _rows(stored: object) -> Cells | None:
    try:
        rows = TypeAdapter[Cells | None](Cells | None).validate_python(stored)
    except ValidationError:
        raise InputError("rows must have a list of texts for each column") from None
    within_limit(sum(map(len, (rows or {}).values())))
    return rows


def _blame(certificate: Certificate) -> str:
    """Which results are not those that the inputs give. It explains a verdict, and makes none."""
    with suppress(InputError):
        cells = certificate.cells if certificate.has_cells else {}
        found = certificate.search(certificate.inputs, cells)
        honest = certificate.of(inputs=certificate.inputs, **found).bounds()
        faults = [
            f"{name} is {shown(value)}, where the inputs give {shown(honest.get(name))}"
            for name, value in certificate.bounds().items()
            if value != honest.get(name)
        ]
        if faults:
            return f"In this certificate, {'; '.join(faults[:5])}."
        return "Its results are those of its inputs, so its stored choices are at fault."
    return ""
