"""Subprocesses that do not outlive the code that started them."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import contextmanager
from contextvars import ContextVar, copy_context
from pathlib import Path
from threading import TIMEOUT_MAX, Lock, Timer
from typing import IO, TypeVar

from formal.lean.errors import TimeLimitExceeded

T = TypeVar("T")

# The shell waits on a pipe that only this process can write to, so it wakes when this one dies.
_GUARD = ["/bin/sh", "-c", 'read -r _; exec "$@"', "guard"]
_KILL_TREE = [sys.executable, "-P", str(Path(__file__).with_name("guard.py"))]


def cores() -> int:
    """How many cores this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def stop(process: subprocess.Popen[str]) -> None:
    """Kill a process, if it still runs, along with everything that it started."""
    if process.poll() is None:
        from formal.lean.guard import kill_tree  # psutil is slow to load, and seldom needed

        kill_tree(process.pid)
    process.wait()


@contextmanager
def _guarded(pid: int, output: IO[str]) -> Iterator[None]:
    """Have a process and its descendants end with this one, even if this one gets SIGKILL.

    The guard holds their output open. Otherwise Lake could die of a broken pipe first, and leave
    its Lean processes where nothing can find them.
    """
    if os.name != "posix":
        yield
        return
    with subprocess.Popen(
        [*_GUARD, *_KILL_TREE, str(pid)],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        pass_fds=[output.fileno()],
    ) as guard:
        try:
            yield
        finally:
            guard.kill()


class _Group:
    """Processes that end together, whichever thread started them."""

    def __init__(self) -> None:
        self.stopped = False
        self._members: list[subprocess.Popen[str]] = []
        self._turn = Lock()

    def add(self, process: subprocess.Popen[str]) -> None:
        with self._turn:
            self._members.append(process)
        if self.stopped:
            stop(process)

    def stop(self) -> None:
        with self._turn:
            self.stopped = True
            for process in self._members:
                stop(process)


_groups: ContextVar[tuple[_Group, ...]] = ContextVar("groups", default=())


@contextmanager
def _group() -> Iterator[_Group]:
    group = _Group()
    token = _groups.set((*_groups.get(), group))
    try:
        yield group
    finally:
        _groups.reset(token)
        group.stop()


def _require_running() -> None:
    if any(group.stopped for group in _groups.get()):
        raise TimeLimitExceeded("Lean was stopped: the time limit is up.")


def pause() -> None:
    """Wait a moment for another program, within the time limit."""
    time.sleep(0.05)
    _require_running()


@contextmanager
def time_limit(seconds: float | None) -> Iterator[None]:
    """Once the time is up, every `run` inside is stopped and raises `TimeLimitExceeded`."""
    with _group() as group:
        timer = Timer(min(seconds or TIMEOUT_MAX, TIMEOUT_MAX), group.stop)
        timer.daemon = True
        timer.start()
        try:
            yield
        except TimeLimitExceeded:
            raise TimeLimitExceeded(
                f"Stopped after the timeout of {seconds:g} seconds. What was finished is kept."
            ) from None
        finally:
            timer.cancel()


def in_parallel(
    tasks: Sequence[Callable[[], T]], jobs: int, on_done: Callable[[int], None]
) -> list[T]:
    """The results in order. An error or an interruption stops the processes of every task."""
    with ThreadPoolExecutor(jobs) as threads, _group():
        futures = [threads.submit(copy_context().run, task) for task in tasks]
        for done, future in enumerate(as_completed(futures), 1):
            future.result()
            on_done(done)
        return [future.result() for future in futures]


def run(
    command: Sequence[str | Path],
    *,
    cwd: Path,
    env: Mapping[str, str],
    on_line: Callable[[str], None] | None = None,
) -> subprocess.CompletedProcess[str]:
    """Run a command to its end. The result's `stdout` holds both of its output streams."""
    _require_running()
    lines = []
    with subprocess.Popen(
        command,
        cwd=cwd,
        env=env,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    ) as process:
        assert process.stdout is not None
        try:
            for group in _groups.get():
                group.add(process)
            with _guarded(process.pid, process.stdout):
                for line in process.stdout:
                    lines.append(line)
                    if on_line:
                        on_line(line)
            process.wait()
        finally:
            stop(process)
    _require_running()
    return subprocess.CompletedProcess(command, process.returncode, "".join(lines))
