module

public import Formal.BestArm.Stopping.Results
public import Formal.Foundation.Interval.Tactic

/-!
# Chernoff's stopping rule: examples

Statistics inside the mean space and on its boundary, a history on which each threshold is passed,
and a tie.
-/

@[expose] public section

namespace BestArm

open Formal Formal.Bandit Formal.Set Formal.ENNReal Formal.Tactic ExpFamily

variable {ℝ : Type} [Reals ℝ]

/-- **Witness** (averages on the boundary). Ten successes in ten Bernoulli trials against none in
ten give $Z = 20 \log 2$, between $13$ and $14$. So do ten Poisson counts that total $20$ against
ten zeros. -/
theorem boundary_witness :
    Separated bernoulli (13 : ℝ) 10 10 10 0 ∧ ¬Separated bernoulli (14 : ℝ) 10 10 10 0 ∧
    Separated poisson (13 : ℝ) 10 10 20 0 ∧ ¬Separated poisson (14 : ℝ) 10 10 20 0 := by
  have coins (β : ℝ) := separated_bernoulli (β := β) (n := 10) (m := 10) (x := 10) (y := 0)
    (by decide) (by decide) ⟨by interval, by interval⟩ ⟨by interval, by interval⟩
  have counts (β : ℝ) := separated_poisson (β := β) (n := 10) (m := 10) (x := 20) (y := 0)
    (by decide) (by decide) (by interval) (by interval)
  simp only [coins, counts, statistic, bernoulliFit, poissonFit, natCast_ofNat, sub_self, zero_mul,
    not_and, not_lt]
  refine ⟨⟨?_, ?_⟩, fun _ => ?_, ⟨?_, ?_⟩, fun _ => ?_⟩ <;> interval

/-- **Witness** (averages inside). $180$ successes against $120$, in $1000$ trials each, give
$Z > 7$. Ten rewards that total $30$ against ten that total $10$ give $Z > 2$ if they are
exponential, and $Z > 9$ if they are Gaussian with $\sigma = 1$. -/
theorem interior_witness :
    (180 / (1000 : Nat) : ℝ) ∈ bernoulli.meanSpace ∧
    (120 / (1000 : Nat) : ℝ) ∈ bernoulli.meanSpace ∧
    Separated bernoulli (7 : ℝ) 1000 1000 180 120 ∧ Separated exponential (2 : ℝ) 10 10 30 10 ∧
    Separated (gaussian 1 zero_lt_one) (9 : ℝ) 10 10 30 10 := by
  rw [separated_bernoulli (by decide) (by decide) ⟨by interval, by interval⟩
      ⟨by interval, by interval⟩,
    separated_exponential (by decide) (by decide) (by interval) (by interval),
    separated_gaussian _ (by decide) (by decide), bernoulli_meanSpace]
  simp only [statistic, bernoulliFit, exponentialFit, gaussianFit, mem_Ioo]
  and_intros <;> interval

/-- The first arm pays `1` and the second `0`, each `n` times. -/
private theorem exists_history : ∀ n : Nat, ∃ h : History ℝ 2 (2 * n),
    count h 0 = n ∧ count h 1 = n ∧ total h 0 = n ∧ total h 1 = 0
  | 0 => ⟨Fin.elim0, rfl, rfl, natCast_zero.symm, rfl⟩
  | n + 1 => by
    obtain ⟨h, first, second, paid, unpaid⟩ := exists_history n
    refine ⟨(Fin.cons (0, 1) (Fin.cons (1, 0) h) : History ℝ 2 (2 * n + 1 + 1)), ?_⟩
    change count (t := 2 * n + 1 + 1) _ _ = _ ∧ count (t := 2 * n + 1 + 1) _ _ = _ ∧
      total (t := 2 * n + 1 + 1) _ _ = _ ∧ total (t := 2 * n + 1 + 1) _ _ = _
    simp [count_cons, total_cons, first, second, paid, unpaid]

/-- **Witness** (each threshold can be passed). After $100$ ones from the first arm and $100$ zeros
from the second, the first is declared at $\delta = 0.05$ by each of the five thresholds. -/
theorem declared_witness : ∃ h : History ℝ 2 200,
    DeclaresBy bernoulli (bernoulliThreshold 2 (1 / 20)) h 0 ∧
    Declares bernoulli (log (2 * 200 * (2 - 1) / (1 / 20))) h 0 ∧
    DeclaresBy bernoulli (pairThreshold 2 (1 / 20)) h 0 ∧
    Declares bernoulli (threshold 2 (1 / 20) 200) h 0 ∧
    DeclaresBy (gaussian 1 zero_lt_one) (gaussianThreshold 2 (1 / 20)) h 0 := by
  obtain ⟨h, first, second, paid, unpaid⟩ := exists_history (ℝ := ℝ) 100
  have ahead : (0 : ℝ) / (100 : Nat) < (100 : Nat) / (100 : Nat) := by interval
  have coins {β : ℝ} (low : β < 20) : Separated bernoulli β 100 100 (100 : Nat) 0 := by
    refine (separated_bernoulli (by decide) (by decide) ⟨natCast_nonneg _, le_refl _⟩
      ⟨le_refl _, natCast_nonneg _⟩).2 ⟨ahead, lt_trans low ?_⟩
    simp only [statistic, bernoulliFit, sub_self, zero_mul]
    interval
  have normal {β : ℝ} (low : β < 20) :
      Separated (gaussian 1 zero_lt_one) β 100 100 (100 : Nat) 0 := by
    refine (separated_gaussian _ (by decide) (by decide)).2 ⟨ahead, lt_trans low ?_⟩
    simp only [statistic, gaussianFit]
    interval
  have rival : ∀ b : Fin 2, b ≠ 0 → b = 1 := by decide
  refine ⟨h, ?_⟩
  and_intros <;> intro b other
  all_goals
    simp only [rival b other, Beats, first, second, paid, unpaid, bernoulliThreshold, pairThreshold,
      threshold, gaussianThreshold]
    with_reducible first | apply coins | apply normal
    interval

/-- **Witness** (a tie). Two fair coins are a model in which both arms have the largest mean and
neither is the unique best. Drawing them in turn for ever is a strategy. -/
theorem tie_witness :
    let μ : Fin 2 → ℝ := fun _ => 1 / 2
    IsModel bernoulli μ ∧ (∀ a i, μ a ≤ μ i) ∧ (∀ a, ¬IsBestArm μ a) ∧
      ∃ s : Strategy ℝ 2, ∀ t h, s.draw t h (Fin.ofNat 2 t) = 1 := by
  refine ⟨fun _ => ?_, fun _ _ => le_refl _, fun a best => ?_,
    .ofRule (fun t _ => .draw (Fin.ofNat 2 t)) fun _ _ => .const _, fun _ _ => if_pos rfl⟩
  · rw [bernoulli_meanSpace]
    constructor <;> deduce
  · obtain ⟨b, other⟩ := exists_ne (Nat.le_refl 2) a
    exact lt_irrefl (best b other)

end BestArm
