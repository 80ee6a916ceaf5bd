"""The text of a user's file, and JSON with its decimals intact."""

import json
from pathlib import Path

from formal.certify.errors import InputError

MAX_BYTES = 200_000_000


def read_text(path: Path) -> str:
    """The text of a UTF-8 file that is within the size limit."""
    with path.open("rb") as file:
        contents = b"" if (large := path.stat().st_size > MAX_BYTES) else file.read(MAX_BYTES + 1)
    if large or len(contents) > MAX_BYTES:
        raise InputError(f"{path} is past the limit of {MAX_BYTES // 10**6} MB.")
    try:
        return contents.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise InputError(
            f"{path} is not UTF-8 text (see byte {error.start}). Save it with that encoding."
        ) from None


def read_json(path: Path) -> object:
    """The value in a JSON file. A number with a point or an exponent is kept as its text."""
    text = read_text(path)
    try:
        return json.loads(text, parse_float=str, parse_constant=str, object_pairs_hook=_object)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not valid JSON: {error}") from None


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    # Readers differ on which of two equal keys counts, so one could show what was not checked.
    if len(fields := dict(pairs)) < len(pairs):
        raise ValueError("an object has the same key twice")
    return fields
