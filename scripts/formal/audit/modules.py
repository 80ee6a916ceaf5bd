"""The compiled modules of a project: what each imports, and a hash of all that it depends on."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from graphlib import TopologicalSorter
from pathlib import Path
from typing import Any

from formal.lean import Project
from formal.lean.files import digest, digest_files
from formal.lean.outputs import OLEANS, direct_imports, imports_in, included_digest, trace
from formal.lean.programs import programs_version
from formal.lean.sources import module_parts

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
    inputs: str
    """Changes with its source, its options and the files that it reads, even if `key` does not."""
    references: dict[str, set[str]]
    """The constants that the source of each declaration names. The key "" is for other commands."""
    names_internals: bool
    """Whether the source names a part of Lean's implementation."""
    surroundings: str
    """Changes with the dependencies and with Lean."""
    is_chosen: bool = True
    """Whether it is audited. Otherwise it is read because an audited module imports it."""
    setup: dict[str, Any] | None = None
    """For a file in no library: the options and plugins that it was compiled with."""

    @property
    def in_library(self) -> bool:
        """Whether Lake built it."""
        return self.setup is None

    @property
    def title(self) -> str:
        """What a user knows it by."""
        return self.name if self.in_library else self.file

    @property
    def has_targets(self) -> bool:
        """Whether the module's public theorems are results that the project claims."""
        return self.is_chosen and self.in_library and module_parts(self.name)[-1] in _TARGET_MODULES


def read_modules(
    project: Project, chosen: Iterable[str] | None = None, imported: Iterable[str] = ()
) -> dict[str, Module]:
    """Some modules that have just been built, by default all, each after those that it imports.

    Those that are only `imported` are read too, but not audited.
    """
    audited = set(project.modules if chosen is None else chosen)
    direct, pending = {}, sorted({*audited, *imported})
    while pending:
        if (name := pending.pop()) in project.modules and name not in direct:
            direct[name] = direct_imports(project.compiled(name, ".ilean"))
            pending += direct[name]
    surroundings = surroundings_key(project)
    modules: dict[str, Module] = {}
    for name in TopologicalSorter(dict(sorted(direct.items()))).static_order():
        if name in direct:
            inputs = digest(
                str(trace(project, name).get("depHash")),  # it covers what the lakefile `needs`
                f"{included_digest(project.modules[name])} {project.argument_options(name)}",
            )
            file, output = project.source_name(name), project.compiled(name, "")
            module = read_module(name, file, output, inputs, modules, surroundings)
            modules[name] = replace(module, is_chosen=name in audited)
    return modules


def read_module(
    name: str,
    file: str,
    output: Path,
    inputs: str,
    earlier: dict[str, Module],
    surroundings: str,
    setup: dict[str, Any] | None = None,
) -> Module:
    """`output` is the path of its compiled files, without an extension."""
    index = json.loads(Path(f"{output}.ilean").read_bytes())
    direct = imports_in(index)
    below = [earlier[other] for other in direct if other in earlier]
    oleans = tuple(filter(Path.exists, (Path(f"{output}{each}") for each in OLEANS)))
    references, names_internals = _references(index)
    return Module(
        name=name,
        file=file,
        imports=frozenset(direct).union(*(other.imports for other in below)),
        oleans=oleans,
        key=digest(surroundings, digest_files(output.parent, oleans), *(m.key for m in below)),
        inputs=inputs,
        references=references,
        names_internals=names_internals,
        surroundings=surroundings,
        setup=setup,
    )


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


def surroundings_key(project: Project) -> str:
    """Changes with the dependencies and with Lean."""
    # Dependencies can run to gigabytes, so their files are known by size and time, not contents.
    own = (project.compiled_folder.resolve(), (project.sysroot / "lib" / "lean").resolve())
    stamps = [
        f"{path} {(status := path.stat()).st_size} {status.st_mtime_ns}"
        for folder in project.search_path
        if folder.resolve() not in own
        for path in sorted(folder.rglob("*.olean*"))
    ]
    return digest(programs_version(project), *stamps)
