"""Kill a process along with all that it started. As a script, it takes the process's id."""

import sys
from contextlib import suppress

import psutil


def kill_tree(pid: int) -> None:
    """Kill a process and its descendants."""
    with suppress(psutil.NoSuchProcess):
        parent = psutil.Process(pid)
        parent.suspend()  # or it could start another child between the listing and the kill
        for process in [*parent.children(recursive=True), parent]:
            with suppress(psutil.NoSuchProcess):
                process.kill()


if __name__ == "__main__":
    kill_tree(int(sys.argv[1]))
