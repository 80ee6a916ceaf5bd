module

public import Formal.Foundation.Measure.Pi
public import Formal.Wasserstein.ExtremeRisks
import Formal.Foundation.Measure.Tactic

/-!
# The event on which the bounds hold

The bounds hold for every weight on the samples `ξ` with `NearInMean κ ε P ξ`. That event contains
the event that `P` is in the ball, and it is closed. So in a separable space it is measurable, even
though neither the ball event nor a sample-dependent weight is known to be.
-/

@[expose] public section

namespace Wasserstein

open Formal ENNReal Formal.Tactic

variable {ℝ V : Type} [Reals ℝ] [NormedSpace ℝ V] {N : Nat} {κ ε : ℝ} {ξ : Fin N → V × Bool}
  {P : Measure ℝ (V × Bool)}

theorem NearInMean.risk_bounds [IsProbabilityMeasure P] (h : NearInMean κ ε P ξ) (hκ : 0 ≤ κ)
    (hε : 0 ≤ ε) (hN : 1 ≤ N) (β : Dual ℝ V) :
    bestRisk κ ε ξ β ≤ risk P β ∧ risk P β ≤ worstRisk κ ε ξ β := by
  rw [bestRisk_eq_ofReal hκ hε hN, worstRisk_eq_ofReal hκ hε hN]
  constructor
  · calc _ ≤ _ := h.le_measure hκ hε hN β
      _ ≤ risk P β := measure_mono fun _ => misclassified_of_margin_neg
  · calc risk P β ≤ P {z | margin β z ≤ 0} := measure_mono fun _ => margin_nonpos_of_misclassified
      _ ≤ _ := h.measure_le hκ hε hN β

/-- The condition passes to limits of samples. -/
private theorem nearInMean_of_limit (hN : 1 ≤ N)
    (h : ∀ δ, 0 < δ → ∃ ξ', ∑ i, dist κ (ξ' i) (ξ i) < δ ∧ NearInMean κ ε P ξ') :
    NearInMean κ ε P ξ := by
  refine fun f l hf nonneg hl lipschitz => le_ofReal_of_forall_radius hl fun δ hδ => ?_
  have pos : (0 : ℝ) < N := natCast_pos hN
  obtain ⟨ξ', close, near⟩ := h (N * δ) (by positivity)
  have shift := sum_le_sum fun i => lipschitz (ξ' i) (ξ i)
  rw [sum_sub_distrib, ← mul_sum] at shift
  calc _ ≤ ofReal (l * ε + 1 / N * ∑ i, f (ξ' i)) := near f l hf nonneg hl lipschitz
    _ ≤ ofReal (l * ε + 1 / N * (∑ i, f (ξ i) + l * (N * δ))) := by
      gcongr
      linear_combination shift + l * close
    _ = ofReal (l * (ε + δ) + 1 / N * ∑ i, f (ξ i)) := by field_simp

theorem measurableSet_nearInMean (separable : Separable V) (hκ : 0 ≤ κ) (hN : 1 ≤ N) :
    MeasurableSet {ξ : Fin N → V × Bool | NearInMean κ ε P ξ} := by
  suffices MeasurableSet {ξ : Fin N → V × Bool | ¬NearInMean κ ε P ξ} from this.not.congr (by simp)
  refine measurableSet_of_dense (fun ξ ξ' : Fin N → V × Bool => ∑ i, dist κ (ξ i) (ξ' i))
    (fun x y z => ?_) (fun z => ?_) (exists_dense_samples separable κ hN) fun ξ far => ?_
  · rw [← sum_add_distrib]
    refine sum_le_sum fun i => ?_
    rw [dist_comm (z := y i)]
    exact dist_triangle hκ _ _ _
  · exact .sum fun i => (measurable_dist_left κ (z i)).comp (measurable_pi_apply i)
  · by_contra none
    exact far (nearInMean_of_limit hN (by simpa using none))

end Wasserstein
