module

public import Formal.Foundation.Measure.Probability
public import Formal.Foundation.Probability.KullbackLeibler
public import Formal.Foundation.Statistics.ExpFamily.Divergence
import Formal.Foundation.Order.Tactic

/-!
# The laws of an exponential family

The law $\nu_\theta$ has the mean $\dot b(\theta)$ (`integral_id`), and `d` is the Kullback-Leibler
divergence (`hasKLDiv_iff`). No derivative is taken under an integral: a likelihood ratio has the
mean `1`, and `1 + u ≤ exp u` then puts `b` above the line through `θ` whose slope is the mean.
-/

@[expose] public section

namespace Formal.ExpFamily

open Formal.Tactic
open Set ENNReal

variable {ℝ : Type} [Reals ℝ] (F : ExpFamily ℝ) {θ η : ℝ}

theorem law_univ (hθ : θ ∈ F.Θ) : F.law θ univ = 1 :=
  (Measure.withDensity_univ (measurable_density _ _)).trans (F.normalized θ hθ)

/-- The likelihood ratio of two laws. -/
private theorem hasDensity_law (η θ : ℝ) :
    HasDensity (F.law η) (F.law θ) fun x => exp ((η - θ) * x - (F.b η - F.b θ)) where
  measurable := ((measurable_const.mul measurable_id).sub measurable_const).exp
  nonneg _ := exp_nonneg _
  eq := by
    rw [law, law, Measure.withDensity_withDensity (measurable_density _ _) (measurable_density _ _)]
    refine congrArg _ (funext fun x => ?_)
    rw [← ofReal_mul (exp_nonneg _), ← exp_add]
    exact congrArg (fun u => ofReal (exp u)) (by ring)

/-- An integrable function with the mean `b η - b θ` lies above `(η - θ) * x`. -/
private theorem exists_majorant (hθ : θ ∈ F.Θ) (hη : η ∈ F.Θ) :
    ∃ f, Integrable f (F.law θ) ∧ ∫ x, f x ∂F.law θ = F.b η - F.b θ ∧ ∀ x, (η - θ) * x ≤ f x := by
  have : IsProbabilityMeasure (F.law θ) := ⟨F.law_univ hθ⟩
  have density := F.hasDensity_law η θ
  have total := F.law_univ hη
  rw [density.eq, Measure.withDensity_univ density.measurable.ofReal] at total
  have integrable := Integrable.of_nonneg (μ := F.law θ) density.measurable density.nonneg
    (by simp [total])
  refine ⟨_, integrable.add (integrable_const (F.b η - F.b θ - 1)), ?_, fun x => ?_⟩
  · rw [integral_add integrable (integrable_const _), integral_eq_lintegral density.nonneg, total,
      integral_const, toReal_one]
    deduce
  · deduce [add_one_le_exp ((η - θ) * x - (F.b η - F.b θ))]

theorem integrable_id (hθ : θ ∈ F.Θ) : Integrable (fun x => x) (F.law θ) := by
  obtain ⟨η, above, hη⟩ := (F.isOpen.eventually_mem hθ).exists_gt
  obtain ⟨ζ, below, hζ⟩ := (F.isOpen.eventually_mem hθ).exists_lt
  obtain ⟨f, hf, -, right⟩ := F.exists_majorant hθ hη
  obtain ⟨g, hg, -, left⟩ := F.exists_majorant hθ hζ
  refine ((hf.div_const (η - θ)).abs.add (hg.div_const (θ - ζ)).abs).mono measurable_id fun x => ?_
  have up : x ≤ f x / (η - θ) := (le_div_iff (sub_pos.2 above)).2 (mul_comm _ x ▸ right x)
  have down : -x ≤ g x / (θ - ζ) := (le_div_iff (sub_pos.2 below)).2 (by deduce [left x])
  generalize f x / (η - θ) = u, g x / (θ - ζ) = v at up down ⊢
  exact abs_le.2 (by
    deduce [le_trans up (le_abs_self u), le_trans down (le_abs_self v), abs_nonneg u, abs_nonneg v])

theorem integral_id (hθ : θ ∈ F.Θ) : ∫ x, x ∂F.law θ = deriv F.b θ := by
  have critical := (((hasDerivAt_id θ).mul_const (∫ x, x ∂F.law θ)).sub
    (F.hasDerivAt_b θ hθ)).eq_zero_of_isLocalMax ((F.isOpen.eventually_mem hθ).mono fun η hη => ?_)
  · rwa [one_mul, sub_eq_zero] at critical
  · obtain ⟨f, hf, mean, above⟩ := F.exists_majorant hθ hη
    have bound := integral_mono ((F.integrable_id hθ).const_mul (η - θ)) hf above
    rw [integral_const_mul, mean] at bound
    deduce [bound]

theorem hasKLDiv_iff (hθ : θ ∈ F.Θ) (hη : η ∈ F.Θ) (k : ℝ) :
    HasKLDiv (F.law θ) (F.law η) k ↔ k = F.d (deriv F.b θ) (deriv F.b η) := by
  have : IsProbabilityMeasure (F.law θ) := ⟨F.law_univ hθ⟩
  suffices value : HasKLDiv (F.law θ) (F.law η) (F.d (deriv F.b θ) (deriv F.b η)) from
    ⟨fun h => h.unique value, fun h => h ▸ value⟩
  have linear := (F.integrable_id hθ).const_mul (θ - η)
  refine ⟨_, F.hasDensity_law θ η, ?_⟩
  simp only [log_exp]
  refine ⟨linear.sub (integrable_const _), ?_⟩
  rw [integral_sub linear (integrable_const _), integral_const_mul, integral_const,
    F.integral_id hθ, F.d_deriv hθ hη]
  ring

end Formal.ExpFamily
