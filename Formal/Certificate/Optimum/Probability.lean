module

public import Formal.Foundation.Calculus.LogisticSlope
public import Formal.Foundation.Interval.Fraction

/-!
# A predicted probability, in a few operations on natural numbers

`exp (-t)` is taken as `(1 - t / 2⁶⁴) ^ 2⁶⁴`, by sixteenth powers in units of `2⁻¹²⁸`. Every step
rounds down, and the error is bounded in advance, so one evaluation serves. The probability that
comes of it is the slope of a line that stays below the loss (`probability_tangent`).
-/

@[expose] public section

namespace Formal.Certificate.Optimum

open Tactic
open scoped NatExponent

/-- The sixteenth power, in units of `2⁻¹²⁸`. -/
def sixteenth (a : Nat) : Nat := Nat.shiftRight (Nat.pow a (nat_lit 16)) (nat_lit 1920)

/-- The power 256. Two steps cost less than one on a much longer number. -/
def power (a : Nat) : Nat := sixteenth (sixteenth a)

/-- `exp (-(m / unit))`, from below, in units of `2⁻¹²⁸`. -/
def decay (unit m : Nat) : Nat :=
  power <| power <| power <| power <| power <| power <| power <| power <|
    Nat.sub (nat_lit 0xffffffffffffffffffffffffffffffff)
      (Nat.div (Nat.mul m (nat_lit 0x10000000000000000)) unit)

/-- `1 / (1 + exp (m / unit))`, from below, in units of `2⁻⁶⁴`. -/
def tail (unit m : Nat) : Nat :=
  Nat.sub (nat_lit 0xffffffffffffffff)
    (Nat.div (nat_lit 0x1000000000000000000000000000000000000000000000000)
      (Nat.add (nat_lit 0x100000000000000000000000000000000) (decay unit m)))

/-- The sigmoid of `(up - down) / unit` in units of `2⁻⁶⁴`, rounded away from `1/2`. -/
noncomputable def probability (unit up down : Nat) : Nat :=
  (Nat.ble down up).rec (tail unit (Nat.sub down up))
    (Nat.sub (nat_lit 0x10000000000000000) (tail unit (Nat.sub up down)))

variable {ℝ : Type} [Reals ℝ] {unit : Nat}

private theorem div_bounds (a : Nat) {b : Nat} (hb : 0 < b) :
    ((a / b : Nat) : ℝ) ≤ a / b ∧ (a / b : ℝ) ≤ (a / b : Nat) + 1 := by
  refine ⟨Interval.natCast_div_le a hb, ?_⟩
  rw [div_le_iff (natCast_pos hb), mul_comm]
  exact_mod_cast Nat.le_of_lt (Nat.lt_mul_div_succ a hb)

private theorem exp_neg_le_one {x : ℝ} (hx : 0 ≤ x) : exp (-x) ≤ 1 := by
  rwa [← exp_zero, exp_le_exp, Lean.Grind.OrderedAdd.neg_le_iff, neg_zero]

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
  obtain ⟨down, up⟩ := div_bounds (ℝ := ℝ) (a ^ (n + 1)) (Nat.pow_pos (n := n) ho)
  have exact : ((a ^ (n + 1) : Nat) : ℝ) / (one ^ n : Nat) = (a / one) ^ (n + 1) * one := by
    refine le_antisymm ((div_le_iff ?_).2 (le_of_eq ?_)) ((le_div_iff ?_).2 (le_of_eq ?_)) <;>
      first
      | exact natCast_pos (Nat.pow_pos ho)
      | rw [natCast_pow, natCast_pow, mul_assoc, mul_comm (one : ℝ), ← pow_succ, ← mul_pow,
          div_mul_cancel _ (ne_of_gt pos)]
  rw [exact, ← div_le_iff pos] at down
  rw [exact, ← le_div_iff pos, add_div] at up
  rw [Near, ← mul_neg, exp_nat_mul]
  refine ⟨by sign, le_trans down (pow_le_pow_left (by sign) below _), ?_⟩
  refine le_trans (pow_le_pow_add (by sign) below (exp_neg_le_one hx) above _) ?_
  rw [add_comm _ (1 / (one : ℝ)), ← add_assoc]
  exact add_le_add up (le_refl _)

