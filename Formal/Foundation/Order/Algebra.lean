module

public import Formal.Foundation.Order.Field

/-!
# Identities of groups and fields

The laws of subtraction, negation, division and powers, under Mathlib's names. Lean's core proves
most of them for its own use, under names that may change, so only this folder cites those.
-/

@[expose] public section

namespace Formal

open Lean.Grind

/-! ## Additive groups, which include fields and vector spaces -/

section Group

variable {G : Type} [AddCommGroup G] (a b c : G)

/-- Adding back what was subtracted. -/
theorem sub_add_cancel : a - b + b = a := AddCommGroup.sub_add_cancel

/-- Subtracting the second term of a sum. -/
theorem add_sub_cancel_right : a + b - b = a := AddCommGroup.add_sub_cancel

/-- Subtracting the first term of a sum. -/
theorem add_sub_cancel_left : a + b - a = b := by rw [AddCommMonoid.add_comm, add_sub_cancel_right]

/-- Adding a difference to what it subtracts. -/
theorem add_sub_cancel : a + (b - a) = b := by rw [AddCommMonoid.add_comm, sub_add_cancel]

/-- A negation cancels on the left. -/
theorem neg_add_cancel : -a + a = 0 := AddCommGroup.neg_add_cancel a

/-- A negation cancels on the right. -/
theorem add_neg_cancel : a + -a = 0 := AddCommGroup.add_neg_cancel a

/-- The negation of a sum. -/
theorem neg_add : -(a + b) = -a + -b := AddCommGroup.neg_add a b

/-- The negation of a difference. -/
theorem neg_sub : -(a - b) = b - a := AddCommGroup.neg_sub a b

/-- A term on the right cancels from an equation. -/
theorem add_left_inj {a b : G} (c : G) : a + c = b + c ↔ a = b := AddCommGroup.add_left_inj c

/-- A term on the left cancels from an equation. -/
theorem add_right_inj (a : G) {b c : G} : a + b = a + c ↔ b = c := AddCommGroup.add_right_inj a b c

variable {a b c}

/-- A difference is zero exactly when its terms are equal. -/
theorem sub_eq_zero : a - b = 0 ↔ a = b := AddCommGroup.sub_eq_zero_iff

/-- A difference is nonzero exactly when its terms differ. -/
theorem sub_ne_zero : a - b ≠ 0 ↔ a ≠ b := not_congr sub_eq_zero

/-- Moves a subtracted term across an equation. -/
theorem sub_eq_iff_eq_add : a - b = c ↔ a = c + b := AddCommGroup.sub_eq_iff

/-- Only zero has negation zero. -/
theorem neg_eq_zero : -a = 0 ↔ a = 0 := AddCommGroup.neg_eq_zero a

/-- Moves a minus sign across an equation. -/
theorem neg_eq_iff_eq_neg : -a = b ↔ a = -b := AddCommGroup.neg_eq_iff a b

/-! The laws that `Order/Field` states for numbers, again for vectors. -/

namespace AddGroup

variable (a b c)

protected theorem add_comm : a + b = b + a := AddCommMonoid.add_comm a b
protected theorem add_assoc : a + b + c = a + (b + c) := AddCommMonoid.add_assoc a b c
protected theorem add_zero : a + 0 = a := AddCommMonoid.add_zero a
protected theorem zero_add : 0 + a = a := AddCommMonoid.zero_add a
protected theorem sub_eq_add_neg : a - b = a + -b := AddCommGroup.sub_eq_add_neg a b
protected theorem sub_self : a - a = 0 := AddCommGroup.sub_self a
protected theorem neg_zero : -(0 : G) = 0 := AddCommGroup.neg_zero

end AddGroup

end Group

/-! ## Semirings -/

section Semiring

variable {R : Type} [CommSemiring R] (a b c : R)

/-- Swaps the first two terms of a sum. -/
theorem add_left_comm : a + (b + c) = b + (a + c) := by rw [← add_assoc, add_comm a, add_assoc]

/-- Swaps the last two terms of a sum. -/
theorem add_right_comm : a + b + c = a + c + b := by rw [add_assoc, add_comm b, add_assoc]

/-- Swaps the first two factors of a product. -/
theorem mul_left_comm : a * (b * c) = b * (a * c) := by rw [← mul_assoc, mul_comm a, mul_assoc]

/-- Swaps the last two factors of a product. -/
theorem mul_right_comm : a * b * c = a * c * b := by rw [mul_assoc, mul_comm b, mul_assoc]

/-- One and one are two. -/
theorem one_add_one_eq_two : (1 + 1 : R) = 2 := (Semiring.ofNat_succ 1).symm

/-- The numeral after `n`. -/
theorem ofNat_succ (n : Nat) : (OfNat.ofNat (n + 1) : R) = OfNat.ofNat n + 1 :=
  Semiring.ofNat_succ n

/-- Twice a number is a sum. -/
theorem two_mul : 2 * a = a + a := by rw [← one_add_one_eq_two, add_mul, one_mul]

