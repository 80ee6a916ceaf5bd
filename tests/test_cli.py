import json
import signal
import subprocess
import sys
import time

import psutil
import pytest
from typer.testing import CliRunner

from formal.cli import app
from formal.sanity import Outcome

CHAIN = """theorem «[red]gap» : 1 = 2 := sorry
theorem middle : 2 = 1 := «[red]gap».symm
theorem top : 1 = 2 := middle.symm
"""


@pytest.fixture(scope="module")
def unproved(make_project):
    return make_project({"Demo/Chain.lean": CHAIN})


def test_audit_prints_the_chain(formal, unproved):
    result = formal("audit", cwd=unproved / "Demo")
    assert result.returncode == 1
    assert "Demo/Chain.lean:3: top rests on sorry" in result.stdout
    assert "top -> middle -> «[red]gap» -> sorry" in result.stdout


def test_audit_as_json(formal, unproved):
    result = formal("audit", unproved, "--json")
    report = json.loads(result.stdout)
    assert (result.returncode, report["verdict"], report["sorry_count"]) == (1, "unproved", 1)
    assert report["declarations"][1] == {
        "name": "middle",
        "file": "Demo/Chain.lean",
        "line": 2,
        "reason": "rests on sorry",
        "chain": ["middle", "«[red]gap»", "sorry"],
    }


def test_json_says_why_a_build_failed_at_no_place(formal, make_project):
    root = make_project({})
    (root / "Demo.lean").write_bytes("-- é".encode("latin-1"))
    result = formal("audit", root, "--json")
    assert (result.returncode, json.loads(result.stdout)["verdict"]) == (1, "broken")
    assert "UTF-8" in result.stderr


def test_a_clean_project_then_a_broken_one(formal, make_project):
    root = make_project({"Demo/Results.lean": "theorem one : 1 = 1 := rfl"})
    assert formal("audit", root, "--update-lock", "--unused").returncode == 0

    (root / "Demo/Results.lean").write_text("theorem one : 2 = 2 := rfl")
    changed = formal("audit", root)
    assert changed.returncode == 1
    assert "- theorem one : 1 = 1\n    + theorem one : 2 = 2" in changed.stdout

    (root / "Demo/Results.lean").write_text("theorem one : 1 = 2 := rfl")
    for command in ("build", "audit"):
        broken = formal(command, root)
        assert broken.returncode == 1
        assert "error: Demo/Results.lean:1" in broken.stdout


@pytest.mark.parametrize(("name", "cause"), [("", "not a Lake project"), ("no", "not a folder")])
def test_audit_that_cannot_run(formal, tmp_path, name, cause):
    result = formal("audit", tmp_path / name, "--json")
    assert (result.returncode, result.stdout) == (2, "")
    assert cause in result.stderr
    assert "Traceback" not in result.stderr


def test_lake_gets_its_arguments_untouched(formal, unproved, toolchain):
    assert toolchain.version in formal("lake", "--version").stdout
    result = formal("lake", "env", "sh", "-c", 'echo "$@"; exit 7', "sh", "--", "-h", cwd=unproved)
    assert (result.returncode, result.stdout) == (7, "-- -h\n")


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_an_interrupted_build_leaves_no_process(make_project, ending):
    root = make_project({"Demo.lean": '#eval IO.FS.writeFile "begun" "" *> IO.sleep 60000'})
    with subprocess.Popen(
        [sys.executable, "-m", "formal", "build", root],
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as python:
        while not (root / "begun").exists():
            assert python.poll() is None
            time.sleep(0.1)
        started = psutil.Process(python.pid).children(recursive=True)
        python.send_signal(ending)
    assert python.returncode == (-ending if ending == signal.SIGKILL else 128 + ending)
    _, alive = psutil.wait_procs(started, timeout=10)
    assert started
    assert all(process.status() == psutil.STATUS_ZOMBIE for process in alive)


def test_an_unexpected_exception_is_no_verdict(tmp_path):
    script = "import formal.cli.audit as it; it.Settings = None; import formal.__main__"
    command = [sys.executable, "-c", script, "audit", tmp_path]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (result.returncode, result.stdout) == (2, "")
    assert "no verdict" in result.stderr and "TypeError" in result.stderr


def test_a_command_imports_only_what_it_uses(tmp_path):
    command = [sys.executable, "-X", "importtime", "-m", "formal", "audit", tmp_path]
    loaded = set(subprocess.run(command, capture_output=True, text=True).stderr.split())
    assert "formal.audit.run" in loaded
    assert not loaded & {"formal.certify", "numpy", "psutil", "rattler", "asyncio"}


@pytest.fixture
def violated(make_project, monkeypatch):
    """A small library in place of the real one, with a check that fails."""
    root = make_project({"Demo/Paper/Results.lean": "theorem Paper.one : 1 = 1 := rfl"})

    def run_checks(session, *, seed, trials):
        instance = f"n = [{session.evaluate(f'{seed} + 1')}]"
        return [Outcome("Paper", "unity", "Paper.one", "theorem", trials, 1, -1e999, instance)]

    for module in ("cli.verify", "lean.session", "verify.verdict"):
        monkeypatch.setattr(f"formal.{module}.library_root", lambda: root)
    for module in ("sanity", "verify.verdict"):
        monkeypatch.setattr(f"formal.{module}.IMPORTS", ["Demo.Paper.Results"])
        monkeypatch.setattr(f"formal.{module}.run_checks", run_checks)


@pytest.mark.parametrize("command", ["sanity", "verify"])
def test_a_violation_prints_its_instance(violated, command):
    result = CliRunner().invoke(app, [command, "--seed", "0"])
    assert result.exit_code == 1
    assert "violated by n = [1]" in result.stdout


def test_sanity_as_json(violated):
    result = CliRunner().invoke(app, ["sanity", "--seed", "4", "--trials", "3", "--json"])
    report = json.loads(result.stdout)
    assert (report["passed"], report["seed"], report["trials"]) == (False, 4, 3)
    assert report["checks"][0].items() >= {"instance": "n = [5]", "slack": None}.items()


@pytest.mark.parametrize("option", [["--trials", "0"], ["--seed", "-1"], ["--seed", "x"]])
def test_sanity_refuses_bad_numbers(option):
    assert CliRunner().invoke(app, ["sanity", *option]).exit_code == 2