private theorem Near.sixteenth {a : Nat} {x ε : ℝ} (h : Near (2 ^ 128) a x ε) :
    Near (2 ^ 128) (sixteenth a) (16 * x) (16 * ε + 1 / 2 ^ 128) := by
  have shifted (n : Nat) := h.pow (Nat.two_pow_pos 128) n
  simp only [← Nat.pow_mul, ← Nat.shiftRight_eq_div_pow, natCast_pow] at shifted
  rw [show Optimum.sixteenth a = a ^ (15 + 1) >>> (128 * 15) from rfl]
  simpa only [Nat.reduceAdd, natCast_ofNat] using shifted 15

private theorem Near.power {a : Nat} {x ε : ℝ} (h : Near (2 ^ 128) a x ε) :
    Near (2 ^ 128) (power a) (256 * x) (256 * ε + 17 / 2 ^ 128) := by
  rw [show 256 * x = 16 * (16 * x) by ring,
    show 256 * ε + 17 / 2 ^ 128 = 16 * (16 * ε + 1 / 2 ^ 128) + 1 / 2 ^ 128 by ring]
  exact h.sixteenth.sixteenth

private theorem near_start (hu : 0 < unit) (m : Nat) :
    Near (2 ^ 128) (2 ^ 128 - 1 - m * 2 ^ 64 / unit) (m / unit / 2 ^ 64 : ℝ)
      ((m / unit / 2 ^ 64) ^ 2 + 1 / 2 ^ 128) := by
  obtain ⟨down, up⟩ := div_bounds (ℝ := ℝ) (m * 2 ^ 64) hu
  rw [natCast_mul, natCast_pow, natCast_ofNat, ← Lean.Grind.Field.div_mul] at down up
  have ht : (0 : ℝ) ≤ m / unit := by sign
  generalize m * 2 ^ 64 / unit = q, (m / unit : ℝ) = t at down up ht
  have hx : 0 ≤ t / 2 ^ 64 := by sign
  have quadratic {x : ℝ} (hx : 0 ≤ x) : exp (-x) ≤ 1 - x + x ^ 2 := by
    refine le_of_mul_le_mul_right (c := x + 1) ?_ (by sign)
    linarith only [mul_le_mul_of_nonneg_left (add_one_le_exp x) (exp_nonneg (-x)),
      exp_mul_exp_neg x, pow_nonneg hx 3]
  generalize start : 2 ^ 128 - 1 - q = a
  have covers : (2 ^ 128 : ℝ) ≤ a + q + 1 := by exact_mod_cast (by omega : 2 ^ 128 ≤ a + q + 1)
  rw [Near, natCast_pow, natCast_ofNat]
  refine ⟨hx, ?_, by linarith only [quadratic hx, covers, down]⟩
  obtain rfl | within : a = 0 ∨ a + q + 1 ≤ 2 ^ 128 := by omega
  · simpa using exp_nonneg _
  have within : (a + q + 1 : ℝ) ≤ 2 ^ 128 := by exact_mod_cast within
  linarith only [within, up, add_one_le_exp (-(t / 2 ^ 64))]

private theorem decay_bounds (hu : 0 < unit) (m : Nat) :
    (decay unit m / 2 ^ 128 : ℝ) ≤ exp (-(m / unit) : ℝ) ∧
      exp (-(m / unit) : ℝ) ≤ decay unit m / 2 ^ 128 + 1 / 2 ^ 51 := by
  obtain ⟨-, below, above⟩ : Near (2 ^ 128) (decay unit m) (_ : ℝ) _ :=
    (near_start hu m).power.power.power.power.power.power.power.power
  have ht : (0 : ℝ) ≤ m / unit := by sign
  generalize (m / unit : ℝ) = t, decay unit m = a at below above ht
  rw [natCast_pow, natCast_ofNat, show 256 * (256 * (256 * (256 * (256 * (256 * (256 *
    (256 * (t / 2 ^ 64)))))))) = t by ring] at below above
  refine ⟨below, ?_⟩
  rcases le_total (a := t) (b := 64) with small | large
  · linarith only [above, pow_le_pow_left ht small 2]
  have huge : (2 : ℝ) ^ 64 ≤ exp t := by
    have doubling := one_add_pow_le_exp (x := (1 : ℝ)) (by linarith only []) 64
    rw [natCast_ofNat, mul_one] at doubling
    linarith only [doubling, exp_le_exp.2 large]
  linarith only [mul_le_mul_of_nonneg_right huge (exp_nonneg (-t)), exp_mul_exp_neg t,
    natCast_nonneg (K := ℝ) a]

