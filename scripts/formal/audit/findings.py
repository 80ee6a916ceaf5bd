"""What an audit concludes."""

from dataclasses import asdict, dataclass, field
from enum import StrEnum
from pathlib import Path

from formal.audit.graph import Graph
from formal.audit.lock import LockComparison
from formal.lean import Diagnostic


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
    """From the declaration to its gap, each step using the next."""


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

    @property
    def verdict(self) -> Verdict:
        """Clean only if the project compiles and nothing at all was found."""
        if self.graph is None:
            return Verdict.BROKEN
        return Verdict.UNPROVED if self.declarations or self.sorries else Verdict.CLEAN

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
        return {
            "verdict": self.verdict.value,
            "sorry_count": len(self.sorries),
            "declarations": [asdict(finding) for finding in self.declarations],
            "sorries": [asdict(place) for place in self.sorries],
            "errors": [asdict(error) for error in self.errors],
            "axioms": self.graph.axioms() if self.graph else None,
            "lean_version": self.lean_version,
            "module_count": self.module_count,
            "replayed_count": self.replayed_count,
            "declaration_count": self.declaration_count,
            "lock": self.lock and asdict(self.lock),
            "unused": None if self.unused is None else [asdict(each) for each in self.unused],
        }
