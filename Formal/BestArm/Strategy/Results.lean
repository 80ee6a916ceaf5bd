module

public import Formal.BestArm.Strategy.LowerBound

/-!
# Optimal Best Arm Identification: the lower bound

A. Garivier and E. Kaufmann, COLT 2016, arXiv:1602.04589v2.

A strategy that is wrong with probability at most $\delta$ needs about $T^* \log(1 / \delta)$ draws.
A `Strategy` may be adaptive and randomized, and may stop at any time or never.
-/

@[expose] public section

namespace BestArm

open Formal Formal.Bandit Formal.Set Formal.ENNReal

variable {ℝ : Type} [Reals ℝ] {K : Nat} {δ : ℝ} {μ : Fin K → ℝ} {i : Fin K}

/-- **Theorem 1** (the lower bound). Let $0 < \delta \le 1/2$, and suppose that in every model with
a unique best arm a strategy names another arm with probability at most $\delta$. Then in every such
model
$$\mathbb E_\mu[\tau] \ge T^*(\mu) \, \mathrm{kl}(\delta, 1 - \delta)
= T^*(\mu) (1 - 2 \delta) \log \frac{1 - \delta}\delta.$$

Departure: the bound is false for $1/2 < \delta < 1$ (`lower_bound_false_above_half`). The strategy
is not assumed to stop.

Witness: `lower_bound_witness`. -/
theorem sample_complexity_lower_bound (F : ExpFamily ℝ) (s : Strategy ℝ K) (hK : 2 ≤ K)
    (hδ : 0 < δ) (half : δ ≤ 1 / 2) (correct : IsCorrect F s δ) (hμ : IsModel F μ)
    (best : IsBestArm μ i) :
    ofReal (characteristicTime F μ * ((1 - 2 * δ) * log ((1 - δ) / δ))) ≤ s.meanTime F μ :=
  correct.le_meanTime hK hδ half hμ best

/-- **The probabilities add up**. The probabilities of the answers total at most $1$, and exactly
$1$ if the expected time is finite. That time is $\sum_{t \ge 1} \mathbb P(\tau \ge t)$.

Witness: `lower_bound_witness`. -/
theorem answers_total (F : ExpFamily ℝ) (s : Strategy ℝ K) (μ : Fin K → ℝ) :
    ∑ j, s.answerProb F μ j ≤ 1 ∧ (s.meanTime F μ ≠ ∞ → ∑ j, s.answerProb F μ j = 1) ∧
      s.meanTime F μ = ∑' t, s.running F μ (t + 1) univ :=
  ⟨s.sum_answerProb_le_one, s.sum_answerProb_eq_one, s.meanTime_eq_tsum⟩

end BestArm
