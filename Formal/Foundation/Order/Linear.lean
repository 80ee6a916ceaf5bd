module

public import Formal.Foundation.Order.Algebra

/-!
# Moving terms across an inequality

How `≤` and `<` meet sums, differences and negations, and the signs of products, under Mathlib's
names.
-/

@[expose] public section

namespace Formal

open Lean.Grind

variable {K : Type} [OrderedField K] {a b c d : K}

/-- `≤` is reflexive, with the term left implicit. -/
theorem le_rfl {α : Type _} [LE α] [Std.IsPreorder α] {a : α} : a ≤ a := le_refl a

/-- Of two numbers, the first is at most the second or exceeds it. -/
theorem le_or_gt (a b : K) : a ≤ b ∨ b < a := by grind only

/-- Of two numbers, the first is below the second or at least it. -/
theorem lt_or_ge (a b : K) : a < b ∨ b ≤ a := (le_or_gt b a).symm

/-! ## Negations -/

/-- Negation reverses `≤`. -/
theorem neg_le_neg_iff : -a ≤ -b ↔ b ≤ a := by rw [OrderedAdd.neg_le_iff, neg_neg]

/-- Negation reverses `<`. -/
theorem neg_lt_neg_iff : -a < -b ↔ b < a := by rw [OrderedAdd.neg_lt_iff, neg_neg]

/-- Negates both sides of `≤`. -/
theorem neg_le_neg (h : a ≤ b) : -b ≤ -a := neg_le_neg_iff.2 h

/-- Swaps the sides under a minus sign on the left of `≤`. -/
theorem neg_le : -a ≤ b ↔ -b ≤ a := OrderedAdd.neg_le_iff

/-- Swaps the sides under a minus sign on the right of `≤`. -/
theorem le_neg : a ≤ -b ↔ b ≤ -a := OrderedAdd.le_neg_iff

/-- Swaps the sides under a minus sign on the left of `<`. -/
theorem neg_lt : -a < b ↔ -b < a := OrderedAdd.neg_lt_iff

/-- Swaps the sides under a minus sign on the right of `<`. -/
theorem lt_neg : a < -b ↔ b < -a := OrderedAdd.lt_neg_iff

/-- When a negation is nonnegative. -/
theorem neg_nonneg : 0 ≤ -a ↔ a ≤ 0 := OrderedAdd.neg_nonneg_iff

/-- When a negation is positive. -/
theorem neg_pos : 0 < -a ↔ a < 0 := OrderedAdd.neg_pos_iff

/-- When a negation is nonpositive. -/
theorem neg_nonpos : -a ≤ 0 ↔ 0 ≤ a := by rw [neg_le, neg_zero]

/-- When a negation is negative. -/
theorem neg_lt_zero : -a < 0 ↔ 0 < a := by rw [neg_lt, neg_zero]

/-- Minus one is negative. -/
theorem neg_one_lt_zero : (-1 : K) < 0 := OrderedRing.neg_one_lt_zero

/-! ## Sums and differences -/

/-- A term on the left cancels from `≤`. -/
theorem add_le_add_iff_left (a : K) : a + b ≤ a + c ↔ b ≤ c := (OrderedAdd.add_le_right_iff a).symm

/-- A term on the right cancels from `≤`. -/
theorem add_le_add_iff_right (a : K) : b + a ≤ c + a ↔ b ≤ c := (OrderedAdd.add_le_left_iff a).symm

/-- A term on the left cancels from `<`. -/
theorem add_lt_add_iff_left (a : K) : a + b < a + c ↔ b < c := (OrderedAdd.add_lt_right_iff a).symm

/-- A term on the right cancels from `<`. -/
theorem add_lt_add_iff_right (a : K) : b + a < c + a ↔ b < c := (OrderedAdd.add_lt_left_iff a).symm

/-- Strict inequalities add. -/
theorem add_lt_add (h : a < b) (k : c < d) : a + c < b + d := OrderedAdd.add_lt_add h k

/-- Adding a nonnegative term on the right does not decrease a number. -/
theorem le_add_of_nonneg_right (h : 0 ≤ b) : a ≤ a + b := by grind only

/-- Adding a nonnegative term on the left does not decrease a number. -/
theorem le_add_of_nonneg_left (h : 0 ≤ b) : a ≤ b + a := by grind only

