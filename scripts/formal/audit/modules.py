"""The compiled modules of a project: what each imports, and a hash of all that it depends on."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from graphlib import TopologicalSorter
from pathlib import Path
from typing import Any

from formal.lean import Project
from formal.lean.files import digest, digest_files
from formal.lean.outputs import OLEANS
from formal.lean.programs import programs_version
from formal.lean.sources import module_name, module_parts

_TARGET_MODULES = ("Results", "Examples")
_INTERNALS = re.compile(r"Lean\.(?!Data\.|Parser\.)")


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
    names_internals: bool
    """Whether the source names a part of Lean's implementation."""
    is_chosen: bool
    """Whether it is audited. Otherwise it is read because an audited module imports it."""
    surroundings: str
    """Changes with the dependencies and with Lean."""

    @property
    def has_targets(self) -> bool:
        """Whether the module's public theorems are results that the project claims."""
        return self.is_chosen and module_parts(self.name)[-1] in _TARGET_MODULES


def read_modules(project: Project, chosen: Iterable[str] | None = None) -> dict[str, Module]:
    """Some modules that have just been built, by default all, each after those that it imports."""
    audited = set(project.modules if chosen is None else chosen)
    indexes, direct, pending = {}, {}, sorted(audited)
    while pending:
        if (name := pending.pop()) in project.modules and name not in indexes:
            indexes[name] = json.loads(project.compiled(name, ".ilean").read_bytes())
            imports = indexes[name]["directImports"]
            direct[name] = sorted({module_name(module_parts(entry[0])) for entry in imports})
            pending += direct[name]
    surroundings = _surroundings_key(project)
    modules: dict[str, Module] = {}
    for name in TopologicalSorter(dict(sorted(direct.items()))).static_order():
        if name not in direct:
            continue
        below = [modules[other] for other in direct[name] if other in modules]
        oleans = tuple(filter(Path.exists, (project.compiled(name, each) for each in OLEANS)))
        references, names_internals = _references(indexes[name])
        contents = digest_files(project.compiled_folder, oleans)
        modules[name] = Module(
            name=name,
            file=project.source_name(name),
            imports=frozenset(direct[name]).union(*(other.imports for other in below)),
            oleans=oleans,
            key=digest(surroundings, contents, *(other.key for other in below)),
            references=references,
            names_internals=names_internals,
            is_chosen=name in audited,
            surroundings=surroundings,
        )
    return modules


def _references(index: dict[str, Any]) -> tuple[dict[str, set[str]], bool]:
    named, names_internals = defaultdict[str, set[str]](set), False
    for reference, places in index["references"].items():
        if constant := json.loads(reference).get("c"):
            if _INTERNALS.match(constant["m"]) and constant["n"].startswith("Lean."):
                names_internals = True
            if places["definition"]:
                named.setdefault(constant["n"], set())
            for usage in places["usages"]:
                named[usage[4] if len(usage) > 4 else ""].add(constant["n"])
    return dict(named), names_internals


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
