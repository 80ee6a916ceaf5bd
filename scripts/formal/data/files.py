"""The bytes and the text of a user's file, and JSON with its decimals intact."""

import gzip
import json
import sys
import zlib
from io import BytesIO, TextIOWrapper
from pathlib import Path

from charset_normalizer import from_bytes

from formal.data.errors import InputError

MAX_BYTES = 200_000_000


def read_bytes(path: Path) -> bytes:
    """The contents of a file, a pipe or, for `-`, standard input, with any gzip undone."""
    with sys.stdin.buffer if str(path) == "-" else path.open("rb") as file:
        contents = file.read(MAX_BYTES + 1)
    try:
        if contents.startswith(b"\x1f\x8b") and len(contents) <= MAX_BYTES:
            contents = gzip.GzipFile(fileobj=BytesIO(contents)).read(MAX_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"{path} is a damaged gzip file: {error}") from None
    if len(contents) > MAX_BYTES:
        raise InputError(f"{path} is past the limit of {MAX_BYTES // 10**6} MB.")
    return contents


def text_of(contents: bytes) -> TextIOWrapper:
    """The lines of some text, with their endings as they are."""
    # The library's own ranking is made for prose, and on a table it can prefer cp1252 to UTF-8.
    order = ["utf_8", "utf_16", "cp1252"]
    found = from_bytes(contents, cp_isolation=order, threshold=100, preemptive_behaviour=False)
    if not (fitting := [name for match in found for name in match.could_be_from_charset]):
        raise InputError("It is not text in UTF-8, UTF-16 or Windows-1252.")
    encoding = min(fitting, key=order.index).replace("utf_8", "utf_8_sig")
    return TextIOWrapper(BytesIO(contents), encoding, newline="")


def read_json(path: Path) -> object:
    """The value in a JSON file."""
    contents = read_bytes(path)
    try:
        return parse_json(text_of(contents).read())
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


class Numeral(str):
    """The text of a value that was stored as a number, so that its point is a decimal point."""

    __slots__ = ()


def parse_json(text: str) -> object:
    """A number with a point or an exponent is kept as its text."""
    try:
        return json.loads(text, parse_float=Numeral, parse_constant=str, object_pairs_hook=_object)
    except (ValueError, RecursionError) as error:
        raise InputError(f"It is not valid JSON: {error}") from None


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    # Readers differ on which of two equal keys counts, so one could show what was not checked.
    if len(fields := dict(pairs)) < len(pairs):
        raise ValueError("an object has the same key twice")
    return fields
