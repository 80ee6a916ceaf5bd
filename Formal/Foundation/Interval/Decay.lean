module

public import Formal.Foundation.Calculus.MulLog
public import Formal.Foundation.Calculus.Tactic
public import Formal.Foundation.Interval.Fraction

/-!
# The exponential of a negative number, in few steps

For a checker that takes an exponential on each row of a table. With `x = t / 2³⁶`, `exp (-t)` is
taken as `((2 - x) / (2 + x)) ^ 2³⁶`, by sixteenth powers in units of `2⁻¹⁶⁰`. Every step rounds
down, and the error is bounded in advance, so one evaluation gives both ends (`decay_bounds`).
`Fraction.expDown` and `Fraction.expUp` are slower, and reach any precision.
-/

@[expose] public section

namespace Formal.Interval

open Tactic
open scoped NatExponent

/-- The sixteenth power, in units of `2⁻¹⁶⁰`. -/
def sixteenth (a : Nat) : Nat := Nat.shiftRight (Nat.pow a (nat_lit 16)) (nat_lit 2400)

/-- `exp (-(m / unit))`, from below, in units of `2⁻¹⁶⁰`. -/
def decay (unit m : Nat) : Nat :=
  let two := Nat.shiftLeft unit (nat_lit 37)
  sixteenth <| sixteenth <| sixteenth <| sixteenth <| sixteenth <| sixteenth <| sixteenth <|
    sixteenth <| sixteenth <| Nat.div (Nat.shiftLeft (Nat.sub two m) (nat_lit 160)) (Nat.add two m)

variable {ℝ : Type} [Reals ℝ] {unit : Nat}

/-- A quotient of natural numbers is within `1` of the exact one. -/
theorem natCast_div_bounds (a : Nat) {b : Nat} (hb : 0 < b) :
    ((a / b : Nat) : ℝ) ≤ a / b ∧ (a / b : ℝ) ≤ (a / b : Nat) + 1 := by
  refine ⟨natCast_div_le a hb, ?_⟩
  rw [div_le_iff (natCast_pos hb), mul_comm]
  exact_mod_cast Nat.le_of_lt (Nat.lt_mul_div_succ a hb)

private theorem exp_neg_le_one {x : ℝ} (hx : 0 ≤ x) : exp (-x) ≤ 1 := by
  rw [← exp_zero, exp_le_exp]
  linarith only [hx]

private theorem pow_le_pow_add {a b ε : ℝ} (ha : 0 ≤ a) (order : a ≤ b) (small : b ≤ 1)
    (close : b ≤ a + ε) (n : Nat) : b ^ n ≤ a ^ n + n * ε := by
  induction n with
  | zero => simp
  | succ n ih =>
    have unit : a ^ n ≤ 1 := by simpa using pow_le_pow_left ha (le_trans order small) n
    rw [pow_succ, pow_succ, natCast_add, natCast_one]
    linarith only [ih, close, mul_le_mul_of_nonneg_left small (sub_nonneg.2
      (pow_le_pow_left ha order n)), mul_le_mul_of_nonneg_right unit (sub_nonneg.2 order)]

/-- In units of `1 / one`, the number `a` is below `exp (-x)` by at most `ε`. -/
private def Near (one a : Nat) (x ε : ℝ) : Prop :=
  0 ≤ x ∧ a / one ≤ exp (-x) ∧ exp (-x) ≤ a / one + ε

