"""How long the tool takes and how much memory it needs, measured on a fresh copy of the library."""

import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from os import cpu_count
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event, Thread
from typing import TypeVar

import psutil

from formal.audit import audit
from formal.audit.cache import Cache
from formal.audit.lock import LOCK_FILE
from formal.audit.modules import read_modules
from formal.audit.replay import replay
from formal.lean import LeanError, Project, Session, library_root
from formal.lean.lake import OnProgress, no_progress
from formal.lean.process import run
from formal.numerics.benchmark import Speedup, speedups
from formal.sanity import DEFAULT_SEED, DEFAULT_TRIALS, IMPORTS, run_checks

_SETTINGS = ("lakefile.lean", "lakefile.toml", "lake-manifest.json", "lean-toolchain", LOCK_FILE)
_SAMPLING_SECONDS = 0.5

T = TypeVar("T")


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
    with TemporaryDirectory() as folder, _memory_samples() as memory:
        project = _copy_sources(Project(library_root()), Path(folder))
        build, build_seconds = _timed(lambda: project.build(progress=progress))
        build.require_success()
        slowest_module, slowest_seconds = max(build.seconds().items(), key=lambda item: item[1])

        modules, cache = list(read_modules(project).values()), Cache(project, fresh=True)
        _, replay_seconds = _timed(lambda: replay(project, modules, cache, progress))

        audit(project.root, progress=progress)
        progress("Auditing again", 0, None)
        _, audit_seconds = _timed(lambda: _audit_command(project))

        progress("Checking", 0, None)
        _, sanity_seconds = _timed(lambda: _sanity(project))
    progress("Timing the numerics", 0, None)
    return Figures(
        lean_version=project.toolchain.version,
        cores=cpu_count(),
        module_count=len(modules),
        build_seconds=build_seconds,
        replay_seconds=replay_seconds,
        slowest_module=slowest_module,
        slowest_seconds=slowest_seconds,
        audit_seconds=audit_seconds,
        sanity_seconds=sanity_seconds,
        peak_bytes=max(memory),
        speedups=speedups(),
    )


def _timed(work: Callable[[], T]) -> tuple[T, float]:
    start = time.perf_counter()
    return work(), time.perf_counter() - start


def _copy_sources(project: Project, folder: Path) -> Project:
    for name in [*map(project.source_name, project.modules), *_SETTINGS]:
        if (project.root / name).exists():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(project.root / name, folder / name)
    return Project(folder)


def _audit_command(project: Project) -> None:
    command = [sys.executable, "-m", "formal", "audit"]
    result = run(command, cwd=project.root, env=project.toolchain.environment())
    if result.returncode != 0:
        raise LeanError(f"The library must pass its audit to be timed.\n{result.stdout}")


def _sanity(project: Project) -> None:
    with Session(IMPORTS, project=project.root) as session:
        run_checks(session, seed=DEFAULT_SEED, trials=DEFAULT_TRIALS)


@contextmanager
def _memory_samples() -> Iterator[list[int]]:
    samples = [_memory_in_use()]
    finished = Event()

    def sample() -> None:
        while not finished.wait(_SAMPLING_SECONDS):
            samples.append(_memory_in_use())

    sampler = Thread(target=sample)
    sampler.start()
    try:
        yield samples
    finally:
        finished.set()
        sampler.join()


def _memory_in_use() -> int:
    """Of this process and all below it. On Linux, pages that they share count once."""
    total = 0
    for process in [psutil.Process(), *psutil.Process().children(recursive=True)]:
        with suppress(psutil.Error):
            total += process.memory_full_info().pss if psutil.LINUX else process.memory_info().rss
    return total