/-- A square as a product. -/
theorem sq : a ^ 2 = a * a := pow_two a

/-- The square of a sum. -/
theorem add_sq : (a + b) ^ 2 = a ^ 2 + 2 * a * b + b ^ 2 := by grind only

/-- A power of a power. -/
theorem pow_mul (m n : Nat) : a ^ (m * n) = (a ^ m) ^ n := by
  induction n <;> simp only [Nat.mul_zero, Nat.mul_succ, pow_zero, pow_add, pow_one, *]

/-- A positive power of zero is zero. -/
theorem zero_pow {n : Nat} (h : n ≠ 0) : (0 : R) ^ n = 0 := by
  rw [← Nat.sub_one_add_one h, pow_succ, mul_zero]

end Semiring

/-! ## Fields -/

variable {K : Type} [OrderedField K] (a b c d : K)

/-- Subtracting a negation adds. -/
theorem sub_neg_eq_add : a - -b = a + b := by rw [sub_eq_add_neg, neg_neg]

/-- Subtracting twice subtracts the sum. -/
theorem sub_sub : a - b - c = a - (b + c) := by grind only

/-- Subtracting a difference from its first term. -/
theorem sub_sub_cancel : a - (a - b) = b := by grind only

/-- Regroups a sum and a difference. -/
theorem add_sub_assoc : a + b - c = a + (b - c) := by grind only

/-- The square of a difference. -/
theorem sub_sq : (a - b) ^ 2 = a ^ 2 - 2 * a * b + b ^ 2 := by grind only

/-- A square forgets a minus sign. -/
theorem neg_sq : (-a) ^ 2 = a ^ 2 := by grind only

/-- Two halves make the whole. -/
theorem add_halves : a / 2 + a / 2 = a := by grind only

/-- The reciprocal of zero is zero. -/
theorem inv_zero : (0 : K)⁻¹ = 0 := Field.inv_zero

/-- The reciprocal of one is one. -/
theorem inv_one : (1 : K)⁻¹ = 1 := Field.inv_one

/-- The reciprocal undoes itself. -/
theorem inv_inv : a⁻¹⁻¹ = a := Field.inv_inv a

/-- The reciprocal of a negation. -/
theorem inv_neg : (-a)⁻¹ = -a⁻¹ := Field.inv_neg a

/-- The reciprocal of a product. -/
theorem mul_inv : (a * b)⁻¹ = a⁻¹ * b⁻¹ := Field.inv_mul a b

/-- One over a number is its reciprocal. -/
theorem one_div : 1 / a = a⁻¹ := by rw [div_eq_mul_inv, one_mul]

/-- The reciprocal as a quotient. -/
theorem inv_eq_one_div : a⁻¹ = 1 / a := (one_div a).symm

/-- The reciprocal of a quotient. -/
theorem inv_div : (a / b)⁻¹ = b / a := by
  rw [div_eq_mul_inv, mul_inv, inv_inv, mul_comm, div_eq_mul_inv]

/-- A factor on the right moves into the numerator. -/
theorem div_mul_eq_mul_div : a / b * c = a * c / b := Field.div_mul

/-- A factor on the left moves into the numerator. -/
theorem mul_div_assoc' : a * (b / c) = a * b / c := Field.mul_div

/-- A factor on the left moves out of the numerator. -/
theorem mul_div_assoc : a * b / c = a * (b / c) := Field.mul_div.symm

/-- Dividing twice divides by the product. -/
theorem div_div : a / b / c = a / (b * c) := Field.div_div_left

/-- Dividing by a quotient. -/
theorem div_div_eq_mul_div : a / (b / c) = a * c / b := Field.div_div_right

