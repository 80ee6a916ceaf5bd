"""Send compiled modules through the kernel again."""

import os
import re
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from math import ceil
from pathlib import Path
from tempfile import TemporaryDirectory

from formal.audit.cache import Cache
from formal.audit.modules import Module
from formal.lean import LeanError, Project
from formal.lean.process import run
from formal.lean.programs import ask
from formal.lean.sources import module_parts

# `leanchecker` frees little until it ends, so the size of a batch bounds its memory.
_BATCH = 24
# How many modules may share an import. For fewer, starting the program costs more than it saves.
_FEWEST, _MOST = 4, 40


@dataclass(frozen=True)
class Rejection:
    """The first thing in a module that the kernel does not accept."""

    module: str
    constant: str | None
    message: str

    @classmethod
    def read(cls, module: str, error: str) -> "Rejection":
        """From the error that a replay ends with."""
        constant = re.search(r"while replaying declaration '(.*)':\n", error)
        message = error[constant.end() if constant else 0 :].partition("\n")[0]
        return cls(module, constant[1] if constant else None, message)


class Replay:
    """The replay of those modules that the kernel has not yet accepted as they are."""

    def __init__(self, project: Project, modules: list[Module], cache: Cache) -> None:
        self._project, self._cache = project, cache
        self.due = [each for each in modules if not cache.get(f"{each.name}.replay", each.key)]
        self.rejections: list[Rejection] = []

    def tasks(self, jobs: int) -> list[Callable[[], object]]:
        """The work, in parts that can run side by side. Each keeps the order of the imports."""
        count = max(ceil(len(self.due) / _MOST), min(jobs, len(self.due) // _FEWEST), 1)
        size = ceil(len(self.due) / count) or 1
        return [partial(self._run, self.due[i : i + size]) for i in range(0, len(self.due), size)]

    def _run(self, modules: list[Module]) -> None:
        doubtful = modules
        if len(modules) >= _FEWEST:
            request = {
                "modules": [module_parts(module.name) for module in modules],
                "files": [list(map(str, module.oleans)) for module in modules],
            }
            accepted = ask(self._project, "Replay", request)
            doubtful = [module for module, ok in zip(modules, accepted, strict=True) if not ok]
        rejections = leanchecker(self._project, doubtful, threads=1)
        self.rejections += rejections
        rejected = {rejection.module for rejection in rejections}
        for module in modules:
            self._cache.put(f"{module.name}.replay", module.key, module.name not in rejected)


def leanchecker(project: Project, modules: list[Module], threads: int) -> list[Rejection]:
    """What `leanchecker` rejects in exactly these modules."""
    rejections: list[Rejection] = []
    while modules:
        outcomes = _check(project, modules[:_BATCH], threads)
        rejections += filter(None, outcomes.values())
        modules = [module for module in modules if module.name not in outcomes]
    return rejections


def _check(project: Project, batch: list[Module], threads: int) -> dict[str, Rejection | None]:
    """The outcome for each module that `leanchecker` reached. It stops at a rejection."""
    # `leanchecker A` takes every compiled file below `A` as well, even one whose source is gone.
    # Copies under names of their own make it take exactly the modules that are meant.
    with TemporaryDirectory() as folder:
        copies = Path(folder, "FormalReplay")
        copies.mkdir()
        for number, module in enumerate(batch):
            for olean in module.oleans:
                extension = olean.name[olean.name.rindex(".olean") :]
                shutil.copyfile(olean, copies / f"M{number}{extension}")
        search_path = os.pathsep.join(map(str, [folder, *project.search_path]))
        result = run(
            [project.sysroot / "bin" / "leanchecker", "--verbose", copies.name],
            cwd=project.root,
            env=project.environment | {"LEAN_PATH": search_path, "LEAN_NUM_THREADS": str(threads)},
        )
    reached = re.findall(r"^replaying FormalReplay\.M(\d+)$", result.stdout, re.MULTILINE)
    problem = re.search(r"found a problem in FormalReplay\.M(\d+)\n(.*)", result.stdout, re.DOTALL)
    accepted = dict.fromkeys(batch[int(number)].name for number in reached)
    if result.returncode == 0 and len(accepted) == len(batch):
        return accepted
    if problem is None:
        raise LeanError(
            f"leanchecker failed (exit code {result.returncode}).\n"
            f"{result.stdout}{project.damage_advice}"
        )
    rejected = batch[int(problem[1])].name
    return accepted | {rejected: Rejection.read(rejected, problem[2])}
