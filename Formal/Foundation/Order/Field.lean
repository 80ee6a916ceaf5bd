module

/-!
# Ordered fields

The class `OrderedField`, its absolute value, minimum and maximum, and the laws of its arithmetic
under their usual names. Division by zero gives zero.
-/

@[expose] public section

set_option compiler.extract_closed false -- Macros then expand faster.

namespace Formal

open Lean.Grind Std

/-- A linearly ordered field. It extends the classes of Lean's core, so `grind` works on it. -/
class OrderedField (K : Type) extends
    Field K, LE K, LT K, IsLinearOrder K, LawfulOrderLT K, OrderedRing K where
  /-- The comparison is carried as data, so that definitions run at `Rat`. -/
  [decLE : DecidableLE K]

attribute [instance_reducible, instance 100] OrderedField.decLE

instance : OrderedField Rat where

export Std (le_refl le_trans le_antisymm le_total le_of_eq le_of_lt lt_trans lt_irrefl
  lt_of_le_of_lt lt_of_lt_of_le lt_of_le_of_ne ne_of_lt not_le not_lt lt_trichotomy)

-- The classes of Lean's core that other folders state lemmas for, or build instances of.
export Lean.Grind (AddCommGroup CommRing CommSemiring Field OrderedRing)

section Calc

variable {α : Type _} [LE α] [LT α] [IsPreorder α] [LawfulOrderLT α]

/-- This lets a `calc` go on from `≤` to `<`. -/
scoped instance transLeLt : Trans (α := α) (· ≤ ·) (· < ·) (· < ·) := ⟨lt_of_le_of_lt⟩

/-- This lets a `calc` go on from `<` to `≤`. -/
scoped instance transLtLe : Trans (α := α) (· < ·) (· ≤ ·) (· < ·) := ⟨lt_of_lt_of_le⟩

/-- This lets a `calc` go on from `<` to `<`. -/
scoped instance transLtLt : Trans (α := α) (· < ·) (· < ·) (· < ·) :=
  ⟨fun h k => lt_of_lt_of_le h (le_of_lt k)⟩

end Calc

section Semiring

variable {R : Type} [CommSemiring R] (a b c : R)

-- Low priority: `Rat` and `Nat` keep their own instances, which are definitionally equal.
instance (priority := 100) OrderedField.toNatCast {K : Type} [OrderedField K] : NatCast K :=
  Semiring.natCast

/-- Addition is commutative. -/
theorem add_comm : a + b = b + a := Semiring.add_comm a b

/-- Addition is associative. -/
theorem add_assoc : a + b + c = a + (b + c) := Semiring.add_assoc a b c

/-- Multiplication is commutative. -/
theorem mul_comm : a * b = b * a := CommSemiring.mul_comm a b

/-- Multiplication is associative. -/
theorem mul_assoc : a * b * c = a * (b * c) := Semiring.mul_assoc a b c

/-- A factor on the left distributes over a sum. -/
theorem mul_add : a * (b + c) = a * b + a * c := Semiring.left_distrib a b c

/-- A factor on the right distributes over a sum. -/
theorem add_mul : (a + b) * c = a * c + b * c := Semiring.right_distrib a b c

@[simp] theorem add_zero : a + 0 = a := Semiring.add_zero a
@[simp] theorem zero_add : 0 + a = a := by rw [add_comm, add_zero]
@[simp] theorem mul_one : a * 1 = a := Semiring.mul_one a
@[simp] theorem one_mul : 1 * a = a := Semiring.one_mul a
@[simp] theorem mul_zero : a * 0 = 0 := Semiring.mul_zero a
@[simp] theorem zero_mul : 0 * a = 0 := Semiring.zero_mul a
@[simp] theorem pow_zero : a ^ 0 = 1 := Semiring.pow_zero a
@[simp] theorem pow_one : a ^ 1 = a := Semiring.pow_one a

/-- A square as a product. -/
theorem pow_two : a ^ 2 = a * a := Semiring.pow_two a

/-- Splits one factor off a power. -/
theorem pow_succ (n : Nat) : a ^ (n + 1) = a ^ n * a := Semiring.pow_succ a n

/-- Exponents add. -/
theorem pow_add (m n : Nat) : a ^ (m + n) = a ^ m * a ^ n := Semiring.pow_add a m n

