"""Find the version of Lean that a project pins, or install the library's own from conda-forge."""

import asyncio
import os
import re
import shutil
import sys
from collections.abc import Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from formal.lean.errors import ToolchainError
from formal.lean.files import cache_folder, fill_once
from formal.lean.library import library_sources
from formal.lean.process import run

_ELAN_ADVICE = (
    "Install elan, Lean's version manager, by following https://github.com/leanprover/elan, "
    "and put its `lake` on PATH."
)


@dataclass(frozen=True)
class Toolchain:
    """A `lake` executable and the version of Lean that it runs."""

    lake: Path
    version: str

    def environment(self) -> dict[str, str]:
        """The variables to run `lake` with, wherever the working folder is."""
        return _environment(self.lake, self.version)


def pinned_version(root: Path) -> str | None:
    """The version in a folder's `lean-toolchain`, such as `4.33.0`, if it has that file."""
    pin = root / "lean-toolchain"
    if not pin.is_file():
        return None
    name = pin.read_text(encoding="utf-8-sig", errors="replace").strip()
    return name.removeprefix("leanprover/lean4:").removeprefix("v")


def find_toolchain(version: str | None = None) -> Toolchain:
    """A toolchain of the given version, by default the library's.

    A `lake` on PATH that gives that version comes first. Failing that, the library's version,
    and no other, is installed into the cache folder.
    """
    own_version = pinned_version(library_sources())
    assert own_version is not None
    version = version or own_version
    on_path = shutil.which("lake")
    if on_path and _gives(lake := Path(on_path).absolute(), version):
        return Toolchain(lake, version)
    if version != own_version:
        raise ToolchainError(
            f"The project needs Lean {version}, and no `lake` on PATH gives that version. "
            f"Only Lean {own_version} is installed automatically. {_ELAN_ADVICE}"
        )
    prefix = fill_once(cache_folder() / f"lean-{version}", lambda path: _install(version, path))
    return Toolchain(prefix / "bin" / "lake", version)


def _environment(lake: Path, version: str) -> dict[str, str]:
    inherited = {
        name: value
        for name, value in os.environ.items()
        if name not in ("LEAN_PATH", "LEAN_SRC_PATH", "LEAN_SYSROOT", "LEAN_GITHASH")
    }
    release = f"v{version}" if version[0].isdigit() else version
    return inherited | {
        "PATH": os.pathsep.join([str(lake.parent), *os.get_exec_path()]),
        "ELAN_TOOLCHAIN": f"leanprover/lean4:{release}",
    }


def _gives(lake: Path, version: str) -> bool:
    try:
        answer = run([lake, "--version"], cwd=lake.parent, env=_environment(lake, version))
    except OSError:
        return False
    return re.search(rf"\(Lean version (\S+-)?{re.escape(version)}\)", answer.stdout) is not None


def _install(version: str, prefix: Path) -> None:
    import rattler  # slow to load, and needed once

    async def install() -> None:
        records = await rattler.solve(
            ["conda-forge"],
            [f"lean4=={version}"],
            gateway=rattler.Gateway(cache_dir=downloads / "repodata", show_progress=True),
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        await rattler.install(records, prefix, cache_dir=downloads / "packages", show_progress=True)

    downloads = prefix / ".downloads"
    print(f"Installing Lean {version} from conda-forge into {prefix}", file=sys.stderr)
    try:
        _run_on_own_thread(install())
    except Exception as error:  # rattler's exceptions have no common base
        raise ToolchainError(
            f"No `lake` on PATH gives Lean {version}, and installing it from conda-forge failed: "
            f"{error}\n{_ELAN_ADVICE}"
        ) from error
    shutil.rmtree(downloads)


def _run_on_own_thread(work: Coroutine[None, None, None]) -> None:
    """`asyncio.run` refuses a thread that has an event loop already, as a notebook's has."""
    with closing(asyncio.new_event_loop()) as loop, ThreadPoolExecutor() as threads:
        task = loop.create_task(work)
        try:
            threads.submit(loop.run_until_complete, task).result()
        finally:
            loop.call_soon_threadsafe(task.cancel)
