import gc
import signal
import subprocess
import sys
from fractions import Fraction

import psutil
import pytest

from formal.lean import (
    BuildError,
    EvaluationError,
    ProjectError,
    Session,
    SessionCrashed,
    SessionTimeout,
)

DEMO = """
namespace Demo
def double (n : Nat) : Nat := 2 * n
scoped notation "⟪" n "⟫" => double n
partial def spin (n : Nat) : Nat := spin ((n + 1) % 7)
noncomputable def chosen : Nat := Classical.choice ⟨0⟩
def unfinished : Nat := sorry
axiom size : Nat
inductive Box | empty | full (i : Fin size)
end Demo
"""


@pytest.fixture(scope="module")
def project(make_project):
    return make_project({"Demo.lean": DEMO, "Demo/Broken.lean": "def x : Nat := true"})


@pytest.fixture(scope="module")
def lean(project):
    with Session(["Demo"], opens=["Demo"], project=project) as session:
        yield session


@pytest.mark.parametrize(
    ("term", "value"),
    [
        ("Demo.double 21", 42),
        ("⟪4⟫", 8),
        ("(-3 : Int)", -3),
        pytest.param("(10 : Nat).pow 5000", 10**5000, id="huge"),
        ("(-2 / 6 : Rat)", Fraction(-1, 3)),
        ("(2 : Rat)", Fraction(2)),
        ("true", True),
        ("\ufeff1", 1),
        ("2 < 1", False),
        ('"a\\"\\\\\\n𝔽"', 'a"\\\n𝔽'),
        ("[#[1, 2], #[]]", [[1, 2], []]),
        ("(1, true, (3 : Rat))", (1, True, Fraction(3))),
        ("((1, 2), 3)", ((1, 2), 3)),
        ("[some 1, none]", [1, None]),
        ("fun i : Fin 3 => i", [0, 1, 2]),
        ("let n := 16\r\nn + n", 32),
        ("[(1, 2)].map fun (a, b) => a + b", [3]),
    ],
)
def test_evaluates_exactly(lean, term, value):
    result = lean.evaluate(term)
    assert result == value
    assert type(result) is type(value)


@pytest.mark.parametrize(
    ("term", "cause"),
    [
        ("missing 1", "missing"),
        ("1 +", "unexpected end of input"),
        ("1\ndef x := 2", "expected end of input"),
        ("(1.5 : Float)", "no counterpart in Python"),
        ("let rec f | 0 => 1 | n + 1 => 2 * f n; f 5", "let rec"),
        ("chosen", "noncomputable"),
        ("(sorry : Nat)", "sorry"),
        ("unfinished", "sorry"),
    ],
)
def test_says_why_a_term_has_no_value(lean, term, cause):
    with pytest.raises(EvaluationError, match=cause):
        lean.evaluate(term)


def test_a_proof_checks(lean):
    result = lean.check("\ufefftheorem two :\r\n    ⟪1⟫ = 2 := rfl\r\n#eval double 2")
    assert result.ok
    assert [(message.severity, message.text) for message in result.messages] == [("info", "4")]


SKIP = "set_option debug.skipKernelTC true in\n"
HIDDEN_SKIP = """macro "skip" : command =>
  `(set_option $(Lean.mkIdent (.str `debug ("skip" ++ "KernelTC"))):ident true)
skip
"""


@pytest.mark.parametrize(
    ("snippet", "axioms"),
    [
        ("theorem claim : 5 < 7 := by decide +kernel", ()),
        (SKIP + "example : 5 < 7 := by decide +kernel", ()),
        ("example : chosen = chosen := rfl", ("Classical.choice",)),
    ],
)
def test_an_honest_snippet_is_proved(lean, snippet, axioms):
    result = lean.check(snippet)
    assert (result.proved, result.axioms) == (True, axioms)


@pytest.mark.parametrize(
    ("snippet", "cause"),
    [
        ("axiom granted (a b : Nat) : a < b\ntheorem claim : 7 < 5 := granted 7 5", "granted"),
        ("example : unfinished = unfinished := rfl", "sorryAx"),
        ("example (box : Box) : box = box := rfl", "Demo.size"),
        ("example : 5 < 7 := by native_decide", "native_decide"),
        (SKIP + "theorem claim : 7 < 5 := by decide +kernel", "the kernel rejects"),
        (SKIP + "example : 7 < 5 := by decide +kernel", "the kernel rejects"),
        (HIDDEN_SKIP + "theorem claim : 7 < 5 := by decide +kernel", "the kernel rejects"),
        ("unsafe def claim : False := claim", "unsafe"),
        ("def a := 1\n#exit\ntheorem claim : False := a", "#exit"),
        ("#check 1", "declares nothing"),
    ],
)
def test_a_snippet_can_be_ok_and_no_proof(lean, snippet, cause):
    result = lean.check(snippet)
    assert (result.ok, result.proved, bool(result)) == (True, False, False)
    assert cause in " ".join(result.axioms + result.objections)


