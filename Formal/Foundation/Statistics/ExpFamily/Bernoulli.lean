module

public import Formal.Foundation.Calculus.Sigmoid
public import Formal.Foundation.Statistics.ExpFamily.Construction
import Formal.Foundation.Order.Tactic

/-!
# Bernoulli laws

The reference measure has a unit atom at `0` and at `1`, and `b θ = log (1 + exp θ)`.
-/

@[expose] public section

namespace Formal.ExpFamily

open Formal.Tactic
open Set ENNReal Measure

variable {ℝ : Type} [Reals ℝ] {p q : ℝ}

private theorem density_zero (θ : ℝ) : exp (θ * 0 - log (1 + exp θ)) = 1 - sigmoid θ := by
  rw [exp_sub, exp_log (one_add_exp_pos θ), mul_zero, exp_zero, one_sub_sigmoid]

private theorem density_one (θ : ℝ) : exp (θ * 1 - log (1 + exp θ)) = sigmoid θ := by
  rw [exp_sub, exp_log (one_add_exp_pos θ), mul_one, sigmoid]

/-- The family of Bernoulli laws. -/
noncomputable def bernoulli : ExpFamily ℝ :=
  ofDerivs univ (fun θ => log (1 + exp θ)) sigmoid (fun θ => exp θ / (1 + exp θ) ^ 2)
    (dirac 0 + dirac 1) ⟨0, trivial⟩ isOpen_univ ordConnected_univ
    (fun θ _ => hasDerivAt_log_one_add_exp θ) (fun θ _ => hasDerivAt_sigmoid θ)
    (fun θ _ => continuousAt_deriv_sigmoid θ) (fun θ _ => by sign) fun θ _ => by
      have density := measurable_density θ (log (1 + exp θ))
      rw [lintegral_add_measure density, lintegral_dirac _ density, lintegral_dirac _ density,
        ← ofReal_add (exp_nonneg _) (exp_nonneg _), density_zero, density_one, ← ofReal_one]
      exact congrArg ofReal (by grind only)

private theorem deriv_b (θ : ℝ) : deriv bernoulli.b θ = sigmoid θ :=
  (hasDerivAt_log_one_add_exp θ).deriv

theorem bernoulli_meanSpace : bernoulli.meanSpace = Ioo (0 : ℝ) 1 :=
  Set.ext fun _ => ⟨fun ⟨θ, _, h⟩ => by simpa only [← h, deriv_b] using sigmoid_mem_Ioo θ,
    fun hp => ⟨_, trivial, (deriv_b _).trans (sigmoid_log_odds hp)⟩⟩

private theorem param_eq_log_odds (hp : p ∈ Ioo 0 1) : bernoulli.param p = log (p / (1 - p)) :=
  bernoulli.param_eq trivial ((deriv_b _).trans (sigmoid_log_odds hp))

private theorem b_param (hp : p ∈ Ioo 0 1) : bernoulli.b (bernoulli.param p) = -log (1 - p) := by
  rw [param_eq_log_odds hp, ← log_inv (sub_pos.2 hp.2)]
  refine congrArg log ?_
  rw [exp_log (div_pos hp.1 (sub_pos.2 hp.2))]
  deduce [ne_of_lt hp.2]

theorem bernoulli_d (hp : p ∈ Ioo 0 1) (hq : q ∈ Ioo 0 1) :
    bernoulli.d p q = p * log (p / q) + (1 - p) * log ((1 - p) / (1 - q)) := by
  rw [d, b_param hp, b_param hq, param_eq_log_odds hp, param_eq_log_odds hq, log_div hp.1 hq.1,
    log_div hp.1 (sub_pos.2 hp.2), log_div hq.1 (sub_pos.2 hq.2),
    log_div (sub_pos.2 hp.2) (sub_pos.2 hq.2)]
  ring

theorem bernoulli_law (hp : p ∈ Ioo 0 1) : bernoulli.law (bernoulli.param p) =
    ofReal (1 - p) • (dirac 0 : Measure ℝ ℝ) + ofReal p • (dirac 1 : Measure ℝ ℝ) := by
  have mean : sigmoid (bernoulli.param p) = p := by rw [param_eq_log_odds hp, sigmoid_log_odds hp]
  generalize bernoulli.param p = θ at mean
  refine Measure.ext fun s hs => ?_
  have density := measurable_density θ (log (1 + exp θ))
  refine (withDensity_apply density hs).trans
    ((lintegral_add_measure (density.indicator hs)).trans ?_)
  rw [Measure.add_apply hs, Measure.smul_apply _ hs, Measure.smul_apply _ hs,
    lintegral_indicator_dirac density hs, lintegral_indicator_dirac density hs, density_zero,
    density_one, mean]

end Formal.ExpFamily
