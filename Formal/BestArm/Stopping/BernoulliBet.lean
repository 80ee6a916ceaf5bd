module

public import Formal.BestArm.Stopping.Union
public import Formal.Foundation.Statistics.ExpFamily.BernoulliBet

/-!
# A bet on a Bernoulli arm

Two bets on the predictions of Krichevsky and Trofimov reach `bernoulliThreshold`.
-/

@[expose] public section

namespace BestArm

open Formal Formal.Bandit Formal.Set Formal.ENNReal Formal.Tactic ExpFamily

variable {ℝ : Type} [Reals ℝ] {K : Nat} {p q δ : ℝ}

private theorem logRatio_bernoulli (hp : p ∈ Ioo 0 1) (hq : q ∈ Ioo 0 1) (s f : Nat) :
    bernoulli.logRatio p q (s + f) s =
      s * log q + f * log (1 - q) - (s * log p + f * log (1 - p)) := by
  have param {p : ℝ} (hp : p ∈ Ioo 0 1) : bernoulli.param p = log p - log (1 - p) := by
    rw [← log_div hp.1 (sub_pos.2 hp.2)]
    exact bernoulli.param_eq trivial
      ((hasDerivAt_log_one_add_exp _).deriv.trans (sigmoid_log_odds hp))
  rw [logRatio_eq, bernoulli_d hq hp, param hp, param hq, log_div hq.1 hp.1,
    log_div (sub_pos.2 hq.2) (sub_pos.2 hp.2), natCast_add]
  ring

private theorem Deviates.le_bet {σ x : ℝ} {n : Nat} (deviates : Deviates bernoulli σ p n x q)
    (hp : p ∈ bernoulli.meanSpace) (hn : 0 < n) :
    ofReal (exp (n * bernoulli.d q p - (log 2 + log (n : ℝ) / 2))) ≤ ktBet p n x := by
  have evidence := deviates.le_logRatio hp
  have hq := deviates.mem
  rw [bernoulli_meanSpace] at hp hq
  refine le_ktBet fun s f total ones => ofReal_le_ofReal (exp_le_exp.2 ?_)
  subst total ones
  rw [logRatio_bernoulli hp hq] at evidence
  linarith [le_logPredicted hq hn]

theorem hasTwoSidedBets_bernoulli (hK : 2 ≤ K) (hδ : 0 < δ) :
    HasTwoSidedBets bernoulli (bernoulliThreshold K δ) ((K - 1) / δ) := by
  refine ⟨ktBet, fun p hp => ⟨isBet_ktBet (by rwa [← bernoulli_meanSpace]),
    fun q hq le n m x y hn hm separated => ?_⟩⟩
  obtain ⟨p', q', first, second, large⟩ := separated.exists_deviates hp hq le
  have bets := ENNReal.mul_le_mul (first.le_bet hp hn) (second.le_bet hq hm)
  rw [← ofReal_mul (exp_nonneg _), ← exp_add] at bets
  have odds := div_pos (natCast_sub_one_pos hK) hδ
  have product : (0 : ℝ) < n * m := mul_pos (natCast_pos hn) (natCast_pos hm)
  have root := sqrt_pos product
  have half := log_mul root root
  rw [mul_self_sqrt (le_of_lt product), log_mul (natCast_pos hn) (natCast_pos hm)] at half
  rw [bernoulliThreshold,
    show 4 * sqrt ((n : ℝ) * m) * (K - 1) / δ = 2 * (2 * (sqrt ((n : ℝ) * m) * ((K - 1) / δ))) by
      ring,
    log_mul zero_lt_two (by positivity), log_mul zero_lt_two (by positivity), log_mul root odds]
    at large
  calc ofReal ((K - 1) / δ) ≤ _ :=
        ofReal_le_ofReal ((log_le_iff_le_exp odds).1 (by linarith only [large, half]))
    _ ≤ ktBet p n x * ktBet q m y := bets

end BestArm
