from formal.audit import audit

BASE = """namespace Demo
@[ext] structure Point where
  x : Nat
  y : Nat := 0
  deriving DecidableEq, Repr
instance : Coe Point Nat := ⟨Point.x⟩
instance : Inhabited Point := ⟨{ x := 0 }⟩
def shift (p : Point) : Nat := match p with | ⟨x, _⟩ => x + 1
theorem shift_eq (p : Point) : shift p = p.x + 1 := rfl
theorem quoted : True := trivial
macro "finish" : tactic => `(tactic| exact quoted)
theorem for_example : 1 = 1 := rfl
example : 1 = 1 := for_example
private theorem beneath_dead : 2 = 2 := rfl
theorem dead : 2 = 2 := beneath_dead
inductive Colour | red | green
theorem
    wrapped : True := trivial
theorem of_a_ring {α : Type} [Lean.Grind.Ring α] (a : α) : a + 0 = a := by grind
def double {α : Type} [Lean.Grind.Ring α] (a : α) : α := a + a
end Demo
"""
RESULTS = """import Demo.Base
theorem Demo.main (p : Point) : shift p = p + 1 := by dsimp only [shift_eq]
"""


def test_lists_what_was_written_and_is_not_used(make_project):
    root = make_project({"Demo/Base.lean": BASE, "Demo/Results.lean": RESULTS})
    result = audit(root, list_unused=True)
    assert result.verdict == "clean"
    assert [(finding.name, finding.line) for finding in result.unused] == [
        ("Demo.instInhabitedPoint", 7),
        ("Demo.beneath_dead", 14),
        ("Demo.dead", 15),
        ("Demo.Colour", 16),
        ("Demo.wrapped", 18),
        ("Demo.of_a_ring", 19),
        ("Demo.double", 20),
    ]
