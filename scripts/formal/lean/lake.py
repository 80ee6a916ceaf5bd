"""A Lake project: its modules, its build, and the environment that its Lean runs in."""

import json
import os
import re
import subprocess
import tomllib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from filelock import FileLock

from formal.lean.errors import BuildError, ProjectError
from formal.lean.process import run
from formal.lean.toolchain import find_toolchain, pinned_version

OnProgress = Callable[[str, int, int | None], None]
"""Is told what is going on, how many steps of it are done, and how many there are if known."""

SORRY_WARNING = "declaration uses `sorry`"

_JOB = re.compile(r"^\S \[(\d+)/(\d+)\] (\w+) (.+?)(?: \(([\d.]+)(m?s)\))?$", re.MULTILINE)
_DIAGNOSTIC = re.compile(r"^(error|warning): (.+?\.lean)(?::(\d+):\d+)?: (.*)$", re.MULTILINE)


def no_progress(stage: str, done: int, total: int | None) -> None:
    """The `OnProgress` that shows nothing."""


def is_lake_project(folder: Path) -> bool:
    """Whether the folder has a lakefile."""
    return any((folder / name).is_file() for name in ("lakefile.lean", "lakefile.toml"))


def module_name(parts: Iterable[str]) -> str:
    """A module's name as Lean reads it, from the parts of its path."""
    return ".".join(p if p.isascii() and p.isidentifier() else f"«{p}»" for p in parts)


def module_parts(name: str) -> tuple[str, ...]:
    """The parts of a module's path, from its name."""
    return tuple(quoted or plain for quoted, plain in re.findall(r"«(.*?)»|([^.]+)", name))


@dataclass(frozen=True)
class Diagnostic:
    """The first line of an error or a warning in a build."""

    file: str
    line: int
    message: str


@dataclass(frozen=True)
class Build:
    """The result of `lake build`."""

    succeeded: bool
    log: str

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
            for _, _, verb, module, amount, unit in _JOB.findall(self.log)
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


