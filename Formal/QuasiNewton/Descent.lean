module

public import Formal.Foundation.Linear.HessianBounds
public import Formal.QuasiNewton.Defs
import Formal.Foundation.Measure.Tactic

/-!
# One step of descent

What a step `-α H g` does to a function with bounded Hessians, before any mean is taken.
-/

@[expose] public section

namespace QuasiNewton

open Formal Matrix Formal.Tactic

variable {ℝ : Type} [Reals ℝ] {n : Nat} {F : (Fin n → ℝ) → ℝ} {lam Λ μ₁ μ₂ : ℝ}

/-- The descent lemma, for the step `-α H g`. -/
theorem HessianBounds.step_le (hF : HessianBounds F lam Λ) {H : Matrix n ℝ} (hμ : 0 < μ₁)
    (order : μ₁ ≤ μ₂) (bounds : μ₁ • 1 ≺ H ∧ H ≺ μ₂ • 1) (α : ℝ) (w g : Fin n → ℝ) :
    F (w - α • H *ᵥ g) ≤
      F w - α * (H *ᵥ gradient F w ⬝ᵥ g) + Λ / 2 * (α * μ₂) ^ 2 * normSq g := by
  have definite := bounds.1.posDef hμ.le
  have short := definite.normSq_mulVec_le bounds.2 (by linarith) g
  have descent := hF.smooth.le_of_hessian_prec hF.upper w ((-α) • H *ᵥ g)
  rw [show w + (-α) • H *ᵥ g = w - α • H *ᵥ g from funext fun _ => by
    simp [sub_eq_add_neg, neg_mul], smul_dot, normSq_smul, definite.isSymm.mulVec_dot,
    dot_comm] at descent
  have hΛ := hF.Λ_pos
  linear_combination descent + Λ / 2 * α ^ 2 * short

/-- The descent `α μ₁ ‖∇F‖²` removes a fraction `2 α μ₁ lam` of the suboptimality. -/
theorem HessianBounds.contraction (hF : HessianBounds F lam Λ) {α : ℝ} (hα : 0 ≤ α) (hμ : 0 < μ₁)
    (w v : Fin n → ℝ) :
    F w - α * μ₁ * normSq (gradient F w) - F v ≤ (1 - 2 * α * μ₁ * lam) * (F w - F v) := by
  have dominated := hF.smooth.sub_le_normSq_gradient hF.lam_pos hF.lower w v
  exact le_of_sub_eq (mul_nonneg (mul_nonneg hα (le_of_lt hμ)) (sub_nonneg.2 dominated))
    (by ring)

end QuasiNewton
