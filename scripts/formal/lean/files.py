"""The cache folder, locks, folders that are filled once, digests and kept values."""

import hashlib
import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from shutil import rmtree
from typing import Any

from platformdirs import user_cache_path

from formal.atomic import write_atomically
from formal.lean.process import pause

_PACKAGE = Path(__file__).resolve().parents[1]
BUNDLED = _PACKAGE / "_library"
"""Where a wheel carries the library. A checkout has no such folder."""


def library_sources() -> Path:
    """The copy of the library that came with this package, which may be read-only."""
    return BUNDLED if BUNDLED.is_dir() else _PACKAGE.parents[1]


def cache_folder() -> Path:
    """The user's cache folder for this tool. All of it can be deleted at any time."""
    return user_cache_path("formal")


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Wait until no other process or thread holds this lock file, and hold it."""
    from filelock import FileLock, Timeout  # slow to load

    lock = FileLock(path, blocking=False)
    while not lock.is_locked:
        try:
            lock.acquire()
        except Timeout:
            pause()
    try:
        yield
    finally:
        lock.release()


def fill_once(folder: Path, fill: Callable[[Path], object]) -> Path:
    """Have `fill` make the contents of `folder`, unless an earlier call has finished doing so.

    The folder is filled in place, because a conda environment cannot be moved. A marker that is
    written last tells a finished folder from an interrupted one, and a lock lets one process in.
    """
    marker = folder / ".complete"
    if not marker.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with locked(folder.with_name(f"{folder.name}.lock")):
            if not marker.exists():
                if folder.exists():
                    rmtree(folder)
                folder.mkdir()
                fill(folder)
                marker.touch()
    return folder


def digest(*parts: str) -> str:
    """The SHA-256 of some strings."""
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()


def file_digest(path: Path) -> str | None:
    """The SHA-256 of a file's contents, if there is such a file."""
    return hashlib.sha256(path.read_bytes()).hexdigest() if path.is_file() else None


def digest_files(root: Path, paths: Iterable[Path]) -> str:
    """The SHA-256 of some files: their contents, and their names below `root`."""
    parts = []
    for path in sorted(paths):
        parts += [path.relative_to(root).as_posix(), file_digest(path) or ""]
    return digest(*parts)


def stamp(path: Path) -> str | None:
    """Changes whenever a file is written or replaced, even if its modification time is put back."""
    try:
        status = path.stat()
    except FileNotFoundError:
        return None
    return f"{status.st_ino} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


def remember(path: Path, key: str, value: object) -> None:
    """Keep a JSON value in a file, after a line that ties it to a key."""
    text = json.dumps(value)
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, f"{digest(key, text)}\n{text}")


def recall(path: Path, key: str) -> Any:
    """The value that was kept under this key. A missing or damaged file gives `None`."""
    try:
        seal, _, text = path.read_text(encoding="utf-8", errors="replace").partition("\n")
    except FileNotFoundError:
        return None
    return json.loads(text) if seal == digest(key, text) else None
