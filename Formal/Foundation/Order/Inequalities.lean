module

public import Formal.Foundation.Order.Sign

/-!
# Inequalities in an ordered field

How sums, products, quotients, powers, absolute values, minima and maxima respect the order.
-/

@[expose] public section

namespace Formal

open Lean.Grind
open scoped NatExponent

variable {K : Type} [OrderedField K] {a b c d : K}

/-- What is greater is different. -/
theorem ne_of_gt (h : b < a) : a ≠ b := (ne_of_lt h).symm

/-- Inequalities add. -/
theorem add_le_add (h : a ≤ b) (k : c ≤ d) : a + c ≤ b + d := OrderedAdd.add_le_add h k

/-- Half of a positive number is positive. -/
theorem half_pos (h : 0 < a) : 0 < a / 2 := div_pos h zero_lt_two

/-- Two numbers below half of `c` add up to less than `c`. -/
theorem add_lt_of_lt_half (ha : a < c / 2) (hb : b < c / 2) : a + b < c := by
  grind only

/-- An inequality that holds up to every positive error holds. -/
theorem le_of_forall_pos_le_add (h : ∀ ε > 0, a ≤ b + ε) : a ≤ b := by
  have := h ((a - b) / 2)
  grind only

/-! ## Products and quotients -/

/-- A nonnegative factor on the left keeps `≤`. -/
theorem mul_le_mul_of_nonneg_left (h : a ≤ b) (hc : 0 ≤ c) : c * a ≤ c * b :=
  OrderedRing.mul_le_mul_of_nonneg_left h hc

/-- A nonnegative factor on the right keeps `≤`. -/
theorem mul_le_mul_of_nonneg_right (h : a ≤ b) (hc : 0 ≤ c) : a * c ≤ b * c :=
  OrderedRing.mul_le_mul_of_nonneg_right h hc

/-- A positive factor on the left keeps `<`. -/
theorem mul_lt_mul_of_pos_left (h : a < b) (hc : 0 < c) : c * a < c * b :=
  OrderedRing.mul_lt_mul_of_pos_left h hc

/-- A positive factor on the right keeps `<`. -/
theorem mul_lt_mul_of_pos_right (h : a < b) (hc : 0 < c) : a * c < b * c :=
  OrderedRing.mul_lt_mul_of_pos_right h hc

/-- Inequalities multiply, given the signs of two of their terms. -/
theorem mul_le_mul (h : a ≤ b) (k : c ≤ d) (hc : 0 ≤ c) (hb : 0 ≤ b) : a * c ≤ b * d :=
  calc a * c ≤ b * c := mul_le_mul_of_nonneg_right h hc
    _ ≤ b * d := mul_le_mul_of_nonneg_left k hb

/-- A positive factor on the left cancels from `≤`. -/
theorem le_of_mul_le_mul_left (h : c * a ≤ c * b) (hc : 0 < c) : a ≤ b :=
  (Field.IsOrdered.mul_le_mul_iff_of_pos_left hc).1 h

/-- A positive factor on the right cancels from `≤`. -/
theorem le_of_mul_le_mul_right (h : a * c ≤ b * c) (hc : 0 < c) : a ≤ b :=
  (Field.IsOrdered.mul_le_mul_iff_of_pos_right hc).1 h

/-- Clears a positive denominator on the right of `≤`. -/
theorem le_div_iff (hc : 0 < c) : a ≤ b / c ↔ a * c ≤ b := by
  rw [div_eq_mul_inv, Field.IsOrdered.le_mul_inv_iff_mul_le a b hc]

/-- Clears a positive denominator on the right of `<`. -/
theorem lt_div_iff (hc : 0 < c) : a < b / c ↔ a * c < b := by
  rw [div_eq_mul_inv, Field.IsOrdered.lt_mul_inv_iff_mul_lt a b hc]

/-- Clears a positive denominator on the left of `≤`. -/
theorem div_le_iff (hc : 0 < c) : a / c ≤ b ↔ a ≤ b * c := by
  rw [← not_lt, lt_div_iff hc, not_lt]

/-- Clears a positive denominator on the left of `<`. -/
theorem div_lt_iff (hc : 0 < c) : a / c < b ↔ a < b * c := by
  rw [← not_le, le_div_iff hc, not_le]

/-- A larger numerator gives a larger quotient. -/
theorem div_le_div_of_nonneg_right (h : a ≤ b) (hc : 0 ≤ c) : a / c ≤ b / c := by
  rw [div_eq_mul_inv, div_eq_mul_inv]
  exact mul_le_mul_of_nonneg_right h (inv_nonneg hc)

/-- A larger denominator gives a smaller quotient. -/
theorem div_le_div_of_nonneg_left (ha : 0 ≤ a) (hc : 0 < c) (h : c ≤ b) : a / b ≤ a / c := by
  rw [le_div_iff hc, Field.div_mul, div_le_iff (lt_of_lt_of_le hc h)]
  exact mul_le_mul_of_nonneg_left h ha

/-- Compares two fractions by cross-multiplying. -/
theorem div_le_div_iff (hb : 0 < b) (hd : 0 < d) : a / b ≤ c / d ↔ a * d ≤ c * b := by
  rw [le_div_iff hd, Field.div_mul, div_le_iff hb]

