module

public import Formal.Wasserstein.Affine.Geometry
public import Formal.Wasserstein.Event
import Formal.Foundation.Measure.Tactic

/-!
# The extreme risks and the programs, with an intercept

Both risks are knapsack values. For `β = 0` the knapsack is given `|b| / κ` in place of the dual
norm, which makes each cost `0` or `κ`. The programs keep the true dual norm.
-/

@[expose] public section

namespace Wasserstein

open Formal ENNReal Formal.Tactic

variable {ℝ V : Type} [Reals ℝ] [NormedSpace ℝ V] {N : Nat} {κ ε b : ℝ} {β : Dual ℝ V}
  {ξ : Fin N → V × Bool}

/-- `affineCost` is the distance to the points of margin `≤ 0`. -/
theorem isDistanceTo_affineCost (hκ : 0 ≤ κ) (β : Dual ℝ V) (b : ℝ) :
    IsDistanceTo κ {z | affineMargin β b z ≤ 0} (affineCost κ β b) where
  measurableSet := measurableSet_affineMargin_nonpos β b
  measurable := measurable_affineCost κ β b
  zero _ := affineCost_of_nonpos
  lipschitz := affineCost_le_add_dist hκ β b
  near _ hθ hθ1 := exists_affine_target hκ hθ hθ1 β b

/-- The best risk, through the event of the opposite classifier. -/
theorem bestRiskAffine_eq_iInf_compl : bestRiskAffine κ ε ξ β b =
    ⨅ Q ∈ ball κ ε (empirical ξ), Q {z | affineMargin (-β) (-b) z ≤ 0}ᶜ := by
  have same : {z | affineMargin β b z < 0} = {z | affineMargin (-β) (-b) z ≤ 0}ᶜ := by
    refine Set.ext fun z => ?_
    simp only [Set.mem_compl, Set.mem_setOf, affineMargin_neg, not_le]
    exact neg_pos.symm
  rw [bestRiskAffine, same]

/-- With the dual norm `0` no feature can help, so (10a) counts flips alone. -/
private theorem isLeast_programA_zero {m : Fin N → ℝ} {s : ℝ} (hκ : 0 ≤ κ) (hε : 0 ≤ ε)
    (hN : 1 ≤ N) (hs : 0 ≤ s) (flips : ∀ i, 0 < m i → 0 < s ∧ cost κ s (m i) = κ) :
    IsLeast (programA κ ε m 0) (knapsack κ ε m s) := by
  constructor
  · obtain ⟨v, feasible, value⟩ := (isLeast_programA hκ hε hN hs fun i h => (flips i h).1).1
    refine ⟨v, fun i => ?_, value⟩
    obtain ⟨move, flip, bound, -, hr, rest⟩ := feasible i
    have hl : 0 ≤ v.lam := by linarith only [mul_nonneg hr hs, bound]
    exact ⟨move, flip, by rwa [mul_zero], by rwa [mul_zero], hr, rest⟩
  · rintro _ ⟨v, feasible, rfl⟩
    have hl : 0 ≤ v.lam := by simpa using (feasible ⟨0, hN⟩).2.2.1
    have slack_le (i : Fin N) : max (1 - v.lam * cost κ s (m i)) 0 ≤ v.s i := by
      obtain ⟨move, flip, -, -, hr, ht, slack⟩ := feasible i
      refine max_le ?_ slack
      by_cases pos : 0 < m i
      · rw [(flips i pos).2]
        deduce [flip, mul_nonneg ht pos.le]
      · rw [cost_of_nonpos (not_lt.1 pos)]
        deduce [move, mul_le_mul_of_nonneg_left (not_lt.1 pos) hr]
    calc knapsack κ ε m s ≤ _ := knapsack_le hε hl
      _ = v.lam * ε + 1 / N * ∑ i, max (1 - v.lam * cost κ s (m i)) 0 := dualBound_div hN ..
      _ ≤ v.lam * ε + 1 / N * ∑ i, v.s i := by gcongr

/-- The worst risk is the least value of (10a). -/
theorem exists_isLeast_programA_affine (hκ : 0 < κ) (hε : 0 ≤ ε) (hN : 1 ≤ N)
    (ξ : Fin N → V × Bool) (β : Dual ℝ V) (b : ℝ) :
    ∃ v ∈ Set.Icc 0 1, IsLeast (programA κ ε (fun i => affineMargin β b (ξ i)) β.opNorm) v ∧
      worstRiskAffine κ ε ξ β b = ofReal v := by
  have hκ0 := le_of_lt hκ
  have distance := isDistanceTo_affineCost hκ0 β b
  by_cases nonzero : 0 < β.opNorm
  · exact ⟨_, knapsack_mem_Icc hε hN, isLeast_programA hκ0 hε hN β.opNorm_nonneg fun _ _ => nonzero,
      distance.iSup_eq hκ0 hε hN fun _ => (affineCost_eq_cost nonzero).symm⟩
  have zero := not_lt.1 nonzero
  have flips (z : V × Bool) (pos : 0 < affineMargin β b z) :
      0 < |b| / κ ∧ cost κ (|b| / κ) (affineMargin β b z) = κ := by
    have size : |b| = affineMargin β b z := by
      rw [← abs_of_nonneg (le_of_lt pos), affineMargin_of_opNorm_nonpos zero]
      cases z.2 <;> simp [labelSign, neg_mul]
    rw [size, cost_of_pos pos]
    exact ⟨div_pos pos hκ, min_eq_left (le_of_eq (by deduce [pos, hκ]))⟩
  rw [le_antisymm zero β.opNorm_nonneg]
  refine ⟨_, knapsack_mem_Icc hε hN,
    isLeast_programA_zero hκ0 hε hN (div_nonneg (abs_nonneg b) hκ0) fun _ => flips _,
    distance.iSup_eq hκ0 hε hN fun i => ?_⟩
  by_cases wrong : affineMargin β b (ξ i) ≤ 0
  · rw [cost_of_nonpos wrong, affineCost_of_nonpos wrong]
  · rw [(flips _ (not_le.1 wrong)).2, affineCost, if_neg wrong, if_pos zero]

/-- The best risk is one minus the least value of (10b). -/
theorem exists_isLeast_programB_affine (hκ : 0 < κ) (hε : 0 ≤ ε) (hN : 1 ≤ N)
    (ξ : Fin N → V × Bool) (β : Dual ℝ V) (b : ℝ) :
    ∃ w ∈ Set.Icc 0 1, IsLeast (programB κ ε (fun i => affineMargin β b (ξ i)) β.opNorm) w ∧
      bestRiskAffine κ ε ξ β b = ofReal (1 - w) := by
  obtain ⟨w, range, least, worst⟩ := exists_isLeast_programA_affine hκ hε hN ξ (-β) (-b)
  refine ⟨w, range, ?_, ?_⟩
  · simpa only [programB_eq, affineMargin_neg, Dual.opNorm_neg] using least
  · rw [bestRiskAffine_eq_iInf_compl]
    exact iInf_compl_eq hN (measurableSet_affineMargin_nonpos _ _) range.1 worst

end Wasserstein
