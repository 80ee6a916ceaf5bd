"""What an audit concludes."""

from dataclasses import asdict, dataclass, field
from enum import StrEnum
from pathlib import Path

from formal.audit.graph import Graph
from formal.audit.inspection import Constant
from formal.audit.lock import LockComparison
from formal.lean.build import Diagnostic

UNCHECKED = "a term that the kernel does not accept"
"""The gap that neither `allow` nor a baseline can excuse."""


class Verdict(StrEnum):
    """The outcome of an audit that could run."""

    CLEAN = "clean"
    UNPROVED = "unproved"
    BROKEN = "broken"


@dataclass(frozen=True, order=True)
class SorryPlace:
    """One `sorry`."""

    file: str
    line: int


@dataclass(frozen=True)
class Finding:
    """A declaration that is not in order, and why."""

    name: str
    file: str
    line: int
    reason: str
    chain: tuple[str, ...] = ()
    """From the declaration to its nearest gap, each step using the next."""
    gaps: tuple[str, ...] = ()
    """All that it rests on, the nearest first: `sorry`, a native tactic, or an axiom's name."""
    sorry_count: int = 0
    """How many of the project's sorries are written in it."""
    statement: str = ""
    """A fingerprint of what it states, where a baseline needs one."""
    origin: Constant | None = field(default=None, compare=False, repr=False)

    @property
    def can_be_known(self) -> bool:
        """Whether a baseline can excuse it."""
        return bool(self.gaps) and UNCHECKED not in self.gaps

    def place_json(self) -> dict[str, object]:
        """Which declaration it is."""
        return {"name": self.name, "file": self.file, "line": self.line}

    def to_json(self) -> dict[str, object]:
        """The declaration, and why it is not in order."""
        return self.place_json() | {"reason": self.reason, "chain": self.chain}


@dataclass(frozen=True)
class BaselineComparison:
    """How the findings stand to the baseline."""

    known_count: int
    new: list[Finding]
    fixed: list[str]
    """The declarations in the baseline that have no gap any more, or are gone."""

    def to_json(self) -> dict[str, object]:
        """The comparison, for `--json`."""
        new = [finding.place_json() for finding in self.new]
        return {"known_count": self.known_count, "new": new, "fixed": self.fixed}


@dataclass(frozen=True)
class Audit:
    """The verdict on a project and the evidence for it."""

    root: Path
    lean_version: str
    module_count: int
    sorries: list[SorryPlace]
    declarations: list[Finding] = field(default_factory=list)
    errors: list[Diagnostic] = field(default_factory=list)
    build_log: str = ""
    replayed_count: int = 0
    rejected_count: int = 0
    lock: LockComparison | None = None
    graph: Graph | None = None
    """The project's contents, unless it does not compile."""
    unused: list[Finding] | None = None
    outside_libraries: list[str] = field(default_factory=list)
    """The Lean files that are in no library, and were audited."""
    unread: list[str] = field(default_factory=list)
    """Those that are in no library, and lie outside the chosen libraries and modules."""
    excluded: list[str] = field(default_factory=list)
    allowed: dict[str, list[Finding]] = field(default_factory=dict)
    """What rests on each allowed axiom."""
    baseline: BaselineComparison | None = None
    metaprograms: list[str] = field(default_factory=list)
    compiled_code: dict[str, list[Finding]] = field(default_factory=dict)
    """The declarations that are `extern`, `unsafe` and `implemented_by` another."""
    warnings: list[str] = field(default_factory=list)

    @property
    def verdict(self) -> Verdict:
        """Clean only if the project compiles and nothing at all was found."""
        if self.graph is None:
            return Verdict.BROKEN
        return Verdict.UNPROVED if self.declarations or self.sorries else Verdict.CLEAN

    @property
    def failures(self) -> list[Finding]:
        """The findings that no baseline excuses."""
        return self.baseline.new if self.baseline else self.declarations

    @property
    def passed(self) -> bool:
        """Whether the project is clean, or has only the gaps that its baseline knows."""
        return not self.baseline.new if self.baseline else self.verdict == Verdict.CLEAN

    @property
    def declaration_count(self) -> int:
        """How many declarations of the source were checked."""
        return len({self.graph.declaration(each) for each in self.graph.own}) if self.graph else 0

    def facts(self) -> dict[str, str]:
        """The evidence in words, under short headings."""
        if self.graph is None:
            return {"Lean": self.lean_version, "Build": "failed"}
        accepted = self.module_count - self.rejected_count
        unchanged = self.module_count - self.replayed_count
        earlier = f" ({unchanged} cached)" if unchanged else ""
        return {
            "Lean": self.lean_version,
            "Declarations": f"{self.declaration_count:,}",
            "Sorries": str(len(self.sorries)),
            "Axioms": ", ".join(self.graph.axioms()) or "none",
            "Kernel replay": f"{accepted} of {self.module_count} modules pass{earlier}",
            "Lock": self.lock.summary() if self.lock else "none",
        }

    def to_json(self) -> dict[str, object]:
        """What `formal audit --json` prints."""
        gaps: dict[str, list[object]] = {}
        for finding in self.declarations:
            for gap in finding.gaps:
                gaps.setdefault(gap, []).append(finding.place_json())
        return {
            "project": str(self.root),
            "verdict": self.verdict.value,
            "passed": self.passed,
            "sorry_count": len(self.sorries),
            "declarations": [finding.to_json() for finding in self.declarations],
            "gaps": gaps,
            "allowed": _places(self.allowed),
            "baseline": self.baseline and self.baseline.to_json(),
            "outside_libraries": self.outside_libraries,
            "unread": self.unread,
            "excluded": self.excluded,
            "metaprograms": self.metaprograms if self.graph else None,
            "compiled_code": _places(self.compiled_code) if self.graph else None,
            "warnings": self.warnings,
            "sorries": [asdict(place) for place in self.sorries],
            "errors": [asdict(error) for error in self.errors],
            "axioms": self.graph.axioms() if self.graph else None,
            "lean_version": self.lean_version,
            "module_count": self.module_count,
            "replayed_count": self.replayed_count,
            "declaration_count": self.declaration_count,
            "lock": self.lock and asdict(self.lock),
            "unused": None if self.unused is None else [each.to_json() for each in self.unused],
        }


def _places(groups: dict[str, list[Finding]]) -> dict[str, object]:
    return {key: [each.place_json() for each in findings] for key, findings in groups.items()}
