module

public import Formal.Foundation.Finite.Sum
public import Formal.Foundation.Linear.InnerProduct

/-!
# Combinations of orthogonal vectors

The inner product of such a combination with one of its vectors, and Pythagoras' theorem.
-/

@[expose] public section

namespace Formal

variable {ℝ V : Type} [Reals ℝ] [InnerProductSpace ℝ V] {n : Nat} {x : Fin n → V}

theorem inner_sum_left (x : Fin n → V) (y : V) : ⟪∑ i, x i, y⟫ = ∑ i, ⟪x i, y⟫ := by
  induction n with
  | zero => exact inner_zero_left y
  | succ n ih => exact (inner_add_left _ _ y).trans (congrArg (· + _) (ih _))

/-- The vectors are pairwise orthogonal. -/
def IsOrthogonal (x : Fin n → V) : Prop := ∀ i j, i ≠ j → ⟪x i, x j⟫ = 0

theorem IsOrthogonal.inner_sum (h : IsOrthogonal x) (c : Fin n → ℝ) (j : Fin n) :
    ⟪∑ i, c i • x i, x j⟫ = c j * ‖x j‖ ^ 2 := by
  simp only [inner_sum_left, inner_smul_left]
  rw [sum_eq_single j fun i hi => by rw [h i j hi, mul_zero], inner_self]

/-- Pythagoras' theorem. -/
theorem IsOrthogonal.norm_sum_sq (h : IsOrthogonal x) (c : Fin n → ℝ) :
    ‖∑ i, c i • x i‖ ^ 2 = ∑ i, c i ^ 2 * ‖x i‖ ^ 2 := by
  rw [← inner_self, inner_sum_left]
  refine sum_congr fun i => ?_
  rw [inner_smul_left, inner_comm, h.inner_sum, pow_two (c i), mul_assoc]

end Formal
