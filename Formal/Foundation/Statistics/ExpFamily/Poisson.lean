module

public import Formal.Foundation.Calculus.Log
public import Formal.Foundation.Statistics.ExpFamily.Construction
import Formal.Foundation.Order.Tactic

/-!
# Poisson laws

The reference measure has an atom of mass `1 / k!` at each natural number `k`, and `b = exp`.
-/

@[expose] public section

namespace Formal.ExpFamily

open Formal.Tactic
open Set ENNReal Measure

variable {ℝ : Type} [Reals ℝ] {p q : ℝ}

private theorem mass_mul_density (θ : ℝ) (k : Nat) :
    ofReal (1 / (factorial k : ℝ)) * ofReal (exp (θ * k - exp θ)) =
      ofReal (exp (-exp θ) * (exp θ ^ k / factorial k)) := by
  rw [← ofReal_mul (by sign), sub_eq_add_neg, exp_add, mul_comm θ, exp_nat_mul]
  exact congrArg ofReal (by ring)

/-- The family of Poisson laws. -/
noncomputable def poisson : ExpFamily ℝ :=
  ofDerivs univ exp exp exp
    (Measure.sum fun k => ofReal (1 / (factorial k : ℝ)) • (dirac (k : ℝ) : Measure ℝ ℝ))
    ⟨0, trivial⟩ isOpen_univ ordConnected_univ (fun θ _ => hasDerivAt_exp θ)
    (fun θ _ => hasDerivAt_exp θ) (fun θ _ => continuousAt_exp θ) (fun θ _ => exp_pos θ)
    fun θ _ => by
      have density := measurable_density θ (exp θ)
      simp only [lintegral_sum_measure _ density, lintegral_smul_measure _ density,
        lintegral_dirac _ density, mass_mul_density]
      rw [((hasSum_exp (exp θ)).mul_left _).tsum_ofReal fun _ => by sign, mul_comm,
        exp_mul_exp_neg, ofReal_one]

private theorem deriv_b (θ : ℝ) : deriv poisson.b θ = exp θ := (hasDerivAt_exp θ).deriv

theorem poisson_meanSpace : poisson.meanSpace = Ioi (0 : ℝ) := by
  rw [meanSpace, funext deriv_b]
  exact image_exp

private theorem param_eq_log (hp : 0 < p) : poisson.param p = log p :=
  poisson.param_eq trivial ((deriv_b _).trans (exp_log hp))

theorem poisson_d (hp : 0 < p) (hq : 0 < q) : poisson.d p q = q - p + p * log (p / q) := by
  rw [d, param_eq_log hp, param_eq_log hq, show (poisson : ExpFamily ℝ).b = exp from rfl,
    exp_log hp, exp_log hq, log_div hp hq]
  ring

theorem poisson_law (hp : 0 < p) : poisson.law (poisson.param p) = Measure.sum fun k =>
    ofReal (exp (-p) * (p ^ k / factorial k)) • (dirac (k : ℝ) : Measure ℝ ℝ) := by
  refine Measure.ext fun s hs => ?_
  have density := measurable_density (log p) (exp (log p))
  rw [param_eq_log hp, sum_apply _ hs]
  refine (withDensity_apply density hs).trans
    ((lintegral_sum_measure _ (density.indicator hs)).trans (tsum_congr fun k => ?_))
  rw [lintegral_smul_measure _ (density.indicator hs), lintegral_indicator_dirac density hs,
    ← mul_assoc, mass_mul_density, exp_log hp, Measure.smul_apply _ hs]

end Formal.ExpFamily
