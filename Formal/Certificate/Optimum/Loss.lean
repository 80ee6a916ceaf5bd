module

public import Formal.Foundation.Calculus.LogisticSlope
public import Formal.Foundation.Interval.Decay

/-!
# The loss of one row, and a line below it

A margin is `m / unit`, for an integer `m`. Its loss is its negative part plus
`log (1 + exp (-|m| / unit))`, and `decay` gives that exponential. The same number gives the slope
of a line that stays below the loss.
-/

@[expose] public section

namespace Formal.Certificate.Optimum

open Interval Tactic
open scoped NatExponent

/-- `1`, in the units of `decay`. -/
def one : Nat := Nat.shiftLeft 1 160

/-- The probability of the less likely label, from below, in the units of `decay`. -/
def tail (unit : Nat) (m : Int) : Nat :=
  Nat.div (Nat.mul one (decay unit m.natAbs)) (Nat.add one (decay unit m.natAbs))

/-- How fast the loss falls at the margin, in the units of `decay`. -/
def slope (unit : Nat) (m : Int) : Nat :=
  match m with
  | .ofNat _ => tail unit m
  | .negSucc _ => Nat.sub one (tail unit m)

variable (ℝ : Type) [Reals ℝ] {unit : Nat}

/-- The loss at the size of the margin, from below. -/
noncomputable def soft (unit : Nat) (m : Int) : ℝ := log (1 + decay unit m.natAbs / 2 ^ 160)

/-- The value of `one`. -/
theorem cast_one : (one : ℝ) = 2 ^ 160 := by
  rw [show one = 2 ^ 160 from Nat.one_shiftLeft 160, natCast_pow, natCast_ofNat]

variable {ℝ}

/-- The logarithm of a row's factor in the product that the kernel takes. -/
theorem log_factor (unit : Nat) (m : Int) :
    log ((one + decay unit m.natAbs : Nat) : ℝ) = soft ℝ unit m + 160 * log 2 := by
  rw [soft, ← natCast_ofNat 160, ← log_pow zero_lt_two, ← log_mul (by positivity) (by positivity),
    natCast_add, cast_one]
  exact congrArg log (by ring)

private theorem tail_le (unit : Nat) (m : Int) : tail unit m ≤ one := by
  have share (a d : Nat) : Nat.div (Nat.mul a d) (Nat.add a d) ≤ a :=
    Nat.div_le_of_le_mul (show a * d ≤ (a + d) * a by linarith only [])
  exact share ..

/-- The slope is at most `1`. -/
theorem slope_le (unit : Nat) (m : Int) : slope unit m ≤ one := by
  cases m
  · exact tail_le ..
  · exact Nat.sub_le ..

private theorem soft_bounds (hu : 0 < unit) (m : Int) :
    soft ℝ unit m ≤ logisticLoss (m.natAbs / unit : ℝ) ∧
      logisticLoss (m.natAbs / unit : ℝ) ≤ soft ℝ unit m + 1 / 2 ^ 54 := by
  obtain ⟨below, above⟩ := decay_bounds (ℝ := ℝ) hu m.natAbs
  have nonneg : (0 : ℝ) ≤ decay unit m.natAbs / 2 ^ 160 := by positivity
  rw [soft, logisticLoss]
  generalize (decay unit m.natAbs / 2 ^ 160 : ℝ) = a at *
  refine ⟨by gcongr, ?_⟩
  rw [← log_exp (1 / 2 ^ 54 : ℝ), ← log_mul (by positivity) (exp_pos _)]
  calc log (1 + exp (-(m.natAbs / unit) : ℝ))
    _ ≤ log ((1 + a) * (1 / 2 ^ 54 + 1)) :=
      log_le_log (by positivity) (by linarith only [above, nonneg])
    _ ≤ log ((1 + a) * exp (1 / 2 ^ 54)) :=
      log_le_log (by positivity) (mul_le_mul_of_nonneg_left (add_one_le_exp _) (by positivity))