/-- A product of quotients. -/
theorem div_mul_div_comm : a / b * (c / d) = a * c / (b * d) := by
  rw [mul_div_assoc', div_mul_eq_mul_div, div_div]

/-- A minus sign moves out of the numerator. -/
theorem neg_div : -a / b = -(a / b) := by simp only [div_eq_mul_inv, neg_mul]

/-- A minus sign moves out of the denominator. -/
theorem div_neg : a / -b = -(a / b) := by simp only [div_eq_mul_inv, inv_neg, mul_neg]

/-- A divisor distributes over a difference. -/
theorem sub_div : (a - b) / c = a / c - b / c := by simp only [div_eq_mul_inv, sub_mul]

/-- The power of a reciprocal. -/
theorem inv_pow (n : Nat) : a⁻¹ ^ n = (a ^ n)⁻¹ := by
  induction n <;> simp only [pow_zero, inv_one, pow_succ, mul_inv, *]

/-- The power of a quotient. -/
theorem div_pow (n : Nat) : (a / b) ^ n = a ^ n / b ^ n := by
  simp only [div_eq_mul_inv, mul_pow, inv_pow]

/-- A natural number as an integer exponent. -/
theorem zpow_natCast (n : Nat) : a ^ (n : Int) = a ^ n := Field.zpow_natCast a n

/-- A negated exponent gives the reciprocal. -/
theorem zpow_neg (z : Int) : a ^ (-z) = (a ^ z)⁻¹ := Field.zpow_neg a z

variable {a b c d}

/-- A product is zero exactly when a factor is. -/
theorem mul_eq_zero : a * b = 0 ↔ a = 0 ∨ b = 0 :=
  ⟨Field.of_mul_eq_zero, by rintro (rfl | rfl) <;> simp⟩

/-- A product of nonzero numbers is nonzero. -/
theorem mul_ne_zero (ha : a ≠ 0) (hb : b ≠ 0) : a * b ≠ 0 := fun h => (mul_eq_zero.1 h).elim ha hb

/-- A power of a nonzero number is nonzero. -/
theorem pow_ne_zero (n : Nat) (h : a ≠ 0) : a ^ n ≠ 0 := mt (Field.of_pow_eq_zero a n) h

/-- Only zero has reciprocal zero. -/
theorem inv_eq_zero : a⁻¹ = 0 ↔ a = 0 := Field.inv_eq_zero_iff

/-- One is not zero. -/
theorem one_ne_zero : (1 : K) ≠ 0 := Field.zero_ne_one.symm

/-- Two is not zero. -/
theorem two_ne_zero : (2 : K) ≠ 0 := by grind only

/-- A nonzero number times its reciprocal is one. -/
theorem mul_inv_cancel₀ (h : a ≠ 0) : a * a⁻¹ = 1 := Field.mul_inv_cancel h

/-- The reciprocal of a nonzero number, times that number, is one. -/
theorem inv_mul_cancel₀ (h : a ≠ 0) : a⁻¹ * a = 1 := Field.inv_mul_cancel h

/-- Two numbers with product one are reciprocals. -/
theorem eq_inv_of_mul_eq_one_left (h : a * b = 1) : a = b⁻¹ := Field.eq_inv_of_mul_eq_one h

/-- A nonzero divisor cancels the second factor of the numerator. -/
theorem mul_div_cancel_right₀ (a : K) (h : b ≠ 0) : a * b / b = a := by
  rw [mul_div_assoc, div_self h, mul_one]

/-- A nonzero divisor cancels the first factor of the numerator. -/
theorem mul_div_cancel_left₀ (b : K) (h : a ≠ 0) : a * b / a = b := by
  rw [mul_comm, mul_div_cancel_right₀ b h]

/-- A common nonzero factor on the left cancels from a quotient. -/
theorem mul_div_mul_left (a b : K) (h : c ≠ 0) : c * a / (c * b) = a / b := by
  rw [← div_div, mul_div_cancel_left₀ a h]

/-- A common nonzero factor on the right cancels from a quotient. -/
theorem mul_div_mul_right (a b : K) (h : c ≠ 0) : a * c / (b * c) = a / b := by
  rw [mul_comm a, mul_comm b, mul_div_mul_left a b h]

/-- Clears a denominator on the left of an equation. -/
theorem div_eq_iff (h : b ≠ 0) : a / b = c ↔ a = c * b :=
  ⟨fun e => by rw [← e, div_mul_cancel a h], fun e => by rw [e, mul_div_cancel_right₀ c h]⟩

/-- Clears a denominator on the right of an equation. -/
theorem eq_div_iff (h : b ≠ 0) : c = a / b ↔ c * b = a := by rw [eq_comm, div_eq_iff h, eq_comm]

/-- Two fractions are equal when their cross products are. -/
theorem div_eq_div_iff (hb : b ≠ 0) (hd : d ≠ 0) : a / b = c / d ↔ a * d = c * b := by
  rw [eq_div_iff hd, div_mul_eq_mul_div, div_eq_iff hb]

/-- Puts a sum over the denominator of its first term. -/
theorem div_add' (a b c : K) (h : c ≠ 0) : a / c + b = (a + b * c) / c := by
  rw [add_div, mul_div_cancel_right₀ b h]

/-- Puts a sum over the denominator of its second term. -/
theorem add_div' (a b c : K) (h : c ≠ 0) : b + a / c = (b * c + a) / c := by
  rw [add_div, mul_div_cancel_right₀ b h]

/-- Puts a difference over the denominator of its first term. -/
theorem div_sub' (h : c ≠ 0) : a / c - b = (a - c * b) / c := by
  rw [sub_div, mul_div_cancel_left₀ b h]

/-- Puts a difference over the denominator of its second term. -/
theorem sub_div' (h : c ≠ 0) : b - a / c = (b * c - a) / c := by
  rw [sub_div, mul_div_cancel_right₀ b h]

/-- A sum of two fractions. -/
theorem div_add_div (a c : K) (hb : b ≠ 0) (hd : d ≠ 0) :
    a / b + c / d = (a * d + b * c) / (b * d) := by
  rw [add_div, mul_div_mul_right a b hd, mul_div_mul_left c d hb]

end Formal
