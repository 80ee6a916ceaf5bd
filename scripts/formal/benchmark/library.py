"""How long the tool takes and how much memory it needs, measured on a fresh copy of the library."""

import shutil
from dataclasses import asdict, dataclass
from os import cpu_count
from pathlib import Path
from tempfile import TemporaryDirectory

from formal.audit.lock import LOCK_FILE
from formal.benchmark.audit import measure_audit
from formal.benchmark.meters import command_seconds, memory_samples, timed
from formal.lean import Project, Session, library_root
from formal.lean.lake import OnProgress, no_progress
from formal.numerics.benchmark import Speedup, speedups
from formal.sanity import DEFAULT_SEED, DEFAULT_TRIALS, IMPORTS, run_checks

_SETTINGS = ("lakefile.lean", "lakefile.toml", "lake-manifest.json", "lean-toolchain", LOCK_FILE)


@dataclass(frozen=True)
class Figures:
    """One run of the benchmark. Times are by the wall clock."""

    lean_version: str
    cores: int | None
    module_count: int
    build_seconds: float
    replay_seconds: float
    slowest_module: str
    slowest_seconds: float
    audit_seconds: float
    sanity_seconds: float
    peak_bytes: int
    speedups: list[Speedup]
    first_audit_seconds: float
    leaf_audit_seconds: float
    cold_verify_seconds: float
    unchanged_verify_seconds: float

    @property
    def build_ratio(self) -> float:
        """The cold build against the kernel's share of the work, which no tactic can save."""
        return self.build_seconds / self.replay_seconds

    def to_json(self) -> dict[str, object]:
        """What `formal benchmark --json` prints."""
        ratios = [asdict(speedup) | {"ratio": speedup.ratio} for speedup in self.speedups]
        return asdict(self) | {"build_ratio": self.build_ratio, "speedups": ratios}


def measure(progress: OnProgress = no_progress) -> Figures:
    """Run the benchmark. The library's own build is left as it is."""
    with TemporaryDirectory() as folder, memory_samples() as memory:
        project = _copy_sources(Project(library_root()), Path(folder))
        build, build_seconds = timed(lambda: project.build(progress=progress))
        build.require_success()
        slowest_module, slowest_seconds = max(build.seconds().items(), key=lambda item: item[1])

        audited = measure_audit(project, progress)
        progress("Auditing again", 0, None)
        command_seconds(project.root, "audit")  # forgets the edit
        audit_seconds = command_seconds(project.root, "audit")

        progress("Checking", 0, None)
        _, sanity_seconds = timed(lambda: _sanity(project))
        modules = len(project.modules)

        progress("Verifying", 0, None)
        verify = ("verify", "--out", str(Path(folder, "report")))
        fresh_seconds = command_seconds(project.root, *verify, "--fresh")
        unchanged_seconds = command_seconds(project.root, *verify)
    progress("Timing the numerics", 0, None)
    return Figures(
        lean_version=project.toolchain.version,
        cores=cpu_count(),
        module_count=modules,
        build_seconds=build_seconds,
        replay_seconds=audited.leanchecker_seconds,
        slowest_module=slowest_module,
        slowest_seconds=slowest_seconds,
        audit_seconds=audit_seconds,
        sanity_seconds=sanity_seconds,
        peak_bytes=max(memory),
        speedups=speedups(),
        first_audit_seconds=audited.first_seconds,
        leaf_audit_seconds=audited.leaf_seconds,
        cold_verify_seconds=build_seconds + fresh_seconds,
        unchanged_verify_seconds=unchanged_seconds,
    )


def _copy_sources(project: Project, folder: Path) -> Project:
    for name in [*map(project.source_name, project.modules), *_SETTINGS]:
        if (project.root / name).exists():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(project.root / name, folder / name)
    return Project(folder)


def _sanity(project: Project) -> None:
    with Session(IMPORTS, project=project.root) as session:
        run_checks(session, seed=DEFAULT_SEED, trials=DEFAULT_TRIALS)
