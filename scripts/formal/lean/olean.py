"""What the header of a compiled module tells, without Lean."""

import struct
from dataclasses import dataclass
from pathlib import Path

# The mark, the format, flags, Lean's version and commit, then the addresses of the file and of its
# root object, which is the last thing in it.
_HEADER = struct.Struct("<5sBB33s40sQQ")
_OBJECT = struct.Struct("<IH")  # a reference count, and the size
_FORMAT = 2
_ALIGNMENT = 8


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
    mark, form, _, version, commit, _, _ = _HEADER.unpack(header)
    if (mark, form) != (b"olean", _FORMAT):
        return None
    return Maker(*(text.rstrip(b"\0").decode(errors="replace") for text in (version, commit)))


def is_cut_short(path: Path) -> bool:
    """Whether a compiled file lacks its end. One in a format unknown here passes."""
    size = path.stat().st_size
    if size < _HEADER.size:
        return True
    with path.open("rb") as file:
        mark, form, _, _, _, base, root = _HEADER.unpack(file.read(_HEADER.size))
        if (mark, form) != (b"olean", _FORMAT):
            return bool(mark != b"olean")
        if root < base:  # it adds nothing to an earlier part of the module
            return False
        if root - base > size - _OBJECT.size:
            return True
        file.seek(root - base)
        _, length = _OBJECT.unpack(file.read(_OBJECT.size))
        return bool(length == 0 or root - base + length > size or size % _ALIGNMENT)
