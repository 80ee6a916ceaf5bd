"""Nothing that a project holds escapes the audit: not a file, a module, or the end of one."""

import json
import shutil

import pytest

from formal.audit import Settings, SettingsError, audit
from formal.audit.metaprograms import kernel_warnings
from formal.lean import Project, ProjectError
from formal.terminal.audit import show_audit

GOOD, BAD = "theorem good : 1 = 1 := rfl\n", "theorem bad : 1 = 2 := sorry\n"
DEMO = 'name = "demo"\n[[lean_lib]]\nname = "Demo"\n'
SHEET = '[[lean_lib]]\nname = "{0}"\nsrcDir = "{0}"\nroots = ["Sheet"]\n'


def found(result):
    return [(each.file, each.line, each.name) for each in result.declarations]


@pytest.mark.parametrize("arguments", [["audit"], ["audit", "."], ["build"]])
def test_a_project_in_a_subfolder_is_pointed_to(formal, tmp_path, arguments):
    (tmp_path / "lean").mkdir()
    (tmp_path / "lean/lakefile.toml").write_text(DEMO)
    result = formal(*arguments, cwd=tmp_path)
    assert (result.returncode, result.stderr.split()[-1]) == (2, "lean.")


def test_without_a_project_nothing_is_audited(formal, tmp_path):
    result = formal("audit", "--json", cwd=tmp_path)
    assert (result.returncode, result.stdout) == (2, "")


@pytest.mark.parametrize(
    ("lakefile", "files", "cause"),
    [
        (DEMO + SHEET.format("a") + SHEET.format("b"), ["a/Sheet", "b/Sheet"], "both the module"),
        (DEMO + 'roots = ["Demo", "Headline"]', [], "no source file at .*Headline.lean"),
        (DEMO + 'roots = ["Demo", "Top"]', ["Top/Part"], "no source file at .*Top.lean"),
        (DEMO + 'globs = ["Demo", "Proofs.+"]', [], "no source file at .*Proofs"),
        (DEMO + '[[lean_exe]]\nname = "run"\nroot = "Main"', [], "no source file at .*Main.lean"),
        (f'defaultTargets = ["Top"]\n{DEMO}[[lean_lib]]\nname = "Top"', ["Top/A"], "Top.lean"),
        (DEMO, ["inner/lakefile", "inner/Inner"], "inner is a Lake project of its own"),
    ],
)
def test_a_lakefile_that_hides_a_file_is_refused(make_project, lakefile, files, cause):
    sources = {f"{name}.lean": GOOD for name in ["Demo", *files]}
    with pytest.raises(ProjectError, match=cause):
        audit(make_project({"lakefile.toml": lakefile} | sources))


def test_files_in_no_library(make_project, capsys):
    lakefile = """import Lake
open Lake DSL
package demo where
  leanOptions := #[⟨`pp.proofs, true⟩, ⟨`pp.proofs.withType, false⟩, ⟨`autoImplicit, false⟩]
lean_lib Demo where
  leanOptions := #[⟨`pp.proofs, true⟩, ⟨`pp.proofs.withType, false⟩]
"""
    files = {
        "lakefile.lean": lakefile,
        "Demo.lean": GOOD,
        "week 1/Sheet.lean": "import Demo\ndef value := 1\n"
        + BAD
        + "example : False := sorry\n" * 2,
        "week 1/Results.lean": "module\ndef value := 2\npublic theorem bad : 2 = 2 := rfl",
    }
    root, sheet = make_project(files), "week 1/Sheet.lean"
    result = audit(root)
    assert found(result) == [(sheet, 3, "bad"), (sheet, 4, "example"), (sheet, 5, "example")]
    assert (len(result.sorries), result.graph.results()) == (3, [])
    assert result.outside_libraries == ["week 1/Results.lean", sheet]
    show_audit(result)
    grouped = f"in the examples of {sheet} (2)\n  {sheet}:4, 5: each of 2 examples uses sorry\n"
    assert grouped in capsys.readouterr().out

    library = audit(root, settings=Settings(lib=("Demo",)))
    assert (library.verdict, library.unread) == ("clean", result.outside_libraries)

    (root / sheet).write_text("import Demo\ntheorem use : 1 = 1 := good")
    assert audit(root, settings=Settings(module=(sheet,))).verdict == "clean"
    (root / "Demo.lean").write_text("theorem good : 1 = 1 := sorry")
    assert found(audit(root, settings=Settings(module=(sheet,)))) == [(sheet, 2, "use")]

    (root / sheet).write_text("\ndef needs_the_option (a : α) := a")
    broken = audit(root, settings=Settings(module=(sheet,)))
    assert (broken.verdict, broken.errors[0].file, broken.errors[0].line) == ("broken", sheet, 2)


