"""What an audit costs beside the bare kernel replay, and what one edit costs after it."""

import shutil
import sys
import time
from collections.abc import Callable
from dataclasses import asdict, dataclass

from formal.audit.modules import read_modules
from formal.audit.replay import leanchecker
from formal.lean import LeanError, Project
from formal.lean.lake import OnProgress, no_progress
from formal.lean.process import cores, run
from formal.lean.programs import program

_EDIT = "\nprivate theorem added_by_the_benchmark : True := trivial\n"


@dataclass(frozen=True)
class AuditFigures:
    """Times by the wall clock, on a project that is built."""

    leanchecker_seconds: float
    first_seconds: float
    leaf_module: str
    leaf_seconds: float
    """The audit after an edit to a module that nothing imports, without that module's build."""

    @property
    def first_ratio(self) -> float:
        """The first audit against `leanchecker` alone on the same modules and cores."""
        return self.first_seconds / self.leanchecker_seconds

    def to_json(self) -> dict[str, object]:
        """The figures and their ratio."""
        return asdict(self) | {"first_ratio": self.first_ratio}


def measure_audit(project: Project, progress: OnProgress = no_progress) -> AuditFigures:
    """Time the audit of a built copy of a project. It edits one file, and then restores it."""
    modules = read_modules(project)
    for name in ("Inspect", "Replay", "Examples"):  # compiled once for each Lean, not each project
        program(project, name)
    progress("Replaying with leanchecker", 0, None)
    bare = _seconds(lambda: leanchecker(project, list(modules.values()), cores()))

    progress("Auditing", 0, None)
    shutil.rmtree(project.root / ".lake" / "formal", ignore_errors=True)
    first = _seconds(lambda: _audit(project))

    progress("Auditing after an edit", 0, None)
    imported = {name for module in modules.values() for name in module.imports}
    leaf = max(modules.keys() - imported, key=lambda name: (len(modules[name].imports), name))
    source = project.modules[leaf]
    original = source.read_bytes()
    try:
        source.write_bytes(original + _EDIT.encode())
        project.build([leaf]).require_success()
        edited = _seconds(lambda: _audit(project))
    finally:
        source.write_bytes(original)
    project.build([leaf]).require_success()
    return AuditFigures(bare, first, leaf, edited)


def _seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def _audit(project: Project) -> None:
    command = [sys.executable, "-m", "formal", "audit"]
    result = run(command, cwd=project.root, env=project.toolchain.environment())
    if result.returncode != 0:
        raise LeanError(f"A project must pass its audit to be timed.\n{result.stdout}")
