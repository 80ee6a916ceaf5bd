"""Kinds of fault that `cases/` has no sample of, or only the plainest."""

import shutil
from dataclasses import replace

import pytest

from formal.audit import Settings, audit
from formal.lean import ProjectError, ToolchainError

FINE = "theorem fine : 1 = 1 := rfl\n"
MISPLACED = 'name = "demo"\n[[lean_lib]]\nname = "Demo"\n[[lean_lib]]\nname = "Proofs"'
HASTY = """import Lean
open Lean Elab Tactic in
elab "hasty" : tactic => do (← getMainGoal).assign (mkConst ``True.intro)
"""
FAULTY = {}
"""The modules of one project. Each stands before the test that reads it."""


def chains(result):
    return {finding.name: finding.chain for finding in result.declarations}


def places(result):
    return [(finding.file, finding.line) for finding in result.declarations]


@pytest.fixture(scope="module")
def faulty(make_project):
    """One audit for the faults that need no project of their own."""
    return audit(make_project({f"Demo/{name}.lean": text for name, text in FAULTY.items()}))


def within(result, *modules):
    """The part of an audit that is about some modules."""
    files = {f"Demo/{name}.lean" for name in modules}
    return replace(
        result,
        declarations=[finding for finding in result.declarations if finding.file in files],
        sorries=[place for place in result.sorries if place.file in files],
    )


FAULTY["Base"] = """module
theorem hidden : 1 = 2 := sorry
public theorem base : 1 = 2 := hidden
public opaque sealed : Fin 0 := sorry"""
FAULTY["Top"] = """module
import Demo.Base
public theorem top : 2 = 1 := base.symm
theorem absurdity : False := sealed.elim0
example : 1 = 2 := base"""


def test_the_chain_leads_through_hidden_proofs_to_the_gap(faulty):
    result = within(faulty, "Base", "Top")
    assert chains(result)["top"] == ("top", "base", "hidden", "sorry")
    assert chains(result)["absurdity"] == ("absurdity", "sealed", "sorry")
    assert chains(result)["example"] == ("example", "base", "hidden", "sorry")
    assert [(place.file, place.line) for place in result.sorries] == [
        ("Demo/Base.lean", 2),
        ("Demo/Base.lean", 4),
    ]


FAULTY["Types"] = "axiom size : Nat\ninductive Bag | empty | full (i : Fin size)"
FAULTY["Same"] = "import Demo.Types\ntheorem same (bag : Bag) : bag = bag := rfl"


def test_an_axiom_behind_an_imported_constructor(faulty):
    assert chains(faulty)["same"] == ("same", "Bag", "Bag.full", "size")


def test_a_gap_in_a_dependency(make_project):
    dependency = make_project(
        {
            "lakefile.toml": 'name = "other"\n[[lean_lib]]\nname = "Other"',
            "Other.lean": "theorem borrowed : 1 = 2 := rfl.trans sorry\naxiom spare : False",
        }
    )
    lakefile = f'name = "demo"\n[[require]]\nname = "other"\npath = "{dependency}"\n'
    root = make_project(
        {
            "lakefile.toml": lakefile + '[[lean_lib]]\nname = "Demo"',
            "Demo.lean": "import Other\ntheorem mine : 2 = 1 := borrowed.symm\n" + FINE,
        }
    )
    result = audit(root)
    assert chains(result) == {"mine": ("mine", "borrowed", "sorry")}
    assert result.sorries == []


def test_examples_that_are_silenced_or_made_by_a_macro(make_project):
    files = {
        "Demo.lean": "set_option warn.sorry false\nexample : False := sorry\n"
        "example : True := trivial\nexample : 10 * 10 = 100 := by native_decide\n" + FINE,
        "Demo/Guarded.lean": 'macro "later" : tactic => `(tactic| sorry)\n'
        "#guard_msgs (drop warning) in\nexample (p : Prop) : p := by later",
        "Demo/Made.lean": 'macro "claim" : command => `(example (p : Prop) : p := sorry)\nclaim',
        "Demo/Module.lean": "module\nexample : Fin 1 := ⟨1, by admit⟩",
    }
    result = audit(make_project(files))
    assert places(result) == [
        ("Demo.lean", 2),
        ("Demo.lean", 4),
        ("Demo/Guarded.lean", 3),
        ("Demo/Made.lean", 2),
        ("Demo/Module.lean", 2),
    ]
    assert len(result.sorries) == 4