def test_text_after_exit(make_project):
    files = {
        "Demo.lean": GOOD + "#exit\n" + BAD,
        "Demo/Done.lean": 'def word := "#exit" -- #exit\n#exit\n-- to do\n/- later -/\n',
    }
    result = audit(make_project(files))
    assert (result.verdict, found(result)) == ("unproved", [("Demo.lean", 2, "#exit")])


@pytest.mark.parametrize("pattern", ["*", "**", "*.*", "?*"])
def test_every_axiom_cannot_be_allowed(pattern):
    with pytest.raises(SettingsError, match="any axiom"):
        Settings(allow=(pattern,))


def test_output_that_is_not_the_sources(make_project):
    root = make_project({"Demo.lean": GOOD})
    project, output = Project(root), root / ".lake/build/lib/lean/Demo.olean"
    assert audit(root).verdict == "clean"
    honest = output.read_bytes()
    (root / "Demo.lean").write_text("axiom cheat : False\ntheorem good : 1 = 2 := cheat.elim")
    project.build().require_success()
    output.unlink()
    output.write_bytes(honest)
    assert [each.name for each in audit(root).declarations] == ["cheat", "good"]


def test_an_input_that_changed(make_project):
    claim = ' : (include_str {}) = "a" := by first | decide | sorry'
    files = {
        "lakefile.toml": DEMO + '[[lean_lib]]\nname = "Needy"\nneeds = ["data"]\n'
        '[[input_file]]\nname = "data"\npath = "data.txt"',
        "Needy.lean": "example" + claim.format('("data" ++ ".txt" : String)'),
        "Demo.lean": "theorem same" + claim.format('"data.txt"'),
        "data.txt": "a",
    }
    root = make_project(files)
    assert audit(root).verdict == "clean"
    (root / "data.txt").write_text("b")
    assert found(audit(root)) == [("Demo.lean", 1, "same"), ("Needy.lean", 1, "example")]


def test_a_required_lock(make_project):
    root = make_project({"Demo/Results.lean": GOOD, "formal.toml": "[audit]\nrequire_lock = true"})
    assert found(audit(root)) == [("statements.lock", 1, "statements.lock")]
    assert audit(root, update_lock=True).passed
    (root / "statements.lock").write_text("version = 2\n[results]\n[definitions]")
    assert not audit(root).passed


def test_a_dependency(formal, make_project, toolchain):
    lakefile = 'name = "demo"\n[[require]]\nname = "other"\npath = "vendor/other"\n'
    root = make_project(
        {
            "lakefile.toml": lakefile + '[[lean_lib]]\nname = "Demo"',
            "Demo.lean": "import Other\n" + GOOD,
            "vendor/other/lakefile.toml": 'name = "other"\n[[lean_lib]]\nname = "Other"',
            "vendor/other/Other.lean": "\ndef x : Nat := true",
        }
    )
    report = json.loads(formal("audit", root, "--json").stdout)
    assert report["project"] == str(root)
    assert [(e["file"], e["line"]) for e in report["errors"]] == [("vendor/other/Other.lean", 2)]

    (root / "vendor/other/Other.lean").write_text("import Lean.Elab.Command")
    result = audit(root)
    assert (result.metaprograms, result.warnings) == ([], kernel_warnings(toolchain.release))

    shutil.copy(
        root / ".lake/build/lib/lean/Demo.olean", root / "vendor/other/.lake/build/lib/lean"
    )
    with pytest.raises(ProjectError, match="so is a dependency's"):
        audit(root)


def test_compiled_code_is_counted_and_is_no_metaprogram(make_project):
    source = """@[extern "c_add"] opaque add : Nat → Nat
unsafe def quick (n : Nat) : Nat := unsafeCast n
@[implemented_by quick] def slow (n : Nat) : Nat := n
def inside (n : Nat) : Nat := unsafe quick n
partial def loop (n : Nat) : Nat := loop n
def half (n : Nat) : Nat := if n < 2 then 0 else half (n - 2) + 1
"""
    result = audit(make_project({"Demo.lean": source}))
    assert {kind: [f.name for f in each] for kind, each in result.compiled_code.items()} == {
        "extern": ["add"],
        "unsafe": ["quick", "inside"],
        "implemented_by": ["slow"],
    }
    assert (result.verdict, result.warnings) == ("clean", [])
