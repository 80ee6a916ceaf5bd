module

public import Formal.BestArm.Stopping.Thresholds
public import Formal.BestArm.TrackAndStop.Defs

/-!
# The proved thresholds are slow

Each is at most $(1 + \varepsilon) \log((K - 1) t / \delta)$ and a constant, and $\log t$ grows more
slowly than any line.
-/

@[expose] public section

namespace BestArm

open Formal Formal.Bandit Formal.Set Formal.Tactic

variable {ℝ : Type} [Reals ℝ] {K : Nat} {β : ℝ → Nat → ℝ}

theorem IsSlow.isSlowBy (slow : IsSlow β) : IsSlowBy fun δ t _ _ => β δ t := fun ε hε =>
  have ⟨c, bound⟩ := slow ε hε
  ⟨c, 0, fun δ hδ t n m _ _ _ => bound δ hδ t (by omega)⟩

/-- A threshold below a slow one is slow. -/
theorem IsSlow.isSlowBy_of_le {γ : ℝ → Nat → Nat → ℝ} (slow : IsSlow β)
    (le : ∀ δ ∈ Ioc 0 1, ∀ t n m, 0 < n → 0 < m → n + m ≤ t → γ δ n m ≤ β δ t) :
    IsSlowBy fun δ _ => γ δ := fun ε hε =>
  have ⟨c, bound⟩ := slow ε hε
  ⟨c, 0, fun δ hδ t n m hn hm sum =>
    calc γ δ n m ≤ β δ t := le δ hδ t n m hn hm sum
      _ ≤ _ := bound δ hδ t (by omega)⟩

variable (hK : 2 ≤ K)
include hK

private theorem exists_log_odds_le {ε : ℝ} (hε : 0 < ε) : ∃ c, ∀ δ > (0 : ℝ), ∀ t : Nat, 1 ≤ t →
    (1 + ε) * log ((K - 1) * t / δ) ≤ (1 + ε) * log (1 / δ) + ε * t + c := by
  have more : 0 < 1 + ε := by positivity
  have arms := natCast_sub_one_pos (ℝ := ℝ) hK
  obtain ⟨c, line⟩ := exists_log_le_mul_add (div_pos hε more)
  refine ⟨(1 + ε) * (log (K - 1 : ℝ) + c), fun δ hδ t ht => ?_⟩
  have time : (0 : ℝ) < t := natCast_pos ht
  have bound := mul_le_mul_of_nonneg_left (line t time) (le_of_lt more)
  rw [mul_add _ _ c, ← mul_assoc, mul_div_cancel _ (ne_of_gt more)] at bound
  rw [log_div (mul_pos arms time) hδ, log_mul arms time, log_div zero_lt_one hδ, log_one]
  deduce [bound]

theorem isSlow_bernoulli : IsSlow fun (δ : ℝ) t => log (2 * t * (K - 1) / δ) := by
  intro ε hε
  obtain ⟨c, bound⟩ := exists_log_odds_le hK hε
  refine ⟨c + log 2, fun δ hδ t ht => ?_⟩
  have odds := one_le_odds hK hδ.1 hδ.2 ht
  dsimp only
  rw [show 2 * t * (K - 1) / δ = 2 * ((K - 1) * t / δ) by ring,
    log_mul zero_lt_two (by linarith only [odds])]
  deduce [bound δ hδ.1 t ht, mul_nonneg (le_of_lt hε) (log_nonneg odds)]

theorem isSlow_threshold : IsSlow (threshold (ℝ := ℝ) K) := by
  intro ε hε
  obtain ⟨c, bound⟩ := exists_log_odds_le hK hε
  obtain ⟨c', line⟩ := exists_log_le_mul_add (ε := 2 / 9 * ε) (by positivity)
  refine ⟨c + 5 / 4 + 10 * ε + 3 * c', fun δ hδ t ht => ?_⟩
  have nonneg := log_nonneg (one_le_odds hK hδ.1 hδ.2 ht)
  have upper := threshold_le hK hδ.1 hδ.2 ht
  have main := bound δ hδ.1 t ht
  generalize log ((K - 1) * t / δ) = A at nonneg upper main
  deduce [upper, main, line (15 + 3 / 2 * A) (by sign)]

theorem isSlowBy_gaussianThreshold : IsSlowBy fun (δ : ℝ) _ => gaussianThreshold K δ := by
  intro ε hε
  obtain ⟨c, bound⟩ := exists_log_odds_le hK hε
  obtain ⟨k, small⟩ := exists_nat_one_div_lt hε
  refine ⟨c, k, fun δ hδ t n m hn hm sum => ?_⟩
  obtain ⟨ht, first, second⟩ : 0 < t ∧ n + 1 ≤ t ∧ m + 1 ≤ t := by omega
  have arms := natCast_sub_one_pos (ℝ := ℝ) hK
  have pos := hδ.1
  have nonneg := log_nonneg (one_le_odds hK hδ.1 hδ.2 ht)
  have factor : 1 / ((min n m : Nat) : ℝ) ≤ ε :=
    calc 1 / ((min n m : Nat) : ℝ) ≤ 1 / (k + 1) := by
          gcongr _ / ?_
          exact_mod_cast Nat.le_min.2 ⟨hn, hm⟩
      _ ≤ ε := small.le
  have root : sqrt (((n : ℝ) + 1) * (m + 1)) ≤ t := by
    rw [sqrt_le_left (natCast_nonneg t), pow_two]
    exact_mod_cast Nat.mul_le_mul first second
  calc gaussianThreshold K δ n m ≤ (1 + ε) * log ((K - 1) * t / δ) := by
        rw [gaussianThreshold, mul_comm (sqrt _)]
        gcongr (1 + ?_) * log (_ * ?_ / _)
    _ ≤ _ := bound δ hδ.1 t ht

end BestArm