/-- Clears a denominator to which one was added to keep it positive. -/
theorem mul_lt_of_lt_div (hc : 0 ≤ c) (ha : 0 ≤ a) (h : a < b / (c + 1)) :
    c * a < b := by
  rw [lt_div_iff (by sign)] at h
  grind only

/-- Two nonnegative weights at the ends of an interval balance at some point of it. -/
theorem exists_balance_point (hc : 0 ≤ c) (hd : 0 ≤ d) (h : a ≤ b) :
    ∃ m, (a ≤ m ∧ m ≤ b) ∧ c * (b - m) = d * (m - a) := by
  by_cases zero : c + d = 0
  · obtain rfl : c = 0 := le_antisymm (by deduce [*]) hc
    exact ⟨a, ⟨le_refl a, h⟩, by simp⟩
  · refine ⟨(c * b + d * a) / (c + d), ⟨?_, ?_⟩, by deduce [zero]⟩
    · gap c * (b - a) / (c + d)
    · gap d * (b - a) / (c + d)

/-! ## Powers -/

/-- The square of a nonzero number is positive. -/
theorem sq_pos_of_ne_zero (h : a ≠ 0) : 0 < a ^ 2 := OrderedRing.sq_pos h

/-- A power increases with its nonnegative base. -/
theorem pow_le_pow_left (ha : 0 ≤ a) (h : a ≤ b) (n : Nat) : a ^ n ≤ b ^ n := by
  induction n with
  | zero => simp only [pow_zero, le_refl]
  | succ n ih =>
    rw [pow_succ, pow_succ]
    exact mul_le_mul ih h ha (pow_nonneg (le_trans ha h) n)

/-- A power of a base of at least one is at least one. -/
theorem one_le_pow (h : 1 ≤ a) (n : Nat) : 1 ≤ a ^ n :=
  calc (1 : K) = 1 ^ n := (one_pow n).symm
    _ ≤ a ^ n := pow_le_pow_left zero_le_one h n

/-- A power of a base of at least one increases with the exponent. -/
theorem pow_le_pow_right (h : 1 ≤ a) {m n : Nat} (hmn : m ≤ n) : a ^ m ≤ a ^ n := by
  obtain ⟨k, rfl⟩ := Nat.exists_eq_add_of_le hmn
  simpa [pow_add] using
    mul_le_mul_of_nonneg_left (one_le_pow h k) (pow_nonneg (le_trans zero_le_one h) m)

/-- Takes the root of an inequality between squares. -/
theorem le_of_sq_le_sq (h : a ^ 2 ≤ b ^ 2) (hb : 0 ≤ b) : a ≤ b := by
  refine not_lt.1 fun hab => not_lt.2 h ?_
  rw [pow_two, pow_two]
  calc b * b ≤ b * a := mul_le_mul_of_nonneg_left (le_of_lt hab) hb
    _ < a * a := mul_lt_mul_of_pos_right hab (lt_of_le_of_lt hb hab)

/-- A nonnegative quadratic has a nonpositive discriminant. -/
theorem sq_le_mul_of_quadratic_nonneg (ha : 0 ≤ a) (h : ∀ t, 0 ≤ t ^ 2 * a + 2 * (t * b) + c) :
    b ^ 2 ≤ a * c := by
  by_cases linear : a = 0
  · have constant : b = 0 := by
      by_contra hb
      have value : (-(c + 1) / (2 * b)) ^ 2 * a + 2 * (-(c + 1) / (2 * b) * b) + c = -1 := by
        deduce [linear, hb]
      exact not_le.2 OrderedRing.neg_one_lt_zero (le_trans (h _) (le_of_eq value))
    simp [linear, constant, pow_two]
  · exact le_of_sub_eq (mul_nonneg ha (h (-b / a))) (by grind only)

/-! ## Absolute values -/

/-- A nonnegative number is its absolute value. -/
theorem abs_of_nonneg (h : 0 ≤ a) : |a| = a := if_pos h

/-- A number is at most its absolute value. -/
theorem le_abs_self (a : K) : a ≤ |a| := by grind

/-- The negation of a number is at most its absolute value. -/
theorem neg_le_abs (a : K) : -a ≤ |a| := by grind

/-- A bound on an absolute value is a bound on each side. -/
theorem abs_le : |a| ≤ b ↔ -b ≤ a ∧ a ≤ b := by
  rw [OrderedAdd.neg_le_iff]
  exact ⟨fun h => ⟨le_trans (neg_le_abs a) h, le_trans (le_abs_self a) h⟩,
    fun h => iteInduction (motive := (· ≤ b)) (fun _ => h.2) fun _ => h.1⟩

/-- A strict bound on an absolute value is a strict bound on each side. -/
theorem abs_lt : |a| < b ↔ -b < a ∧ a < b := by
  rw [OrderedAdd.neg_lt_iff]
  exact ⟨fun h => ⟨lt_of_le_of_lt (neg_le_abs a) h, lt_of_le_of_lt (le_abs_self a) h⟩,
    fun h => iteInduction (motive := (· < b)) (fun _ => h.2) fun _ => h.1⟩