/-- The loss of a margin is its negative part plus `soft`, or at most `2⁻⁵⁴` more. -/
theorem loss_bounds (hu : 0 < unit) (m : Int) :
    soft ℝ unit m + (-m).toNat / unit ≤ logisticLoss (m / unit : ℝ) ∧
      logisticLoss (m / unit : ℝ) ≤ soft ℝ unit m + (-m).toNat / unit + 1 / 2 ^ 54 := by
  have parts : logisticLoss (m / unit : ℝ) =
      logisticLoss (m.natAbs / unit : ℝ) + (-m).toNat / unit := by
    obtain ⟨k, rfl | rfl⟩ := Int.eq_nat_or_neg m
    · simp
    · simpa [div_eq_mul_inv, neg_mul] using logisticLoss_neg (k / unit : ℝ)
  obtain ⟨below, above⟩ := soft_bounds (ℝ := ℝ) hu m
  exact ⟨by linarith only [parts, below], by linarith only [parts, above]⟩

private theorem tail_line (hu : 0 < unit) (m : Int) (u : ℝ) :
    soft ℝ unit m + tail unit m / 2 ^ 160 * (m.natAbs / unit - u) - 1 / 2 ^ 54 ≤
      logisticLoss u := by
  obtain ⟨below, above⟩ := decay_bounds (ℝ := ℝ) hu m.natAbs
  have soft := (soft_bounds (ℝ := ℝ) hu m).1
  have small : exp (-(m.natAbs / unit) : ℝ) ≤ 1 := by
    rw [← exp_zero, exp_le_exp]
    linarith only [show (0 : ℝ) ≤ m.natAbs / unit by positivity]
  have down : tail unit m * (one + decay unit m.natAbs) ≤ one * decay unit m.natAbs :=
    Nat.div_mul_le_self ..
  have up : one * decay unit m.natAbs ≤ (one + decay unit m.natAbs) * (tail unit m + 1) :=
    Nat.le_of_lt (Nat.lt_mul_div_succ _ (Nat.add_pos_left (by decide) _))
  have most := tail_le unit m
  simp only [← natCast_le (K := ℝ), natCast_mul, natCast_add, natCast_one, cast_one] at down up most
  have hs : (0 : ℝ) ≤ tail unit m := natCast_nonneg _
  generalize (tail unit m : ℝ) = s, (decay unit m.natAbs : ℝ) = a, (m.natAbs / unit : ℝ) = t at *
  have rest : 0 ≤ 1 - s / 2 ^ 160 := by linarith only [most]
  have line := logisticLoss_tangent (m := t) (s := s / 2 ^ 160) (ε := 1 / 2 ^ 54) (by positivity)
    (by linarith only [down, mul_le_mul_of_nonneg_right below rest])
    (by linarith only [up, mul_le_mul_of_nonneg_right above rest, hs, below, small]) u
  linarith only [line, soft]

/-- A line with the computed slope lies below the loss. -/
theorem slope_line (hu : 0 < unit) (m : Int) (u : ℝ) :
    soft ℝ unit m + (tail unit m * m.natAbs : Nat) / 2 ^ 160 / unit - 1 / 2 ^ 54 -
      slope unit m / 2 ^ 160 * u ≤ logisticLoss u := by
  have height : (tail unit m * m.natAbs / 2 ^ 160 / unit : ℝ) =
      tail unit m / 2 ^ 160 * (m.natAbs / unit) := by ring
  obtain same | flipped : slope unit m = tail unit m ∨ slope unit m = one - tail unit m := by
    cases m
    · exact .inl rfl
    · exact .inr rfl
  · rw [same, natCast_mul]
    linarith only [tail_line hu m u, height]
  · rw [flipped, natCast_mul, natCast_sub (tail_le ..), cast_one]
    linarith only [tail_line hu m (-u), logisticLoss_neg u, height]

end Formal.Certificate.Optimum
