"""A write that an interruption cannot leave half done, and that respects the file it replaces."""

import os
import stat
import uuid
from contextlib import suppress
from pathlib import Path


def require_writable(path: Path) -> None:
    """Raise `OSError` now if `write_atomically` would."""
    if path.is_dir():
        raise IsADirectoryError(f"{path} cannot be written: it is a folder.")
    if path.exists() and not (os.access(path, os.W_OK) and path.stat().st_mode & 0o222):
        raise PermissionError(f"{path} cannot be written: it is read-only.")
    if not _in_place(path) and not os.access(path.resolve().parent, os.W_OK):
        raise PermissionError(f"{path} cannot be written: its folder is missing or read-only.")


def write_atomically(path: Path, text: str, *, private: bool = False) -> None:
    """Replace the contents of `path`, so that a reader finds all of the old or all of the new.

    A file that is there keeps its mode, its owner and its links. A new one that is `private` can be
    read by its owner alone. A device or a pipe is written to, and so is a file with several names.
    """
    require_writable(path)
    if _in_place(path):
        with path.open("a" if _is_stream(path) else "w", encoding="utf-8", newline="\n") as file:
            file.write(text)
        return
    path = path.resolve()
    old = path.stat() if path.exists() else None
    draft = path.with_name(f".formal-{uuid.uuid4().hex}")
    try:
        draft.touch(0o600 if private or old else 0o666, exist_ok=False)
        with draft.open("w", encoding="utf-8", newline="\n") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        if old:
            with suppress(PermissionError):
                os.chown(draft, old.st_uid, old.st_gid)
            draft.chmod(stat.S_IMODE(old.st_mode))
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _is_stream(path: Path) -> bool:
    """Such as `/dev/stdout`, even where that leads to an ordinary file."""
    return str(path.absolute()).startswith(("/dev/std", "/dev/fd/", "/proc/"))


def _in_place(path: Path) -> bool:
    return path.exists() and (_is_stream(path) or not path.is_file() or path.stat().st_nlink > 1)
