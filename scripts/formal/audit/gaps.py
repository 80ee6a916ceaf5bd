"""Find the gaps in a project, and everything that rests on one."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, partial

from formal.audit.findings import UNCHECKED, Finding, SorryPlace
from formal.audit.graph import Graph, search
from formal.audit.inspection import Constant
from formal.audit.replay import Rejection
from formal.audit.settings import matches
from formal.lean.session import STANDARD_AXIOMS

_SORRY = "sorryAx"
_NATIVE = "native"  # the word that allows all trust in compiled code
_NATIVE_AXIOM = re.compile(r"(?:^|\.)_native\.(\w+)\.ax[_\d]*(?:✝.*)?$")
_COMPILER_AXIOMS = ("Lean.ofReduceBool", "Lean.ofReduceNat", "Lean.trustCompiler")
_GAPS_NAMED = 5

_Identity = tuple[str, str, int]
"""A declaration's name, file and line."""


def sorry_places(graph: Graph) -> list[SorryPlace]:
    """Each `sorry` once, however many constants Lean has copied it into."""
    return [SorryPlace(file, line) for file, line, _ in sorted(_sorries(graph))]


def _sorries(graph: Graph) -> dict[tuple[str, int, int], Constant]:
    """The file, line and column of each `sorry`, and a constant that holds it."""
    places: dict[tuple[str, int, int], Constant] = {}
    holders = [constant for constant in graph.own if _SORRY in constant.uses]
    labelled = {graph.declaration(constant) for constant in holders if constant.sorries}
    # A later declaration can hold a copy, by unfolding. The first is where it was written.
    for constant in sorted(holders, key=graph.location, reverse=True):
        assert constant.module is not None
        file = graph.inspection.modules[constant.module].file
        places |= {(file, row, column): constant for row, column in constant.sorries}
        if graph.declaration(constant) not in labelled and not _inherits_sorry(graph, constant):
            places[*graph.location(constant), -1] = constant
    return places


def _inherits_sorry(graph: Graph, constant: Constant) -> bool:
    """Whether its `sorry` may have been unfolded from another declaration, and counted there."""
    declaration = graph.declaration(constant)
    return any(
        used.kind != "theorem" and _SORRY in used.uses and graph.declaration(used) != declaration
        for used in graph.uses(constant)
    )


@dataclass(frozen=True)
class _Gap:
    name: str
    """Short, and the same from one build to the next."""
    words: str


def unproved(
    graph: Graph, rejections: list[Rejection], allow: Sequence[str] = ()
) -> tuple[list[Finding], dict[str, list[Finding]]]:
    """The declarations that hold or rest on a gap, and those that rest on each allowed axiom."""
    holders, findings = _holders(graph, rejections)
    if not holders:
        return findings, {}
    users = defaultdict[Constant, list[Constant]](list)
    for constant in graph.inspection.constants:
        for used in graph.uses(constant):
            users[used].append(constant)

    refused = defaultdict[_Gap, list[Constant]](list)
    accepted = defaultdict[_Gap, list[Constant]](list)
    for constant, gap in holders:
        (accepted if _is_allowed(constant, gap, allow) else refused)[gap].append(constant)
    allowed = {gap.name: _findings(graph, {gap: accepted[gap]}, users) for gap in accepted}
    findings += _findings(graph, refused, users)
    return sorted(findings, key=_position), {name: v for name, v in sorted(allowed.items()) if v}


def _holders(
    graph: Graph, rejections: list[Rejection]
) -> tuple[list[tuple[Constant, _Gap]], list[Finding]]:
    """The constants that are gaps, and the rejections that no audited constant answers for."""
    holders, findings = [], []
    for constant in graph.inspection.constants:
        if _is_extra_axiom(constant):
            holders.append((constant, _axiom_gap(constant)))
        if constant.module and constant.rejection:
            holders.append((constant, _rejected(Rejection.read("", constant.rejection))))
        if missing := graph.missing(constant):
            holders.append((constant, _Gap(UNCHECKED, f"{missing[0]}, which does not exist")))
    for rejection in rejections:
        copies = graph.named(rejection.constant or "")
        rejected = [copy for copy in copies if copy.module == rejection.module]
        holders += [(copy, _rejected(rejection)) for copy in rejected]
        module = graph.inspection.modules[rejection.module]
        # The rest of the module was not replayed, so it counts even where it is only imported.
        if not rejected or not module.is_chosen:
            reason = f"is rejected by the kernel: {rejection.message}"
            findings.append(Finding(module.title, module.file, 1, reason))
    return holders, findings


