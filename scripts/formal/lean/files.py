"""The cache folder, locks, folders that are filled once, and digests."""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from shutil import rmtree

from filelock import FileLock, Timeout
from platformdirs import user_cache_path

from formal.lean.process import pause


def cache_folder() -> Path:
    """The user's cache folder for this tool. All of it can be deleted at any time."""
    return user_cache_path("formal")


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Wait until no other process or thread holds this lock file, and hold it."""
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


def digest_files(root: Path, paths: Iterable[Path]) -> str:
    """The SHA-256 of some files: their contents, and their names below `root`."""
    parts = []
    for path in sorted(paths):
        with path.open("rb") as file:
            contents = hashlib.file_digest(file, "sha256").hexdigest()
        parts += [path.relative_to(root).as_posix(), contents]
    return digest(*parts)
