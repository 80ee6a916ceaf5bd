"""Code that the kernel does not vouch for: metaprograms, and what runs in place of a term."""

import re
from collections import defaultdict
from pathlib import Path

from formal.audit.findings import Finding
from formal.audit.graph import Graph, search
from formal.audit.inspection import Constant
from formal.audit.modules import Module
from formal.lean import Project
from formal.lean.outputs import direct_imports
from formal.lean.sources import is_core, module_parts

_KERNEL_MENDED = (4, 34, 1)
_COMMENT_OR_STRING = re.compile(r'/-.*?-/|--[^\n]*|"(?:\\.|[^"\\])*"', re.DOTALL)
_RUNNER = re.compile(r"(?<![\w.])(run_cmd|run_elab|run_meta|run_tac|by_elab)(?![\w.])")


def metaprograms(graph: Graph, root: Path) -> list[Module]:
    """The modules that declare something that leads to the environment, or run such code at once.

    A macro or an unexpander sees only syntax, and is not one.
    """
    modules = graph.inspection.modules.values()
    found = {module.name for module in modules if module.names_internals}
    if environments := graph.named("Lean.Environment"):
        users = defaultdict[Constant, list[Constant]](list)
        for constant in graph.inspection.constants:
            for used in graph.uses(constant):
                users[used].append(constant)
        found |= {each.module or "" for each in search(environments, users.__getitem__)}
    return [each for each in modules if each.name in found or _runs_code(root / each.file)]


def _runs_code(path: Path) -> bool:
    source = path.read_text(encoding="utf-8")
    return bool(_RUNNER.search(source) and _RUNNER.search(_COMMENT_OR_STRING.sub(" ", source)))


def may_import_metaprograms(project: Project, modules: dict[str, Module]) -> bool:
    """Whether an imported module of a dependency imports Lean's implementation, as one must."""
    seen = {name for module in modules.values() for name in module.imports} - modules.keys()
    pending = [name for name in seen if not is_core(name)]
    while pending:
        parts = module_parts(pending.pop())
        paths = (Path(f"{folder.joinpath(*parts)}.ilean") for folder in project.search_path)
        if (index := next(filter(Path.is_file, paths), None)) is None:
            return True
        imports = direct_imports(index)
        if any(module_parts(name)[0] in ("Lean", "Lake") for name in imports):
            return True
        pending += [name for name in imports if name not in seen and not is_core(name)]
        seen.update(imports)
    return False


def kernel_warnings(release: tuple[int, ...]) -> list[str]:
    """What is known against the kernel of a version of Lean, for a project with metaprograms."""
    if release >= _KERNEL_MENDED:
        return []
    later = "4.33.1 and 4.34.1" if release < (4, 33, 1) else "4.34.1"
    return [
        f"Lean {later}, later than this one, fixed soundness bugs in the kernel. A metaprogram of "
        "this project or of a dependency could reach such a bug, and the audit would not notice."
    ]


def compiled_code(graph: Graph) -> dict[str, list[Finding]]:
    """The declarations that are `extern`, `unsafe` or `implemented_by` another."""
    found: dict[str, set[Constant]] = {"extern": set(), "unsafe": set(), "implemented_by": set()}
    for constant in graph.own:
        for kind in constant.code:
            found[kind].add(graph.declaration(constant))
    return {
        kind: [
            Finding(each.written, *graph.location(each), f"is {kind}")
            for each in sorted(declarations, key=graph.location)
        ]
        for kind, declarations in found.items()
    }
