"""The audit from start to finish: build, read, replay, compare with the lock."""

from pathlib import Path

from formal.audit import gaps
from formal.audit.cache import Cache
from formal.audit.findings import Audit, Finding, SorryPlace
from formal.audit.graph import Graph
from formal.audit.inspection import inspect
from formal.audit.lock import LOCK_FILE, LockChange, LockError, compare, read_lock, write_lock
from formal.audit.modules import Module, read_modules
from formal.audit.replay import replay
from formal.audit.unused import unused
from formal.lean import Diagnostic, Project, ProjectError
from formal.lean.lake import SORRY_WARNING, OnProgress, no_progress


def audit(
    root: Path | str,
    *,
    fresh: bool = False,
    update_lock: bool = False,
    list_unused: bool = False,
    progress: OnProgress = no_progress,
) -> Audit:
    """Audit the Lake project in `root`. Raises `LeanError` if that cannot be done."""
    project = Project(root)
    entries = None if update_lock else read_lock(project.root)
    if not project.modules:
        raise ProjectError(f"There is nothing to audit: {project.root} has no Lean modules.")
    if empty := project.empty_libraries:
        raise ProjectError(
            f"The library {empty[0]} has no source file where the lakefile says. "
            "Check its name, `srcDir`, `roots` and `globs`."
        )

    build = project.build(progress=progress)
    warned = {
        SorryPlace(diagnostic.file, diagnostic.line)
        for severity in ("warning", "error")  # an error under `warningAsError`
        for diagnostic in build.diagnostics(severity)
        if diagnostic.message == SORRY_WARNING
    }

    def broken(errors: list[Diagnostic], log: str) -> Audit:
        version, count = project.toolchain.version, len(project.modules)
        return Audit(project.root, version, count, sorted(warned), errors=errors, build_log=log)

    if not build.succeeded:
        return broken(build.diagnostics("error"), build.complaints())
    modules = read_modules(project)
    if errors := _leftover_imports(project, modules):
        return broken(errors, "\n".join(f"{error.file}: {error.message}" for error in errors))

    cache = Cache(project, fresh=fresh)
    graph = Graph(inspect(project, modules, {place.file for place in warned}, cache, progress))
    if not graph.own and not entries:
        raise ProjectError(f"There is nothing to audit: {project.root} declares nothing.")
    if list_unused and not graph.results():
        raise ProjectError(
            "Use is measured from the results, and no module named Results or Examples "
            "has a public theorem."
        )
    rejections, replayed_count = replay(project, list(modules.values()), cache, progress)

    statements = graph.inspection.statements
    if clashes := graph.inspection.ambiguous & set(statements if update_lock else entries or ()):
        raise LockError(
            f"Two modules declare {min(clashes)} differently, and a lock holds one statement "
            "for each name. Rename one, or put it in a namespace."
        )
    if update_lock:
        entries = write_lock(project.root, statements.values())
    lock = None if entries is None else compare(entries, statements)
    lock_findings = [_lock_finding(graph, change) for change in lock.changes] if lock else []
    return Audit(
        root=project.root,
        lean_version=project.toolchain.version,
        module_count=len(modules),
        sorries=gaps.sorry_places(graph),
        declarations=gaps.unproved(graph, rejections) + lock_findings,
        replayed_count=replayed_count,
        rejected_count=len(rejections),
        lock=lock,
        graph=graph,
        unused=unused(graph, project.root) if list_unused else None,
    )


def _leftover_imports(project: Project, modules: dict[str, Module]) -> list[Diagnostic]:
    """Imports that work only because an earlier build left its output behind."""
    return [
        Diagnostic(module.file, 1, f"imports {name}, which is in none of the project's libraries")
        for module in modules.values()
        for name in sorted(module.imports - modules.keys())
        if project.compiled(name, ".olean").exists()
    ]


def _lock_finding(graph: Graph, change: LockChange) -> Finding:
    if change.change == "gone":
        return Finding(change.name, LOCK_FILE, 1, f"is in {LOCK_FILE}, but is gone")
    file, line = graph.location(graph.named(change.name)[0])
    return Finding(change.name, file, line, f"differs from {LOCK_FILE}")
