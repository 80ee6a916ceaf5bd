module

public import Formal.BestArm.Stopping.Union
public import Formal.Foundation.Statistics.ExpFamily.GaussianBet

/-!
# A bet on a Gaussian arm

Two of Robbins's normal mixtures reach `gaussianThreshold`.
-/

@[expose] public section

namespace BestArm

open Formal Formal.Bandit Formal.Set Formal.ENNReal Formal.Tactic ExpFamily
open scoped NatExponent

variable {ℝ : Type} [Reals ℝ] {K : Nat} {σ δ : ℝ}

variable (hσ : 0 < σ)

theorem hasTwoSidedBets_gaussian (hK : 2 ≤ K) (hδ : 0 < δ) :
    HasTwoSidedBets (gaussian σ hσ) (gaussianThreshold K δ) ((K - 1) / δ) := by
  refine ⟨fun p n x => ofReal (normalBet σ p n x), fun p hp =>
    ⟨isBet_normalBet hσ p, fun q hq le n m x y hn hm separated => ?_⟩⟩
  obtain ⟨p', q', first, second, large⟩ := separated.exists_deviates hp hq le
  have least : 0 < min n m := Nat.lt_min.2 ⟨hn, hm⟩
  have arms := natCast_sub_one_pos (ℝ := ℝ) hK
  have gained := calc gaussianThreshold K δ n m
    _ ≤ _ := large.le
    _ ≤ _ := add_le_add (first.le_logRatio hp) (second.le_logRatio hq)
    _ ≤ _ := add_le_add (logRatio_le_normalGain hσ least (Nat.min_le_left n m) ..)
      (logRatio_le_normalGain hσ least (Nat.min_le_right n m) ..)
  rw [← mul_add, gaussianThreshold, sqrt_mul (by positivity) (by positivity)] at gained
  have reached := (log_le_iff_le_exp (by positivity)).1
    (le_of_mul_le_mul_left gained (by positivity))
  rw [exp_add] at reached
  change _ ≤ ofReal (_ / _) * ofReal (_ / _)
  rw [← ofReal_mul (by positivity), div_mul_div_comm]
  gcongr ofReal ?_
  rw [le_div_iff (by positivity)]
  linarith only [reached]

end BestArm
