module

public import Formal.Foundation.Interval.Tactic

/-!
# Verified numerics

Interval arithmetic on integers, rounded outward, which Lean's kernel evaluates. The tactic
`interval` and the certificates rest on it.
-/

@[expose] public section

namespace Formal.Interval

variable {ℝ : Type} [Reals ℝ]

/-- **Soundness of interval arithmetic**. At any precision, the interval that is computed for a
closed expression holds the expression's value, in every model of the reals.

Witness: `enclose_witness`. -/
theorem enclose_sound (bits : Nat) {e : Expr} {I : Interval} (h : e.enclose bits = some I) :
    I.lo.value ℝ ≤ e.value ℝ ∧ e.value ℝ ≤ I.hi.value ℝ :=
  Expr.holds_enclose h

/-- **Soundness of the comparisons**. An inequality that the enclosures show is true.

Witness: `comparison_witness`. -/
theorem comparison_sound (bits : Nat) (a b : Expr) :
    (a.le bits b → a.value ℝ ≤ b.value ℝ) ∧ (a.lt bits b → a.value ℝ < b.value ℝ) :=
  ⟨Expr.le_sound ℝ, Expr.lt_sound ℝ⟩

end Formal.Interval
