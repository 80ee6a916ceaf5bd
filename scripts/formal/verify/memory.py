"""What a run keeps for the next: whatever Python computed, under a hash of all its inputs."""

import platform
import sys
from collections.abc import Callable
from functools import cache
from importlib.metadata import distributions
from pathlib import Path
from typing import Any

from formal.audit.cache import Cache
from formal.lean.files import digest, digest_files

_PACKAGE = Path(__file__).parents[1]


@cache
def _tool_version() -> str:
    """Changes with this package's files, with any installed package's version, and with Python."""
    suffixes = (".py", ".html", ".css", ".js")
    files = [path for path in _PACKAGE.rglob("*") if path.suffix in suffixes]
    installed = sorted({f"{each.name} {each.version}" for each in distributions()})
    return digest(digest_files(_PACKAGE, files), sys.version, platform.platform(), *installed)


def remembered(store: Cache, name: str, inputs: object, compute: Callable[[], Any]) -> Any:
    """The JSON value that `compute` gives, which depends only on the tool and on `repr(inputs)`."""
    key = digest(_tool_version(), repr(inputs))
    if (value := store.get(name, key)) is None:
        store.put(name, key, value := compute())
    return value