@[simp] theorem one_pow (n : Nat) : (1 : R) ^ n = 1 := Semiring.one_pow n

/-- The power of a product. -/
theorem mul_pow (n : Nat) : (a * b) ^ n = a ^ n * b ^ n := CommSemiring.mul_pow a b n

end Semiring

variable {K : Type} [OrderedField K]

section Shortcuts

-- Each call of `grind` searches for these, and the search through core's classes is long.
instance OrderedField.isCharP : IsCharP K 0 := inferInstance
instance OrderedField.isPreorder : IsPreorder K := inferInstance
instance OrderedField.isPartialOrder : IsPartialOrder K := inferInstance
instance OrderedField.isLinearPreorder : IsLinearPreorder K := inferInstance
instance OrderedField.orderedAdd : OrderedAdd K := inferInstance
instance OrderedField.antisymm : Antisymm (α := K) (· ≤ ·) := inferInstance
instance OrderedField.refl : Refl (α := K) (· ≤ ·) := inferInstance
instance : IsPreorder Int := inferInstance
instance : IsPartialOrder Int := inferInstance
instance : IsLinearPreorder Int := inferInstance

-- Lean unfolds a coercion, so this gives the term that core's chain of classes gives. A
-- shortcut to an operation such as `+` would stay in every statement, and so change its lock.
instance OrderedField.coeNat {K : Type} [OrderedField K] [NatCast K] (n : Nat) : CoeT Nat n K :=
  ⟨n.cast⟩

end Shortcuts

namespace NatExponent

/-- After `open scoped NatExponent`, the `2` of `x ^ 2` is read as a natural number at once. Lean
would find that type last of all, and until then retry every pending instance, again and again. -/
scoped macro_rules
  | `($x ^ $n:num) => `(rightact% HPow.hPow $x ($n : Nat))

end NatExponent

instance (priority := 100) OrderedField.decLT : DecidableLT K :=
  fun _ _ => decidable_of_iff _ not_le
instance (priority := 100) OrderedField.toMax : Max K := ⟨fun a b => if a ≤ b then b else a⟩
instance (priority := 100) OrderedField.toMin : Min K := ⟨fun a b => if a ≤ b then a else b⟩

/-- The absolute value. -/
def abs (a : K) : K := if 0 ≤ a then a else -a

