"""The compiled modules of a project: what each imports, and a hash of all that it depends on."""

import json
from collections import defaultdict
from dataclasses import dataclass
from graphlib import TopologicalSorter
from pathlib import Path
from typing import Any

from formal.lean import Project
from formal.lean.files import digest, digest_files
from formal.lean.lake import module_name, module_parts
from formal.lean.programs import programs_version

_TARGET_MODULES = ("Results", "Examples")


@dataclass(frozen=True)
class Module:
    """A module that has been built."""

    name: str
    file: str
    imports: frozenset[str]
    """All that it imports directly, and all of the project's that it imports at any remove."""
    oleans: tuple[Path, ...]
    key: str
    """Changes with the module, with anything that it imports, and with Lean."""
    references: dict[str, set[str]]
    """The constants that the source of each declaration names. The key "" is for other commands."""

    @property
    def has_targets(self) -> bool:
        """Whether the module's public theorems are results that the project claims."""
        return module_parts(self.name)[-1] in _TARGET_MODULES


def read_modules(project: Project) -> dict[str, Module]:
    """Every module of a project that has just been built, each after those that it imports."""
    indexes = {
        name: json.loads(project.compiled(name, ".ilean").read_bytes()) for name in project.modules
    }
    direct = {
        name: {module_name(module_parts(entry[0])) for entry in index["directImports"]}
        for name, index in indexes.items()
    }
    surroundings = _surroundings_key(project)
    modules: dict[str, Module] = {}
    for name in TopologicalSorter(direct).static_order():
        if name not in direct:
            continue
        below = [modules[other] for other in sorted(direct[name]) if other in modules]
        parts = (project.compiled(name, f".olean{part}") for part in ("", ".server", ".private"))
        oleans = tuple(filter(Path.exists, parts))
        contents = digest_files(project.compiled_folder, oleans)
        modules[name] = Module(
            name=name,
            file=project.source_name(name),
            imports=frozenset(direct[name]).union(*(other.imports for other in below)),
            oleans=oleans,
            key=digest(surroundings, contents, *(other.key for other in below)),
            references=_references(indexes[name]),
        )
    return modules


def _references(index: dict[str, Any]) -> dict[str, set[str]]:
    named = defaultdict[str, set[str]](set)
    for reference, places in index["references"].items():
        if constant := json.loads(reference).get("c"):
            if places["definition"]:
                named.setdefault(constant["n"], set())
            for usage in places["usages"]:
                named[usage[4] if len(usage) > 4 else ""].add(constant["n"])
    return dict(named)


def _surroundings_key(project: Project) -> str:
    # Dependencies can run to gigabytes, so their files are known by size and time, not contents.
    own = (project.compiled_folder.resolve(), (project.sysroot / "lib" / "lean").resolve())
    stamps = [
        f"{path} {(status := path.stat()).st_size} {status.st_mtime_ns}"
        for folder in project.search_path
        if folder.resolve() not in own
        for path in sorted(folder.rglob("*.olean*"))
    ]
    return digest(programs_version(project), *stamps)
