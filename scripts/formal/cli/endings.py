"""How a command ends when it fails, is signalled, or has nobody to read what it prints."""

import io
import signal
import sys
import traceback
from typing import Any


def explain(error: BaseException) -> str:
    """What to tell the user of an exception that ended a command."""
    from formal.lean import LeanError

    if isinstance(error, LeanError | OSError):
        return str(error)
    if isinstance(error, MemoryError):
        return "There is not enough memory."
    place = traceback.extract_tb(error.__traceback__)[-1]
    return (
        f"Formal failed unexpectedly, so there is no verdict. Please report this as a bug: "
        f"{type(error).__name__} at {place.filename}:{place.lineno}: {error}"
    )


def unwind_on_signals() -> None:
    """Turn the signals that end a process into an exit, on whose way out Lean is stopped."""
    for name in ("SIGTERM", "SIGHUP", "SIGQUIT"):
        ending = getattr(signal, name, None)
        if ending and signal.getsignal(ending) != signal.SIG_IGN:  # as it is under `nohup`
            signal.signal(ending, lambda number, _: sys.exit(128 + number))


class _Outlet(io.FileIO):
    def write(self, data: Any, /) -> int:
        try:
            return super().write(data)
        except BrokenPipeError:
            return len(data)


def outlive_closed_pipes() -> None:
    """Drop what is printed to a closed pipe, so that the exit code is still the verdict's."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is not None and stream is getattr(sys, f"__{name}__") and not stream.isatty():
            outlet = io.BufferedWriter(_Outlet(stream.fileno(), "w", closefd=False))
            errors = "backslashreplace" if stream.errors == "strict" else stream.errors
            text = io.TextIOWrapper(outlet, stream.encoding, errors, line_buffering=True)
            setattr(sys, name, text)