def test_an_example_from_an_imported_macro_that_nothing_warns_of(make_project):
    files = {
        "Demo/Claim.lean": 'macro "claim" p:term : command =>\n'
        "  `(command|\n    example : $p := by native_decide)",
        "Demo.lean": "import Demo.Claim\nclaim 2 + 2 = 4",
    }
    assert places(audit(make_project(files))) == [("Demo.lean", 2)]


def test_examples_get_the_options_in_the_lakefiles_arguments(make_project):
    lakefile = """name = "demo"
moreLeanArgs = ["-DmaxRecDepth=100000", "-DautoImplicit=false"]
[[lean_lib]]
name = "Demo"
moreLeanArgs = ["-D", "autoImplicit=true"]
"""
    source = "example : (List.range 600).length = 600 := by decide\nexample (a : α) := a"
    result = audit(make_project({"lakefile.toml": lakefile, "Demo.lean": source}))
    assert result.verdict == "clean"


def test_a_sorry_that_is_an_error_is_counted_once(make_project):
    source = "set_option warningAsError true\ninductive Odd | mk (h : (sorry : Prop))"
    result = audit(make_project({"Demo.lean": source}))
    assert (result.verdict, [place.line for place in result.sorries]) == ("broken", [2])


FAULTY["Parts"] = """structure Box where
  size : Nat := sorry
instance full : Inhabited Box where
  default := { size := sorry }
mutual
def even : Nat → Bool | 0 => true | n + 1 => odd n
def odd : Nat → Bool | 0 => sorry | n + 1 => even n
end
def outer : Nat := go 1 where
  go (_ : Nat) : Nat := sorry
partial def search (n : Nat) : Nat := if n = 0 then sorry else search n
"""


def test_gaps_in_the_parts_of_a_declaration(faulty):
    result = within(faulty, "Parts")
    assert set(chains(result)) == {"Box.size", "full", "even", "odd", "outer", "outer.go", "search"}
    assert [place.line for place in result.sorries] == [2, 4, 7, 10, 11]


FAULTY["Ways"] = """set_option warn.sorry false
theorem two : 1 = 2 ∧ 2 = 3 := ⟨sorry, sorry⟩
theorem bare : False := sorryAx False false
theorem stopped : False := by stop trivial
def loop (n : Nat) : Nat := loop (n + 1)
termination_by n
decreasing_by sorry
#guard_msgs (drop error) in
theorem failed : False := by trivial
def text := s!"{(sorry : Nat)}"
theorem native : 2 + 2 = 4 := by decide +native
"""


def test_every_way_to_write_a_gap_is_counted_once(faulty):
    result = within(faulty, "Ways")
    assert set(chains(result)) == {"two", "bare", "stopped", "loop", "failed", "text", "native"}
    assert [place.line for place in result.sorries] == [2, 2, 3, 4, 7, 9, 10]


def test_what_only_looks_like_a_gap(make_project):
    source = """import Lean
macro "later" : tactic => `(tactic| sorry)
theorem spare : True := by first | trivial | sorry
def admit := r#"a "sorry" b"#
run_cmd Lean.logWarning "declaration uses `sorry`"
partial def forever (n : Nat) : Nat := forever n
unsafe def coerce (n : Nat) : Int := unsafeCast n
example : admit = admit := rfl
"""
    files = {
        "Demo.lean": source,
        "Demo/Syntax.lean": 'import Lean\nmacro "go" : tactic => `(tactic| trivial) -- run_cmd\n'
        'notation "⟪" a "⟫" => Nat.succ a\ndef data : Lean.Json := .null',
        "Demo/Tactic.lean": HASTY,
        "Demo/Eval.lean": "import Lean\n#eval (discard Lean.getEnv : Lean.CoreM Unit)",
    }
    result = audit(make_project(files))
    assert (result.verdict, result.metaprograms) == ("clean", ["Demo", "Demo.Eval", "Demo.Tactic"])


