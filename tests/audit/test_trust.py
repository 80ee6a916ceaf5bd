"""The kernel's known bugs are reached by metaprograms, so the library has none."""

import json
import re
from pathlib import Path

import pytest

from formal.audit.metaprograms import kernel_warnings
from formal.audit.settings import read_settings

ROOT = Path(__file__).parents[2]
PROSE = re.compile(r'/-.*?-/|--[^\n]*|"(?:\\.|[^"\\])*"', re.DOTALL)
# Without `import Lean` no code can name the environment, unless it leaves the type system.
RUNS_CODE = re.compile(
    r"\bimport\s+(all\s+)?(Lean|Lake)\b|#eval|(?<![\w.])(unsafe|implemented_by|extern|initialize"
    r"|elab|elab_rules|by_elab|d?simproc|run_cmd|run_elab|run_meta|run_tac|debug\.\w+)\b"
)


def runs_code(source):
    return RUNS_CODE.search(PROSE.sub(" ", source)) is not None


def test_the_librarys_sources_have_no_metaprogram():
    assert runs_code("public meta import Lean.Elab") and runs_code("macro x => unsafe y")
    assert not runs_code('/-- unsafe -/ macro "elab" : tactic => `(tactic| rfl)')
    paths = [ROOT / "Formal.lean", *(ROOT / "Formal").rglob("*.lean")]
    assert [path for path in paths if runs_code(path.read_text("utf-8"))] == []


def test_the_library_excuses_nothing():
    settings = read_settings(ROOT)
    assert not (settings.allow or settings.lib or settings.module or settings.baseline)
    assert not (ROOT / "formal-baseline.toml").exists()


@pytest.mark.library
def test_the_audit_reads_the_whole_library_and_finds_no_metaprogram(formal, verified):
    report = json.loads(formal("audit", ROOT, "--json").stdout)
    assert (report["metaprograms"], report["unread"]) == ([], [])
    assert [file for file in report["excluded"] if file.startswith("Formal")] == []


def test_a_kernel_with_known_bugs_is_named():
    assert "4.33.1 and 4.34.1" in kernel_warnings((4, 33, 0))[0]
    assert "Lean 4.34.1," in kernel_warnings((4, 34, 0))[0]
    assert kernel_warnings((4, 34, 1)) == []
