"""What earlier audits of a project worked out, kept under the hashes of their inputs."""

import json
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

from formal.atomic import write_atomically
from formal.lean.files import locked


class Cache:
    """One JSON value for each name, valid for as long as its key stays the same."""

    def __init__(self, root: Path, *, fresh: bool) -> None:
        self._folder = root / ".lake" / "formal"
        self._folder.mkdir(parents=True, exist_ok=True)
        self._fresh = fresh

    def locked(self) -> AbstractContextManager[None]:
        """Keeps other audits out while entries that belong together are read and written."""
        return locked(self._folder / "lock")

    def get(self, name: str, key: str) -> Any:
        """The value stored under this key, or `None`."""
        if self._fresh:
            return None
        try:
            entry = json.loads((self._folder / f"{name}.json").read_bytes())
            return entry["value"] if entry["key"] == key else None
        except (FileNotFoundError, ValueError, KeyError, TypeError):  # a damaged entry is no entry
            return None

    def put(self, name: str, key: str, value: object) -> None:
        """Store a value, in place of any earlier one of that name."""
        write_atomically(self._folder / f"{name}.json", json.dumps({"key": key, "value": value}))
