"""What can go wrong around an audit: its files, its pipes, its signals and its time."""

import os
import shutil
import signal
import subprocess
import sys
import time

import psutil
import pytest

from formal.audit import Audit, Finding, Settings, audit, together
from formal.benchmark.audit import measure_audit
from formal.lean import Project, ProjectError, TimeLimitExceeded, ToolchainError
from formal.lean.files import locked
from formal.terminal.audit import show_audit

FILES = {
    "Demo/Base.lean": "module\npublic theorem base : 1 = 1 := rfl",
    "Demo.lean": "import Demo.Base\ntheorem top : 1 = 1 := base",
}
AUDIT = [sys.executable, "-m", "formal", "audit"]


@pytest.fixture(scope="module")
def audited(make_project):
    root = make_project(FILES)
    assert audit(root).verdict == "clean"
    return root


@pytest.fixture
def root(audited, tmp_path):
    return shutil.copytree(audited, tmp_path / "copy")


@pytest.mark.parametrize(
    "names", [("Demo.ilean", "Demo/Base.olean.private"), ("Demo.olean", "Demo/Base.ir")]
)
def test_output_that_was_cut_short_is_built_again(root, names):
    paths = [root / ".lake/build/lib/lean" / name for name in names]
    sizes = [path.stat().st_size for path in paths]
    for path, size in zip(paths, sizes, strict=True):
        os.truncate(path, size - 16)
    assert audit(root).verdict == "clean"
    assert [path.stat().st_size for path in paths] == sizes


def test_a_changed_leaf_is_all_that_is_read(root, monkeypatch):
    requests, ask = [], together.ask
    monkeypatch.setattr(together, "ask", lambda *given: requests.append(given[2]) or ask(*given))
    (root / "Demo/Leaf.lean").write_text("theorem leaf : False := sorry")
    result = audit(root)
    assert {request["imports"][0] for request in requests if "imports" in request} == {
        ("Demo", "Leaf")
    }
    assert (result.replayed_count, result.declaration_count, len(result.sorries)) == (1, 3, 1)


def test_links_that_loop(root):
    for name, target in {"Demo/here": ".", "Demo/up": "..", "loop": "loop"}.items():
        (root / name).symlink_to(target)
    result = audit(root)
    assert (result.verdict, result.module_count, result.unread) == ("clean", 2, [])
    with pytest.raises(ProjectError, match="not a folder"):
        audit(root / "loop")


@pytest.mark.parametrize("part", ["Demo", "Demo.lean"])
def test_a_part_of_a_project_is_told_from_a_project(audited, part):
    with pytest.raises(ProjectError, match=r"part of the project.*--module"):
        audit(audited / part)


@pytest.mark.parametrize("folder", [".lake", ".lake/build/lib/lean"])
def test_a_read_only_project(root, folder):
    as_user = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    if as_user and not shutil.which("setpriv"):
        pytest.skip("root can write anywhere")
    (root / "Demo.lean").write_text("def changed := 1")
    (root / folder).chmod(0o555)
    result = subprocess.run([*as_user, *AUDIT, root], capture_output=True, text=True, check=False)
    assert (result.returncode, result.stdout) == (2, "")
    assert "read-only" in result.stderr or "cannot write" in result.stderr


def test_a_closed_pipe_keeps_the_exit_code(audited):
    reader, writer = os.pipe()
    os.close(reader)
    result = subprocess.run([*AUDIT, audited], stdout=writer, stderr=writer, check=False)
    os.close(writer)
    assert result.returncode == 0


def test_a_hang_up_stops_the_lean_of_every_thread(make_project):
    source = """example : True := trivial
#eval show IO Unit from do
  if ← System.FilePath.pathExists "built" then IO.FS.writeFile "again" "" *> IO.sleep 60000
  IO.FS.writeFile "built" ""
"""
    root = make_project({"Demo.lean": source})
    with subprocess.Popen(
        [*AUDIT, root], preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL)
    ) as python:
        while not (root / "again").exists():
            assert python.poll() is None
            time.sleep(0.1)
        started = psutil.Process(python.pid).children(recursive=True)
        python.send_signal(signal.SIGHUP)
    assert (python.returncode, bool(started)) == (128 + signal.SIGHUP, True)
    assert not any(process.is_running() for process in started)


def test_the_timeout_ends_a_build_and_a_wait_for_another(root):
    (root / "Demo.lean").write_text("#eval IO.sleep 600000")
    before = set(psutil.Process().children(recursive=True))
    with pytest.raises(TimeLimitExceeded, match="3 seconds"):
        audit(root, settings=Settings(timeout=3))
    with locked(root / ".lake/formal.lock"), pytest.raises(TimeLimitExceeded):
        audit(root, settings=Settings(timeout=2))
    assert set(psutil.Process().children(recursive=True)) <= before


def rebrand(root, version):
    """Makes the build look like that of another Lean."""
    for path in (root / ".lake/build").rglob("*.olean"):
        data = path.read_bytes()
        path.write_bytes(data[:7] + version.encode().ljust(33, b"\0") + b"f" * 40 + data[80:])


def test_another_leans_build_is_not_overwritten_in_silence(formal, root, toolchain, capsys):
    rebrand(root, "4.0.0")
    Project(root).build(["Demo.Base"])
    assert "another Lean (4.0.0, commit fffffff)" in capsys.readouterr().err
    assert "will overwrite" in formal("lake", "build", "--no-build", cwd=root).stderr
    if toolchain.from_conda:
        rebrand(root, toolchain.version)
        with pytest.raises(ToolchainError, match="another git hash"):
            audit(root)


def test_the_text_grows_linearly_with_a_chain(tmp_path, capsys):
    def size(length):
        chain = (*(f"lemma_{i:04}" for i in range(length)), "sorry")
        findings = [
            Finding(chain[i], "A.lean", 1, "rests on sorry", chain[i:], ("sorry",))
            for i in range(length)
        ]
        show_audit(Audit(tmp_path, "4.33.0", 1, [], findings))
        text = capsys.readouterr().out
        assert f"Because of sorry in {chain[-2]} ({length})" in text
        return len(text)

    assert size(1000) < 2.1 * size(500)


def test_the_benchmark_leaves_the_sources_as_they_were(root):
    figures = measure_audit(Project(root))
    assert figures.leaf_module == "Demo"
    assert (root / "Demo.lean").read_text() == FILES["Demo.lean"]
