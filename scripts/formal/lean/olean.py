"""What the header of a compiled module tells, without Lean."""

import struct
from dataclasses import dataclass
from pathlib import Path

_HEADER = struct.Struct("<5sBB33s40s")  # the mark, the format, flags, Lean's version and commit
_FORMAT = 2


@dataclass(frozen=True)
class Maker:
    """The Lean that compiled something."""

    version: str
    commit: str


def latest_maker(folder: Path) -> Maker | None:
    """The Lean that last compiled a module into a folder, if any did."""
    files = [path for path in folder.rglob("*.olean") if path.is_file()]
    if not files:
        return None
    with max(files, key=lambda path: path.stat().st_mtime_ns).open("rb") as file:
        header = file.read(_HEADER.size)
    if len(header) < _HEADER.size:
        return None
    mark, form, _, version, commit = _HEADER.unpack(header)
    if (mark, form) != (b"olean", _FORMAT):
        return None
    return Maker(*(text.rstrip(b"\0").decode(errors="replace") for text in (version, commit)))
