"""Every public declaration of an audited project, as Lean prints it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from formal.audit.cache import Cache
from formal.audit.graph import Graph
from formal.lean import LeanError, Project
from formal.lean.files import digest
from formal.lean.programs import ask
from formal.lean.sources import module_parts


@dataclass(frozen=True)
class Declaration:
    """A public declaration."""

    name: str
    kind: str
    """Its keyword, or `syntax` for a notation or a tactic, which has no text."""
    text: str
    links: list[tuple[int, int, str]]
    reads_back: bool
    doc: str
    members: list[tuple[str, str]]
    """The name and the docstring of each field or constructor."""
    line: int
    last_line: int


@dataclass(frozen=True)
class Contents:
    """What a module offers."""

    declarations: list[Declaration]
    sections: list[tuple[int, str]]
    """The line and the text of each module docstring."""


def read_reference(root: Path, graph: Graph, *, fresh: bool = False) -> dict[str, Contents]:
    """The contents of each module, in the source's order."""
    modules, cache = graph.inspection.modules, Cache(root, fresh=fresh)
    # A declaration is printed with the notation of the whole project.
    notation = {each.module for each in graph.own if each.module and each.quotes is not None}
    printing = digest(*(modules[name].key for name in sorted(notation)))
    keys = {name: digest(module.key, printing) for name, module in modules.items()}
    found = {name: cache.get(f"{name}.reference", key) for name, key in keys.items()}
    if due := {name for name, value in found.items() if value is None}:
        for name, value in _read(Project(root), list(modules), due).items():
            cache.put(f"{name}.reference", keys[name], value)
            found[name] = value
    return {
        name: Contents(
            sorted((Declaration(**each) for each in value["entries"]), key=lambda each: each.line),
            value["sections"],
        )
        for name, value in sorted(found.items())
    }


def _read(project: Project, imports: list[str], due: set[str]) -> dict[str, Any]:
    """It takes one go, or several if the modules cannot all be imported together."""
    if not (wanted := [name for name in imports if name in due]):
        return {}
    request = {"imports": [*map(module_parts, imports)], "modules": [*map(module_parts, wanted)]}
    reply = ask(project, "Reference", request)
    if "import_error" not in reply:
        return dict(zip(wanted, reply["contents"], strict=True))
    if len(imports) == 1:
        raise LeanError(f"Lean cannot load {imports[0]}: {reply['import_error']}")
    half = len(imports) // 2
    return _read(project, imports[:half], due) | _read(project, imports[half:], due)
