"""A Lake project: its modules, its build, and the environment that its Lean runs in."""

import json
import os
import re
import subprocess
import sys
import tomllib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from formal.lean.build import JOB, Build, with_true_paths
from formal.lean.errors import ProjectError, ToolchainError
from formal.lean.files import cache_folder, locked
from formal.lean.olean import Maker, latest_maker
from formal.lean.process import run
from formal.lean.sources import library_modules, missing_sources, module_name, module_parts, real
from formal.lean.toolchain import find_toolchain, pinned_version

OnProgress = Callable[[str, int, int | None], None]
"""Is told what is going on, how many steps of it are done, and how many there are if known."""

_STRING = r'"(?:\\.|[^"\\])*"'
_KEY = rf"(?:[\w-]+|{_STRING})"
_DOTTED_KEY = re.compile(rf"({_KEY}(?:\.{_KEY})+)(?= = )|{_STRING}")
_CANNOT_WRITE = re.compile(
    r"^(error: (failed to [\w ]+: )?)?"
    r"(failed to create file|permission denied|read-only file system|resource exhausted)",
    re.MULTILINE | re.IGNORECASE,
)


def no_progress(stage: str, done: int, total: int | None) -> None:
    """The `OnProgress` that shows nothing."""


def is_lake_project(folder: Path) -> bool:
    """Whether the folder has a lakefile."""
    return any((folder / name).is_file() for name in ("lakefile.lean", "lakefile.toml"))


def projects_below(folder: Path) -> list[str]:
    """The Lake projects one or two levels below a folder, relative to it."""
    found = {path.parent for depth in ("*", "*/*") for path in folder.glob(f"{depth}/lakefile.*")}
    names = (path.relative_to(folder).as_posix() for path in filter(is_lake_project, found))
    return sorted(name for name in names if not name.startswith("."))


def project_folder(path: Path | str) -> Path:
    """The absolute path of a Lake project. Raises `ProjectError` for anything else."""
    root = real(path)
    if is_lake_project(root):
        return root
    fault = "not a Lake project: it has no lakefile.lean or lakefile.toml"
    message = f"{root} is {fault if root.is_dir() else 'not a folder'}."
    if root.exists() and (around := next(filter(is_lake_project, root.parents), None)):
        message += f" It is part of the project {around}. Give that folder"
        message += ", and to audit only this part add `--module` with its path from there."
    elif below := projects_below(root):
        message += f" Give the project's own folder, which is below it: {', '.join(below)}."
    raise ProjectError(message)


