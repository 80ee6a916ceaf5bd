"""The project used from outside its checkout."""

import os
import shutil
import subprocess
import sys
import venv
from importlib.metadata import version
from pathlib import Path

import pytest

from formal.audit import audit

ROOT = Path(__file__).parents[1]
IGNORED = shutil.ignore_patterns(".*", "__pycache__", "build", "dist")


def run(*command, **options):
    result = subprocess.run(command, capture_output=True, encoding="utf-8", check=False, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """A git repository of the working tree as it is now."""
    folder = shutil.copytree(ROOT, tmp_path_factory.mktemp("git") / "formal", ignore=IGNORED)
    settings = ["-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgsign=false"]
    for arguments in (["init", "--initial-branch=main"], ["add", "."], ["commit", "-m", "Test"]):
        run("git", *settings, *arguments, cwd=folder)
    return folder


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    """The `bin` folder of a new virtual environment. Both installs share its dependencies."""
    folder = tmp_path_factory.mktemp("install") / "a venv"
    venv.create(folder, with_pip=True)
    return folder / "bin"


@pytest.mark.library
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_certificates_work_when_installed(source, repository, programs, toolchain, tmp_path):
    package = f"git+{repository.as_uri()}"
    if source == "wheel":
        run(sys.executable, "-m", "pip", "wheel", "--no-deps", repository, cwd=tmp_path)
        (package,) = tmp_path.glob("formal_lean-*.whl")
    python = programs / "python"
    run(python, "-m", "pip", "uninstall", "--yes", "formal-lean")
    run(python, "-m", "pip", "install", "--no-compile", package)

    cache = tmp_path / "a cache"
    path = os.pathsep.join([str(toolchain.lake.parent), os.environ["PATH"]])
    outside = {"cwd": tmp_path, "env": os.environ | {"XDG_CACHE_HOME": str(cache), "PATH": path}}
    ask = "from formal.lean import library_root; print(library_root())"
    library = Path(run(python, "-c", ask, **outside).strip())
    assert library.is_relative_to(cache)
    # Lake goes by contents, so with the checkout's outputs little is left to build.
    shutil.copytree(ROOT / ".lake" / "build", library / ".lake" / "build")

    formal = programs / "formal"
    run(formal, "certify", "risk", "--errors", "5", "--total", "155", "--out", "c.json", **outside)
    checked = run(formal, "check", "c.json", "--html", "c.html", **outside)

    assert "between 0.01055549 and 0.07367159" in checked
    assert "0.07367159" in (tmp_path / "c.html").read_text("utf-8")
    assert run(formal, "--version", **outside) == f"formal {version('formal-lean')}\n"
    assert (library / "statements.lock").read_bytes() == (ROOT / "statements.lock").read_bytes()


def test_another_lake_project_applies_a_theorem(repository, make_project):
    lakefile = f"""name = "demo"

[[require]]
name = "formal"
git = "{repository.as_uri()}"
rev = "main"

[[lean_lib]]
name = "Demo"
"""
    source = """import Formal.VapnikChervonenkis.GrowthFunction.Results
open VapnikChervonenkis.GrowthFunction
theorem quadratic (r : Nat) : Phi 2 r ≤ r ^ 2 + 1 := Phi_le_pow_add_one 2 r
"""
    result = audit(make_project({"lakefile.toml": lakefile, "Demo.lean": source}))
    assert (result.verdict, result.declaration_count) == ("clean", 1), result.build_log
