module

public import Formal.Foundation.Order.Tactic.Linarith

/-!
# `nlinarith`

The comparisons among the hypotheses, and the negated goal, are gathered into one conjunction.
`simp` then adds to it the sign of each square in it, and the product of each pair of its members.
Linear arithmetic does the rest. The definitions here only mark for `simp` what is still to do.
-/

@[expose] public section

namespace Formal.Tactic

namespace Nlinarith

variable {K : Type} [OrderedField K] {a b c d : K} {p q r : Prop}

/-- The facts gathered so far are contradictory. -/
def Absurd (p : Prop) : Prop := ¬p

/-- The facts `p`, which are still to be searched for squares. -/
def Search (p : Prop) : Prop := p

/-- A term that is still to be searched for squares. -/
def Within (_ : K) : Prop := True

/-- The facts `p`, of which each pair is still to be multiplied. -/
def Pairs (p : Prop) : Prop := p

/-- The fact `p`, which is still to be multiplied with each of the facts `q`. -/
def Times (p q : Prop) : Prop := p ∧ q

theorem start (h : Absurd True) : False := h trivial
theorem gather (h : Absurd (p ∧ q)) : p → Absurd q := fun hp hq => h ⟨hp, hq⟩
theorem search (h : Absurd (Search p)) : Absurd p := h
theorem multiply (h : Absurd (Pairs p)) : Absurd p := h
theorem finish (h : p → False) : Absurd p := h
theorem by_le (h : b < a → False) : a ≤ b := not_lt.1 h
theorem by_lt (h : b ≤ a → False) : a < b := not_le.1 h

theorem search_and : Search (p ∧ q) ↔ Search p ∧ Search q := Iff.rfl
theorem search_le : Search (a ≤ b) ↔ a ≤ b ∧ Within a ∧ Within b := by simp [Search, Within]
theorem search_lt : Search (a < b) ↔ a < b ∧ Within a ∧ Within b := by simp [Search, Within]

theorem within :
    (Within (a + b) ↔ Within a ∧ Within b) ∧ (Within (a - b) ↔ Within a ∧ Within b) ∧
      (Within (a / b) ↔ Within a ∧ Within b) := by simp [Within]

theorem within_neg : Within (-a) ↔ Within a := by simp [Within]
theorem within_mul : Within (a * b) ↔ Within a ∧ Within b := by simp [Within]
theorem within_sq : Within (a ^ 2) ↔ 0 ≤ a ^ 2 ∧ Within a := by simp [Within, sq_nonneg]
theorem within_self : Within (a * a) ↔ 0 ≤ a ^ 2 ∧ Within a := by simp [Within, sq_nonneg]

theorem pairs_and : Pairs (p ∧ q) ↔ Times p (p ∧ q) ∧ Pairs q := by grind only [Pairs, Times]
theorem times_and : Times p (q ∧ r) ↔ Times p q ∧ Times p r := by grind only [Times]

private theorem times_iff (h : p → q → r) : Times p q ↔ p ∧ q ∧ r := by grind only [Times]

theorem le_le : Times (a ≤ b) (c ≤ d) ↔ a ≤ b ∧ c ≤ d ∧ 0 ≤ (b - a) * (d - c) :=
  times_iff fun _ _ => by sign

theorem le_lt : Times (a ≤ b) (c < d) ↔ a ≤ b ∧ c < d ∧ 0 ≤ (b - a) * (d - c) :=
  times_iff fun _ _ => by sign

theorem lt_le : Times (a < b) (c ≤ d) ↔ a < b ∧ c ≤ d ∧ 0 ≤ (b - a) * (d - c) :=
  times_iff fun _ _ => by sign

theorem lt_lt : Times (a < b) (c < d) ↔ a < b ∧ c < d ∧ 0 < (b - a) * (d - c) :=
  times_iff fun _ _ => by sign

/-- An equation takes part as two inequalities. -/
theorem search_eq_le : Search (a = b) ↔ a ≤ b ∧ b ≤ a ∧ Within a ∧ Within b := by
  simp [Search, Within, Std.le_antisymm_iff]

end Nlinarith

open Nlinarith in
/-- `nlinarith` on an inequality or `False`, without its message. -/
scoped macro "nlinarith_core" : tactic => `(tactic| (
  first
  | (with_reducible first | refine by_le ?_ | refine by_lt ?_); intro _
  | false_or_by_contra
  repeat with_reducible (revert ‹_ ∧ _›; refine and_imp.2 ?_; intro _ _)
  refine start ?_
  repeat with_reducible
    first | revert ‹@LE.le _ (_) _ _› | revert ‹@LT.lt _ (_) _ _› | revert ‹_ = _› | revert ‹¬_›
    refine gather ?_
  try simp only [not_le, not_lt, ge_iff_le, gt_iff_lt]
  refine search ?_
  simp only [search_and, search_le, search_lt, search_eq_le, ↓within_self, within_sq, within_mul,
    within_neg, within]
  simp only [Search, Within, true_and, and_assoc]
  first
  | (refine finish fun _ => ?_; linarith_step)
  | (refine multiply ?_
     simp only [pairs_and, times_and, le_le, le_lt, lt_le, lt_lt]
     refine finish ?_
     unfold Pairs
     try unfold Times
     linarith_step)))

/-- `linarith`, after it adds that each square in sight is nonnegative, and the product of each
pair of comparisons among the hypotheses and the negated goal. The work grows with the square of
their number, so in a long proof name them: `nlinarith only [h₁, h₂]`. -/
scoped syntax "nlinarith" (&" only")? (" [" term,* "]")? : tactic

scoped macro_rules
  | `(tactic| nlinarith) => `(tactic| focus first
    | (intros; with_reducible refine le_antisymm ?_ ?_) <;> nlinarith_core
    | (intros; nlinarith_core)
    | linarith_core
    | fail "nlinarith could not prove this goal:")
  | `(tactic| nlinarith [$facts,*]) => `(tactic| (have_all [$facts,*]; nlinarith))
  | `(tactic| nlinarith only [$facts,*]) => `(tactic| (keep_only [$facts,*]; nlinarith))

end Formal.Tactic
