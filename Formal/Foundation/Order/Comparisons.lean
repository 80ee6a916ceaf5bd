module

public import Formal.Foundation.Order.Inequalities

/-!
# Comparisons with one, and more of Mathlib's names

Products, quotients and powers compared with one, and the characterizations of absolute values,
minima and maxima. Mathlib marks a lemma about fields with `₀`, and those spellings end the file.
-/

@[expose] public section

namespace Formal

variable {K : Type} [OrderedField K] {a b c d : K} {m n : Nat}

/-- One is positive. -/
theorem one_pos : (0 : K) < 1 := zero_lt_one

/-- Two is positive. -/
theorem two_pos : (0 : K) < 2 := zero_lt_two

/-- A sum of positive numbers is positive. -/
theorem add_pos (ha : 0 < a) (hb : 0 < b) : 0 < a + b := by sign

/-! ## Comparisons with one -/

/-- A factor of at most one on the left does not increase a number. -/
theorem mul_le_of_le_one_left (hb : 0 ≤ b) (h : a ≤ 1) : a * b ≤ b := by
  simpa only [one_mul] using mul_le_mul_of_nonneg_right h hb

/-- A factor of at most one on the right does not increase a number. -/
theorem mul_le_of_le_one_right (ha : 0 ≤ a) (h : b ≤ 1) : a * b ≤ a :=
  mul_comm b a ▸ mul_le_of_le_one_left ha h

/-- A factor of at least one on the left does not decrease a number. -/
theorem le_mul_of_one_le_left (hb : 0 ≤ b) (h : 1 ≤ a) : b ≤ a * b := by
  simpa only [one_mul] using mul_le_mul_of_nonneg_right h hb

/-- A factor of at least one on the right does not decrease a number. -/
theorem le_mul_of_one_le_right (ha : 0 ≤ a) (h : 1 ≤ b) : a ≤ a * b :=
  mul_comm b a ▸ le_mul_of_one_le_left ha h

/-- When a quotient is at most one. -/
theorem div_le_one (hb : 0 < b) : a / b ≤ 1 ↔ a ≤ b := by rw [div_le_iff hb, one_mul]

/-- When a quotient is below one. -/
theorem div_lt_one (hb : 0 < b) : a / b < 1 ↔ a < b := by rw [div_lt_iff hb, one_mul]

/-- When a quotient is at least one. -/
theorem one_le_div (hb : 0 < b) : 1 ≤ a / b ↔ b ≤ a := by rw [le_div_iff hb, one_mul]

/-- When a quotient is above one. -/
theorem one_lt_div (hb : 0 < b) : 1 < a / b ↔ b < a := by rw [lt_div_iff hb, one_mul]

/-- A divisor of at least one does not increase a number. -/
theorem div_le_self (ha : 0 ≤ a) (hb : 1 ≤ b) : a / b ≤ a := by
  simpa only [div_one] using div_le_div_of_nonneg_left ha zero_lt_one hb

/-- One over a larger number is smaller. -/
theorem one_div_le_one_div_of_le (ha : 0 < a) (h : a ≤ b) : 1 / b ≤ 1 / a :=
  div_le_div_of_nonneg_left zero_le_one ha h

/-- The reciprocal reverses `≤` between positive numbers. -/
theorem inv_anti₀ (ha : 0 < a) (h : a ≤ b) : b⁻¹ ≤ a⁻¹ := by
  simpa only [one_div] using one_div_le_one_div_of_le ha h

/-- A power of a number in `[0, 1]` is at most one. -/
theorem pow_le_one₀ (ha : 0 ≤ a) (h : a ≤ 1) : a ^ n ≤ 1 := by
  simpa only [one_pow] using pow_le_pow_left ha h n

/-! ## Absolute values, minima and maxima -/

/-- A positive number is its absolute value. -/
theorem abs_of_pos (h : 0 < a) : |a| = a := abs_of_nonneg (le_of_lt h)

/-- The absolute value of a nonpositive number is its negation. -/
theorem abs_of_nonpos (h : a ≤ 0) : |a| = -a := by rw [← abs_neg, abs_of_nonneg (neg_nonneg.2 h)]

/-- The absolute value of a negative number is its negation. -/
theorem abs_of_neg (h : a < 0) : |a| = -a := abs_of_nonpos (le_of_lt h)

/-- The absolute value of an absolute value. -/
theorem abs_abs (a : K) : |(|a|)| = |a| := abs_of_nonneg (abs_nonneg a)

