"""The library's folder, and running Lean on it without Lake."""

import os
import shutil
import stat
import subprocess

import pytest

from formal.lean import BuildError, Project, ProjectError, ToolchainError, library_root
from formal.lean.library import ready

FILES = {
    "Demo/Base.lean": "@[inline] def base := 1",
    "Demo.lean": "import Demo.Base\ndef top := base + 10",
    "Demo/Other.lean": "@[inline] def base := 7",
}
# The compiler puts the value of `base` into `top`.
FOLDED = "import Demo.Base\ndef top := base + 10 -- compiled anew"


def test_a_read_only_install_gets_a_copy_that_must_stay_as_it_is(tmp_path, monkeypatch):
    bundled = tmp_path / "bundled"
    (bundled / "Formal").mkdir(parents=True)
    (bundled / "Formal" / "A.lean").write_text("def a := 1")
    for path in (*bundled.rglob("*"), bundled):
        path.chmod(0o555)
    monkeypatch.setattr("formal.lean.files.BUNDLED", bundled)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))

    root = library_root()

    assert (root / "Formal" / "A.lean").read_text() == "def a := 1"
    assert all(path.stat().st_mode & stat.S_IWUSR for path in (root, *root.rglob("*")))
    (root / "Formal" / "A.lean").write_text("def a := 2")
    with pytest.raises(ProjectError, match=f"damaged.*Delete {root}"):
        library_root()


@pytest.fixture(scope="module")
def built(make_project):
    root = make_project(FILES)
    Project(root).build().require_success()
    return root


@pytest.fixture
def root(built, tmp_path, monkeypatch):
    """A small library in place of the real one, after a first call of `ready`."""
    root = shutil.copytree(built, tmp_path / "library")
    monkeypatch.setattr("formal.lean.library.library_root", lambda: root)
    ready(["Demo"])
    return root


def top():
    lean = ready(["Demo"])
    return subprocess.check_output(
        [lean.binary, "--stdin"], input="import Demo\n#eval top", env=lean.environment, text=True
    ).strip()


def overwrite(path, content):
    """In place, and with the modification time put back."""
    before = path.stat()
    path.write_bytes(content)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def test_nothing_is_started_until_an_imported_source_changes(root, monkeypatch):
    (root / "Demo/Other.lean").write_text("not imported")
    with monkeypatch.context() as patch:
        patch.delattr(subprocess, "Popen")
        ready(["Demo"])
    overwrite(root / "Demo/Base.lean", b"def base := 2")
    assert top() == "12"
    overwrite(root / "Demo/Base.lean", b"def base := ?")
    with pytest.raises(BuildError):
        ready(["Demo"])


def test_swapped_output_is_built_again_with_what_was_built_on_it(root):
    compiled = root / ".lake/build/lib/lean/Demo"
    overwrite(compiled / "Base.olean", (compiled / "Other.olean").read_bytes())
    (root / "Demo.lean").write_text(FOLDED)
    assert top() == "11"


def test_edited_or_missing_output_is_built_again(root):
    path = root / ".lake/build/lib/lean/Demo/Base.olean"
    whole = path.read_bytes()
    for damage in (lambda: overwrite(path, whole.replace(b"base", b"bass")), path.unlink):
        damage()
        ready(["Demo"])
        assert path.read_bytes() == whole


def test_another_lakefile_or_toolchain_is_noticed(root, monkeypatch):
    lakefile = (root / "lakefile.toml").read_text()
    (root / "lakefile.toml").write_text(f'buildDir = "out"\n{lakefile}')
    assert str(root / "out") in ready(["Demo"]).environment["LEAN_PATH"]
    (root / "lean-toolchain").write_text("leanprover/lean4:v4.0.99")
    monkeypatch.setattr("formal.lean.toolchain._probe", lambda *_: "no such release")
    with pytest.raises(ToolchainError, match=r"4\.0\.99"):
        ready(["Demo"])
