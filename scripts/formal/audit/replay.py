"""Send compiled modules through the kernel again, with `leanchecker`."""

import os
import re
import shutil
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from formal.audit.cache import Cache
from formal.audit.modules import Module
from formal.lean import LeanError, Project
from formal.lean.lake import OnProgress
from formal.lean.process import run

# Each thread holds a whole environment, so their number bounds the memory, and so does the batch.
_THREADS = 2
_BATCH = 24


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


def replay(
    project: Project, modules: list[Module], cache: Cache, progress: OnProgress
) -> tuple[list[Rejection], int]:
    """The rejections, and how many modules were replayed: those not yet accepted as they are."""
    due = [module for module in modules if not cache.get(f"{module.name}.replay", module.key)]
    rejections: list[Rejection] = []
    waiting = due
    while waiting:
        progress("Replaying", len(due) - len(waiting), len(due))
        outcomes = _check(project, waiting[:_BATCH])
        for module in waiting:
            if module.name in outcomes:
                cache.put(f"{module.name}.replay", module.key, outcomes[module.name] is None)
        rejections += filter(None, outcomes.values())
        waiting = [module for module in waiting if module.name not in outcomes]
    return rejections, len(due)


def _check(project: Project, batch: list[Module]) -> dict[str, Rejection | None]:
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
            env=project.environment | {"LEAN_PATH": search_path, "LEAN_NUM_THREADS": str(_THREADS)},
        )
    reached = re.findall(r"^replaying FormalReplay\.M(\d+)$", result.stdout, re.MULTILINE)
    problem = re.search(r"found a problem in FormalReplay\.M(\d+)\n(.*)", result.stdout, re.DOTALL)
    accepted = dict.fromkeys(batch[int(number)].name for number in reached)
    if result.returncode == 0 and len(accepted) == len(batch):
        return accepted
    if problem is None:
        raise LeanError(f"leanchecker failed (exit code {result.returncode}).\n{result.stdout}")
    rejected = batch[int(problem[1])].name
    return accepted | {rejected: Rejection.read(rejected, problem[2])}
