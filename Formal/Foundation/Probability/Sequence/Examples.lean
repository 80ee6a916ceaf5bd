module

public import Formal.Foundation.Probability.Sequence.Coins
public import Formal.Foundation.Probability.Sequence.Results

/-!
# Infinite sequences of draws: witnesses

Coins whose chance of heads halves at each toss stop showing heads. Fair coins never do.
-/

@[expose] public section

namespace Formal

open ENNReal

variable (ℝ : Type) [Reals ℝ]

/-- **Witness** (unequal coins). Let toss $n$ show heads with the probability $2^{-n}$. Then almost
surely only finitely many tosses do. -/
theorem fading_coins : ∀ᵐ x ∂Measure.infinitePi (halvedCoin ℝ), ∃ N, ∀ n ≥ N, x n ≠ true := by
  refine borel_cantelli _ (s := fun n => {x : Nat → Bool | x n ∈ ({true} : Set Bool)}) ?_
  simp only [Measure.infinitePi_term (s := ({true} : Set Bool)) trivial, halvedCoin_true]
  rw [(hasSum_geometric (by sign) (by deduce)).tsum_ofReal fun _ => by sign]
  exact ofReal_ne_top

/-- **Witness** (fair coins). Almost surely, infinitely many fair tosses show heads. -/
theorem fair_coins : ∀ᵐ x ∂(halvedCoin ℝ 1).seq, ∀ N, ∃ n ≥ N, x n = true := by
  refine borel_cantelli_second _ (s := fun _ => {true}) (fun _ => trivial) (top_le.1 ?_)
  rw [halvedCoin_true, ← iSup_natCast]
  refine iSup_le fun n => le_trans ?_ (sumRange_le_tsum _ (2 * n))
  rw [sumRange, ← ofReal_sum fun _ => by sign, sum_const, natCast_mul, natCast_ofNat]
  exact ofReal_le_ofReal (by deduce)

end Formal
