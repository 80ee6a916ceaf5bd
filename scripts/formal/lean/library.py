"""The Formal library's own Lake package: where it is, and how to run Lean on top of it."""

import shutil
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from formal.lean import files
from formal.lean.errors import ProjectError
from formal.lean.files import cache_folder, digest, file_digest, fill_once, recall, remember, stamp
from formal.lean.lake import OnProgress, Project, no_progress
from formal.lean.outputs import Outputs, direct_imports
from formal.lean.toolchain import Toolchain

_CONFIGURATION = ("lakefile.lean", "lakefile.toml", "lake-manifest.json", "lean-toolchain")
_VARIABLES = ("LEAN_PATH", "LEAN_SYSROOT")


def library_root() -> Path:
    """The folder to build the library in: the checkout, or a wheel's sources in the cache."""
    if not files.BUNDLED.is_dir():
        return files.library_sources()
    paths = filter(Path.is_file, files.BUNDLED.rglob("*"))
    contents = {path.relative_to(files.BUNDLED): path.read_bytes() for path in sorted(paths)}

    def copy_into(folder: Path) -> None:  # `copytree` would keep a read-only folder read-only
        for name, content in contents.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)

    version = files.digest_files(files.BUNDLED, (files.BUNDLED / name for name in contents))
    root = fill_once(cache_folder() / "library" / version[:16], copy_into)
    for name, content in contents.items():
        copy = root / name
        if name.suffix == ".lean" and not (copy.is_file() and copy.read_bytes() == content):
            raise ProjectError(
                f"The cached copy of the library is damaged: {name} is not as it was installed. "
                f"Delete {root} and try again."
            )
    return root


@dataclass(frozen=True)
class Lean:
    """What it takes to run Lean on a file: `run([binary, file], cwd=..., env=environment)`."""

    binary: Path
    environment: dict[str, str]


def ready(modules: Iterable[str], progress: OnProgress = no_progress) -> Lean:
    """Lean, able to import these modules of the library. Raises `LeanError` if they do not build.

    It starts no process if their sources, their compiled files, the lakefile and the toolchain are
    all as they were after an earlier call.
    """
    root, modules = library_root(), sorted(set(modules))
    record = root / ".lake" / "formal" / f"ready-{digest(*modules)[:16]}"
    key = digest(str(root), str(cache_folder()), shutil.which("lake") or "")
    state = recall(record, key)
    if state is None or not _holds(state):
        state = _build(Project(root), modules, progress)
        remember(record, key, state)
    toolchain = Toolchain(**state["toolchain"] | {"lake": Path(state["toolchain"]["lake"])})
    environment = toolchain.environment() | state["variables"]
    return Lean(Path(environment["LEAN_SYSROOT"], "bin", "lean"), environment)


def _holds(state: dict[str, Any]) -> bool:
    return all(file_digest(Path(path)) == was for path, was in state["sources"].items()) and all(
        stamp(Path(path)) == was for path, was in state["stamps"].items()
    )


def _build(project: Project, modules: list[str], progress: OnProgress) -> dict[str, Any]:
    """Build, and note all that the result depends on as it was before Lake read it."""
    configuration = [project.root / name for name in _CONFIGURATION]
    sources = {str(path): file_digest(path) for path in configuration}
    digests = {name: file_digest(path) for name, path in project.modules.items()}
    lean = [project.toolchain.lake, project.sysroot / "bin" / "lean"]
    lean += [project.sysroot / "lib" / "lean" / "Init.olean"]
    lean += (project.sysroot / "lib" / "lean").glob("libleanshared*")
    stamps = {str(path): stamp(path) for path in lean}

    outputs = Outputs(project)
    outputs.build(modules, progress).require_success()
    pending = list(modules)
    while pending:
        name = pending.pop()
        if name in digests and str(project.modules[name]) not in sources:
            sources[str(project.modules[name])] = digests[name]
            stamps |= outputs.checked[name]
            pending += direct_imports(project.compiled(name, ".ilean"))
    return {
        "sources": sources,
        "stamps": stamps,
        "toolchain": asdict(project.toolchain) | {"lake": str(project.toolchain.lake)},
        "variables": {name: project.environment[name] for name in _VARIABLES},
    }
