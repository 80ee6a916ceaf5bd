"""Read a certificate that anyone may have written, and check it."""

from collections.abc import Mapping
from pathlib import Path

from formal.certify.certificate import VERSION, Certificate
from formal.certify.errors import InputError, shown
from formal.certify.files import read_json
from formal.certify.kernel import certified
from formal.certify.kinds import KINDS
from formal.lean.lake import OnProgress, no_progress


def parse(document: object) -> Certificate:
    """The certificate in some JSON data. Nothing is checked but its form."""
    if not isinstance(document, Mapping) or not {"version", "kind"} <= document.keys():
        raise InputError("This is no certificate: it has no version and kind.")
    version, kind = document["version"], document["kind"]
    if type(version) is not int or version < 1:
        raise InputError(f"This is no certificate: its version is {shown(version)}.")
    if version > VERSION:
        raise InputError(
            f"The certificate has version {version}, and this release of formal reads version "
            f"{VERSION}. Install a newer release."
        )
    if not isinstance(kind, str) or kind not in KINDS:
        raise InputError(
            f"The certificate has the kind {shown(kind)}, and this release of formal knows "
            f"{', '.join(KINDS)}."
        )
    try:
        return KINDS[kind].read(document)
    except InputError as error:
        raise InputError(f"This is no {kind} certificate: {error}") from None


def check(
    certificate: Certificate | Mapping[str, object] | Path | str,
    data: Path | str | None = None,
    *,
    progress: OnProgress = no_progress,
) -> Certificate:
    """Have the kernel check a certificate, given as an object, as JSON data or by its path.

    With `data`, that file must hold the data of the claim. Raises `Rejected` if it does not or the
    kernel refuses the claim, and `InputError` if this is no certificate.
    """
    if isinstance(certificate, Certificate):
        certificate = certificate.to_json()
    if isinstance(certificate, str | Path):
        parsed = parse(read_json(Path(certificate)))
    else:
        parsed = parse(certificate)
    if data is not None:
        parsed.compare(Path(data))
    return certified(parsed, progress)
