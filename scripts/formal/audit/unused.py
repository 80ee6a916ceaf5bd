"""The declarations that no result and no example uses."""

import re
from collections import defaultdict
from pathlib import Path

from formal.audit.findings import Finding
from formal.audit.graph import Graph, search
from formal.audit.inspection import Constant

# What `deriving` or an attribute generates has a place too, but no keyword stands before it.
_BEFORE_A_NAME = re.compile(
    r"\b(theorem|lemma|def|abbrev|opaque|axiom|instance|structure|class|inductive)"
    r"\s+(\(priority.*\)\s+)?$"
)


def unused(graph: Graph, root: Path) -> list[Finding]:
    """What the author wrote and could remove.

    A use is a mention in a kernel term or in the source. The source counts because a lemma that
    `simp` applies by `rfl`, or that a macro quotes, leaves nothing in the term.
    """
    modules = graph.inspection.modules
    named_in = defaultdict[str, set[str]](set)
    for module in modules.values():
        for user, names in module.references.items():
            named_in[user] |= names

    def neighbours(constant: Constant) -> list[Constant]:
        names = [*named_in[constant.name], *(constant.quotes or [])]
        mentioned = [*graph.uses(constant), *(copy for name in names for copy in graph.named(name))]
        return [graph.declaration(constant), *(each for each in mentioned if each.module)]

    roots = [each for each in graph.own if each.quotes is not None or each.written == "example"]
    used = search([*graph.results(), *roots], neighbours)
    lines = {
        module.file: (root / module.file).read_text(encoding="utf-8").split("\n")
        for module in modules.values()
    }
    findings = []
    for constant in (each for each in graph.own if modules[each.module or ""].in_library):
        if constant in used or constant.kind == "generated" or not constant.place:
            continue
        file, line = graph.location(constant)
        text, (_, start, end) = lines[file][line - 1], constant.place
        before = "\n".join([*lines[file][: line - 1][-1:], text[:start]])
        if text[start:end] == "instance" or _BEFORE_A_NAME.search(before):
            findings.append(Finding(constant.written, file, line, "no result or example uses it"))
    return sorted(findings, key=lambda finding: (finding.file, finding.line))