private theorem tail_odds (unit m : Nat) :
    let s : ℝ := tail unit m / 2 ^ 64
    let a : ℝ := decay unit m / 2 ^ 128
    s ≤ a * (1 - s) ∧ a * (1 - s) ≤ s + (1 + a) / 2 ^ 64 := by
  have value : tail unit m = 2 ^ 64 - 1 - 2 ^ 192 / (2 ^ 128 + decay unit m) := rfl
  generalize tail unit m = s, decay unit m = a at value
  have down := Nat.div_mul_le_self (2 ^ 192) (2 ^ 128 + a)
  have up := Nat.le_of_lt (Nat.lt_mul_div_succ (2 ^ 192) (Nat.add_pos_left (Nat.two_pow_pos 128) a))
  generalize 2 ^ 192 / (2 ^ 128 + a) = q at value down up
  have covers := Nat.mul_le_mul_left (2 ^ 128 + a) (show 2 ^ 64 ≤ s + q + 1 by omega)
  have within : s = 0 ∨ (2 ^ 128 + a) * (s + q + 1) ≤ (2 ^ 128 + a) * 2 ^ 64 :=
    (by omega : s = 0 ∨ s + q + 1 ≤ 2 ^ 64).imp_right (Nat.mul_le_mul_left _)
  simp only [← natCast_le (K := ℝ), natCast_mul, natCast_add, natCast_pow, natCast_ofNat]
    at down up covers within
  refine ⟨?_, by linarith only [covers, down]⟩
  obtain rfl | within := within
  · rw [natCast_zero, zero_div, sub_zero]
    sign
  · linarith only [within, up]

private theorem tail_le (unit m : Nat) : tail unit m ≤ 2 ^ 64 :=
  Nat.le_trans (Nat.sub_le _ _) (by decide)

private theorem tail_tangent (hu : 0 < unit) (m : Nat) (u : ℝ) :
    logisticLoss (m / unit : ℝ) - tail unit m / 2 ^ 64 * (u - m / unit) - 1 / 2 ^ 50 ≤
      logisticLoss u := by
  obtain ⟨below, above⟩ := decay_bounds (ℝ := ℝ) hu m
  obtain ⟨low, high⟩ := tail_odds (ℝ := ℝ) unit m
  have small := exp_neg_le_one (x := (m / unit : ℝ)) (by sign)
  have hs : (0 : ℝ) ≤ tail unit m / 2 ^ 64 := by sign
  have rest : (0 : ℝ) ≤ 1 - tail unit m / 2 ^ 64 := by
    rw [sub_nonneg, div_le_iff (by sign), one_mul]
    exact_mod_cast tail_le unit m
  generalize (tail unit m / 2 ^ 64 : ℝ) = s, (decay unit m / 2 ^ 128 : ℝ) = a at *
  refine logisticLoss_tangent hs (le_trans low (mul_le_mul_of_nonneg_right below rest)) ?_ u
  linarith only [high, mul_le_mul_of_nonneg_right above rest, hs, below, small]

/-- The line through `log (1 + exp z)` whose slope is the computed probability, lowered by `2⁻⁵⁰`,
lies below that function. -/
theorem probability_tangent {up down : Nat} {z : ℝ} (hu : 0 < unit)
    (score : unit * z = (up : ℝ) - down) (u : ℝ) :
    logisticLoss (-z) + probability unit up down / 2 ^ 64 * (u - z) - 1 / 2 ^ 50 ≤
      logisticLoss (-u) := by
  have nonzero : (unit : ℝ) ≠ 0 := ne_of_gt (natCast_pos hu)
  rw [probability]
  cases sign : Nat.ble down up
  · have negative : up ≤ down := Nat.le_of_not_le (Nat.not_le_of_not_ble_eq_true (by simp [sign]))
    have line := tail_tangent hu (down - up) (-u)
    rw [natCast_sub negative, show ((down : ℝ) - up) / unit = -z by deduce [score, nonzero]] at line
    dsimp only [Nat.sub_eq]
    linarith only [line]
  · have line := tail_tangent hu (up - down) u
    rw [natCast_sub (Nat.le_of_ble_eq_true sign),
      show ((up : ℝ) - down) / unit = z by deduce [score, nonzero]] at line
    -- A `change` to `2 ^ 64` would be slow here.
    dsimp only [Nat.sub_eq]
    rw [show 0x10000000000000000 = 2 ^ 64 from rfl, natCast_sub (tail_le _ _), natCast_pow,
      natCast_ofNat, logisticLoss_neg, logisticLoss_neg]
    linarith only [line]

end Formal.Certificate.Optimum
