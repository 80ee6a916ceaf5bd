"""The Lean side of the tool: the modules in `FormalTool/`, compiled once into the cache."""

import json
import os
import re
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from formal.lean.errors import LeanError, ToolchainError
from formal.lean.files import cache_folder, digest, digest_files, fill_once
from formal.lean.lake import Project
from formal.lean.process import run
from formal.lean.toolchain import Toolchain

_HERE = Path(__file__).parent
_SOURCES = _HERE / "FormalTool"
_OLDEST = (4, 31)


def programs_version(project: Project) -> str:
    """Changes whenever the Lean side or the Lean that runs it does."""
    sources = digest_files(_SOURCES, _SOURCES.glob("*.lean"))
    return digest(project.environment["LEAN_GITHASH"], sources)


def require_programs(toolchain: Toolchain) -> None:
    """Raise `ToolchainError` if this Lean is too old for the Lean side."""
    if toolchain.release < _OLDEST:
        raise ToolchainError(
            f"The project uses Lean {toolchain.version}, and the audit and sessions need "
            f"Lean {'.'.join(map(str, _OLDEST))} or later."
        )


def program(project: Project, name: str) -> tuple[list[str | Path], dict[str, str]]:
    """The command that runs `FormalTool.<name>.main` in a project, and its variables."""
    require_programs(project.toolchain)
    lean = project.sysroot / "bin" / "lean"
    shared = cache_folder() / "programs" / programs_version(project)[:16]

    def compile_module(module: str, folder: Path) -> None:
        compiled = shared / "FormalTool" / f"{module}.olean"
        compiled.parent.mkdir(exist_ok=True)
        command: list[str | Path] = [lean, "-o", compiled, _SOURCES / f"{module}.lean"]
        result = run(command, cwd=_HERE, env=project.environment | {"LEAN_PATH": str(shared)})
        if result.returncode != 0:
            raise ToolchainError(
                f"This tool does not work with Lean {project.toolchain.version}:\n{result.stdout}"
                f"If its compiled programs are damaged, delete {shared} and try again."
            )
        (folder / "Main.lean").write_text(
            f"import FormalTool.{module}\nunsafe def main := FormalTool.{module}.main\n"
        )

    for module in _with_imports(name):
        fill_once(shared / "mains" / module, partial(compile_module, module))
    search_path = os.pathsep.join(map(str, [shared, *project.search_path, project.loose_folder]))
    main = shared / "mains" / name / "Main.lean"
    return [lean, "--run", main], project.environment | {"LEAN_PATH": search_path}


def ask(project: Project, name: str, request: object) -> Any:
    """Run a program on one request, and give its reply."""
    command, environment = program(project, name)
    with TemporaryDirectory() as folder:
        question, answer = Path(folder, "request.json"), Path(folder, "reply.json")
        question.write_text(json.dumps(request, ensure_ascii=False), encoding="utf-8")
        result = run([*command, question, answer], cwd=project.root, env=environment)
        if result.returncode != 0 or not answer.exists():
            raise LeanError(
                f"Lean failed to read the project (exit code {result.returncode}).\n"
                f"{result.stdout}{project.damage_advice}"
            )
        return json.loads(answer.read_bytes())


def _with_imports(name: str) -> list[str]:
    """A module of the Lean side, after those that it imports."""
    source = (_SOURCES / f"{name}.lean").read_text(encoding="utf-8")
    imports = re.findall(r"^import FormalTool\.(\w+)", source, re.MULTILINE)
    return list(dict.fromkeys([*(each for one in imports for each in _with_imports(one)), name]))
