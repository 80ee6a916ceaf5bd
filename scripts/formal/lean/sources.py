"""The Lean files in a folder, and the names of their modules."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any


def module_name(parts: Iterable[str]) -> str:
    """A module's name as Lean reads it, from the parts of its path."""
    return ".".join(p if p.isascii() and p.isidentifier() else f"«{p}»" for p in parts)


def module_parts(name: str) -> tuple[str, ...]:
    """The parts of a module's path, from its name."""
    return tuple(quoted or plain for quoted, plain in re.findall(r"«(.*?)»|([^.]+)", name))


def is_core(name: str) -> bool:
    """Whether a module comes with Lean."""
    return module_parts(name)[:1] in {("Init",), ("Std",), ("Lean",), ("Lake",)}


def real(path: Path | str) -> Path:
    """The path without links. `Path.resolve` raises on a loop of them."""
    return Path(os.path.realpath(path))


def library_modules(library: dict[str, Any], sources: Path) -> Iterator[tuple[str, Path]]:
    """What Lake can build: whatever a glob matches, and whatever is below a root that one does."""
    for _, file, folder in _globs(library, sources):
        paths = [*([file] if file else []), *(lean_files(folder) if folder else [])]
        for path in filter(Path.is_file, paths):
            yield module_name(path.relative_to(sources).with_suffix("").parts), path


def missing_sources(library: dict[str, Any], sources: Path, is_default: bool) -> Iterator[Path]:
    """Where a library's roots and globs promise a file and there is none.

    A library that is only a name for a folder needs no root file, unless `lake build` builds it.
    """
    is_folder = not (is_default or library.keys() & {"roots", "globs"})
    for glob, file, folder in _globs(library, sources):
        is_empty = folder is None or not any(lean_files(folder))
        if file and not file.is_file() and (is_empty or not is_folder):
            yield file
        elif folder and glob.endswith(".+") and is_empty:
            yield folder


def _globs(
    library: dict[str, Any], sources: Path
) -> Iterator[tuple[str, Path | None, Path | None]]:
    """Each glob, with the file that it names and the folder that it covers, if it does."""
    roots = library.get("roots", [library["name"]])
    globs = library.get("globs", roots)
    for glob in [globs] if isinstance(globs, str) else globs:
        name = glob.removesuffix(".*").removesuffix(".+")
        folder = sources.joinpath(*module_parts(name))
        file = None if glob.endswith(".+") else folder.with_name(f"{folder.name}.lean")
        yield glob, file, folder if glob != name or name in roots else None


def lean_files(folder: Path, skipped: frozenset[Path] = frozenset()) -> Iterator[Path]:
    """The Lean files below a folder, but for those in the folders `skipped`.

    Hidden files are editors' leftovers. Links are followed, as Lean follows them, unless they lead
    back to a folder on the way there.
    """
    if not folder.is_dir() or (here := real(folder)) in skipped:
        return
    for path in sorted(folder.iterdir()):
        if path.name.startswith("."):
            continue
        if path.is_dir():
            yield from lean_files(path, skipped | {here, *here.parents})
        elif path.suffix == ".lean":
            yield path
