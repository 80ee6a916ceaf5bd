module

public import Formal.Foundation.Order.Sign

/-!
# Inequalities in an ordered field

How sums, products, quotients, powers, absolute values, minima and maxima respect the order.
-/

@[expose] public section

namespace Formal

open Lean.Grind

variable {K : Type} [OrderedField K] {a b c d : K}

theorem ne_of_gt (h : b < a) : a ≠ b := (ne_of_lt h).symm
theorem add_le_add (h : a ≤ b) (k : c ≤ d) : a + c ≤ b + d := OrderedAdd.add_le_add h k
theorem half_pos (h : 0 < a) : 0 < a / 2 := div_pos h zero_lt_two

theorem add_lt_of_lt_half (ha : a < c / 2) (hb : b < c / 2) : a + b < c := by
  grind only

theorem le_of_forall_pos_le_add (h : ∀ ε > 0, a ≤ b + ε) : a ≤ b := by
  have := h ((a - b) / 2)
  grind only

/-! ## Products and quotients -/

theorem mul_le_mul_of_nonneg_left (h : a ≤ b) (hc : 0 ≤ c) : c * a ≤ c * b :=
  OrderedRing.mul_le_mul_of_nonneg_left h hc

theorem mul_le_mul_of_nonneg_right (h : a ≤ b) (hc : 0 ≤ c) : a * c ≤ b * c :=
  OrderedRing.mul_le_mul_of_nonneg_right h hc

theorem mul_lt_mul_of_pos_left (h : a < b) (hc : 0 < c) : c * a < c * b :=
  OrderedRing.mul_lt_mul_of_pos_left h hc

theorem mul_lt_mul_of_pos_right (h : a < b) (hc : 0 < c) : a * c < b * c :=
  OrderedRing.mul_lt_mul_of_pos_right h hc

theorem mul_le_mul (h : a ≤ b) (k : c ≤ d) (hc : 0 ≤ c) (hb : 0 ≤ b) : a * c ≤ b * d :=
  le_trans (mul_le_mul_of_nonneg_right h hc) (mul_le_mul_of_nonneg_left k hb)

theorem le_of_mul_le_mul_left (h : c * a ≤ c * b) (hc : 0 < c) : a ≤ b :=
  (Field.IsOrdered.mul_le_mul_iff_of_pos_left hc).1 h

theorem le_of_mul_le_mul_right (h : a * c ≤ b * c) (hc : 0 < c) : a ≤ b :=
  (Field.IsOrdered.mul_le_mul_iff_of_pos_right hc).1 h

theorem le_div_iff (hc : 0 < c) : a ≤ b / c ↔ a * c ≤ b :=
  div_eq_mul_inv b c ▸ Field.IsOrdered.le_mul_inv_iff_mul_le a b hc

theorem lt_div_iff (hc : 0 < c) : a < b / c ↔ a * c < b :=
  div_eq_mul_inv b c ▸ Field.IsOrdered.lt_mul_inv_iff_mul_lt a b hc

theorem div_le_iff (hc : 0 < c) : a / c ≤ b ↔ a ≤ b * c := by
  rw [← not_lt, lt_div_iff hc, not_lt]

theorem div_lt_iff (hc : 0 < c) : a / c < b ↔ a < b * c := by
  rw [← not_le, le_div_iff hc, not_le]

theorem div_le_div_of_nonneg_right (h : a ≤ b) (hc : 0 ≤ c) : a / c ≤ b / c := by
  gap (b - a) / c

theorem div_le_div_of_nonneg_left (ha : 0 ≤ a) (hc : 0 < c) (h : c ≤ b) : a / b ≤ a / c := by
  gap a * (b - c) / (b * c)

theorem div_le_div_iff (hb : 0 < b) (hd : 0 < d) : a / b ≤ c / d ↔ a * d ≤ c * b := by
  rw [le_div_iff hd, Field.div_mul, div_le_iff hb]

theorem mul_lt_of_lt_div (hc : 0 ≤ c) (ha : 0 ≤ a) (h : a < b / (c + 1)) :
    c * a < b := by
  rw [lt_div_iff (by sign)] at h
  grind only

/-- Two nonnegative weights at the ends of an interval balance at some point of it. -/
theorem exists_balance_point (hc : 0 ≤ c) (hd : 0 ≤ d) (h : a ≤ b) :
    ∃ m, (a ≤ m ∧ m ≤ b) ∧ c * (b - m) = d * (m - a) := by
  by_cases zero : c + d = 0
  · obtain rfl : c = 0 := le_antisymm (by grind only) hc
    exact ⟨a, ⟨le_refl a, h⟩, by simp⟩
  · refine ⟨(c * b + d * a) / (c + d), ⟨?_, ?_⟩, by deduce [zero]⟩
    · gap c * (b - a) / (c + d)
    · gap d * (b - a) / (c + d)

/-! ## Powers -/

theorem sq_pos_of_ne_zero (h : a ≠ 0) : 0 < a ^ 2 := OrderedRing.sq_pos h

