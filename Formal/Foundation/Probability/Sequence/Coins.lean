module

public import Formal.Foundation.Probability.Mixture

/-!
# Coins for the witnesses

A sequence of coins, each half as likely to show heads as the one before.
-/

@[expose] public section

namespace Formal

open ENNReal

variable (ℝ : Type) [Reals ℝ]

/-- The coin that shows `true` with the probability `2⁻ⁿ`. -/
noncomputable def halvedCoin (n : Nat) : Measure ℝ Bool := .twoPoint ((1 / 2) ^ n) true false

instance isProbabilityMeasure_halvedCoin (n : Nat) : IsProbabilityMeasure (halvedCoin ℝ n) :=
  isProbabilityMeasure_twoPoint (by sign)
    (by simpa using pow_le_pow_left (a := (1 / 2 : ℝ)) (b := 1) (by sign) (by deduce) n)

/-- Its chance of `true`. -/
theorem halvedCoin_true (n : Nat) : halvedCoin ℝ n {true} = ofReal ((1 / 2 : ℝ) ^ n) := by
  simp [halvedCoin, Measure.twoPoint_apply (s := {true}) trivial]

end Formal
