"""What an audit costs beside the bare kernel replay, and what one edit costs after it."""

import shutil
from dataclasses import dataclass

from formal.audit.modules import read_modules
from formal.audit.replay import leanchecker
from formal.benchmark.meters import command_seconds, timed
from formal.lean import Project
from formal.lean.lake import OnProgress, no_progress
from formal.lean.process import cores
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


def measure_audit(project: Project, progress: OnProgress = no_progress) -> AuditFigures:
    """Time the audit of a built copy of a project. It edits one file, and then restores it."""
    modules = read_modules(project)
    for name in ("Inspect", "Replay", "Examples"):  # compiled once for each Lean, not each project
        program(project, name)
    progress("Replaying with leanchecker", 0, None)
    _, bare = timed(lambda: leanchecker(project, list(modules.values()), cores()))

    progress("Auditing", 0, None)
    shutil.rmtree(project.root / ".lake" / "formal", ignore_errors=True)
    first = command_seconds(project.root, "audit")

    progress("Auditing after an edit", 0, None)
    imported = {name for module in modules.values() for name in module.imports}
    leaf = max(modules.keys() - imported, key=lambda name: (len(modules[name].imports), name))
    source = project.modules[leaf]
    original = source.read_bytes()
    try:
        source.write_bytes(original + _EDIT.encode())
        project.build([leaf]).require_success()
        edited = command_seconds(project.root, "audit")
    finally:
        source.write_bytes(original)
    project.build([leaf]).require_success()
    return AuditFigures(bare, first, leaf, edited)
