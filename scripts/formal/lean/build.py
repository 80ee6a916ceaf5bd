"""The result of `lake build`, read from its log."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from formal.lean.errors import BuildError

SORRY_WARNING = "declaration uses `sorry`"
JOB = re.compile(r"^\S \[(\d+)/(\d+)\] (\w+) (.+?)(?: \(([\d.]+)(m?s)\))?$", re.MULTILINE)

_DIAGNOSTIC = re.compile(r"^(error|warning): (.+?\.lean)(?::(\d+):\d+)?: (.*)$", re.MULTILINE)


@dataclass(frozen=True)
class Diagnostic:
    """The first line of an error or a warning in a build."""

    file: str
    line: int
    message: str


@dataclass(frozen=True)
class Build:
    """Whether a build succeeded, and what it printed."""

    succeeded: bool
    log: str

    def then(self, later: "Build") -> "Build":
        """This build and a later one, as one."""
        log = re.sub(r"^Build completed successfully.*\n", "", self.log, flags=re.MULTILINE)
        return Build(self.succeeded and later.succeeded, log + later.log)

    def diagnostics(self, severity: str) -> list[Diagnostic]:
        """The messages of one severity, `error` or `warning`, that name a file."""
        return [
            Diagnostic(file, int(line or 1), message)
            for found, file, line, message in _DIAGNOSTIC.findall(self.log)
            if found == severity
        ]

    def seconds(self) -> dict[str, float]:
        """How long each module took, of those that were compiled in this build."""
        return {
            module: float(amount) / (1000 if unit == "ms" else 1)
            for _, _, verb, module, amount, unit in JOB.findall(self.log)
            if verb == "Built" and amount
        }

    def complaints(self) -> str:
        """The log without the lines that only tell of progress."""
        lines = self.log.splitlines()
        return "\n".join(line for line in lines if not line.startswith(("✔", "trace: ")))

    def require_success(self) -> None:
        """Raise `BuildError` if the build failed."""
        if not self.succeeded:
            raise BuildError(f"The build failed.\n{self.complaints()}")


def with_true_paths(log: str, source_of: Callable[[str], str | None]) -> str:
    """Lake gives a path from the package that holds the file, which may be a dependency.

    `source_of` gives the path to show for a module, or `None` to leave it as it is.
    """
    lines, module = [], ""
    for line in log.split("\n"):
        if job := JOB.match(line):
            module = job[4]
        elif (found := _DIAGNOSTIC.match(line)) and (source := source_of(module)):
            line = line[: found.start(2)] + source + line[found.end(2) :]
        lines.append(line)
    return "\n".join(lines)
