module

public import Formal.Foundation.Calculus.Tactic
public import Formal.Foundation.Measure.ENNReal

/-!
# As the risk tends to zero

A constant is negligible beside $\log(1 / \delta)$, and $\mathrm{kl}(\delta, 1 - \delta)$ is close
to it.
-/

@[expose] public section

namespace BestArm

open Formal Formal.Set Formal.ENNReal Formal.Tactic

variable {ℝ : Type} [Reals ℝ] {T ε : ℝ}

private theorem le_log_of_le_exp {δ c : ℝ} (hδ : 0 < δ) (small : δ ≤ exp (-c)) :
    c ≤ log (1 / δ) := by
  rw [log_div zero_lt_one hδ, log_one, zero_sub, le_neg]
  exact (log_le_iff_le_exp hδ).2 small

/-- A bound up to any factor above `1` and a constant is a bound on the upper limit. -/
theorem exists_le_mul_log {f : ℝ → ENNReal ℝ} (hT : 0 < T)
    (bound : ∀ ε > 0, ∃ c, ∀ δ ∈ Ioc 0 1, f δ ≤ ofReal ((1 + ε) * T * log (1 / δ) + c))
    (hε : 0 < ε) : ∃ δ₀ > 0, ∀ δ ∈ Ioc 0 δ₀, f δ ≤ ofReal ((T + ε) * log (1 / δ)) := by
  obtain ⟨c, upper⟩ := bound (ε / 2 / T) (by positivity)
  refine ⟨min 1 (exp (-(c / (ε / 2)))), by positivity, fun δ ⟨pos, le⟩ => ?_⟩
  obtain ⟨small, tiny⟩ := le_min_iff.1 le
  have large := (div_le_iff (half_pos hε)).1 (le_log_of_le_exp pos tiny)
  calc f δ ≤ ofReal ((1 + ε / 2 / T) * T * log (1 / δ) + c) := upper δ ⟨pos, small⟩
    _ ≤ ofReal ((T + ε) * log (1 / δ)) := by
      rw [add_mul 1, div_mul_cancel _ hT.ne']
      exact ofReal_le_ofReal (by linarith only [large])

/-- For small `δ` the lower bound is nearly `T * log (1 / δ)`. -/
theorem exists_mul_log_le (hT : 0 < T) (hε : 0 < ε) : ∃ δ₀ ∈ Ioc 0 (1 / 2), ∀ δ ∈ Ioc 0 δ₀,
    (T - ε) * log (1 / δ) ≤ T * ((1 - 2 * δ) * log ((1 - δ) / δ)) := by
  have half : (0 : ℝ) < 1 / 2 := by positivity
  refine ⟨min (1 / 2) (exp (-(3 * T / ε))), ⟨lt_min half (exp_pos _), min_le_left _ _⟩,
    fun δ ⟨pos, le⟩ => ?_⟩
  obtain ⟨small, le⟩ := le_min_iff.1 le
  have large := (div_le_iff hε).1 (le_log_of_le_exp pos le)
  have most : 1 / 2 ≤ 1 - δ := by linarith only [small]
  have near : -1 ≤ log (1 - δ) := by
    have := log_le_log half most
    rw [log_div zero_lt_one zero_lt_two, log_one] at this
    linarith only [this, log_two_lt (ℝ := ℝ)]
  have tiny : δ * log (1 / δ) ≤ 1 := by
    rw [mul_comm, ← le_div_iff pos, log_le_iff_le_exp (by positivity)]
    linarith only [add_one_le_exp (1 / δ)]
  have close : log (1 / δ) - 3 ≤ (1 - 2 * δ) * log ((1 - δ) / δ) := by
    rw [log_div (x := 1 - δ) (by linarith only [most]) pos]
    rw [log_div zero_lt_one pos, log_one] at tiny ⊢
    deduce [tiny, pos, mul_le_mul_of_nonneg_left near (show 0 ≤ 1 - 2 * δ by linarith only [small])]
  generalize log (1 / δ) = L, (1 - 2 * δ) * log ((1 - δ) / δ) = kl at large close
  linear_combination large + T * close

end BestArm
