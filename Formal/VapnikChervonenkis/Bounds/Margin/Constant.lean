module

public import Formal.Foundation.Calculus.Log
import Formal.Foundation.Calculus.Tactic

/-!
# The constant 5 of the margin bound

The perceptron cover and a union over its `m` sizes cost `2 (J ln (4 m + 1) + ln m)` with
`J = ⌈4 u²⌉`. For `u ≥ 1` that is at most `5 u² ln² m`, unless the margin bound exceeds `1` anyway.
-/

@[expose] public section

namespace VapnikChervonenkis.Bounds

open Formal Formal.Tactic
open scoped NatExponent

variable {ℝ : Type} [Reals ℝ] {m k : Nat}

private theorem le_log_of_pow_le_sq (pos : 0 < m) (h : 2 ^ k ≤ m ^ 2) :
    69 / 200 * k ≤ log (m : ℝ) := by
  have logs := log_le_log (x := (2 : ℝ) ^ k) (y := (m : ℝ) ^ 2) (by sign) (by exact_mod_cast h)
  rw [log_pow zero_lt_two, log_pow (natCast_pos pos), natCast_ofNat] at logs
  have := mul_le_mul_of_nonneg_left (le_of_lt log_two_gt) (natCast_nonneg (K := ℝ) k)
  deduce [logs, this]

private theorem le_five_mul_log_sq (hm : 2 ≤ m) (small : m < 64) : m ≤ 5 * log (m : ℝ) ^ 2 := by
  have table : ∀ m < 64, 2 ≤ m → ∃ k < 12, 2 ^ k ≤ m ^ 2 ∧ 7 * m ≤ 4 * k ^ 2 := by decide +kernel
  obtain ⟨k, -, below, enough⟩ := table m small hm
  have square := pow_le_pow_left (mul_nonneg (by sign) (natCast_nonneg k))
    (le_log_of_pow_le_sq (ℝ := ℝ) (Nat.le_of_succ_le hm) below) 2
  have enough : 7 * (m : ℝ) ≤ 4 * (k : ℝ) ^ 2 := by exact_mod_cast enough
  deduce [square, enough, sq_nonneg (k : ℝ)]

private theorem cost_le_of_large (large : 64 ≤ m) :
    1 ≤ log (m : ℝ) ∧ 10 * log (4 * (m : ℝ) + 1) + 2 * log (m : ℝ) ≤ 5 * log (m : ℝ) ^ 2 := by
  have some : 1 ≤ m := by omega
  have one : (1 : ℝ) ≤ m := one_le_natCast some
  have lower := le_log_of_pow_le_sq (ℝ := ℝ) (k := 12) some (Nat.pow_le_pow_left large 2)
  have pos : (0 : ℝ) < m := by positivity
  have upper : log (4 * (m : ℝ) + 1) ≤ log (2 ^ 3 * (m : ℝ)) := by
    gcongr log ?_
    linarith only [one]
  rw [log_mul (pow_pos zero_lt_two 3) pos, log_pow zero_lt_two] at upper
  rw [natCast_ofNat] at lower upper
  deduce [lower, upper, log_two_lt (ℝ := ℝ), sq_nonneg (log (m : ℝ) - 4)]

/-- Here `U` is `u²`. Where the margin bound is below `1`, some cover of the `m` is cheap enough. -/
theorem exists_cover_size {U : ℝ} (hm : 2 ≤ m) (hU : 1 ≤ U)
    (useful : 5 * (U * log (m : ℝ) ^ 2) < m) :
    ∃ J < m, 4 * U ≤ (J : Nat) ∧
      2 * (J * log (4 * (m : ℝ) + 1) + log (m : ℝ)) ≤ 5 * (U * log (m : ℝ) ^ 2) := by
  have nonneg : 0 ≤ U := by linarith
  have large : 64 ≤ m := Nat.le_of_not_lt fun small => by
    deduce [useful, le_five_mul_log_sq (ℝ := ℝ) hm small,
      mul_le_mul_of_nonneg_right hU (sq_nonneg (log (m : ℝ)))]
  obtain ⟨one, cost⟩ := cost_le_of_large (ℝ := ℝ) large
  obtain ⟨J, above, tight⟩ := exists_nat_ceil (mul_nonneg (ofNat_nonneg 4) nonneg)
  have few : J ≤ 5 * U := by deduce [hU, tight]
  refine ⟨J, (natCast_lt (K := ℝ)).1 ?_, above, ?_⟩
  · deduce [few, useful, mul_le_mul_of_nonneg_left (one_le_pow one 2) nonneg]
  have count : 0 ≤ log (4 * (m : ℝ) + 1) := by positivity
  calc 2 * (J * log (4 * (m : ℝ) + 1) + log (m : ℝ))
    _ ≤ 2 * (5 * U * log (4 * (m : ℝ) + 1) + U * log (m : ℝ)) := by
      gcongr 2 * (?_ * _ + ?_)
      exact le_mul_of_one_le_left (by linarith only [one]) hU
    _ ≤ 5 * (U * log (m : ℝ) ^ 2) := by linear_combination U * cost

end VapnikChervonenkis.Bounds
