module

public import Formal.Foundation.Linear.Functional
public import Formal.Foundation.Linear.InnerProduct

/-!
# A vector as a functional

In an inner product space `x ↦ ⟪w, x⟫` is a bounded functional, of the norm `‖w‖`.
-/

@[expose] public section

namespace Formal

variable {ℝ V : Type} [Reals ℝ] [InnerProductSpace ℝ V]

/-- The functional `x ↦ ⟪w, x⟫`. -/
def innerDual (w : V) : Dual ℝ V where
  toFun x := ⟪w, x⟫
  map_add _ _ := inner_add_right ..
  map_smul _ _ := inner_smul_right ..
  bounded := ⟨‖w‖, fun _ => inner_le_norm_mul_norm ..⟩

/-- The functional, applied. -/
@[simp] theorem innerDual_apply (w x : V) : innerDual w x = ⟪w, x⟫ := rfl

/-- The opposite vector gives the opposite functional. -/
theorem innerDual_neg (w : V) : innerDual (-w) = -innerDual w := by
  simp only [innerDual, inner_neg_left]
  rfl

/-- The functional has the norm of the vector. -/
theorem opNorm_innerDual (w : V) : (innerDual w).opNorm = ‖w‖ := by
  refine le_antisymm (Dual.opNorm_le _ (norm_nonneg w) fun _ => inner_le_norm_mul_norm ..) ?_
  by_cases zero : 0 < ‖w‖
  · have attained := (innerDual w).apply_le w
    rw [innerDual_apply, InnerProductSpace.inner_self, pow_two] at attained
    exact le_of_mul_le_mul_right attained zero
  · exact le_trans (not_lt.1 zero) (Dual.opNorm_nonneg _)

/-- The Cauchy-Schwarz inequality. -/
theorem abs_inner_le (w x : V) : |⟪w, x⟫| ≤ ‖w‖ * ‖x‖ := by
  simpa only [opNorm_innerDual, innerDual_apply] using (innerDual w).abs_apply_le x

end Formal
