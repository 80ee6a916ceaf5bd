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
  have left := le_trans (first.le_logRatio hp)
    (logRatio_le_normalGain hσ least (Nat.min_le_left n m) ..)
  have right := le_trans (second.le_logRatio hq)
    (logRatio_le_normalGain hσ least (Nat.min_le_right n m) ..)
  have arms := natCast_sub_one_pos (ℝ := ℝ) hK
  have next (n : Nat) := add_pos_of_nonneg_of_pos (natCast_nonneg (K := ℝ) n) zero_lt_one
  have hu := sqrt_pos (next n)
  have hv := sqrt_pos (next m)
  have gained := le_trans (le_of_lt large) (add_le_add left right)
  rw [← mul_add, gaussianThreshold, sqrt_mul (le_of_lt (next n)) (le_of_lt (next m))] at gained
  have reached := (log_le_iff_le_exp (by positivity)).1
    (le_of_mul_le_mul_left gained (by positivity))
  change _ ≤ ofReal (_ / _) * ofReal (_ / _)
  rw [← ofReal_mul (by positivity)]
  refine ofReal_le_ofReal (le_of_mul_le_mul_left ?_ (mul_pos hu hv))
  rw [exp_add] at reached
  rw [show ∀ a b c d : ℝ, a / b * (c / d) = a * c / (b * d) from fun _ _ _ _ => by ring,
    mul_div_cancel _ (ne_of_gt (mul_pos hu hv))]
  exact le_trans (le_of_eq (by ring)) reached

end BestArm
