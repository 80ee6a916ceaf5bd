module

public import Formal.Foundation.Order.Cast
public import Formal.Foundation.Real.Rational

/-!
# The cast of rationals as a coercion

`(q : K)` is `ratCast q`, and `push_cast`, `norm_cast` and `exact_mod_cast` move it.
-/

@[expose] public section

namespace Formal

variable {K : Type} [OrderedField K] {p q : Rat}

attribute [coe] ratCast

instance (priority := 100) OrderedField.ratCoe : CoeTail Rat K := ⟨ratCast⟩

/-- The cast of rationals is injective. -/
@[norm_cast] theorem ratCast_inj : (p : K) = q ↔ p = q := by
  rw [← Std.le_antisymm_iff, ratCast_le, ratCast_le, Std.le_antisymm_iff]

@[norm_cast] theorem ratCast_intCast (z : Int) : ((z : Rat) : K) = z := by simp [ratCast]

@[norm_cast] theorem ratCast_ofNat (n : Nat) :
    ((no_index (OfNat.ofNat n) : Rat) : K) = OfNat.ofNat n :=
  (ratCast_natCast n).trans (natCast_ofNat n)

@[norm_cast] theorem ratCast_neg (q : Rat) : ((-q : Rat) : K) = -q := by
  rw [← zero_sub, ratCast_sub, ratCast_zero, zero_sub]

@[norm_cast] theorem ratCast_inv (q : Rat) : ((q⁻¹ : Rat) : K) = (q : K)⁻¹ := by
  rw [← one_mul q⁻¹, ← div_eq_mul_inv, ratCast_div, ratCast_one, div_eq_mul_inv, one_mul]

@[norm_cast] theorem ratCast_pow (q : Rat) (n : Nat) : ((q ^ n : Rat) : K) = (q : K) ^ n := by
  induction n with
  | zero => rw [pow_zero, pow_zero, ratCast_one]
  | succ n ih => rw [pow_succ, pow_succ, ratCast_mul, ih]

@[norm_cast] theorem ratCast_ofScientific (m : Nat) (negative : Bool) (e : Nat) :
    ((OfScientific.ofScientific m negative e : Rat) : K) =
      OfScientific.ofScientific m negative e := by
  rw [ofScientific_def, ofScientific_def]
  split <;> simp only [ratCast_div, ratCast_mul, ratCast_pow, ratCast_ofNat, ratCast_natCast]

@[norm_cast] theorem ratCast_abs (q : Rat) : ((|q| : Rat) : K) = |(q : K)| := by
  simp only [abs_def, ← ratCast_zero (K := K), ratCast_le, apply_ite ratCast, ratCast_neg]

attribute [norm_cast] ratCast_natCast ratCast_zero ratCast_one ratCast_add ratCast_sub ratCast_mul
  ratCast_div ratCast_le ratCast_lt

end Formal