private theorem Near.pow {one a : Nat} {x ε : ℝ} (h : Near one a x ε) (ho : 0 < one) (n : Nat) :
    Near one (a ^ (n + 1) / one ^ n) ((n + 1 : Nat) * x) ((n + 1 : Nat) * ε + 1 / one) := by
  obtain ⟨hx, below, above⟩ := h
  have pos : (0 : ℝ) < one := natCast_pos ho
  obtain ⟨down, up⟩ := natCast_div_bounds (ℝ := ℝ) (a ^ (n + 1)) (Nat.pow_pos (n := n) ho)
  have exact : ((a ^ (n + 1) : Nat) : ℝ) / (one ^ n : Nat) = (a / one) ^ (n + 1) * one := by
    refine le_antisymm ((div_le_iff ?_).2 (le_of_eq ?_)) ((le_div_iff ?_).2 (le_of_eq ?_)) <;>
      first
      | exact natCast_pos (Nat.pow_pos ho)
      | rw [natCast_pow, natCast_pow, mul_assoc, mul_comm (one : ℝ), ← pow_succ, ← mul_pow,
          div_mul_cancel _ (ne_of_gt pos)]
  rw [exact, ← div_le_iff pos] at down
  rw [exact, ← le_div_iff pos, add_div] at up
  rw [Near, ← mul_neg, exp_nat_mul]
  refine ⟨by positivity, ?_, ?_⟩
  · calc ((a ^ (n + 1) / one ^ n : Nat) / one : ℝ)
      _ ≤ (a / one) ^ (n + 1) := down
      _ ≤ exp (-x) ^ (n + 1) := by gcongr
  · linarith only [up, pow_le_pow_add (by positivity) below (exp_neg_le_one hx) above (n + 1)]

private theorem Near.sixteenth {a : Nat} {x ε : ℝ} (h : Near (2 ^ 160) a x ε) :
    Near (2 ^ 160) (sixteenth a) (16 * x) (16 * ε + 1 / 2 ^ 160) := by
  have shifted (n : Nat) := h.pow (Nat.two_pow_pos 160) n
  simp only [← Nat.pow_mul, ← Nat.shiftRight_eq_div_pow, natCast_pow] at shifted
  rw [show Interval.sixteenth a = a ^ (15 + 1) >>> (160 * 15) from rfl]
  simpa only [Nat.reduceAdd, natCast_ofNat] using shifted 15

/-- Padé's approximant is below the exponential. -/
private theorem pade_le {x : ℝ} (hx : 0 ≤ x) : 2 - x ≤ exp (-x) * (2 + x) := by
  by_cases zero : x ≤ 0
  · simp [le_antisymm zero hx]
  by_cases large : 2 ≤ x
  · linarith only [large, show 0 ≤ exp (-x) * (2 + x) by positivity]
  have logs := le_mul_log_sub_log (not_le.1 zero) (not_le.1 large)
  calc 2 - x
    _ = exp (log (2 - x)) := (exp_log (by linarith only [large])).symm
    _ ≤ exp (-x + log (2 + x)) := exp_le_exp.2 (by linarith only [logs])
    _ = exp (-x) * (2 + x) := by rw [exp_add, exp_log (by positivity)]

/-- Padé's approximant errs in the third order. -/
private theorem le_pade {x : ℝ} (hx : 0 ≤ x) : exp (-x) * (2 + x) ≤ 2 - x + x ^ 3 / 2 := by
  have taylor : 1 + x + x ^ 2 / 2 ≤ exp x := by
    have series := sum_le_exp_of_nonneg hx 3
    simp [sumRange_succ, factorial] at series
    linarith only [series]
  have inverse := mul_le_mul_of_nonneg_right taylor (exp_nonneg (-x))
  rw [exp_mul_exp_neg] at inverse
  refine le_of_mul_le_mul_right (c := 1 + x + x ^ 2 / 2) ?_ (by positivity)
  linarith only [mul_le_mul_of_nonneg_left inverse (show 0 ≤ 2 + x by positivity),
    pow_nonneg hx 4, pow_nonneg hx 5]

