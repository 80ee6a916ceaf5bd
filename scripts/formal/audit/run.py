"""The audit from start to finish: build, read, replay, compare with the lock and the baseline."""

from dataclasses import replace
from functools import partial
from itertools import takewhile
from pathlib import Path

from formal.audit import gaps
from formal.audit.baseline import BASELINE_FILE, compare_baseline, read_baseline, write_baseline
from formal.audit.cache import Cache
from formal.audit.examples import Elaborated, elaborate_again
from formal.audit.findings import Audit, Finding, SorryPlace
from formal.audit.graph import Graph
from formal.audit.inspection import Inspection, inspect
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
from formal.audit.loose import LooseFiles
from formal.audit.meanings import with_statements
from formal.audit.metaprograms import (
    compiled_code,
    kernel_warnings,
    may_import_metaprograms,
    metaprograms,
)
from formal.audit.modules import Module, read_modules, surroundings_key
from formal.audit.replay import Rejection, Replay
from formal.audit.scope import read_scope, sort_files
from formal.audit.settings import SETTINGS_FILE, Settings, SettingsError, read_settings
from formal.audit.unused import unused
from formal.lean import Project, ProjectError
from formal.lean.build import SORRY_WARNING, Build, Diagnostic
from formal.lean.lake import OnProgress, no_progress, project_folder
from formal.lean.outputs import Outputs
from formal.lean.process import cores, in_parallel, time_limit
from formal.lean.programs import require_programs
from formal.lean.sources import module_parts, real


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
        if (run.is_partial or run.skips_files) and update_baseline and baseline.exists():
            raise SettingsError(
                f"Rewriting {baseline} from a part of the project would lose the rest. "
                f"Delete it first, or choose that part in {SETTINGS_FILE}."
            )
        result = run.result(entries, update_lock, list_unused)
        if result.graph is None:
            return result
        if update_baseline or any(entry.statement for entry in known or []):
            modules = result.graph.inspection.modules
            stated = with_statements(project, modules, result.declarations, run.cache)
            result = replace(result, declarations=stated)

    if update_baseline:
        known = write_baseline(baseline, result.declarations)
    if known is None:
        return result
    if not all(entry.statement for entry in known):
        outdated = (
            f"{baseline.name} is of version 1, so it does not notice when the statement of a known "
            "gap changes. Rewrite it with `formal audit --update-baseline`."
        )
        result = replace(result, warnings=[*result.warnings, outdated])
    left_out = {*result.excluded, *result.unread}
    known = [entry for entry in known if entry.file not in left_out]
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
        whole = sort_files(project, standing)
        self.is_partial = not set(self.scope.modules) >= set(whole.modules)
        self.skips_files = not set(self.scope.loose) >= set(whole.loose)
        self.jobs = settings.jobs or cores()
        self.cache = Cache(project.root, fresh=fresh)
        self.outputs = Outputs(project, fresh=fresh)

    def result(
        self, entries: dict[str, Entry] | None, update_lock: bool, list_unused: bool
    ) -> Audit:
        project, scope = self.project, self.scope
        build, modules = self._build()
        begun = Audit(
            project.root,
            project.toolchain.version,
            len(scope.modules) + len(scope.loose),
            _warned_sorries(build),
            outside_libraries=scope.loose,
            unread=scope.unread,
            excluded=scope.excluded,
        )
        if not build.succeeded:
            return replace(begun, errors=build.diagnostics("error"), build_log=build.complaints())
        _require_own_output(project, modules)
        if errors := _leftover_imports(project, modules):
            log = "\n".join(f"{error.file}: {error.message}" for error in errors)
            return replace(begun, errors=errors, build_log=log)

        warned = {place.file for place in begun.sorries}
        again = elaborate_again(project, modules, warned, self.cache, self.jobs, self.progress)
        replay = Replay(project, list(modules.values()), self.cache)
        graph = self._read(modules, again, replay, entries, update_lock)
        if not (graph.own or again.exits) and (not entries or self.is_partial):
            raise ProjectError(f"There is nothing to audit: {project.root} declares nothing.")
        if list_unused and not graph.results():
            raise ProjectError(
                "Use is measured from the results, and no module named Results or Examples "
                "has a public theorem."
            )
        lock = self._lock(graph.inspection, entries, update_lock)
        rejections: list[Rejection] = sorted(replay.rejections, key=lambda each: each.module)
        findings, allowed = gaps.unproved(graph, rejections, self.settings.allow)
        findings += again.exits
        findings += [_lock_finding(graph, change) for change in lock.changes] if lock else []
        if self.settings.require_lock and not (lock and entries != {}):
            reason = "is required, but is missing or empty. Restore it, or use --update-lock"
            findings.append(Finding(LOCK_FILE, LOCK_FILE, 1, reason))
        if self.settings.strict:
            files = sorted([*scope.loose, *scope.unread])
            findings += [Finding(file, file, 1, "is in no library") for file in files]
        meta = metaprograms(graph, project.root)
        is_exposed = meta or may_import_metaprograms(project, modules)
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
            metaprograms=sorted(module.title for module in meta if module.is_chosen),
            compiled_code=compiled_code(graph),
            warnings=kernel_warnings(project.toolchain.release) if is_exposed else [],
            unused=unused(graph, project.root) if list_unused else None,
        )

    def _build(self) -> tuple[Build, dict[str, Module]]:
        """Lake builds the libraries, and then Lean compiles the files that are in none."""
        project, chosen = self.project, self.scope.modules
        loose = LooseFiles(project, self.scope.loose, self.cache)
        imported = [name for name in loose.imports if name in project.modules]
        build = self.outputs.build(sorted({*chosen, *imported}), self.progress)
        if not build.succeeded:
            return build, {}
        if not self.scope.loose:
            return build, read_modules(project, chosen)
        build = build.then(loose.prepare())
        modules = read_modules(project, chosen, imported)
        rest, files = loose.compile(modules, surroundings_key(project), self.jobs, self.progress)
        return build.then(rest), modules | files

    def _read(
        self,
        modules: dict[str, Module],
        again: Elaborated,
        replay: Replay,
        entries: dict[str, Entry] | None,
        update_lock: bool,
    ) -> Graph:
        """Inspect the modules while they are replayed."""
        jobs = self.jobs
        read = partial(inspect, self.project, modules, again.examples, self.cache)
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


def _require_own_output(project: Project, modules: dict[str, Module]) -> None:
    """Lean looks in the dependencies first, so it would read their module of the same name."""
    own = real(project.compiled_folder)
    for folder in takewhile(lambda each: real(each) != own, project.search_path):
        for name, module in modules.items():
            if (rival := Path(f"{folder.joinpath(*module_parts(name))}.olean")).exists():
                raise ProjectError(
                    f"{module.file} is the module {name}, and so is a dependency's {rival}. "
                    "Lean reads only one of them. Rename the project's."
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