theorem pow_le_pow_left (ha : 0 ≤ a) (h : a ≤ b) (n : Nat) : a ^ n ≤ b ^ n := by
  induction n with
  | zero => simp only [pow_zero, le_refl]
  | succ n ih =>
    rw [pow_succ, pow_succ]
    exact mul_le_mul ih h ha (pow_nonneg (le_trans ha h) n)

theorem one_le_pow (h : 1 ≤ a) (n : Nat) : 1 ≤ a ^ n :=
  one_pow (R := K) n ▸ pow_le_pow_left zero_le_one h n

theorem pow_le_pow_right (h : 1 ≤ a) {m n : Nat} (hmn : m ≤ n) : a ^ m ≤ a ^ n := by
  obtain ⟨k, rfl⟩ := Nat.exists_eq_add_of_le hmn
  simpa [pow_add] using
    mul_le_mul_of_nonneg_left (one_le_pow h k) (pow_nonneg (le_trans zero_le_one h) m)

theorem le_of_sq_le_sq (h : a ^ 2 ≤ b ^ 2) (hb : 0 ≤ b) : a ≤ b := by
  by_contra hab
  have : 0 < (a - b) * (a + b) := by sign
  grind only

/-- A nonnegative quadratic has a nonpositive discriminant. -/
theorem sq_le_mul_of_quadratic_nonneg (ha : 0 ≤ a) (h : ∀ t, 0 ≤ t ^ 2 * a + 2 * (t * b) + c) :
    b ^ 2 ≤ a * c := by
  by_cases linear : a = 0
  · have constant : b = 0 := by
      by_contra hb
      have value : (-(c + 1) / (2 * b)) ^ 2 * a + 2 * (-(c + 1) / (2 * b) * b) + c = -1 := by
        deduce [linear, hb]
      exact not_le.2 OrderedRing.neg_one_lt_zero (value ▸ h _)
    simp [linear, constant, pow_two]
  · exact le_of_sub_eq (mul_nonneg ha (h (-b / a))) (by grind only)

/-! ## Absolute values -/

theorem abs_of_nonneg (h : 0 ≤ a) : |a| = a := if_pos h
theorem le_abs_self (a : K) : a ≤ |a| := by grind
theorem neg_le_abs (a : K) : -a ≤ |a| := by grind
theorem abs_le : |a| ≤ b ↔ -b ≤ a ∧ a ≤ b := by grind
theorem abs_lt : |a| < b ↔ -b < a ∧ a < b := by grind

/-- A move part of the way between two points of `[-B, B]` stays there. -/
theorem abs_move_le {x a θ B : K} (hx : |x| ≤ B) (ha : |a| ≤ B) (h0 : 0 ≤ θ) (h1 : θ ≤ 1) :
    |x - θ * (x - a)| ≤ B := by
  rw [abs_le] at *
  hint [(1 - θ) * (B - x), (1 - θ) * (x - -B), θ * (B - a), θ * (a - -B)]

theorem abs_pos : 0 < |a| ↔ a ≠ 0 := by grind
theorem abs_sub_comm (a b : K) : |a - b| = |b - a| := by grind
theorem abs_add_le (a b : K) : |a + b| ≤ |a| + |b| := by grind
theorem sq_abs (a : K) : |a| ^ 2 = a ^ 2 := by grind
@[simp] theorem abs_zero : |(0 : K)| = 0 := abs_of_nonneg (le_refl 0)
@[simp] theorem abs_one : |(1 : K)| = 1 := abs_of_nonneg zero_le_one
@[simp] theorem abs_neg (a : K) : |-a| = |a| := by grind

theorem abs_mul (a b : K) : |a * b| = |a| * |b| := by
  have same : |a * b| ^ 2 = (|a| * |b|) ^ 2 := by rw [sq_abs, mul_pow, mul_pow, sq_abs, sq_abs]
  exact le_antisymm (le_of_sq_le_sq (le_of_eq same) (by sign))
    (le_of_sq_le_sq (le_of_eq same.symm) (by sign))

theorem abs_div (a b : K) : |a / b| = |a| / |b| := by
  by_cases hb : b = 0
  · simp [hb]
  · have product := abs_mul (a / b) b
    have := abs_pos.2 hb
    rw [div_mul_cancel a hb] at product
    grind only

/-! ## Minima and maxima -/

theorem le_max_left (a b : K) : a ≤ max a b := by grind
theorem le_max_right (a b : K) : b ≤ max a b := by grind
theorem min_le_left (a b : K) : min a b ≤ a := by grind
theorem min_le_right (a b : K) : min a b ≤ b := by grind
theorem max_le (ha : a ≤ c) (hb : b ≤ c) : max a b ≤ c := by grind
theorem max_lt (ha : a < c) (hb : b < c) : max a b < c := by grind
theorem le_min (ha : c ≤ a) (hb : c ≤ b) : c ≤ min a b := by grind
theorem lt_min (ha : c < a) (hb : c < b) : c < min a b := by grind
theorem max_eq_left (h : b ≤ a) : max a b = a := by grind
theorem max_eq_right (h : a ≤ b) : max a b = b := if_pos h
theorem min_eq_left (h : a ≤ b) : min a b = a := if_pos h
theorem min_eq_right (h : b ≤ a) : min a b = b := by grind

end Formal
