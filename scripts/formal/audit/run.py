"""The audit from start to finish: build, read, replay, compare with the lock and the baseline."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from formal.audit import gaps
from formal.audit.baseline import BASELINE_FILE, compare_baseline, read_baseline, write_baseline
from formal.audit.cache import Cache
from formal.audit.findings import Audit, Finding, SorryPlace
from formal.audit.graph import Graph
from formal.audit.inspection import Inspection, inspect, read_examples
from formal.audit.lock import (
    LOCK_FILE,
    Entry,
    LockChange,
    LockComparison,
    LockError,
    compare,
    read_lock,
    write_lock,
)
from formal.audit.metaprograms import kernel_warnings, metaprograms
from formal.audit.modules import Module, read_modules
from formal.audit.replay import Rejection, Replay
from formal.audit.scope import chosen_modules, read_scope
from formal.audit.settings import SETTINGS_FILE, Settings, SettingsError, read_settings
from formal.audit.unused import unused
from formal.lean import Project, ProjectError
from formal.lean.build import SORRY_WARNING, Build, Diagnostic
from formal.lean.lake import OnProgress, no_progress, project_folder
from formal.lean.outputs import Outputs
from formal.lean.process import cores, in_parallel, time_limit
from formal.lean.programs import require_programs


def audit(
    root: Path | str,
    *,
    settings: Settings | None = None,
    fresh: bool = False,
    update_lock: bool = False,
    update_baseline: bool = False,
    list_unused: bool = False,
    progress: OnProgress = no_progress,
) -> Audit:
    """Audit the Lake project in `root`. Raises `LeanError` if that cannot be done.

    `settings` go on top of the project's `formal.toml`.
    """
    root = project_folder(root)
    standing = read_settings(root)
    settings = (settings or Settings()).over(standing)
    baseline = settings.baseline or root / BASELINE_FILE
    has_baseline = settings.baseline or baseline.exists()
    known = read_baseline(baseline) if has_baseline and not update_baseline else None
    entries = None if update_lock else read_lock(root)

    with time_limit(settings.timeout):
        project = Project(root, settings.jobs)
        require_programs(project.toolchain)
        project.require_writable()
        run = _Run(project, settings, standing, fresh, progress)
        if run.is_partial and update_lock:
            raise LockError(
                f"The lock is for all that {SETTINGS_FILE} chooses, and this run leaves some out."
            )
        if run.is_partial and update_baseline and baseline.exists():
            raise SettingsError(
                f"Rewriting {baseline} from a part of the project would lose the rest. "
                f"Delete it first, or choose that part in {SETTINGS_FILE}."
            )
        result = run.result(entries, update_lock, list_unused)

    if result.graph is None:
        return result
    if update_baseline:
        known = write_baseline(baseline, result.declarations)
    if known is None:
        return result
    excluded = set(result.excluded)
    known = [entry for entry in known if entry.file not in excluded]
    return replace(result, baseline=compare_baseline(known, result.declarations))


class _Run:
    """The steps that need Lean."""

    def __init__(
        self,
        project: Project,
        settings: Settings,
        standing: Settings,
        fresh: bool,
        progress: OnProgress,
    ) -> None:
        self.project, self.settings, self.progress = project, settings, progress
        self.scope = read_scope(project, settings)
        self.is_partial = not set(self.scope.modules) >= set(chosen_modules(project, standing))
        self.cache = Cache(project.root, fresh=fresh)
        self.outputs = Outputs(project, fresh=fresh)

    def result(
        self, entries: dict[str, Entry] | None, update_lock: bool, list_unused: bool
    ) -> Audit:
        project, scope = self.project, self.scope
        build = self.outputs.build(scope.modules, self.progress)
        begun = Audit(
            project.root,
            project.toolchain.version,
            len(scope.modules),
            _warned_sorries(build),
            unread=scope.unread,
            excluded=scope.excluded,
            warnings=kernel_warnings(project.toolchain.release),
        )
        if not build.succeeded:
            return replace(begun, errors=build.diagnostics("error"), build_log=build.complaints())
        modules = read_modules(project, scope.modules)
        if errors := _leftover_imports(project, modules):
            log = "\n".join(f"{error.file}: {error.message}" for error in errors)
            return replace(begun, errors=errors, build_log=log)

        replay = Replay(project, list(modules.values()), self.cache)
        graph = self._read(modules, begun.sorries, replay, entries, update_lock)
        if not graph.own and (not entries or self.is_partial):
            raise ProjectError(f"There is nothing to audit: {project.root} declares nothing.")
        if list_unused and not graph.results():
            raise ProjectError(
                "Use is measured from the results, and no module named Results or Examples "
                "has a public theorem."
            )
        lock = self._lock(graph.inspection, entries, update_lock)
        rejections: list[Rejection] = sorted(replay.rejections, key=lambda each: each.module)
        findings, allowed = gaps.unproved(graph, rejections, self.settings.allow)
        findings += [_lock_finding(graph, change) for change in lock.changes] if lock else []
        if self.settings.strict:
            findings += [Finding(file, file, 1, "is in no library") for file in scope.unread]
        return replace(
            begun,
            module_count=len(modules),
            sorries=gaps.sorry_places(graph),
            declarations=findings,
            allowed=allowed,
            replayed_count=len(replay.due),
            rejected_count=len(rejections),
            lock=lock,
            graph=graph,
            metaprograms=metaprograms(graph, project.root),
            unused=unused(graph, project.root) if list_unused else None,
        )

    def _read(
        self,
        modules: dict[str, Module],
        warned: list[SorryPlace],
        replay: Replay,
        entries: dict[str, Entry] | None,
        update_lock: bool,
    ) -> Graph:
        """Inspect the modules while they are replayed."""
        jobs, files = self.settings.jobs or cores(), {place.file for place in warned}
        examples = read_examples(self.project, modules, files, self.cache, jobs, self.progress)
        read = partial(inspect, self.project, modules, examples, self.cache)
        tasks = replay.tasks(jobs)
        tasks.insert(0, partial(read, restate=update_lock))
        stage = "Reading and replaying"
        self.progress(stage, 0, len(tasks))
        inspection, *_ = in_parallel(tasks, jobs, lambda n: self.progress(stage, n, len(tasks)))
        assert isinstance(inspection, Inspection)
        # How a statement prints can depend on a module that it does not import.
        if (
            entries
            and inspection.has_kept_statements
            and self._compare(entries, inspection).changes
        ):
            inspection = read(restate=True)
        return Graph(inspection)

    def _lock(
        self, inspection: Inspection, entries: dict[str, Entry] | None, update: bool
    ) -> LockComparison | None:
        statements = inspection.statements
        if clashes := inspection.ambiguous & set(statements if update else entries or ()):
            raise LockError(
                f"Two modules declare {min(clashes)} differently, and a lock holds one statement "
                "for each name. Rename one, or put it in a namespace."
            )
        if update:
            entries = write_lock(self.project.root, statements.values())
        return None if entries is None else self._compare(entries, inspection)

    def _compare(self, entries: dict[str, Entry], inspection: Inspection) -> LockComparison:
        now = inspection.statements
        if self.is_partial:  # it sees neither every result nor every notation
            entries = {
                name: replace(entry, text=entry.text_of(now[name]))
                if entry.fingerprint == now[name].fingerprint
                else entry
                for name, entry in entries.items()
                if name in now
            }
        return compare(entries, now)


def _warned_sorries(build: Build) -> list[SorryPlace]:
    return sorted(
        {
            SorryPlace(diagnostic.file, diagnostic.line)
            for severity in ("warning", "error")  # an error under `warningAsError`
            for diagnostic in build.diagnostics(severity)
            if diagnostic.message == SORRY_WARNING
        }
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
