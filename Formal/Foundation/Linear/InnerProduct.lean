module

public import Formal.Foundation.Linear.NormedSpace
import Formal.Foundation.Order.Tactic

/-!
# Real inner product spaces

Spaces of any dimension whose norm comes from an inner product, the Cauchy-Schwarz inequality
(`inner_le_norm_mul_norm`) and Pythagoras' theorem (`IsOrthogonal.norm_sum_sq`).
-/

@[expose] public section

namespace Formal

open Formal.Tactic
open scoped NatExponent

/-- A real inner product space. It need not be complete or separable. -/
class InnerProductSpace (ℝ : outParam Type) [Reals ℝ] (V : Type) extends NormedSpace ℝ V where
  /-- The inner product, written `⟪x, y⟫`. -/
  inner : V → V → ℝ
  /-- It is symmetric. -/
  inner_comm (x y : V) : inner x y = inner y x
  /-- It is additive. -/
  inner_add_left (x y z : V) : inner (x + y) z = inner x z + inner y z
  /-- It is homogeneous. -/
  inner_smul_left (a : ℝ) (x y : V) : inner (a • x) y = a * inner x y
  /-- It gives the norm. -/
  inner_self (x : V) : inner x x = ‖x‖ ^ 2

export InnerProductSpace (inner_comm inner_add_left inner_smul_left inner_self)

@[inherit_doc InnerProductSpace.inner]
scoped notation:max "⟪" x ", " y "⟫" => InnerProductSpace.inner x y

variable {ℝ V : Type} [Reals ℝ] [InnerProductSpace ℝ V] (a : ℝ) (x y z : V)

@[simp] theorem inner_zero_left : ⟪0, x⟫ = 0 := by
  rw [← VectorSpace.zero_smul x, inner_smul_left, zero_mul]

/-- A minus sign moves out of the left argument. -/
theorem inner_neg_left : ⟪-x, y⟫ = -⟪x, y⟫ := by
  rw [← VectorSpace.neg_one_smul, inner_smul_left, neg_mul, one_mul]

/-- The inner product is additive on the right. -/
theorem inner_add_right : ⟪x, y + z⟫ = ⟪x, y⟫ + ⟪x, z⟫ := by
  simp only [inner_comm x, inner_add_left]

/-- A scalar moves out of the right argument. -/
theorem inner_smul_right : ⟪x, a • y⟫ = a * ⟪x, y⟫ := by simp only [inner_comm x, inner_smul_left]

/-- The squared norm along a line. -/
theorem norm_add_smul_sq : ‖x + a • y‖ ^ 2 = ‖x‖ ^ 2 + 2 * (a * ⟪x, y⟫) + a ^ 2 * ‖y‖ ^ 2 := by
  simp only [← inner_self, inner_add_left, inner_add_right, inner_smul_left, inner_smul_right,
    inner_comm y x]
  ring

/-- The law of cosines. -/
theorem norm_sub_sq : ‖x - y‖ ^ 2 = ‖x‖ ^ 2 - 2 * ⟪x, y⟫ + ‖y‖ ^ 2 := by
  rw [AddGroup.sub_eq_add_neg, ← VectorSpace.neg_one_smul, norm_add_smul_sq]
  ring

/-- The Cauchy-Schwarz inequality. -/
theorem inner_le_norm_mul_norm : ⟪x, y⟫ ≤ ‖x‖ * ‖y‖ := by
  refine le_of_sq_le_sq ?_ (by sign)
  rw [mul_pow, mul_comm]
  refine sq_le_mul_of_quadratic_nonneg (sq_nonneg _) fun t => ?_
  have nonneg := sq_nonneg ‖x + t • y‖
  rw [norm_add_smul_sq] at nonneg
  grind only

/-- Cauchy-Schwarz on the ball of radius `R`. -/
theorem inner_sq_le (w : V) {x : V} {R : ℝ} (hx : ‖x‖ ≤ R) : ⟪w, x⟫ ^ 2 ≤ (R * ‖w‖) ^ 2 := by
  have upper := inner_le_norm_mul_norm w x
  have lower := inner_le_norm_mul_norm (-w) x
  have ball := mul_le_mul_of_nonneg_left hx (norm_nonneg w)
  rw [inner_neg_left, norm_neg] at lower
  rw [← sq_abs ⟪w, x⟫]
  exact pow_le_pow_left (abs_nonneg _) (abs_le.2 (by deduce [*])) 2

/-! ## Combinations of orthogonal vectors -/

variable {n : Nat} {x : Fin n → V}

/-- A finite sum moves out of the left argument. -/
theorem inner_sum_left (x : Fin n → V) (y : V) : ⟪∑ i, x i, y⟫ = ∑ i, ⟪x i, y⟫ := by
  induction n with
  | zero => exact inner_zero_left y
  | succ n ih => exact (inner_add_left _ _ y).trans (congrArg (· + _) (ih _))

/-- The vectors are pairwise orthogonal. -/
def IsOrthogonal (x : Fin n → V) : Prop := ∀ i j, i ≠ j → ⟪x i, x j⟫ = 0

/-- The inner product picks one coefficient from an orthogonal combination. -/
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
