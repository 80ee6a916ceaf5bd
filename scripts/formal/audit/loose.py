"""Compile the files that are in no library, as `lake lean` would: no build covers them."""

import json
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any

from formal.audit.cache import Cache
from formal.audit.modules import Module, read_module
from formal.lean import LeanError, Project
from formal.lean.build import Build
from formal.lean.files import digest, file_digest, stamp
from formal.lean.lake import OnProgress
from formal.lean.outputs import LOADED, included_digest
from formal.lean.process import in_parallel, run
from formal.lean.sources import is_core, module_name, module_parts

_ROOT = "FormalFile"  # so that a file's module is never taken for one of a library


class LooseFiles:
    """Some files that are in no library. Each becomes a module that nothing imports."""

    def __init__(self, project: Project, files: list[str], cache: Cache) -> None:
        self._project, self._cache = project, cache
        self._imports = dict(zip(files, self._read_imports(files), strict=True)) if files else {}
        self._setup: dict[str, Any] = {}
        self.imports = sorted({name for names in self._imports.values() for name in names})
        """All that they import, but for Lean's own modules."""

    def prepare(self) -> Build:
        """Build what they import from the dependencies, and ask Lake for the package's options."""
        setup, build = self._project.file_setup(self.imports)
        if setup is None:  # compiling them shows which of the files has the faulty import
            setup = self._project.prepare_imports([])
        self._setup = setup | {"importArts": {}}  # Lean finds them on its search path
        return build

    def compile(
        self, modules: dict[str, Module], surroundings: str, jobs: int, progress: OnProgress
    ) -> tuple[Build, dict[str, Module]]:
        """The log, and the module of each file that compiles. `modules` are those they import."""
        tasks = [partial(self._compile, file, modules, surroundings) for file in self._imports]
        stage = "Compiling the files that are in no library"
        results = in_parallel(tasks, jobs, lambda done: progress(stage, done, len(tasks)))
        compiled = {module.name: module for _, module in results if module}
        return Build(len(compiled) == len(tasks), "".join(log for log, _ in results)), compiled

    def _compile(
        self, file: str, modules: dict[str, Module], surroundings: str
    ) -> tuple[str, Module | None]:
        project, parts = self._project, (_ROOT, *PurePosixPath(file).with_suffix("").parts)
        name, source = module_name(parts), project.root / file
        output, setup = project.loose_folder.joinpath(*parts), self._setup | {"name": name}
        paths = [Path(f"{output}{extension}") for extension in LOADED]
        inputs = digest(
            f"{file_digest(source)} {included_digest(source)} {project.argument_options(name)}",
            json.dumps(setup),
            surroundings,
            *(modules[each].key for each in self._imports[file] if each in modules),
        )
        with self._cache.locked(name):
            kept = self._cache.get(f"{name}.compiled", inputs)
            if kept is None or kept["stamps"] != [*map(stamp, paths)]:
                for path in paths:
                    path.unlink(missing_ok=True)
                build = self._run_lean(file, output, setup)
                if not build.succeeded:
                    return build.log, None
                kept = {"log": build.log, "stamps": [*map(stamp, paths)]}
                self._cache.put(f"{name}.compiled", inputs, kept)
            module = read_module(name, file, output, inputs, modules, surroundings, setup=setup)
        return kept["log"], module

    def _run_lean(self, file: str, output: Path, setup: dict[str, Any]) -> Build:
        """Its messages are written as Lake writes them."""
        try:  # Lake refuses such a file too, where Lean would guess
            (self._project.root / file).read_text(encoding="utf-8")
        except UnicodeDecodeError:
            return Build(False, f"error: {file}: This file is not in UTF-8.\n")
        output.parent.mkdir(parents=True, exist_ok=True)
        Path(f"{output}.json").write_text(json.dumps(setup, ensure_ascii=False), encoding="utf-8")
        options = [f"-D{key}={text}" for key, text in self._project.argument_options(setup["name"])]
        files = ["-o", f"{output}.olean", "-i", f"{output}.ilean", "--setup", f"{output}.json"]
        succeeded, lines = self._lean("--json", *options, *files, f"./{file}")
        log = ""
        for line in lines:
            if not line.startswith('{"caption"'):
                log += "" if succeeded else f"{line}\n"
            elif (message := json.loads(line))["severity"] != "information":
                place = "{line}:{column}".format(**message["pos"])
                log += f"{message['severity']}: {file}:{place}: {message['data']}\n"
        if not succeeded:
            log += (
                f"error: {file}: This file is in no library, and does not compile. "
                "Mend it, or leave it out with `--exclude`.\n"
            )
        return Build(succeeded, log)

    def _read_imports(self, files: list[str]) -> list[list[str]]:
        """A file whose header Lean cannot read has none, and fails when it is compiled."""
        succeeded, lines = self._lean("--deps-json", *(f"./{file}" for file in files))
        if not succeeded:
            raise LeanError("\n".join(["Lean cannot read the files in no library:", *lines]))
        headers = [each.get("result") or {} for each in json.loads(lines[-1])["imports"]]
        named = [[each["module"] for each in header.get("imports", [])] for header in headers]
        return [[module_name(module_parts(n)) for n in names if not is_core(n)] for names in named]

    def _lean(self, *arguments: str) -> tuple[bool, list[str]]:
        project = self._project
        command = [str(project.sysroot / "bin" / "lean"), *arguments]
        result = run(command, cwd=project.root, env=project.environment)
        return result.returncode == 0, [*filter(None, result.stdout.split("\n"))]
