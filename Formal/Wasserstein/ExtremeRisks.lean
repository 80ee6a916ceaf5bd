module

public import Formal.Wasserstein.Event
import Formal.Foundation.Order.Tactic

/-!
# The worst and the best risk

The cost of a point is its distance to the event of a nonpositive margin, so the worst risk is the
knapsack value. The best risk of `β` is one minus the worst risk of `-β`.
-/

@[expose] public section

namespace Wasserstein

open Formal ENNReal Formal.Tactic

variable {ℝ V : Type} [Reals ℝ] [NormedSpace ℝ V] {N : Nat} {κ ε : ℝ} {ξ : Fin N → V × Bool}
  {Q : Measure ℝ (V × Bool)}

theorem measurableSet_margin_nonpos (β : Dual ℝ V) : MeasurableSet {z | margin β z ≤ 0} :=
  measurableSet_le (measurable_margin β) measurable_const

private theorem isDistanceTo_cost (hκ : 0 ≤ κ) (β : Dual ℝ V) :
    IsDistanceTo κ {z | margin β z ≤ 0} fun z => cost κ β.opNorm (margin β z) where
  measurableSet := measurableSet_margin_nonpos β
  measurable := measurable_cost κ β
  zero z := cost_of_nonpos (x := margin β z)
  lipschitz := cost_le_cost_add_dist hκ β
  near _ hθ hθ1 := exists_target hκ hθ hθ1 β

theorem NearInMean.measure_le (h : NearInMean κ ε Q ξ) (hκ : 0 ≤ κ) (hε : 0 ≤ ε) (hN : 1 ≤ N)
    (β : Dual ℝ V) :
    Q {z | margin β z ≤ 0} ≤ ofReal (knapsack κ ε (fun i => margin β (ξ i)) β.opNorm) := by
  obtain ⟨l, hl, value⟩ := (exists_eq_knapsack κ hε (fun i => margin β (ξ i)) β.opNorm).2
  rw [value, dualBound_div hN]
  exact (isDistanceTo_cost hκ β).measure_le h hκ hl

theorem le_worstRisk (h : Q ∈ ball κ ε (empirical ξ)) (β : Dual ℝ V) :
    Q {z | margin β z ≤ 0} ≤ worstRisk κ ε ξ β :=
  le_iSup_of_le Q (le_iSup_of_le h (le_refl _))

theorem bestRisk_le (h : Q ∈ ball κ ε (empirical ξ)) (β : Dual ℝ V) :
    bestRisk κ ε ξ β ≤ Q {z | margin β z < 0} :=
  iInf_le_of_le Q (iInf_le_of_le h (le_refl _))

theorem worstRisk_eq_ofReal (hκ : 0 ≤ κ) (hε : 0 ≤ ε) (hN : 1 ≤ N) (β : Dual ℝ V) :
    worstRisk κ ε ξ β = ofReal (knapsack κ ε (fun i => margin β (ξ i)) β.opNorm) :=
  (isDistanceTo_cost hκ β).iSup_eq hκ hε hN fun _ => rfl

private theorem measure_margin_neg (Q : Measure ℝ (V × Bool)) (β : Dual ℝ V) :
    Q {z | margin β z < 0} = Q {z | margin (-β) z ≤ 0}ᶜ := by
  refine measure_congr fun z => ?_
  simp only [Set.mem_compl, Set.mem_setOf, margin_neg_left, not_le]
  exact neg_pos.symm

theorem NearInMean.le_measure [IsProbabilityMeasure Q] (h : NearInMean κ ε Q ξ) (hκ : 0 ≤ κ)
    (hε : 0 ≤ ε) (hN : 1 ≤ N) (β : Dual ℝ V) :
    ofReal (1 - knapsack κ ε (fun i => -margin β (ξ i)) β.opNorm) ≤ Q {z | margin β z < 0} := by
  have small : Q.real {z | margin (-β) z ≤ 0} ≤
      knapsack κ ε (fun i => -margin β (ξ i)) β.opNorm := by
    refine toReal_le_of_le_ofReal (knapsack_mem_Icc hε hN).1 ?_
    simpa only [margin_neg_left, Dual.opNorm_neg] using h.measure_le hκ hε hN (-β)
  rw [measure_margin_neg, ← ofReal_measureReal (μ := Q),
    measureReal_compl (measurableSet_margin_nonpos (-β))]
  exact ofReal_le_ofReal (le_of_sub_eq (sub_nonneg.2 small) (by ring))

theorem bestRisk_eq_ofReal (hκ : 0 ≤ κ) (hε : 0 ≤ ε) (hN : 1 ≤ N) (β : Dual ℝ V) :
    bestRisk κ ε ξ β = ofReal (1 - knapsack κ ε (fun i => -margin β (ξ i)) β.opNorm) := by
  simp only [bestRisk, measure_margin_neg]
  refine iInf_compl_eq hN (measurableSet_margin_nonpos (-β)) (knapsack_mem_Icc hε hN).1 ?_
  simpa only [worstRisk, margin_neg_left, Dual.opNorm_neg] using
    worstRisk_eq_ofReal (ξ := ξ) hκ hε hN (-β)

theorem isLeast_programB_margin (hκ : 0 ≤ κ) (hε : 0 ≤ ε) (hN : 1 ≤ N) (ξ : Fin N → V × Bool)
    (β : Dual ℝ V) : IsLeast (programB κ ε (fun i => margin β (ξ i)) β.opNorm)
      (knapsack κ ε (fun i => -margin β (ξ i)) β.opNorm) := by
  rw [programB_eq]
  refine isLeast_programA hκ hε hN β.opNorm_nonneg fun i pos => ?_
  rw [← margin_neg_left] at pos
  simpa using opNorm_pos_of_margin_pos pos

end Wasserstein
