module

public import Formal.Foundation.Measure.Gaussian
public import Formal.Foundation.Statistics.ExpFamily.Construction
import Formal.Foundation.Order.Tactic

/-!
# Gaussian laws with known variance

The reference measure is the centred Gaussian law, and `b θ = σ ^ 2 * θ ^ 2 / 2`. The normalizing
constant is the integral `bellArea`.
-/

@[expose] public section

namespace Formal

open Formal.Tactic
open Set ENNReal Measure
open scoped NatExponent

variable {ℝ : Type} [Reals ℝ] {σ : ℝ}

namespace ExpFamily

private theorem measurable_normal (σ p : ℝ) :
    Measurable fun x => ofReal (bell σ p x / bellArea σ) :=
  ((measurable_bell σ p).div measurable_const).ofReal

private theorem normal_mul_density (hσ : 0 < σ) (θ x : ℝ) :
    ofReal (bell σ 0 x / bellArea σ) * ofReal (exp (θ * x - σ ^ 2 * θ ^ 2 / 2)) =
      ofReal (bell σ (σ ^ 2 * θ) x / bellArea σ) := by
  rw [mul_comm, ← ofReal_mul (exp_nonneg _), ← bell_mul_exp hσ]
  exact congrArg ofReal (by rw [mul_div_assoc', mul_comm])

private theorem lintegral_normal (hσ : 0 < σ) (p : ℝ) :
    ∫⁻ x, ofReal (bell σ p x / bellArea σ) ∂volume = 1 := by
  have pos := bellArea_pos hσ
  have nonneg := le_of_lt (inv_pos pos)
  simp only [div_eq_mul_inv, mul_comm _ (bellArea σ)⁻¹, ofReal_mul nonneg]
  rw [lintegral_ofReal_mul, lintegral_bell hσ, ← ofReal_mul nonneg, ← ofReal_one,
    inv_mul_cancel₀ (ne_of_gt pos)]

theorem hasDerivAt_half_sq (σ θ : ℝ) : HasDerivAt (fun θ => σ ^ 2 * θ ^ 2 / 2) (σ ^ 2 * θ) θ :=
  (((hasDerivAt_id θ).sq.const_mul _).div_const 2).congr_deriv (by ring)

/-- The family of Gaussian laws with standard deviation `σ`. -/
noncomputable def gaussian (σ : ℝ) (hσ : 0 < σ) : ExpFamily ℝ :=
  ofDerivs univ (fun θ => σ ^ 2 * θ ^ 2 / 2) (fun θ => σ ^ 2 * θ) (fun _ => σ ^ 2)
    (volume.withDensity fun x => ofReal (bell σ 0 x / bellArea σ)) ⟨0, trivial⟩ isOpen_univ
    ordConnected_univ (fun θ _ => hasDerivAt_half_sq σ θ)
    (fun θ _ => ((hasDerivAt_id θ).const_mul _).congr_deriv (mul_one _))
    (fun θ _ => continuousAt_const _ θ) (fun _ _ => pow_pos hσ 2) fun θ _ => by
      rw [lintegral_withDensity (measurable_normal σ 0) (measurable_density _ _),
        lintegral_congr (normal_mul_density hσ θ), lintegral_normal hσ]

variable (hσ : 0 < σ) (p : ℝ)

private theorem deriv_b_div : deriv (gaussian σ hσ).b (p / σ ^ 2) = p :=
  (hasDerivAt_half_sq σ _).deriv.trans (mul_div_cancel p (ne_of_gt (pow_pos hσ 2)))

theorem mem_gaussian_meanSpace : p ∈ (gaussian σ hσ).meanSpace := ⟨_, trivial, deriv_b_div hσ p⟩

private theorem param_eq_div : (gaussian σ hσ).param p = p / σ ^ 2 :=
  param_eq _ trivial (deriv_b_div hσ p)

theorem gaussian_d : (gaussian σ hσ).d = gaussianDivergence σ := by
  funext p q
  have b (θ : ℝ) : (gaussian σ hσ).b θ = σ ^ 2 * θ ^ 2 / 2 := rfl
  have := ne_of_gt hσ
  rw [d, param_eq_div, param_eq_div, b, b, gaussianDivergence]
  deduce [this]

theorem gaussian_law : (gaussian σ hσ).law ((gaussian σ hσ).param p) =
    volume.withDensity fun x => ofReal (bell σ p x / bellArea σ) := by
  rw [param_eq_div]
  refine (withDensity_withDensity (measurable_normal σ 0) (measurable_density _ _)).trans
    (congrArg _ (funext fun x => (normal_mul_density hσ _ x).trans ?_))
  rw [mul_div_cancel p (ne_of_gt (pow_pos hσ 2))]

end ExpFamily

end Formal
