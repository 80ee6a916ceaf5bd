"""Every public declaration of an audited project, as Lean prints it."""

from dataclasses import dataclass
from pathlib import Path

from formal.audit.cache import Cache
from formal.audit.graph import Graph
from formal.audit.together import ask_together
from formal.lean import Project
from formal.lean.files import digest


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
    """The contents of each module of the libraries, in the source's order."""
    modules = {name: each for name, each in graph.inspection.modules.items() if each.in_library}
    cache = Cache(root, fresh=fresh)
    # A declaration is printed with the notation of the whole project.
    notation = {each.module for each in graph.own if each.module and each.quotes is not None}
    printing = digest(*(modules[name].key for name in sorted(notation & modules.keys())))
    keys = {name: digest(module.key, printing) for name, module in modules.items()}
    found = {name: cache.get(f"{name}.reference", key) for name, key in keys.items()}
    if due := {name for name, value in found.items() if value is None}:
        for group, reply in ask_together(Project(root), "Reference", list(modules), due):
            for name, value in zip(group, reply["contents"], strict=True):
                cache.put(f"{name}.reference", keys[name], value)
                found[name] = value
    return {
        name: Contents(
            sorted((Declaration(**each) for each in value["entries"]), key=lambda each: each.line),
            value["sections"],
        )
        for name, value in sorted(found.items())
    }