/-- Only zero has absolute value zero. -/
theorem abs_eq_zero : |a| = 0 ↔ a = 0 := by grind

/-- A number is at least minus its absolute value. -/
theorem neg_abs_le (a : K) : -|a| ≤ a := neg_le.1 (neg_le_abs a)

/-- The absolute value of a power. -/
theorem abs_pow (a : K) (n : Nat) : |a ^ n| = |a| ^ n := by
  induction n <;> simp only [pow_zero, abs_one, pow_succ, abs_mul, *]

/-- The triangle inequality for distances. -/
theorem abs_sub_le (a b c : K) : |a - c| ≤ |a - b| + |b - c| := by
  simpa only [← add_sub_assoc, sub_add_cancel] using abs_add_le (a - b) (b - c)

/-- The triangle inequality for a difference. -/
theorem abs_sub (a b : K) : |a - b| ≤ |a| + |b| := by
  simpa only [sub_eq_add_neg, abs_neg] using abs_add_le a (-b)

/-- A bound on a distance is a bound on both differences. -/
theorem abs_sub_le_iff : |a - b| ≤ c ↔ a - b ≤ c ∧ b - a ≤ c := by
  rw [abs_le, neg_le, neg_sub, and_comm]

/-- A strict bound on a distance is one on both differences. -/
theorem abs_sub_lt_iff : |a - b| < c ↔ a - b < c ∧ b - a < c := by
  rw [abs_lt, neg_lt, neg_sub, and_comm]

/-- An upper bound on a maximum is one on both arguments. -/
theorem max_le_iff : max a b ≤ c ↔ a ≤ c ∧ b ≤ c := by grind

/-- A strict upper bound on a maximum is one on both arguments. -/
theorem max_lt_iff : max a b < c ↔ a < c ∧ b < c := by grind

/-- A lower bound on a minimum is one on both arguments. -/
theorem le_min_iff : c ≤ min a b ↔ c ≤ a ∧ c ≤ b := by grind

/-- A strict lower bound on a minimum is one on both arguments. -/
theorem lt_min_iff : c < min a b ↔ c < a ∧ c < b := by grind

/-- A lower bound on a maximum is one on some argument. -/
theorem le_max_iff : c ≤ max a b ↔ c ≤ a ∨ c ≤ b := by
  rw [← not_lt, max_lt_iff, Classical.not_and_iff_not_or_not, not_lt, not_lt]

/-- An upper bound on a minimum is one on some argument. -/
theorem min_le_iff : min a b ≤ c ↔ a ≤ c ∨ b ≤ c := by
  rw [← not_lt, lt_min_iff, Classical.not_and_iff_not_or_not, not_lt, not_lt]

/-! ## Mathlib's spellings -/

theorem le_div_iff₀ (hc : 0 < c) : a ≤ b / c ↔ a * c ≤ b := le_div_iff hc
theorem lt_div_iff₀ (hc : 0 < c) : a < b / c ↔ a * c < b := lt_div_iff hc
theorem div_le_iff₀ (hc : 0 < c) : a / c ≤ b ↔ a ≤ b * c := div_le_iff hc
theorem div_lt_iff₀ (hc : 0 < c) : a / c < b ↔ a < b * c := div_lt_iff hc
theorem div_mul_cancel₀ (a : K) (h : b ≠ 0) : a / b * b = a := div_mul_cancel a h
theorem mul_div_cancel₀ (a : K) (h : b ≠ 0) : b * (a / b) = a := mul_div_cancel a h
theorem one_le_pow₀ (h : 1 ≤ a) : 1 ≤ a ^ n := one_le_pow h n
theorem pow_le_pow_left₀ (ha : 0 ≤ a) (h : a ≤ b) (n : Nat) : a ^ n ≤ b ^ n :=
  pow_le_pow_left ha h n
theorem pow_le_pow_right₀ (ha : 1 ≤ a) (h : m ≤ n) : a ^ m ≤ a ^ n := pow_le_pow_right ha h

theorem div_le_div_iff₀ (hb : 0 < b) (hd : 0 < d) : a / b ≤ c / d ↔ a * d ≤ c * b :=
  div_le_div_iff hb hd

theorem div_lt_div_iff₀ (hb : 0 < b) (hd : 0 < d) : a / b < c / d ↔ a * d < c * b := by
  rw [← not_le, div_le_div_iff hd hb, not_le]

end Formal