@pytest.mark.parametrize("order", [("Good", "Bad"), ("Bad", "Good")])
def test_the_same_theorem_in_two_modules(make_project, order):
    files = {
        "Demo/Good.lean": "theorem twin : 1 = 1 := rfl\ntheorem safe : 1 = 1 := twin",
        "Demo/Bad.lean": "theorem twin : 1 = 1 := sorry",
        "Demo.lean": "".join(f"import Demo.{name}\n" for name in order)
        + "theorem user : 1 = 1 := twin",
    }
    assert places(audit(make_project(files))) == [("Demo.lean", 3), ("Demo/Bad.lean", 1)]


def test_modules_that_cannot_be_imported_together(make_project):
    files = {
        "Demo/A.lean": "def value : Nat := 1\ndef next := value + 1",
        "Demo/B.lean": "def value : Nat := sorry\ndef next := value + 1",
    }
    assert places(audit(make_project(files))) == [("Demo/B.lean", 1), ("Demo/B.lean", 2)]


def test_the_replay_goes_on_after_a_rejection_and_taints_users(make_project):
    skip = "import Demo.Hasty\nset_option debug.skipKernelTC true\n"
    files = {
        "Demo/Hasty.lean": HASTY,
        "Demo/A.lean": skip + "private theorem a : False := by hasty",
        "Demo/B.lean": skip + "theorem b : False := by hasty\ntheorem c : 1 = 2 := b.elim",
    }
    root = make_project(files)
    for _ in range(2):  # a rejection is never remembered as a pass
        assert chains(audit(root)) == {"a": ("a",), "b": ("b",), "c": ("c", "b")}


def test_modules_that_share_a_replay_answer_each_for_itself(make_project):
    skip = "set_option debug.skipKernelTC true\n"
    files = {
        "Demo/A.lean": "def value := 1\ntheorem twin : value = 1 := rfl",
        "Demo/B.lean": "def value := 2",
        "Demo/C.lean": f"import Demo.B\n{skip}theorem wrong : value = 1 := by decide +kernel",
        "Demo/D.lean": "theorem same : 1 < 2 := by decide",
        "Demo/E.lean": f"import Demo.Hasty\n{skip}theorem same : 1 < 2 := by hasty",
        "Demo/Hasty.lean": HASTY,
    }
    root = make_project(files)
    result = audit(root, settings=Settings(jobs=1, allow=("a term*",)), update_baseline=True)
    assert (places(result), result.rejected_count) == ([("Demo/C.lean", 3), ("Demo/E.lean", 3)], 2)
    assert not result.passed


def test_an_example_that_the_kernel_never_saw(make_project):
    source = HASTY + "set_option debug.skipKernelTC true\nexample : False := by hasty"
    (finding,) = audit(make_project({"Demo.lean": source})).declarations
    assert (finding.name, finding.line) == ("example", 5)
    assert "declaration type mismatch" in finding.reason


def test_sound_examples_of_every_sort(make_project):
    files = {
        "Demo/Base.lean": "module\n@[expose] public def f : Nat → Nat | 0 => 0 | n + 1 => f n",
        "Demo.lean": """module
import Demo.Base
universe u
variable {α : Type u} (a : α)
private def g := 3
example : g = 3 := rfl
example : a = a := rfl
example (n : Nat) : f (n + 1) = f n := by simp [f]
example (n : Nat) : f n = 0 := by fun_induction f n <;> grind
example (x : Option Nat) : Fin 2 := match x with | none => ⟨0, by omega⟩ | some _ => 1
example : Nat := go 3 where go : Nat → Nat | 0 => 0 | n + 1 => go n
noncomputable example : Nat := Classical.choice ⟨0⟩
unsafe example : Int := unsafeCast 1
""",
    }
    assert audit(make_project(files)).declarations == []


def test_libraries_wherever_the_lakefile_puts_them(make_project):
    lakefile = """import Lake
open Lake DSL
package odd where
  srcDir := "src"
  buildDir := "out"
lean_lib First where
  srcDir := "one"
  roots := #[`Alpha]
lean_lib Second where
  globs := #[.submodules `Beta]
lean_exe tool where
  root := `Main
"""
    files = {
        "src/one/Alpha.lean": "theorem a : False := sorry",
        "src/one/Alpha/deep/my file.lean": "theorem b : False := sorry",
        "src/Beta/Γ.lean": "theorem c : False := sorry",
        "src/Main.lean": "def main : IO Unit := sorry",
    }
    result = audit(make_project(files | {"lakefile.lean": lakefile}))
    assert {finding.file for finding in result.declarations} == set(files)