private theorem near_start (hu : 0 < unit) (m : Nat) :
    Near (2 ^ 160) ((unit <<< 37 - m) <<< 160 / (unit <<< 37 + m)) (m / unit / 2 ^ 36 : ℝ)
      ((m / unit / 2 ^ 36) ^ 3 / 4 + 1 / 2 ^ 160) := by
  have pos : (0 : ℝ) < unit := natCast_pos hu
  have hx : (0 : ℝ) ≤ m / unit / 2 ^ 36 := by positivity
  have scaled : (m : ℝ) = unit * (m / unit / 2 ^ 36) * 2 ^ 36 := by deduce [ne_of_gt pos]
  generalize (m / unit / 2 ^ 36 : ℝ) = x at hx scaled
  rw [Nat.shiftLeft_eq, Nat.shiftLeft_eq]
  have down := Nat.div_mul_le_self ((unit * 2 ^ 37 - m) * 2 ^ 160) (unit * 2 ^ 37 + m)
  have up := Nat.lt_mul_div_succ ((unit * 2 ^ 37 - m) * 2 ^ 160) (b := unit * 2 ^ 37 + m) (by omega)
  generalize (unit * 2 ^ 37 - m) * 2 ^ 160 / (unit * 2 ^ 37 + m) = a at down up
  have up : unit * 2 ^ 37 * 2 ^ 160 ≤ (unit * 2 ^ 37 + m) * (a + 1) + m * 2 ^ 160 := by omega
  have down : a = 0 ∨ a * (unit * 2 ^ 37 + m) + m * 2 ^ 160 ≤ unit * 2 ^ 37 * 2 ^ 160 := by
    have := Nat.le_mul_of_pos_right (m := unit * 2 ^ 37 + m) a (by omega)
    omega
  simp only [← natCast_le (K := ℝ), natCast_mul, natCast_add, natCast_pow, natCast_ofNat, scaled]
    at down up
  rw [Near, natCast_pow, natCast_ofNat]
  have wide : 0 < unit * (2 + x) := by positivity
  refine ⟨hx, ?_, le_of_mul_le_mul_right ?_ wide⟩
  · obtain rfl | down := down
    · simpa using exp_nonneg _
    refine le_of_mul_le_mul_right ?_ wide
    linarith only [down, mul_le_mul_of_nonneg_left (pade_le hx) (le_of_lt pos)]
  · linarith only [up, mul_le_mul_of_nonneg_left (le_pade hx) (le_of_lt pos),
      mul_nonneg (le_of_lt pos) (pow_nonneg hx 4)]

/-- `decay` is below the exponential by at most `2⁻⁵⁵`. -/
theorem decay_bounds (hu : 0 < unit) (m : Nat) :
    (decay unit m / 2 ^ 160 : ℝ) ≤ exp (-(m / unit) : ℝ) ∧
      exp (-(m / unit) : ℝ) ≤ decay unit m / 2 ^ 160 + 1 / 2 ^ 55 := by
  obtain ⟨-, below, above⟩ : Near (2 ^ 160) (decay unit m) (_ : ℝ) _ := near_start hu m
    |>.sixteenth.sixteenth.sixteenth.sixteenth.sixteenth.sixteenth.sixteenth.sixteenth.sixteenth
  have ht : (0 : ℝ) ≤ m / unit := by positivity
  generalize (m / unit : ℝ) = t, decay unit m = a at below above ht
  rw [natCast_pow, natCast_ofNat, show 16 * (16 * (16 * (16 * (16 * (16 * (16 * (16 *
    (16 * (t / 2 ^ 36))))))))) = t by ring] at below above
  refine ⟨below, ?_⟩
  rcases le_total (a := t) (b := 64) with small | large
  · linarith only [above, pow_le_pow_left ht small 3]
  have huge : (2 : ℝ) ^ 64 ≤ exp t := by
    have doubling := one_add_pow_le_exp (x := (1 : ℝ)) (by linarith only []) 64
    rw [natCast_ofNat, mul_one] at doubling
    linarith only [doubling, exp_le_exp.2 large]
  linarith only [mul_le_mul_of_nonneg_right huge (exp_nonneg (-t)), exp_mul_exp_neg t,
    natCast_nonneg (K := ℝ) a]

end Formal.Interval