def _rejected(rejection: Rejection) -> _Gap:
    return _Gap(UNCHECKED, f"a term that the kernel rejects: {rejection.message}")


def _is_extra_axiom(constant: Constant) -> bool:
    if constant.module:
        return constant.kind in ("axiom", "unsafe axiom")
    # The core's unsafe axioms serve the compiler, and the kernel keeps them out of every theorem.
    return constant.kind == "axiom" and constant.name not in STANDARD_AXIOMS


def _native_tactic(constant: Constant) -> str | None:
    """The tactic that made an axiom, which then says that a `Bool` is `true`."""
    made = constant.kind == "axiom" and "Bool.true" in constant.uses
    tactic = _NATIVE_AXIOM.search(constant.written) if made else None
    return tactic and ("native_decide" if tactic[1] == "decide" else tactic[1])


def _axiom_gap(axiom: Constant) -> _Gap:
    if axiom.name == _SORRY:
        return _Gap("sorry", "sorry")
    if tactic := _native_tactic(axiom):
        return _Gap(tactic, tactic)
    return _Gap(axiom.written, f"the axiom {axiom.written}")


def _is_allowed(constant: Constant, gap: _Gap, allow: Sequence[str]) -> bool:
    if gap.name == UNCHECKED or constant.name == _SORRY:
        return False
    if _NATIVE in allow and (_native_tactic(constant) or constant.name in _COMPILER_AXIOMS):
        return True
    return any(matches(name, each) for each in allow for name in (gap.name, constant.written))


def _findings(
    graph: Graph, gaps: dict[_Gap, list[Constant]], users: dict[Constant, list[Constant]]
) -> list[Finding]:
    """One for each declaration, with all of its gaps and a shortest chain to the nearest."""
    own = set(graph.own)
    # A tactic's axiom is no declaration of the author's. What uses it answers for it.
    own -= {each for each in own if _native_tactic(each) and users[each]}
    identity = cache(partial(_identity, graph))
    reached = defaultdict[_Identity, list[_Gap]](list)
    for gap in sorted(gaps, key=lambda gap: gap.words):
        for key in set(map(identity, own.intersection(search(gaps[gap], users.__getitem__)))):
            reached[key].append(gap)

    sorries = Counter(identity(holder) for holder in _sorries(graph).values())
    nearest = {holder: gap for gap, holders in gaps.items() for holder in holders}
    chains: dict[Constant, tuple[str, ...]] = {}
    ends: dict[Constant, Constant] = {}
    findings: dict[_Identity, Finding] = {}
    for constant, step in search(nearest, users.__getitem__).items():  # nearest to a gap first
        chains[constant] = _chain(graph, constant, chains[step] if step else ())
        ends[constant] = end = ends[step] if step else constant
        if constant in own and (key := identity(constant)) not in findings:
            all_gaps = list(dict.fromkeys([nearest[end], *reached[key]]))
            findings[key] = Finding(
                *key,
                reason=_reason(constant, end, len(chains[constant]), all_gaps),
                chain=chains[constant],
                gaps=tuple(dict.fromkeys(gap.name for gap in all_gaps)),
                sorry_count=sorries[key],
                origin=graph.declaration(constant),
            )
    return sorted(findings.values(), key=_position)


def _identity(graph: Graph, constant: Constant) -> _Identity:
    return graph.declaration(constant).written, *graph.location(constant)


def _position(finding: Finding) -> tuple[str, int]:
    return finding.file, finding.line


def _chain(graph: Graph, constant: Constant, rest: tuple[str, ...]) -> tuple[str, ...]:
    if constant.module and _native_tactic(constant):
        return rest
    name = "sorry" if constant.name == _SORRY else graph.declaration(constant).written
    return rest[rest.index(name) :] if name in rest else (name, *rest)


def _reason(constant: Constant, end: Constant, steps: int, gaps: list[_Gap]) -> str:
    is_axiom = end.kind.endswith("axiom") and not (end.module and _native_tactic(end))
    if is_axiom and constant is end:
        reason = "is an axiom"
    else:
        reason = f"{'uses' if steps <= 1 + is_axiom else 'rests on'} {gaps[0].words}"
    others = [gap.words for gap in gaps[1 : _GAPS_NAMED + 1]]
    if (more := len(gaps) - 1 - len(others)) > 0:
        others.append(f"{more} more")
    return f"{reason}, and also rests on {', '.join(others)}" if others else reason