class Project:
    """A folder with a lakefile, and the toolchain that it pins."""

    def __init__(self, root: Path | str) -> None:
        self.root = Path(root).resolve()
        if not self.root.is_dir():
            raise ProjectError(f"{self.root} is not a folder.")
        if not is_lake_project(self.root):
            raise ProjectError(
                f"{self.root} is not a Lake project: it has no lakefile.lean or lakefile.toml."
            )
        self.toolchain = find_toolchain(pinned_version(self.root))

    def lake(
        self, *arguments: str, on_line: Callable[[str], None] | None = None
    ) -> subprocess.CompletedProcess[str]:
        """Run `lake` in the project. It is never allowed to rewrite `lean-toolchain`."""
        command = [str(self.toolchain.lake), "--keep-toolchain", "--no-ansi", *arguments]
        # With its artifact cache on, Lake would leave compiled modules out of the build folder.
        environment = self.toolchain.environment() | {"LAKE_RESTORE_ARTIFACTS": "true"}
        return run(command, cwd=self.root, env=environment, on_line=on_line)

    def build(
        self, modules: Iterable[str] | None = None, progress: OnProgress = no_progress
    ) -> Build:
        """Build some modules; by default all of them, whether or not anything imports them."""

        def on_line(line: str) -> None:
            if job := _JOB.match(line):
                progress("Building", int(job[1]), int(job[2]))

        progress("Building", 0, None)
        targets = [f"+{module}" for module in (self.modules if modules is None else modules)]
        (self.root / ".lake").mkdir(exist_ok=True)
        with FileLock(self.root / ".lake" / "formal.lock"):  # two builds would undo each other
            result = self.lake("build", *targets, on_line=on_line)
        return Build(result.returncode == 0, result.stdout)

    @cached_property
    def modules(self) -> dict[str, Path]:
        """The source file of every module of the project's libraries and executables."""
        return dict(sorted(each for _, modules in self._targets for each in modules.items()))

    @property
    def empty_libraries(self) -> list[str]:
        """The libraries for which there is no source file where the lakefile says."""
        return [settings["name"] for settings, modules in self._targets if not modules]

    def setup(self, module: str) -> Any:
        """What Lake tells Lean when it builds a module: its options, plugins and the like."""
        return json.loads(self._ask("query", "--json", f"+{module}:setup").splitlines()[-1])

    def argument_options(self, module: str) -> list[tuple[str, str]]:
        """The options that the lakefile sets for a module with `-D`. Its setup lacks them."""
        owners = [settings for settings, modules in self._targets if module in modules]
        arguments = [
            argument
            for key in ("weakLeanArgs", "moreLeanArgs")
            for settings in (self._configuration, *owners)
            for argument in settings.get(key, [])
        ]
        return re.findall(r"^-D\n?(.+?)=(.*)$", "\n".join(arguments), re.MULTILINE)

    @cached_property
    def environment(self) -> dict[str, str]:
        """The variables under which `lean` finds the project's modules."""
        listed = re.findall(r"^(\w+)=(.+)$", self._ask("env"), re.MULTILINE)
        return self.toolchain.environment() | dict(listed)

    @property
    def search_path(self) -> list[Path]:
        """The folders of compiled modules: the dependencies', the project's and Lean's own."""
        return [Path(folder) for folder in self.environment["LEAN_PATH"].split(os.pathsep)]

    @property
    def sysroot(self) -> Path:
        """The folder that Lean is installed in."""
        return Path(self.environment["LEAN_SYSROOT"])

    @property
    def compiled_folder(self) -> Path:
        """The folder of the project's own compiled modules."""
        build: str = self._configuration.get("buildDir", ".lake/build")
        return self.root.joinpath(build, self._configuration.get("leanLibDir", "lib/lean"))

    def compiled(self, module: str, extension: str) -> Path:
        """Where a module's `.olean` or `.ilean` is, once it is built."""
        path = self.compiled_folder.joinpath(*module_parts(module))
        return path.with_name(path.name + extension)

    def source_name(self, module: str) -> str:
        """A module's source file, relative to the project."""
        return Path(os.path.relpath(self.modules[module], self.root)).as_posix()

    @cached_property
    def _targets(self) -> list[tuple[dict[str, Any], dict[str, Path]]]:
        """The settings and the modules of each library and executable."""
        sources = self.root / self._configuration.get("srcDir", ".")
        found = [
            (library, dict(_library_modules(library, sources / library.get("srcDir", "."))))
            for library in self._configuration.get("lean_lib", [])
        ]
        for executable in self._configuration.get("lean_exe", []):
            parts = module_parts(executable.get("root", executable["name"]))
            path = sources.joinpath(executable.get("srcDir", "."), *parts)
            found.append((executable, {module_name(parts): path.with_name(f"{path.name}.lean")}))
        return found

    @cached_property
    def _configuration(self) -> dict[str, Any]:
        # Lake has no command that lists libraries, but it writes either lakefile out as TOML.
        with TemporaryDirectory() as folder:
            translation = Path(folder) / "lakefile.toml"
            self._ask("translate-config", "toml", str(translation))
            return tomllib.loads(translation.read_text(encoding="utf-8"))

    def _ask(self, *arguments: str) -> str:
        result = self.lake(*arguments)
        if result.returncode != 0:
            raise ProjectError(f"Lake cannot load {self.root}:\n{result.stdout.strip()}")
        return result.stdout


def _library_modules(library: dict[str, Any], sources: Path) -> Iterator[tuple[str, Path]]:
    """What Lake can build: whatever a glob matches, and whatever is below a root that one does."""
    roots = library.get("roots", [library["name"]])
    globs = library.get("globs", roots)
    for glob in [globs] if isinstance(globs, str) else globs:
        name = glob.removesuffix(".*").removesuffix(".+")
        folder = sources.joinpath(*module_parts(name))
        paths = [] if glob.endswith(".+") else [folder.with_name(f"{folder.name}.lean")]
        if glob != name or name in roots:
            paths += _lean_files(folder)
        for path in filter(Path.is_file, paths):
            yield module_name(path.relative_to(sources).with_suffix("").parts), path


def _lean_files(folder: Path) -> Iterator[Path]:
    # Hidden files are editors' leftovers. Links are followed, as Lean follows them.
    for parent, folders, files in os.walk(folder, followlinks=True):
        folders[:] = [name for name in folders if not name.startswith(".")]
        for name in files:
            if name.endswith(".lean") and not name.startswith("."):
                yield Path(parent, name)
