import shutil
import tomllib

import pytest

from formal.audit import LockError, Settings, audit
from formal.lean import Session

DEFS = """module
@[expose] public section
namespace Demo
class Size (α : Type) where
  size : α → Nat
  positive : ∀ a, 0 < size a
instance small : Size Nat := ⟨fun _ => 1, fun _ => by decide⟩
instance (priority := low) large : Size Nat := ⟨fun _ => 2, fun _ => by decide⟩
scoped notation "‖" a "‖" => Size.size a
/-- Twice. -/
def double : Nat → Nat
  | 0 => 0
  | n + 1 => double n + 2
def halvings (n : Nat) : Nat := if h : n = 0 then 0 else halvings (n / 2) + 1
decreasing_by omega
def Big (n : Nat) : Prop := 0 < double n + halvings n + 1
end Demo
"""
RESULTS = """module
public import Demo.Defs
public section
namespace Demo
private theorem helper : True := trivial
theorem big (n : Nat) : Big n := Nat.succ_pos _
theorem sized (m n : Nat) (hmn : m ≤ n) : 0 < ‖n‖ := Size.positive n
theorem listed : ∃ n ∈ [1, 2], ∀ m ∈ [n], m = n := by simp
theorem both : @Size.size Nat small 0 ≤ @Size.size Nat large 0 := by decide
end Demo
"""


@pytest.fixture(scope="module")
def locked(make_project):
    root = make_project({"Demo/Defs.lean": DEFS, "Demo/Results.lean": RESULTS})
    assert audit(root).lock is None
    assert audit(root, update_lock=True).verdict == "clean"
    return root


@pytest.fixture
def root(locked, tmp_path):
    return shutil.copytree(locked, tmp_path / "copy")


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


def changes(root):
    result = audit(root)
    assert result.verdict == ("unproved" if result.lock.changes else "clean")
    return {change.name: (change.change, change.diff) for change in result.lock.changes}


def test_the_lock_is_readable(locked):
    text = (locked / "statements.lock").read_text(encoding="utf-8")
    assert "theorem sized (m n : Nat) (hmn : m ≤ n) : 0 < ‖n‖\n" in text
    assert "  positive : ∀ (a : α), 0 < size a\n" in text
    assert "=> double n + 2\n" in text
    assert "halvings (n / 2) + 1\n" in text
    assert "theorem listed : ∃ n ∈ [1, 2], ∀ m ∈ [n], m = n\n" in text
    assert "helper" not in text


def test_proofs_comments_and_line_ends_change_nothing(root):
    edit(root / "Demo/Results.lean", "Nat.succ_pos _", "by\n  unfold Big -- why not\n  omega")
    edit(root / "Demo/Defs.lean", "fun _ => by decide", "fun _ => by omega")
    edit(root / "Demo/Defs.lean", "by omega\ndef Big", "by grind\ndef Big")
    # An earlier `match` of the same shape lends its auxiliary definition to `double`.
    edit(root / "Demo/Defs.lean", "/-- Twice. -/", "def pred : Nat → Nat | 0 => 0 | n + 1 => n")
    lock = root / "statements.lock"
    lock.write_bytes(b"\xef\xbb\xbf" + lock.read_bytes().replace(b"\n", b"\r\n"))
    assert changes(root) == {}


def test_an_added_hypothesis(root):
    edit(root / "Demo/Results.lean", "big (n : Nat)", "big (n : Nat) (hn : n < 0)")
    diff = "- theorem big (n : Nat) : Big n\n+ theorem big (n : Nat) (hn : n < 0) : Big n"
    assert changes(root) == {"Demo.big": ("changed", diff)}
    audit(root, update_lock=True)
    assert changes(root) == {}


def test_a_changed_definition_two_levels_down(root):
    edit(root / "Demo/Defs.lean", "double n + 2", "double n + 3")
    assert list(changes(root)) == ["Demo.double"]


def test_a_change_that_does_not_show_in_the_text(root):
    edit(root / "Demo/Defs.lean", "priority := low", "priority := high")
    found = changes(root)
    assert "reads the same" in found["Demo.sized"][1]
    assert "@Size.size Nat small 0 ≤ ‖0‖" in found["Demo.both"][1]


def test_a_deleted_result(root):
    edit(root / "Demo/Results.lean", "theorem sized", "-- theorem sized")
    assert {name: change for name, (change, _) in changes(root).items()} == {"Demo.sized": "gone"}


def test_a_run_on_a_part_neither_misses_the_rest_nor_rewrites_the_lock(root):
    part = Settings(module=("Demo.Defs",))
    assert audit(root, settings=part).verdict == "clean"
    with pytest.raises(LockError, match="leaves some out"):
        audit(root, settings=part, update_lock=True)


