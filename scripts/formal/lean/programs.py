"""The Lean side of the tool: the modules in `FormalTool/`, compiled once into the cache."""

import os
import re
from pathlib import Path

from formal.lean.errors import ToolchainError
from formal.lean.files import cache_folder, digest, digest_files, fill_once
from formal.lean.lake import Project
from formal.lean.process import run

_HERE = Path(__file__).parent
_SOURCES = _HERE / "FormalTool"


def programs_version(project: Project) -> str:
    """Changes whenever the Lean side or the Lean that runs it does."""
    sources = digest_files(_SOURCES, _SOURCES.glob("*.lean"))
    return digest(project.environment["LEAN_GITHASH"], sources)


def program(project: Project, name: str) -> tuple[list[str | Path], dict[str, str]]:
    """The command that runs `FormalTool.<name>.main` in a project, and its variables."""
    lean = project.sysroot / "bin" / "lean"

    def compile_into(folder: Path) -> None:
        (folder / "FormalTool").mkdir()
        for module in _with_imports(name):
            source = _SOURCES / f"{module}.lean"
            compiled = folder / "FormalTool" / f"{module}.olean"
            environment = project.environment | {"LEAN_PATH": str(folder)}
            result = run([lean, "-o", compiled, source], cwd=_HERE, env=environment)
            if result.returncode != 0:
                raise ToolchainError(
                    f"This tool does not work with Lean {project.toolchain.version}:\n"
                    f"{result.stdout}"
                )
        (folder / "Main.lean").write_text(
            f"import FormalTool.{name}\nunsafe def main := FormalTool.{name}.main\n"
        )

    version = programs_version(project)[:16]
    folder = fill_once(cache_folder() / "programs" / f"{name}-{version}", compile_into)
    search_path = os.pathsep.join(map(str, [folder, *project.search_path]))
    return [lean, "--run", folder / "Main.lean"], project.environment | {"LEAN_PATH": search_path}


def _with_imports(name: str) -> list[str]:
    """A module of the Lean side, after those that it imports."""
    source = (_SOURCES / f"{name}.lean").read_text(encoding="utf-8")
    imports = re.findall(r"^import FormalTool\.(\w+)", source, re.MULTILINE)
    return list(dict.fromkeys([*(each for one in imports for each in _with_imports(one)), name]))
