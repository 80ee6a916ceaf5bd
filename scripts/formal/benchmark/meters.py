"""Time by the wall clock, and memory."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from os import environ
from pathlib import Path
from threading import Event, Thread
from typing import TypeVar

import psutil

from formal.lean import LeanError
from formal.lean.process import run

_SAMPLING_SECONDS = 0.5

T = TypeVar("T")


def timed(work: Callable[[], T]) -> tuple[T, float]:
    """The result of some work, and its seconds."""
    start = time.perf_counter()
    return work(), time.perf_counter() - start


def command_seconds(folder: Path, *arguments: str) -> float:
    """The seconds of a whole `formal` command, which must succeed."""
    command = [sys.executable, "-m", "formal", *arguments]
    result, seconds = timed(lambda: run(command, cwd=folder, env=environ))
    if result.returncode != 0:
        raise LeanError(f"formal {arguments[0]} must succeed to be timed.\n{result.stdout}")
    return seconds


@contextmanager
def memory_samples() -> Iterator[list[int]]:
    """A list that gets the bytes in use, twice a second."""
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