@[inherit_doc abs] scoped macro:max atomic("|" noWs) a:term noWs "|" : term => `(abs $a)

/-- Prints `abs a` as `|a|`. -/
@[app_unexpander abs] meta def abs.unexpand : Lean.PrettyPrinter.Unexpander
  | `($_ $a) => `(|$a|)
  | _ => throw ()

section Field

variable (a b c : K)

-- Each `abs`, `min` or `max` in the goal or the context can double the work of `grind`.

/-- The absolute value, by cases. -/
@[grind =] theorem abs_def : |a| = if 0 ≤ a then a else -a := rfl

/-- The maximum, by cases. -/
@[grind =] theorem max_def : max a b = if a ≤ b then b else a := rfl

/-- The minimum, by cases. -/
@[grind =] theorem min_def : min a b = if a ≤ b then a else b := rfl

/-- Subtraction adds the negation. -/
theorem sub_eq_add_neg : a - b = a + -b := Ring.sub_eq_add_neg a b

/-- Division multiplies by the reciprocal. -/
theorem div_eq_mul_inv : a / b = a * b⁻¹ := Field.div_eq_mul_inv a b

/-- A factor on the left distributes over a difference. -/
theorem mul_sub : a * (b - c) = a * b - a * c := by
  rw [sub_eq_add_neg, mul_add, Ring.mul_neg, sub_eq_add_neg]

/-- A factor on the right distributes over a difference. -/
theorem sub_mul : (a - b) * c = a * c - b * c := by simp only [mul_comm _ c, mul_sub]

/-- A minus sign moves out of the left factor. -/
theorem neg_mul : -a * b = -(a * b) := Ring.neg_mul a b

/-- A minus sign moves out of the right factor. -/
theorem mul_neg : a * -b = -(a * b) := Ring.mul_neg a b

/-- A divisor distributes over a sum. -/
theorem add_div : (a + b) / c = a / c + b / c := by simp only [div_eq_mul_inv, add_mul]

@[simp] theorem sub_self : a - a = 0 := AddCommGroup.sub_self a
@[simp] theorem sub_zero : a - 0 = a := by rw [sub_eq_add_neg, AddCommGroup.neg_zero, add_zero]
@[simp] theorem zero_sub : 0 - a = -a := by rw [sub_eq_add_neg, zero_add]
@[simp] theorem neg_neg : - -a = a := AddCommGroup.neg_neg a
@[simp] theorem neg_zero : -(0 : K) = 0 := AddCommGroup.neg_zero
@[simp] theorem div_one : a / 1 = a := by rw [div_eq_mul_inv, Field.inv_one, mul_one]
@[simp] theorem div_zero : a / 0 = 0 := Field.div_zero
@[simp] theorem zero_div : 0 / a = 0 := by rw [div_eq_mul_inv, zero_mul]

/-- A nonzero number over itself is one. -/
theorem div_self {a : K} (h : a ≠ 0) : a / a = 1 := by rw [div_eq_mul_inv, Field.mul_inv_cancel h]

/-- A nonzero divisor cancels against a factor on the right. -/
theorem div_mul_cancel {b : K} (h : b ≠ 0) : a / b * b = a := Field.div_mul_cancel h

/-- A nonzero divisor cancels against a factor on the left. -/
theorem mul_div_cancel {b : K} (h : b ≠ 0) : b * (a / b) = a := by
  rw [mul_comm, div_mul_cancel a h]

end Field

/-! ## Labels -/

/-- A label as a number: `true` is `1` and `false` is `-1`. -/
def labelSign (y : Bool) : K := if y then 1 else -1

/-- A label's square is one. -/
theorem labelSign_sq (y : Bool) : (labelSign y : K) ^ 2 = 1 := by grind only [labelSign]

/-! ## Natural numbers in an ordered field -/

variable (m n : Nat)

@[simp, norm_cast] theorem natCast_zero : ((0 : Nat) : K) = 0 := Semiring.natCast_zero
@[simp, norm_cast] theorem natCast_one : ((1 : Nat) : K) = 1 := Semiring.natCast_one

@[simp, norm_cast] theorem natCast_ofNat :
    ((no_index (OfNat.ofNat n) : Nat) : K) = OfNat.ofNat n := (Semiring.ofNat_eq_natCast n).symm

@[simp, norm_cast] theorem natCast_add : ((m + n : Nat) : K) = m + n := Semiring.natCast_add m n
@[simp, norm_cast] theorem natCast_mul : ((m * n : Nat) : K) = m * n := Semiring.natCast_mul m n
@[simp, norm_cast] theorem natCast_pow : ((m ^ n : Nat) : K) = m ^ n := Semiring.natCast_pow m n

variable {m n}

/-- The cast of natural numbers keeps and reflects `≤`. -/
@[simp, norm_cast] theorem natCast_le : (m : K) ≤ n ↔ m ≤ n :=
  ⟨OrderedRing.le_of_natCast_le_natCast m n, OrderedRing.natCast_le_natCast_of_le m n⟩

/-- The cast of natural numbers keeps and reflects `<`. -/
@[simp, norm_cast] theorem natCast_lt : (m : K) < n ↔ m < n :=
  ⟨OrderedRing.lt_of_natCast_lt_natCast m n, OrderedRing.natCast_lt_natCast_of_lt m n⟩

/-- The cast of natural numbers is injective. -/
@[simp, norm_cast] theorem natCast_inj : (m : K) = n ↔ m = n := by
  rw [← le_antisymm_iff, natCast_le, natCast_le, le_antisymm_iff]

/-- A natural number has a nonnegative cast. -/
theorem natCast_nonneg (n : Nat) : (0 : K) ≤ n := OrderedRing.natCast_nonneg

/-- A positive natural number has a positive cast. -/
theorem natCast_pos (h : 0 < n) : (0 : K) < n := OrderedRing.pos_natCast_of_pos n h

/-- A positive natural number has a cast of at least one. -/
theorem one_le_natCast (h : 1 ≤ n) : (1 : K) ≤ n := by rwa [← natCast_one, natCast_le]

end Formal