def test_the_output_of_a_deleted_file_counts_for_nothing(make_project):
    bad = HASTY + "set_option debug.skipKernelTC true\ntheorem old : False := by hasty"
    root = make_project({"Demo.lean": FINE, "Demo/Old.lean": bad})
    assert audit(root).verdict == "unproved"
    (root / "Demo/Old.lean").unlink()
    assert audit(root, fresh=True).verdict == "clean"
    (root / "Demo.lean").write_text("import Demo.Old\n" + FINE)
    assert audit(root).verdict == "broken"


def test_the_output_of_a_dropped_library_counts_for_nothing(make_project):
    root = make_project({"Demo.lean": "import Extra\ndef x := fine", "Extra.lean": FINE})
    lakefile = (root / "lakefile.toml").read_text()
    (root / "lakefile.toml").write_text(lakefile + '[[lean_lib]]\nname = "Extra"')
    assert audit(root).verdict == "clean"
    (root / "lakefile.toml").write_text(lakefile)
    assert audit(root).verdict == "broken"


def test_an_unimported_file_that_does_not_compile(make_project):
    files = {"Demo.lean": "theorem a : False := sorry", "Demo/Bad.lean": "\ndef x : Nat := true"}
    result = audit(make_project(files))
    assert result.verdict == "broken"
    assert [(error.file, error.line) for error in result.errors] == [("Demo/Bad.lean", 2)]
    assert len(result.sorries) == 1


def test_a_missing_import_is_an_error_with_a_place(make_project):
    result = audit(make_project({"Demo.lean": "import Demo.Gone"}))
    assert [(error.file, error.line) for error in result.errors] == [("Demo.lean", 1)]
    assert "Demo.Gone" in result.errors[0].message


@pytest.mark.parametrize(
    ("files", "error", "cause"),
    [
        ({}, ProjectError, "no Lean modules"),
        ({"Demo.lean": "-- to do"}, ProjectError, "declares nothing"),
        ({"lakefile.toml": MISPLACED, "Demo.lean": FINE}, ProjectError, "Proofs has no source"),
        ({"lakefile.toml": "name = "}, ProjectError, "cannot load"),
        ({"lean-toolchain": "leanprover/lean4:v4.0.99"}, ToolchainError, "4.0.99.*elan"),
    ],
)
def test_no_verdict_when_nothing_was_checked(make_project, monkeypatch, files, error, cause):
    root = make_project(files)
    if error is ToolchainError:
        monkeypatch.setenv("PATH", "")  # or elan would go looking for that version
    with pytest.raises(error, match=cause):
        audit(root)


def test_only_what_changed_is_replayed(make_project):
    files = {
        "Demo/Base.lean": FINE,
        "Demo/Other.lean": "example : True := trivial",
        "Demo.lean": "import Demo.Base\ntheorem top : 1 = 1 := fine",
    }
    root = make_project(files)
    assert audit(root).replayed_count == 3
    assert audit(root).replayed_count == 0
    assert audit(root, fresh=True).replayed_count == 3

    (root / "Demo/Other.lean").write_text("example : True := sorry")
    assert set(chains(audit(root))) == {"example"}

    (root / "Demo/Base.lean").write_text("theorem fine : 1 = 1 := sorry")
    result = audit(root)
    assert (result.replayed_count, set(chains(result))) == (2, {"example", "fine", "top"})

    for entry in (root / ".lake/formal").glob("*.kept"):
        entry.write_text("{")
    assert audit(root).declarations == result.declarations


def test_modules_that_come_from_lakes_artifact_cache(make_project, monkeypatch, tmp_path):
    monkeypatch.setenv("LAKE_ARTIFACT_CACHE", "true")
    monkeypatch.setenv("LAKE_CACHE_DIR", str(tmp_path))
    root = make_project({"Demo.lean": FINE + "example : False := sorry"})
    assert places(audit(root)) == [("Demo.lean", 2)]
    shutil.rmtree(root / ".lake")
    assert places(audit(root)) == [("Demo.lean", 2)]
