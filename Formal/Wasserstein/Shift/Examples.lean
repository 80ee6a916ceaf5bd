module

public import Formal.Foundation.Interval.Tactic
public import Formal.Wasserstein.Instances
public import Formal.Wasserstein.Shift.Results
public import Formal.Wasserstein.Transport

/-!
# The risk under a shift: a witness

A distribution on one point of the plane, at which the bound is within `0.03` of the truth.
-/

@[expose] public section

namespace Wasserstein

open Formal Formal.Tactic ENNReal

variable (ℝ : Type) [Reals ℝ]

/-- **Witness** (the bound is nearly attained). Let every row be $((1, 0), +1)$, and take
$\beta = (3, -1)$, $b = 1$ and $\kappa = t = 1$. None of $100$ rows is fragile, so $u = 0.03$ is
admissible at the level $0.05$, and the bound for $ρ = 0.1$ is $0.13$. Flipping a tenth of the
labels is such a shift, and makes the risk $0.1$. -/
theorem shift_witness :
    let ξ : Fin 100 → L1Space ℝ 2 × Bool := fun _ => (point 1 0, true)
    fragileCount 1 (weight ℝ) 1 1 ξ = 0 ∧ UpperOK 100 0 (1 / 20 : ℝ) (3 / 100) ∧
    ∃ Q ∈ ball 1 (1 / 10) (empirical ξ), ofReal (1 / 10) ≤ riskAffine Q (weight ℝ) 1 := by
  intro ξ
  have score : weight ℝ (point 1 0) + 1 = 4 := by deduce [weight_point (1 : ℝ) 0]
  have safe : 1 ≤ affineCost 1 (weight ℝ) 1 (point 1 0, true) := by
    refine le_affineCost (le_refl 1) ?_ ?_ <;>
      simp only [affineMargin, score, opNorm_weight, labelSign, if_true] <;> deduce
  refine ⟨?_, .inr ⟨by sign, by rw [binomialCDF_zero]; interval⟩, _,
    moved_mem_ball (q := fun _ => 1 / 10) (ξ' := fun _ => (point 1 0, false)) zero_le_one
      (by decide) ⟨fun _ => by deduce, ?_⟩, ?_⟩
  · rw [fragileCount, ← Set.ncard_empty (α := Fin 100)]
    exact congrArg _ (Set.ext fun _ => iff_of_false (not_lt.2 safe) id)
  · simp [ξ, dist_eq, sum_const, le_refl]
  · refine le_trans ?_ (measure_mono (s := {(point 1 0, false)}) fun z same => ?_)
    · rw [mixture_apply _ (measurableSet_singleton _)]
      simp only [ξ]
      rw [mean_const (by decide), Measure.twoPoint_apply (measurableSet_singleton _)]
      simp [le_refl]
    · rw [Set.mem_singleton.1 same]
      simpa [score] using ofNat_pos (K := ℝ) (n := 4) (by decide)

end Wasserstein
