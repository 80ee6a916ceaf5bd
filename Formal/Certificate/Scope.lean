module

/-!
# Findings by group, and against a baseline

What the kinds share whose findings may be about a group, a gap between two groups, or a gain.
-/

@[expose] public section

namespace Formal.Certificate

/-- Which rows a finding is about, and what it compares them with. -/
inductive Scope
  /-- All rows. -/
  | all
  /-- The rows of one group. -/
  | group (g : Nat)
  /-- The value in the group `g`, less that in the group `versus`. -/
  | gap (g versus : Nat)
  /-- The model's value on all rows, less the baseline's. -/
  | gain

/-- The groups that are tested against the reference. If there are none, one that the sample lacks
stands in, so that the reference still has a test. -/
def rivals (groups : List Nat) (reference : Nat) : List Nat :=
  if groups.erase reference = [] then [reference + 1] else groups.erase reference

theorem rivals_spec {groups : List Nat} (distinct : groups.Nodup) (r : Nat) :
    (rivals groups r).length = max 1 (groups.erase r).length ∧ r ∉ rivals groups r ∧
      ∀ g ∈ groups.erase r, g ∈ rivals groups r := by
  unfold rivals
  split
  next none => simp [none]
  next some =>
    have := List.length_pos_iff.2 some
    exact ⟨by omega, distinct.not_mem_erase, fun _ => id⟩

end Formal.Certificate