class Project:
    """A folder with a lakefile, and the toolchain that it pins. `jobs` limits Lake's processes."""

    def __init__(self, root: Path | str, jobs: int | None = None) -> None:
        self.root = project_folder(root)
        self.toolchain = find_toolchain(pinned_version(self.root))
        self._threads = {"LEAN_NUM_THREADS": str(jobs)} if jobs else {}

    def lake(
        self, *arguments: str, on_line: Callable[[str], None] | None = None
    ) -> subprocess.CompletedProcess[str]:
        """Run `lake` in the project. It is never allowed to rewrite `lean-toolchain`."""
        command = [str(self.toolchain.lake), "--keep-toolchain", "--no-ansi", *arguments]
        # With its artifact cache on, Lake would leave compiled modules out of the build folder.
        environment = self.toolchain.environment() | {"LAKE_RESTORE_ARTIFACTS": "true"}
        return run(command, cwd=self.root, env=environment | self._threads, on_line=on_line)

    def build(
        self, modules: Iterable[str] | None = None, progress: OnProgress = no_progress
    ) -> Build:
        """Build some modules; by default all of them, whether or not anything imports them."""

        def on_line(line: str) -> None:
            if job := JOB.match(line):
                progress("Building", int(job[1]), int(job[2]))

        progress("Building", 0, None)
        targets = [f"+{module}" for module in (self.modules if modules is None else modules)]
        with self._building():
            result = self.lake("build", *targets, on_line=on_line)
            if result.returncode != 0 and self._unlink_eager_libraries(result.stdout):
                result = self.lake("build", *targets, on_line=on_line)
        log = with_true_paths(result.stdout, self._dependency_source)
        if (build := Build(result.returncode == 0, log)).succeeded:
            return build
        if _CANNOT_WRITE.search(build.log):
            raise ProjectError(f"Lake cannot write its output.\n{build.complaints()}")
        if re.search(rf"(failed to read|object) file '{re.escape(str(self.sysroot))}/", build.log):
            raise ToolchainError(
                f"Lean's own files are damaged. Delete {self.sysroot} and try again.\n"
                f"{build.complaints()}"
            )
        return build

    def _dependency_source(self, module: str) -> str | None:
        """The source of a dependency's module, relative to the project."""
        if not module or module in self.modules:
            return None
        folders = self.environment["LEAN_SRC_PATH"].split(os.pathsep)
        paths = (Path(f"{Path(folder, *module_parts(module))}.lean") for folder in folders)
        path = next(filter(Path.is_file, paths), None)
        return Path(os.path.relpath(path, self.root)).as_posix() if path else None

    def file_setup(self, modules: list[str]) -> tuple[Any, Build]:
        """Build some modules, and give the setup of a file that imports them, or else `None`."""
        with TemporaryDirectory() as folder, self._building():
            file = Path(folder, "Imports.lean")
            file.write_text("".join(f"import {name}\n" for name in modules), encoding="utf-8")
            result = self.lake("setup-file", str(file))
        if result.returncode == 0:
            return json.loads(result.stdout.splitlines()[-1]), Build(True, "")
        log = with_true_paths(result.stdout, self._dependency_source)
        return None, Build(False, re.sub(rf".*{re.escape(str(file))}.*\n", "", log))

    def prepare_imports(self, modules: list[str]) -> Any:
        """The `file_setup`. Raises `BuildError` unless all the modules exist and compile."""
        setup, _ = self.file_setup(modules)
        if setup is None or not setup["importArts"].keys() >= set(modules):
            self.build(modules).require_success()  # which says what is wrong, or mends it
            setup, build = self.file_setup(modules)
            build.require_success()
        return setup

    def require_writable(self) -> None:
        """Raise `ProjectError` if Lake cannot keep its output in the project."""
        output = self.root / ".lake"
        if not os.access(output if output.exists() else self.root, os.W_OK):
            raise ProjectError(
                f"{self.root} is read-only, and Lake has to write to .lake there. Use a copy."
            )

    def foreign_build(self) -> tuple[Path, Maker] | None:
        """A folder that another Lean compiled into, so that a build would overwrite it."""
        for folder in self.search_path:
            maker = None if folder.is_relative_to(self.sysroot) else latest_maker(folder)
            if maker and maker.commit not in ("", self.environment.get("LEAN_GITHASH")):
                return folder, maker
        return None

    def announce_rebuild(self, folder: Path, maker: Maker) -> None:
        """Say that another Lean's build is about to be overwritten."""
        print(
            f"{folder} was built by another Lean ({maker.version}, commit {maker.commit[:7]}). "
            f"Lean {self.toolchain.version} of {self.toolchain.lake} will overwrite it.",
            file=sys.stderr,
        )

    @property
    def damage_advice(self) -> str:
        """What to do when Lean cannot read what was compiled."""
        return (
            f"If a compiled file is damaged, delete {self.root / '.lake'} and try again. "
            f"If that does not help, delete Formal's cache folder, {cache_folder()}."
        )

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep other builds out, since two at once would undo each other."""
        self.require_writable()
        (self.root / ".lake").mkdir(exist_ok=True)
        with locked(self.root / ".lake" / "formal.lock"):
            yield

    @contextmanager
    def _building(self) -> Iterator[None]:
        with self.locked():
            if foreign := self.foreign_build():
                folder, maker = foreign
                if self.toolchain.from_conda and maker.version == self.toolchain.version:
                    raise ToolchainError(
                        f"{folder} was built by another Lean {maker.version}, such as elan's. "
                        "conda-forge's has another git hash, so it would rebuild and overwrite all "
                        "of it, Mathlib's cache included. Put the `lake` that built it on PATH, "
                        "or give that build up with `formal lake clean`."
                    )
                self.announce_rebuild(folder, maker)
            yield

    def _unlink_eager_libraries(self, log: str) -> bool:
        """Lake does not link again for a new `LEAN_CC`, so what `-z now` linked has to go."""
        if not self.toolchain.from_conda or "undefined symbol" not in log:
            return False
        built = self.compiled_folder
        libraries = [*built.glob("*.so"), *built.parent.glob("*.so")]
        for library in libraries:
            library.unlink()
        return bool(libraries)

    @cached_property
    def modules(self) -> dict[str, Path]:
        """The source file of every module of the project's libraries and executables."""
        found: dict[str, Path] = {}
        for _, modules in self._targets:
            for name, path in modules.items():
                if real(found.setdefault(name, path)) != real(path):
                    raise ProjectError(
                        f"{found[name]} and {path} are both the module {name}, and Lake builds "
                        "only one of them. Rename one."
                    )
        return dict(sorted(found.items()))

    @property
    def missing_sources(self) -> list[tuple[str, Path]]:
        """Each library or executable, with a place where it should have a file and has none."""
        defaults = self._configuration.get("defaultTargets", [])
        return [
            (library["name"], path)
            for library in self._configuration.get("lean_lib", [])
            for path in missing_sources(
                library, self._sources(library), library["name"] in defaults
            )
        ] + [
            (settings["name"], path)
            for settings, modules in self._targets
            for path in modules.values()
            if not path.is_file()
        ]

    @property
    def libraries(self) -> dict[str, list[str]]:
        """The modules of each library and executable."""
        found: dict[str, list[str]] = {}
        for settings, modules in self._targets:
            found.setdefault(settings["name"], []).extend(modules)
        return found

    @property
    def foreign_folders(self) -> frozenset[Path]:
        """The folders that hold the dependencies and the build."""
        packages = self._configuration.get("packagesDir", ".lake/packages")
        local = [each["path"] for each in self._configuration.get("require", []) if "path" in each]
        folders = (real(self.root / name) for name in (packages, self.compiled_folder, *local))
        return frozenset(folders) - {self.root}

    def setups(self, modules: list[str]) -> dict[str, Any]:
        """What Lake tells Lean when it builds each module: its options, plugins and the like."""
        if not modules:
            return {}
        lines = self._ask("query", "--json", *(f"+{name}:setup" for name in modules)).split("\n")
        return dict(zip(modules, map(json.loads, lines[-len(modules) - 1 : -1]), strict=True))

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

    @property
    def loose_folder(self) -> Path:
        """Where the audit puts the compiled form of the files that are in no library."""
        return self.root / ".lake" / "formal" / "files"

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
        found = [
            (library, dict(library_modules(library, self._sources(library))))
            for library in self._configuration.get("lean_lib", [])
        ]
        for executable in self._configuration.get("lean_exe", []):
            parts = module_parts(executable.get("root", executable["name"]))
            path = self._sources(executable).joinpath(*parts)
            found.append((executable, {module_name(parts): path.with_name(f"{path.name}.lean")}))
        return found

    def _sources(self, target: dict[str, Any]) -> Path:
        return self.root.joinpath(self._configuration.get("srcDir", "."), target.get("srcDir", "."))

    @cached_property
    def _configuration(self) -> dict[str, Any]:
        if not (self.root / "lakefile.lean").is_file():
            _ = self.environment  # so that Lake is the one to say what is wrong with the file
            with suppress(tomllib.TOMLDecodeError):
                return tomllib.loads((self.root / "lakefile.toml").read_text(encoding="utf-8"))
        # Lake has no command that lists libraries, but it writes either lakefile out as TOML.
        with TemporaryDirectory() as folder:
            translation = Path(folder) / "lakefile.toml"
            self._ask("translate-config", "toml", str(translation))
            text = translation.read_text(encoding="utf-8")
        # It writes the options `a.b` and `a.b.c` as dotted keys, which TOML forbids side by side.
        quoted = _DOTTED_KEY.sub(lambda key: json.dumps(key[1]) if key[1] else key[0], text)
        return tomllib.loads(quoted)

    def _ask(self, *arguments: str) -> str:
        result = self.lake(*arguments)
        if result.returncode != 0:
            at_a_line = re.search(r"lakefile\.\w+:\d+", result.stdout)
            advice = "" if at_a_line else f"\n{self.damage_advice}"
            raise ProjectError(f"Lake cannot load {self.root}:\n{result.stdout.strip()}{advice}")
        return result.stdout