def test_a_new_result_is_noted(root):
    edit(root / "Demo/Results.lean", "private theorem", "theorem")
    result = audit(root)
    assert (result.verdict, result.lock.unlocked) == ("clean", ["Demo.helper"])


def test_a_project_that_does_not_compile_keeps_its_lock(root):
    before = (root / "statements.lock").read_bytes()
    edit(root / "Demo/Results.lean", "trivial", "0")
    assert audit(root, update_lock=True).verdict == "broken"
    assert (root / "statements.lock").read_bytes() == before


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "lacks the key"), ("version = 3", "version 3"), ("<<<<<<< HEAD", "not a lock file")],
)
def test_a_damaged_lock_is_an_error(root, text, cause):
    (root / "statements.lock").write_text(text)
    with pytest.raises(LockError, match=cause):
        audit(root)


def test_two_results_of_one_name_cannot_hide_each_other(make_project):
    root = make_project({"Demo/A/Results.lean": "theorem main : 1 = 1 := rfl"})
    audit(root, update_lock=True)
    (root / "Demo/Results.lean").write_text("theorem main : True := trivial")
    for update_lock in (False, True):
        with pytest.raises(LockError, match="Two modules declare main"):
            audit(root, update_lock=update_lock)


HIDDEN = """namespace Demo
def total {ι : Sort u} (_ : ι → Nat) : Nat := 0
def worst (n : Nat) : Nat := total fun _ : n < 3 => n
def count : Nat → Nat
  | 0 => 0
  | n + 1 => count n + 1
inductive Tree | leaf | node (left right : Tree)
def Tree.size : Tree → Nat
  | .leaf => 1
  | .node a b => a.size + b.size
theorem leaf : Tree.leaf.size = 1 := rfl
private def secret : Nat := 1
theorem condition (n : Nat) : worst n = count 0 := rfl
theorem numerals : (1 : Int) - 2 < 0 := by decide
theorem casts (n : Nat) : (n : Int) = n := rfl
theorem empty : ([] : List Bool).length = 0 := rfl
theorem chosen : @default Nat ⟨1⟩ = 1 := rfl
theorem unnameable : secret = 1 := rfl
end Demo
"""
VERSION_1 = '''version = 1
[results]
[definitions."Demo.worst"]
fingerprint = "9c4702dfaa05f31e32ee994d43203d09"
text = """
def worst (n : Nat) : Nat :=
  total fun x => n
"""
'''


@pytest.fixture(scope="module")
def hidden(make_project):
    return audit(make_project({"Demo/Results.lean": HIDDEN}), update_lock=True)


def test_a_text_shows_what_leans_printer_leaves_out(hidden):
    lock = tomllib.loads((hidden.root / "statements.lock").read_text(encoding="utf-8"))
    texts = {name: each["text"] for name, each in (lock["results"] | lock["definitions"]).items()}
    assert "total fun (x : n < 3) => n" in texts["Demo.worst"]
    assert "| n + 1 => count n + 1" in texts["Demo.count"]
    assert hidden.lock.inexact == ["Demo.unnameable"]

    # Lean itself reads each theorem's text as that theorem's statement.
    names = sorted(lock["results"].keys() - hidden.lock.inexact)
    again = [texts[name].replace("theorem ", "axiom again.") for name in names]
    same = [
        f"example : (type_of% @{n}) = (type_of% @again.{n[5:]}) := by with_reducible rfl"
        for n in names
    ]
    with Session(["Demo.Results"], project=hidden.root) as session:
        result = session.check("\n".join(["open Demo", *again, *same]))
    assert len(names) == 6
    assert result.ok, result


@pytest.mark.parametrize(
    ("old", "new", "shown"),
    [
        ("def worst", 'prefix:max "Σ " => total\ndef worst', None),
        ("n < 3", "n < 4", "(x : n < 4)"),
        (
            "(n : Nat) : Nat := total fun _ : n < 3 => n",
            "(k : Nat) := total fun _ : k < 3 => k",
            "k",
        ),
    ],
)
def test_a_lock_of_version_1_holds_and_catches_a_change(hidden, tmp_path, old, new, shown):
    root = shutil.copytree(hidden.root, tmp_path / "copy")
    (root / "statements.lock").write_text(VERSION_1, encoding="utf-8")
    edit(root / "Demo/Results.lean", old, new)
    found = changes(root)
    assert list(found) == (["Demo.worst"] if shown else [])
    assert not shown or shown in found["Demo.worst"][1]
