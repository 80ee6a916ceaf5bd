"""Find the gaps in a project, and everything that rests on one."""

from collections import defaultdict

from formal.audit.findings import Finding, SorryPlace
from formal.audit.graph import ALLOWED_AXIOMS, Graph, search
from formal.audit.inspection import Constant
from formal.audit.replay import Rejection

_SORRY = "sorryAx"
_REJECTED = "a term that the kernel rejects: "


def sorry_places(graph: Graph) -> list[SorryPlace]:
    """Each `sorry` once, however many constants Lean has copied it into."""
    places = set()
    holders = [constant for constant in graph.own if _SORRY in constant.uses]
    labelled = {graph.declaration(constant) for constant in holders if constant.sorries}
    for constant in holders:
        assert constant.module is not None
        file = graph.inspection.modules[constant.module].file
        places |= {(file, line, column) for line, column in constant.sorries}
        if graph.declaration(constant) not in labelled and not _inherits_sorry(graph, constant):
            places.add((*graph.location(constant), -1))
    return [SorryPlace(file, line) for file, line, _ in sorted(places)]


def _inherits_sorry(graph: Graph, constant: Constant) -> bool:
    """Whether its `sorry` may have been unfolded from another declaration, and counted there."""
    declaration = graph.declaration(constant)
    return any(
        used.kind != "theorem" and _SORRY in used.uses and graph.declaration(used) != declaration
        for used in graph.uses(constant)
    )


def unproved(graph: Graph, rejections: list[Rejection]) -> list[Finding]:
    """The declarations that hold a gap or rest on one, each with a shortest chain to it."""
    gaps: dict[Constant, str] = {}
    users = defaultdict[Constant, list[Constant]](list)
    for constant in graph.inspection.constants:
        if _is_forbidden_axiom(constant):
            gaps[constant] = "sorry" if constant.name == _SORRY else f"the axiom {constant.written}"
        if constant.module and constant.rejection:
            gaps[constant] = _REJECTED + Rejection.read(constant.module, constant.rejection).message
        if missing := [name for name in constant.uses if not graph.named(name)]:
            gaps[constant] = f"{missing[0]}, which does not exist"
        for used in graph.uses(constant):
            users[used].append(constant)

    findings = []
    for rejection in rejections:
        copies = graph.named(rejection.constant or "")
        rejected = [copy for copy in copies if copy.module == rejection.module]
        gaps |= dict.fromkeys(rejected, _REJECTED + rejection.message)
        if not rejected:
            file = graph.inspection.modules[rejection.module].file
            reason = f"is rejected by the kernel: {rejection.message}"
            findings.append(Finding(rejection.module, file, 1, reason))

    towards_gap = search(gaps, users.__getitem__)
    reported: dict[tuple[str, str, int], Finding] = {}
    for constant in towards_gap:  # nearest to a gap first
        if constant.module is None:
            continue
        path = [constant]
        while (step := towards_gap[path[-1]]) is not None:
            path.append(step)
        finding = _finding(graph, path, gaps[path[-1]])
        reported.setdefault((finding.name, finding.file, finding.line), finding)
    return sorted([*findings, *reported.values()], key=lambda each: (each.file, each.line))


def _is_forbidden_axiom(constant: Constant) -> bool:
    if constant.module:
        return constant.kind in ("axiom", "unsafe axiom")
    # The core's unsafe axioms serve the compiler, and the kernel keeps them out of every theorem.
    return constant.kind == "axiom" and constant.name not in ALLOWED_AXIOMS


def _finding(graph: Graph, path: list[Constant], gap: str) -> Finding:
    steps = list(dict.fromkeys(graph.declaration(constant).written for constant in path))
    if steps[-1] == _SORRY:
        steps[-1] = "sorry"
    declaration = graph.declaration(path[0])
    if declaration.kind.endswith("axiom") and declaration.written != "example":
        reason = "is an axiom"
    elif len(steps) == 1 or (len(steps) == 2 and path[-1].kind == "axiom"):
        reason = f"uses {gap}"
    else:
        reason = f"rests on {gap}"
    return Finding(declaration.written, *graph.location(declaration), reason, tuple(steps))
