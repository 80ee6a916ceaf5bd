module

public import Formal.Foundation.Linear.Functional
public import Formal.Foundation.Linear.Separable

/-!
# Coordinate vectors under the 1-norm

A normed space that is not Euclidean. Its dual norm is the greatest absolute coordinate
(`L1Space.opNorm_dual`).
-/

@[expose] public section

namespace Formal

variable {ℝ : Type} [Reals ℝ] {n : Nat}

/-- `ℝⁿ` with the norm `∑ i, |x i|`. -/
def L1Space (ℝ : Type) (n : Nat) : Type := Fin n → ℝ

namespace L1Space

/-- The point with the given coordinates. -/
def of (x : Fin n → ℝ) : L1Space ℝ n := x

instance : NormedSpace ℝ (L1Space ℝ n) where
  toVectorSpace := VectorSpace.coordinates ℝ n
  norm x := ∑ i, |x i|
  eq_zero_of_norm_eq_zero {x} h := funext fun i => by
    have small := single_le_sum (fun j => abs_nonneg (x j)) i
    exact Classical.not_not.1 fun hx => not_le.2 (abs_pos.2 hx) (h ▸ small)
  norm_smul a x := (sum_congr fun i => abs_mul a (x i)).trans (mul_sum _ _).symm
  norm_add_le x y := sum_add_distrib (fun i => |x i|) _ ▸ sum_le_sum fun i => abs_add_le (x i) (y i)

/-- The ℓ¹ norm is the sum of the absolute values. -/
theorem norm_of (x : Fin n → ℝ) : ‖of x‖ = ∑ i, |x i| := rfl

/-- The space has a finite dimension. -/
theorem finiteDimensional : FiniteDimensional (L1Space ℝ n) :=
  ⟨n, fun i => of (basisVector i), fun x => ⟨x, eq_sum_basisVector x⟩⟩

/-- Hölder's inequality for the ℓ∞ and ℓ¹ norms. -/
theorem dot_le_mul_norm {w : Fin n → ℝ} {C : ℝ} (h : ∀ i, |w i| ≤ C) (x : Fin n → ℝ) :
    w ⬝ᵥ x ≤ C * ‖of x‖ := by
  rw [norm_of, mul_sum]
  refine sum_le_sum fun i => le_trans (le_abs_self _) ?_
  rw [abs_mul]
  exact mul_le_mul_of_nonneg_right (h i) (abs_nonneg _)

/-- The functional `x ↦ w ⬝ᵥ x`. -/
def dual (w : Fin n → ℝ) : Dual ℝ (L1Space ℝ n) where
  toFun x := w ⬝ᵥ x
  map_add := dot_add w
  map_smul a := dot_smul a w
  bounded := ⟨∑ i, |w i|, dot_le_mul_norm (single_le_sum fun j => abs_nonneg (w j))⟩

@[simp] theorem dual_of (w x : Fin n → ℝ) : dual w (of x) = w ⬝ᵥ x := (rfl)

/-- The dual of the ℓ¹ norm is the largest absolute value. -/
theorem opNorm_dual {w : Fin n → ℝ} (j : Fin n) (greatest : ∀ i, |w i| ≤ |w j|) :
    (dual w).opNorm = |w j| := by
  refine le_antisymm (Dual.opNorm_le _ (abs_nonneg _) (dot_le_mul_norm greatest)) ?_
  have unit : ‖of (basisVector j : Fin n → ℝ)‖ = 1 := by
    rw [norm_of, sum_eq_single j fun i hi => by simp [basisVector, hi]]
    simp [basisVector]
  simpa [unit] using (dual w).abs_apply_le (of (basisVector j))

end L1Space

end Formal