/-- Adding a positive term increases a number. -/
theorem lt_add_of_pos_right (a : K) (h : 0 < b) : a < a + b := by grind only

/-- Subtracting a nonnegative term does not increase a number. -/
theorem sub_le_self (a : K) (h : 0 ≤ b) : a - b ≤ a := by grind only

/-- Subtracting a positive term decreases a number. -/
theorem sub_lt_self (a : K) (h : 0 < b) : a - b < a := by grind only

/-- Moves a subtracted term from the left of `≤`. -/
theorem sub_le_iff_le_add : a - c ≤ b ↔ a ≤ b + c := by
  rw [← add_le_add_iff_right c, sub_add_cancel]

/-- Moves a subtracted term from the right of `≤`. -/
theorem le_sub_iff_add_le : a ≤ c - b ↔ a + b ≤ c := by
  rw [← add_le_add_iff_right b, sub_add_cancel]

/-- Moves a subtracted term from the left of `<`. -/
theorem sub_lt_iff_lt_add : a - c < b ↔ a < b + c := by
  rw [← add_lt_add_iff_right c, sub_add_cancel]

/-- Moves a subtracted term from the right of `<`. -/
theorem lt_sub_iff_add_lt : a < c - b ↔ a + b < c := by
  rw [← add_lt_add_iff_right b, sub_add_cancel]

/-- When a difference is nonpositive. -/
theorem sub_nonpos : a - b ≤ 0 ↔ a ≤ b := by rw [sub_le_iff_le_add, zero_add]

/-- When a difference is negative. -/
theorem sub_neg : a - b < 0 ↔ a < b := by rw [sub_lt_iff_lt_add, zero_add]

/-! ## Factors of either sign -/

/-- A positive factor on the left cancels from `≤`. -/
theorem mul_le_mul_iff_of_pos_left (h : 0 < a) : a * b ≤ a * c ↔ b ≤ c :=
  Field.IsOrdered.mul_le_mul_iff_of_pos_left h

/-- A positive factor on the right cancels from `≤`. -/
theorem mul_le_mul_iff_of_pos_right (h : 0 < a) : b * a ≤ c * a ↔ b ≤ c :=
  Field.IsOrdered.mul_le_mul_iff_of_pos_right h

/-- A positive factor on the left cancels from `<`. -/
theorem mul_lt_mul_iff_of_pos_left (h : 0 < a) : a * b < a * c ↔ b < c :=
  Field.IsOrdered.mul_lt_mul_iff_of_pos_left h

/-- A positive factor on the right cancels from `<`. -/
theorem mul_lt_mul_iff_of_pos_right (h : 0 < a) : b * a < c * a ↔ b < c :=
  Field.IsOrdered.mul_lt_mul_iff_of_pos_right h

/-- A nonpositive factor reverses `≤`. -/
theorem mul_le_mul_of_nonpos_left (h : b ≤ a) (hc : c ≤ 0) : c * a ≤ c * b :=
  OrderedRing.mul_le_mul_of_nonpos_left h hc

/-- A product of nonpositive numbers is nonnegative. -/
theorem mul_nonneg_of_nonpos_of_nonpos (ha : a ≤ 0) (hb : b ≤ 0) : 0 ≤ a * b :=
  OrderedRing.mul_nonneg_of_nonpos_of_nonpos ha hb

/-- A nonnegative number times a nonpositive one is nonpositive. -/
theorem mul_nonpos_of_nonneg_of_nonpos (ha : 0 ≤ a) (hb : b ≤ 0) : a * b ≤ 0 :=
  OrderedRing.mul_nonpos_of_nonneg_of_nonpos ha hb

/-- A nonpositive number times a nonnegative one is nonpositive. -/
theorem mul_nonpos_of_nonpos_of_nonneg (ha : a ≤ 0) (hb : 0 ≤ b) : a * b ≤ 0 :=
  OrderedRing.mul_nonpos_of_nonpos_of_nonneg ha hb

/-- A product of negative numbers is positive. -/
theorem mul_pos_of_neg_of_neg (ha : a < 0) (hb : b < 0) : 0 < a * b :=
  OrderedRing.mul_pos_of_neg_of_neg ha hb

end Formal
