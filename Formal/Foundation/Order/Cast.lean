module

public import Formal.Foundation.Order.Comparisons
public import Formal.Foundation.Order.Literals

/-!
# Casts of integers

How the cast from `Int` to an ordered field meets arithmetic and order, in the form that
`push_cast`, `norm_cast` and `exact_mod_cast` use.
-/

@[expose] public section

namespace Formal

open Lean.Grind

variable {K : Type} [OrderedField K] (y z : Int) (n : Nat)

@[simp, norm_cast] theorem intCast_natCast : ((n : Int) : K) = n := Ring.intCast_natCast n
@[simp, norm_cast] theorem intCast_zero : ((0 : Int) : K) = 0 := Ring.intCast_zero
@[simp, norm_cast] theorem intCast_one : ((1 : Int) : K) = 1 := Ring.intCast_one

@[simp, norm_cast] theorem intCast_ofNat :
    ((no_index (OfNat.ofNat n) : Int) : K) = OfNat.ofNat n := Ring.intCast_ofNat n

@[simp, norm_cast] theorem intCast_neg : ((-z : Int) : K) = -z := Ring.intCast_neg z
@[simp, norm_cast] theorem intCast_add : ((y + z : Int) : K) = y + z := Ring.intCast_add y z
@[simp, norm_cast] theorem intCast_sub : ((y - z : Int) : K) = y - z := Ring.intCast_sub y z
@[simp, norm_cast] theorem intCast_mul : ((y * z : Int) : K) = y * z := Ring.intCast_mul y z
@[simp, norm_cast] theorem intCast_pow : ((z ^ n : Int) : K) = z ^ n := Ring.intCast_pow z n

variable {y z n}

/-- The cast of integers keeps and reflects `<`. -/
@[simp, norm_cast] theorem intCast_lt : (y : K) < z ↔ y < z := by
  refine ⟨OrderedRing.lt_of_intCast_lt_intCast y z, fun h => ?_⟩
  rw [← sub_pos, ← intCast_sub]
  exact OrderedRing.pos_intCast_of_pos _ (by omega)

/-- The cast of integers keeps and reflects `≤`. -/
@[simp, norm_cast] theorem intCast_le : (y : K) ≤ z ↔ y ≤ z := by
  rw [← not_lt, intCast_lt, Int.not_lt]

/-- The cast of integers is injective. -/
@[simp, norm_cast] theorem intCast_inj : (y : K) = z ↔ y = z := by
  rw [← Std.le_antisymm_iff, intCast_le, intCast_le, Std.le_antisymm_iff]

/-- A nonnegative integer has a nonnegative cast. -/
theorem intCast_nonneg (h : 0 ≤ z) : (0 : K) ≤ z := OrderedRing.nonneg_intCast_of_nonneg z h

/-- A positive integer has a positive cast. -/
theorem intCast_pos (h : 0 < z) : (0 : K) < z := OrderedRing.pos_intCast_of_pos z h

/-- The cast of a difference of natural numbers, when it is not cut off at zero. -/
@[norm_cast] theorem natCast_sub {m : Nat} (h : n ≤ m) : ((m - n : Nat) : K) = m - n := by
  rw [← intCast_natCast, Int.natCast_sub h, intCast_sub, intCast_natCast, intCast_natCast]

end Formal