@pytest.mark.parametrize(
    ("statement", "snippet", "proved"),
    [
        ("∀ n, ⟪n⟫ = n + n", "theorem t {m} : ⟪m⟫ = m + m := Nat.two_mul m\ndef other := 1", True),
        ("∀ n, ⟪n⟫ = n + n", "example (n) : ⟪n⟫ = n + n := by simp [double]; omega", True),
        ("∀ (α : Type _) (a : α), a = a", "theorem t (α : Sort u) (a : α) : a = a := rfl", True),
        ("match 1 with | 0 => False | _ + 1 => True", "theorem t : True := trivial", True),
        ("∀ (α : Type _) (a : α), a = a", "theorem t (α : Type) (a : α) : a = a := rfl", False),
        ("1 = 2", "theorem t : 1 = 1 := rfl", False),
        ("1 = 2", "theorem t (h : False) : 1 = 2 := h.elim", False),
        ("1 = 2", "axiom t : 1 = 2", False),
        ("1 = 2", "instance : OfNat Nat 2 := ⟨1⟩\ntheorem t : 1 = 2 := rfl", False),
        ("1 = 2", "macro_rules | `($_ = $_) => `(True)\nexample : 1 = 2 := trivial", False),
        (
            "double 1 = 1",
            "namespace A\ndef double := @id Nat\ntheorem t : double 1 = 1 := rfl",
            False,
        ),
    ],
)
def test_a_statement_is_read_before_the_snippet(lean, statement, snippet, proved):
    result = lean.check(f"universe u\n{snippet}", statement=statement)
    assert (result.ok, bool(result)) == (True, proved), result


@pytest.mark.parametrize("statement", ["", "Nat", "later = 1", "sorry", "_ = 1"])
def test_a_statement_must_be_a_proposition_by_itself(lean, statement):
    with pytest.raises(EvaluationError, match="statement"):
        lean.check("def later := 1\ntheorem t : later = 1 := rfl", statement=statement)


def test_a_metaprogram_past_the_kernel_and_then_a_dropped_session(project):
    snippet = """open Lean in run_meta do
  let claim := .thmDecl { name := `claim, levelParams := [], type := .const ``False [],
                          value := .const ``True.intro [] }
  withOptions (·.setBool (.str `debug ("skip" ++ "KernelTC")) true) (addDecl claim)"""
    before = set(psutil.Process().children())
    session = Session(["Lean"], project=project)
    result = session.check(snippet)
    assert (result.ok, result.proved) == (True, False)
    assert "the kernel rejects" in result.objections[0]
    (process,) = set(psutil.Process().children()) - before
    del session
    gc.collect()
    assert not process.is_running()


def test_an_error_has_its_position(lean):
    result = lean.check("def a := 1\ndef β : Nat := true")
    assert not result.ok
    assert [(m.severity, m.line, m.column) for m in result.messages] == [("error", 2, 15)]


def test_each_sorry_has_its_goal(lean):
    result = lean.check(
        "theorem t (n : Nat) : n = n ∧ 0 ≤ n := by\n  constructor\n  · admit\n  · sorry\n"
        "def d (b : Bool) : Nat := sorry"
    )
    assert not result.ok
    assert [(sorry.line, sorry.column, sorry.goal) for sorry in result.sorries] == [
        (3, 4, "case left\nn : Nat\n⊢ n = n"),
        (4, 4, "case right\nn : Nat\n⊢ 0 ≤ n"),
        (5, 26, "b : Bool\n⊢ Nat"),
    ]


def test_a_sorry_for_several_goals_has_each(lean):
    result = lean.check("example : 1 = 2 ∧ 2 = 3 := by constructor <;> sorry")
    assert [sorry.goal for sorry in result.sorries] == ["case left\n⊢ 1 = 2", "case right\n⊢ 2 = 3"]


def test_a_gap_without_the_word_is_not_ok(lean):
    assert not lean.check("theorem t : False := sorryAx _ false").ok


@pytest.mark.parametrize(
    ("snippet", "ok"),
    [("\n", True), ("-- to do\r\n/- é -/\r\n", True), ("/-- A. -/", False), ("/- open", False)],
)
def test_a_snippet_without_commands(lean, snippet, ok):
    assert lean.check(snippet).ok == ok


def test_a_call_can_go_without_a_limit(lean):
    assert lean.evaluate("1", timeout=float("inf")) == 1


def test_calls_are_independent(lean):
    assert lean.check("def fresh := 1").ok
    assert not lean.check("#check fresh").ok


def test_recovers_from_a_hang(lean):
    with pytest.raises(SessionTimeout):
        lean.evaluate("spin 0", timeout=0.5)
    assert lean.evaluate("⟪1⟫") == 2


def test_recovers_from_a_crash(lean):
    with pytest.raises(SessionCrashed):
        lean.check("#eval (IO.Process.forceExit 3 : IO Unit)")
    assert lean.evaluate("⟪1⟫") == 2


def test_a_panic_is_not_a_value(lean):
    with pytest.raises(SessionCrashed):
        lean.evaluate("(#[] : Array Nat)[double 1]!")


@pytest.mark.parametrize(("name", "cause"), [("Demo.Broken", r"Broken\.lean:1"), ("No", "No")])
def test_imports_must_compile(project, name, cause):
    with pytest.raises(BuildError, match=cause):
        Session([name], project=project)


def test_open_namespaces_must_exist(project):
    with pytest.raises(ProjectError, match="Nowhere"):
        Session(opens=["Nowhere"], project=project).evaluate("1")


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_no_process_outlives_python(project, ending):
    script = (
        "import signal, sys; from formal.lean import Session\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "session = Session(['Demo'], project=sys.argv[1])\n"
        "print(session.evaluate('1'), flush=True)\n"
        "session.evaluate('Demo.spin 0')"
    )
    command = [sys.executable, "-c", script, project]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as python:
        assert python.stdout.readline() == b"1\n"
        (lean,) = psutil.Process(python.pid).children(recursive=True)
        while lean.cpu_percent(interval=0.2) == 0:
            pass
        python.send_signal(ending)
    _, alive = psutil.wait_procs([lean], timeout=10)
    assert all(process.status() == psutil.STATUS_ZOMBIE for process in alive)