/-- A move part of the way between two points of `[-B, B]` stays there. -/
theorem abs_move_le {x a θ B : K} (hx : |x| ≤ B) (ha : |a| ≤ B) (h0 : 0 ≤ θ) (h1 : θ ≤ 1) :
    |x - θ * (x - a)| ≤ B := by
  rw [abs_le] at *
  have rest := sub_nonneg.2 h1
  constructor
  · deduce [mul_le_mul_of_nonneg_left hx.1 rest, mul_le_mul_of_nonneg_left ha.1 h0]
  · deduce [mul_le_mul_of_nonneg_left hx.2 rest, mul_le_mul_of_nonneg_left ha.2 h0]

/-- Exactly the nonzero numbers have a positive absolute value. -/
theorem abs_pos : 0 < |a| ↔ a ≠ 0 := by grind

@[simp] theorem abs_neg (a : K) : |-a| = |a| := by grind

/-- Distance is symmetric. -/
theorem abs_sub_comm (a b : K) : |a - b| = |b - a| := by
  rw [← abs_neg, AddCommGroup.neg_sub]

/-- The triangle inequality. -/
theorem abs_add_le (a b : K) : |a + b| ≤ |a| + |b| := by
  have ha := abs_le.1 (le_refl |a|)
  have hb := abs_le.1 (le_refl |b|)
  rw [abs_le, AddCommGroup.neg_add]
  exact ⟨add_le_add ha.1 hb.1, add_le_add ha.2 hb.2⟩

/-- A square forgets the sign. -/
theorem sq_abs (a : K) : |a| ^ 2 = a ^ 2 := by
  rw [abs_def]
  split
  · rfl
  · rw [pow_two, pow_two, neg_mul, mul_neg, neg_neg]

@[simp] theorem abs_zero : |(0 : K)| = 0 := abs_of_nonneg (le_refl 0)
@[simp] theorem abs_one : |(1 : K)| = 1 := abs_of_nonneg zero_le_one

/-- The absolute value of a product. -/
theorem abs_mul (a b : K) : |a * b| = |a| * |b| := by
  have same : |a * b| ^ 2 = (|a| * |b|) ^ 2 := by rw [sq_abs, mul_pow, mul_pow, sq_abs, sq_abs]
  exact le_antisymm (le_of_sq_le_sq (le_of_eq same) (by sign))
    (le_of_sq_le_sq (le_of_eq same.symm) (by sign))

/-- The absolute value of a quotient. -/
theorem abs_div (a b : K) : |a / b| = |a| / |b| := by
  by_cases hb : b = 0
  · simp [hb]
  · have product := abs_mul (a / b) b
    rw [div_mul_cancel a hb] at product
    rw [product, ← Field.div_mul, div_mul_cancel _ (ne_of_gt (abs_pos.2 hb))]

/-! ## Minima and maxima -/

/-- A maximum is at least its first argument. -/
theorem le_max_left (a b : K) : a ≤ max a b := by
  rw [max_def]
  split
  · assumption
  · exact le_refl a

/-- A maximum is at least its second argument. -/
theorem le_max_right (a b : K) : b ≤ max a b := by
  rw [max_def]
  split
  · exact le_refl b
  · exact le_total.resolve_left ‹_›

/-- A minimum is at most its first argument. -/
theorem min_le_left (a b : K) : min a b ≤ a := by
  rw [min_def]
  split
  · exact le_refl a
  · exact le_total.resolve_left ‹_›

/-- A minimum is at most its second argument. -/
theorem min_le_right (a b : K) : min a b ≤ b := by
  rw [min_def]
  split
  · assumption
  · exact le_refl b

/-- An upper bound on both arguments is one on the maximum. -/
theorem max_le (ha : a ≤ c) (hb : b ≤ c) : max a b ≤ c := by rw [max_def]; split <;> assumption

/-- A strict upper bound on both arguments is one on the maximum. -/
theorem max_lt (ha : a < c) (hb : b < c) : max a b < c := by rw [max_def]; split <;> assumption

/-- A lower bound on both arguments is one on the minimum. -/
theorem le_min (ha : c ≤ a) (hb : c ≤ b) : c ≤ min a b := by rw [min_def]; split <;> assumption

/-- A strict lower bound on both arguments is one on the minimum. -/
theorem lt_min (ha : c < a) (hb : c < b) : c < min a b := by rw [min_def]; split <;> assumption

/-- The maximum, when the first argument is the larger. -/
theorem max_eq_left (h : b ≤ a) : max a b = a :=
  le_antisymm (max_le (le_refl a) h) (le_max_left a b)

/-- The maximum, when the second argument is the larger. -/
theorem max_eq_right (h : a ≤ b) : max a b = b := if_pos h

/-- The minimum, when the first argument is the smaller. -/
theorem min_eq_left (h : a ≤ b) : min a b = a := if_pos h

/-- The minimum, when the second argument is the smaller. -/
theorem min_eq_right (h : b ≤ a) : min a b = b :=
  le_antisymm (min_le_right a b) (le_min h (le_refl b))

end Formal
