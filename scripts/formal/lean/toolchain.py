"""Find the version of Lean that a project pins, or install the library's own from conda-forge."""

import os
import platform
import re
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

from formal.lean.errors import ToolchainError
from formal.lean.files import cache_folder, fill_once, library_sources
from formal.lean.process import run

_ELAN_ADVICE = (
    "Install elan, Lean's version manager, by following https://github.com/leanprover/elan, "
    "and put its `lake` on PATH."
)
_RELEASE = re.compile(r"(?:leanprover/lean4:)?v?(\d+\.\d+\.\d+\S*)")
# Lake loads a precompiled module before the C code that it calls, which `-z now` forbids.
# conda-forge's Lean links with that flag, and the last one given wins.
_LAZY_CC = '#!/bin/sh\nexec ${CC:-cc} "$@" -Wl,-z,lazy\n'
# Official releases bring a fast allocator for Lean's many small objects. conda-forge's Lean uses
# glibc's, so gperftools is installed with it for this one.
_TCMALLOC = "lib/libtcmalloc_minimal.so.4"


@dataclass(frozen=True)
class Toolchain:
    """A `lake` executable and the version of Lean that it runs."""

    lake: Path
    version: str
    pin: str | None = None
    """What elan is asked for, if that is not the version: `stable`, say."""
    from_conda: bool = False

    @property
    def release(self) -> tuple[int, ...]:
        """The numbers of the version, without a suffix such as `-rc1`."""
        return tuple(map(int, re.findall(r"\d+", self.version.partition("-")[0])))

    def environment(self) -> dict[str, str]:
        """The variables to run `lake` with, wherever the working folder is."""
        variables = _environment(self.lake, self.pin or self.version)
        if not self.from_conda:
            return variables
        if "LEAN_CC" not in variables:
            variables["LEAN_CC"] = str(fill_once(cache_folder() / "lazy-cc", _write_cc) / "lazy-cc")
        allocator = self.lake.parent.parent / _TCMALLOC
        # The loader splits this variable at spaces and colons, expands `$`, and knows no quoting.
        if allocator.is_file() and not re.search(r"[ :$]", str(allocator)):
            variables.setdefault("LD_PRELOAD", str(allocator))
        return variables


def pinned_version(root: Path) -> str | None:
    """What the nearest `lean-toolchain` at or above a folder asks for, if there is one.

    An official release is given as its version, such as `4.33.0`, and anything else as written.
    """
    pins = (folder / "lean-toolchain" for folder in (root, *root.parents))
    if (pin := next(filter(Path.is_file, pins), None)) is None:
        return None
    name = pin.read_text(encoding="utf-8-sig", errors="replace").partition("\n")[0].strip()
    if not name or not name.isprintable():
        raise ToolchainError(f"The first line of {pin} must name a toolchain, in UTF-8.")
    return release[1] if (release := _RELEASE.fullmatch(name)) else name


def find_toolchain(version: str | None = None) -> Toolchain:
    """A toolchain of the given version or elan name, by default the library's.

    A `lake` on PATH that gives it comes first. Failing that, the library's version, and no other,
    is installed into the cache folder.
    """
    own_version = pinned_version(library_sources())
    assert own_version is not None
    version = version or own_version
    refusal = ""
    if on_path := shutil.which("lake"):
        found = _probe(Path(on_path).absolute(), version)
        if isinstance(found, Toolchain):
            return found
        refusal = f"\n{on_path} says: {found}"
    if version != own_version:
        raise ToolchainError(
            f"The project needs Lean {version}, and no `lake` on PATH gives that version. "
            f"Only Lean {own_version} is installed automatically. {_ELAN_ADVICE}{refusal}"
        )
    if (sys.platform, platform.machine()) != ("linux", "x86_64"):
        raise ToolchainError(
            f"No `lake` on PATH gives Lean {version}, and conda-forge has it for linux-64 only. "
            f"{_ELAN_ADVICE}{refusal}"
        )
    prefix = fill_once(cache_folder() / f"lean-{version}", lambda path: _install(version, path))
    if not all(os.access(prefix / "bin" / name, os.X_OK) for name in ("lake", "lean")):
        raise ToolchainError(f"The cached Lean is damaged. Delete {prefix} and try again.")
    return Toolchain(prefix / "bin" / "lake", version, from_conda=True)


def _environment(lake: Path, pin: str) -> dict[str, str]:
    inherited = {
        name: value
        for name, value in os.environ.items()
        if name not in ("LEAN_PATH", "LEAN_SRC_PATH", "LEAN_SYSROOT", "LEAN_GITHASH")
    }
    release = _RELEASE.fullmatch(pin)
    return inherited | {
        "PATH": os.pathsep.join([str(lake.parent), *os.get_exec_path()]),
        "ELAN_TOOLCHAIN": f"leanprover/lean4:v{release[1]}" if release else pin,
    }


def _write_cc(folder: Path) -> None:
    (folder / "lazy-cc").write_text(_LAZY_CC)
    (folder / "lazy-cc").chmod(0o755)


def _probe(lake: Path, pin: str) -> Toolchain | str:
    """The toolchain, if this `lake` gives it. Otherwise what it says."""
    environment = _environment(lake, pin)

    def ask(*command: str | Path) -> str:
        try:
            return run(command, cwd=lake.parent, env=environment).stdout.strip()
        except OSError as error:
            return str(error)

    elan, name = shutil.which("elan", path=lake.parent), environment["ELAN_TOOLCHAIN"]
    if elan and name not in ask(elan, "toolchain", "list").split():
        print(f"Asking elan for {name}, which it may have to download first.", file=sys.stderr)
    answer = ask(lake, "--version")
    if not (given := re.search(r"\(Lean version (\S+)\)", answer)):
        return answer
    # Only elan knows what a channel, a fork or a linked name stands for.
    resolved = elan and not _RELEASE.fullmatch(pin)
    if not resolved and not f"-{given[1]}".endswith(f"-{pin.removeprefix('leanprover/lean4:')}"):
        return answer
    actual = Path(os.path.realpath(ask(elan, "which", "lake") if elan else lake))
    from_conda = sys.platform == "linux" and any(actual.parent.parent.glob("conda-meta/lean4-*"))
    return Toolchain(lake, given[1], None if given[1] == pin else pin, from_conda)


def _install(version: str, prefix: Path) -> None:
    from formal.lean import conda  # slow to load, and needed once

    print(f"Installing Lean {version} from conda-forge into {prefix}", file=sys.stderr)
    try:
        conda.install(version, prefix)
    except Exception as error:  # rattler's exceptions have no common base
        raise ToolchainError(
            f"No `lake` on PATH gives Lean {version}, and installing it from conda-forge failed: "
            f"{error}\n{_ELAN_ADVICE}"
        ) from error
