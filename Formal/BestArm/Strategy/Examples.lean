module

public import Formal.BestArm.Strategy.Results

/-!
# The lower bound: a counterexample

Tossing a coin is right half of the time, and takes no draws. Track-and-Stop, in its own part, is
the witness that correct strategies with a finite expected time exist.
-/

@[expose] public section

namespace BestArm

open Formal Formal.Bandit Formal.Set Formal.ENNReal Formal.Tactic

variable {ℝ : Type} [Reals ℝ] {δ : ℝ}

/-- Name one of two arms at once, by the toss of a fair coin. -/
def coinToss : Strategy ℝ 2 where
  draw _ _ _ := 0
  answer _ _ _ := 1 / 2
  draw_nonneg _ _ _ := le_refl 0
  answer_nonneg _ _ _ := by sign
  measurable_draw _ _ := measurable_const
  measurable_answer _ _ := measurable_const
  sum_eq_one _ _ := by simp only [sum_fin_two]; deduce

private theorem coinToss_answerProb (F : ExpFamily ℝ) (μ : Fin 2 → ℝ) (j : Fin 2) :
    (F.bandit μ).answerProb coinToss j = ofReal (1 / 2) := by
  refine (tsum_eq_single 0 fun t later => ?_).trans (coinToss.lintegral_running_zero _ Fin.elim0)
  obtain ⟨t, rfl⟩ := Nat.exists_eq_succ_of_ne_zero later
  rw [coinToss.lintegral_running_succ (coinToss.measurable_answer _ j).ofReal]
  simp [coinToss]

/-- **Counterexample** (Theorem 1 for $\delta > 1/2$). For two arms of any family and
$1/2 < \delta < 1$, a coin toss is $\delta$-correct and draws nothing, while
$T^* \mathrm{kl}(\delta, 1 - \delta)$ is positive in every model with a unique best arm.

As printed: Theorem 1, if it is read for every $\delta < 1$.

Repair: `sample_complexity_lower_bound` asks that $\delta \le 1/2$.

Witness: `lower_bound_witness`. -/
theorem lower_bound_false_above_half (F : ExpFamily ℝ) (hδ : δ ∈ Ioo (1 / 2) 1) :
    IsCorrect F coinToss δ ∧ ∀ μ i, IsModel F μ → IsBestArm μ i → coinToss.meanTime F μ = 0 ∧
      0 < characteristicTime F μ * ((1 - 2 * δ) * log ((1 - δ) / δ)) := by
  obtain ⟨large, small⟩ := hδ
  refine ⟨fun ν i _ _ => ?_, fun μ i hμ best => ⟨?_, ?_⟩⟩
  · calc _ = ofReal (1 / 2 : ℝ) := by
          rcases (by omega : i = 0 ∨ i = 1) with rfl | rfl <;>
            simp [Bandit.errorProb, sum_fin_two, coinToss_answerProb]
      _ ≤ ofReal δ := by gcongr
  · simp [Bandit.meanTime, Bandit.meanDraws, coinToss]
  · refine mul_pos (characteristicTime_spec (Nat.le_refl 2) hμ best).1 ?_
    have less := log_lt_log (sub_pos.2 small) (y := δ) (by deduce [large])
    rw [log_div (sub_pos.2 small) (by deduce [large])]
    deduce [mul_pos (sub_pos.2 less) (show 0 < 2 * δ - 1 by deduce [large])]

end BestArm
