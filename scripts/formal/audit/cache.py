"""What earlier audits of a project worked out, kept under the hashes of their inputs."""

from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

from formal.lean.files import locked, recall, remember


class Cache:
    """One JSON value for each name, valid for as long as its key stays the same."""

    def __init__(self, root: Path, *, fresh: bool) -> None:
        self._folder = root / ".lake" / "formal"
        self._folder.mkdir(parents=True, exist_ok=True)
        self._fresh = fresh

    def locked(self, name: str = "") -> AbstractContextManager[None]:
        """Keeps other audits out while entries that belong together are read and written."""
        return locked(self._folder / f"{name}.lock")

    def get(self, name: str, key: str) -> Any:
        """The value stored under this key, or `None`."""
        return None if self._fresh else recall(self._folder / f"{name}.kept", key)

    def put(self, name: str, key: str, value: object) -> None:
        """Store a value, in place of any earlier one of that name."""
        remember(self._folder / f"{name}.kept", key, value)
