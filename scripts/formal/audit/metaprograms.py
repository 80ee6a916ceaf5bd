"""The modules that run code of their own on Lean's environment, and so can reach its kernel."""

import re
from collections import defaultdict
from pathlib import Path

from formal.audit.graph import Graph, search
from formal.audit.inspection import Constant

_KERNEL_MENDED = (4, 34, 1)
_COMMENT_OR_STRING = re.compile(r'/-.*?-/|--[^\n]*|"(?:\\.|[^"\\])*"', re.DOTALL)
_RUNNER = re.compile(r"(?<![\w.])(run_cmd|run_elab|run_meta|run_tac|by_elab)(?![\w.])")


def metaprograms(graph: Graph, root: Path) -> list[str]:
    """Those that declare something that leads to the environment, or run such code on the spot.

    A macro or an unexpander sees only syntax, and is not one.
    """
    modules = [module for module in graph.inspection.modules.values() if module.is_chosen]
    found = {module.name for module in modules if module.names_internals}
    if environments := graph.named("Lean.Environment"):
        users = defaultdict[Constant, list[Constant]](list)
        for constant in graph.inspection.constants:
            for used in graph.uses(constant):
                users[used].append(constant)
        found |= {each.module or "" for each in search(environments, users.__getitem__)}
    return sorted(
        module.name
        for module in modules
        if module.name in found or _runs_code((root / module.file).read_text(encoding="utf-8"))
    )


def _runs_code(source: str) -> bool:
    return bool(_RUNNER.search(source) and _RUNNER.search(_COMMENT_OR_STRING.sub(" ", source)))


def kernel_warnings(release: tuple[int, ...]) -> list[str]:
    """What is known against the kernel of a version of Lean."""
    if release >= _KERNEL_MENDED:
        return []
    later = "4.33.1 and 4.34.1" if release < (4, 33, 1) else "4.34.1"
    return [
        f"Lean {later}, later than this one, fixed soundness bugs in the kernel. "
        "A metaprogram can reach such a bug, and the replay would not notice."
    ]
