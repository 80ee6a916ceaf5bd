module

public import Formal.Foundation.Order.Inequalities
import Formal.Foundation.Order.Tactic

/-!
# Fractions that the kernel computes with

The ends of an interval are fractions `(plus - minus) / den` of natural numbers. The kernel hands
`Nat.add`, `Nat.mul` and their kin to GMP, but unfolds `Int`, `Rat` and every instance step by step.
So the definitions call those functions by name, never branch on a sign that they can carry along,
and never reduce to lowest terms. `Fraction.down` and `Fraction.up` keep the numbers short.
-/

@[expose] public section

namespace Formal.Interval

open Formal.Tactic

/-- The number `(plus - minus) / den`. -/
structure Fraction where
  /-- What the numerator adds. -/
  plus : Nat
  /-- What the numerator takes away. -/
  minus : Nat
  /-- The denominator. -/
  den : Nat
  /-- The denominator is not zero. -/
  den_pos : 0 < den

/-- The quotient `a / b`, rounded up. -/
def ceilDiv (a b : Nat) : Nat := (a.add (b.sub 1)).div b

variable {K : Type} [OrderedField K]

theorem inv_le_inv {a b : K} (ha : 0 < a) (h : a ≤ b) : b⁻¹ ≤ a⁻¹ := by
  simpa only [div_eq_mul_inv, one_mul] using div_le_div_of_nonneg_left zero_le_one ha h

theorem natCast_div_le (a : Nat) {b : Nat} (hb : 0 < b) : ((a.div b : Nat) : K) ≤ a / b := by
  rw [le_div_iff (natCast_pos hb), ← natCast_mul, natCast_le]
  exact Nat.div_mul_le_self a b

theorem div_le_ceilDiv (a : Nat) {b : Nat} (hb : 0 < b) : (a / b : K) ≤ ceilDiv a b := by
  rw [div_le_iff (natCast_pos hb), ← natCast_mul, natCast_le]
  have := Nat.lt_div_mul_add (a := a + (b - 1)) hb
  show a ≤ (a + (b - 1)) / b * b
  omega

namespace Fraction

/-- The fraction as a member of `K`. -/
def value (K : Type) [OrderedField K] (x : Fraction) : K := (x.plus - x.minus) / x.den

/-- A natural number as a fraction. -/
def ofNat (n : Nat) : Fraction := ⟨n, 0, 1, Nat.one_pos⟩

/-- The exact negative. -/
def neg (x : Fraction) : Fraction := ⟨x.minus, x.plus, x.den, x.den_pos⟩

/-- The exact sum. -/
def add (x y : Fraction) : Fraction :=
  ⟨(x.plus.mul y.den).add (y.plus.mul x.den), (x.minus.mul y.den).add (y.minus.mul x.den),
    x.den.mul y.den, Nat.mul_pos x.den_pos y.den_pos⟩

/-- The exact product. -/
def mul (x y : Fraction) : Fraction :=
  ⟨(x.plus.mul y.plus).add (x.minus.mul y.minus), (x.plus.mul y.minus).add (x.minus.mul y.plus),
    x.den.mul y.den, Nat.mul_pos x.den_pos y.den_pos⟩

/-- The numerator, or `0` if it is negative. -/
def num (x : Fraction) : Nat := x.plus.sub x.minus

/-- The exact inverse of a positive fraction. -/
def inv (x : Fraction) : Fraction := ⟨x.den, 0, (x.num.sub 1).succ, Nat.succ_pos _⟩

/-- Whether `x ≤ y`. -/
def le (x y : Fraction) : Bool :=
  ((x.plus.mul y.den).add (y.minus.mul x.den)).ble ((y.plus.mul x.den).add (x.minus.mul y.den))

/-- Whether `0 ≤ x`. -/
def nonneg (x : Fraction) : Bool := x.minus.ble x.plus

/-- Whether `0 < x`. -/
def pos (x : Fraction) : Bool := x.minus.succ.ble x.plus

/-- The smaller of two fractions. -/
def min (x y : Fraction) : Fraction := bif x.le y then x else y

/-- The larger of two fractions. -/
def max (x y : Fraction) : Fraction := bif x.le y then y else x

/-- Rounds down to a fraction with the denominator `d + 1`. -/
def downTo (x : Fraction) (d : Nat) : Fraction :=
  ⟨(x.num.mul d.succ).div x.den, ceilDiv (x.neg.num.mul d.succ) x.den, d.succ, d.succ_pos⟩

/-- Rounds down to about `p` significant bits. It is exact if the numerator or the denominator is
below `2 ^ p`. -/
def down (p : Nat) (x : Fraction) : Fraction :=
  bif (x.den.shiftRight p).beq 0 then ⟨x.plus.sub x.minus, x.minus.sub x.plus, x.den, x.den_pos⟩
  else
    let shorter := x.den.sub (x.den.sub (x.num.add x.neg.num))
    x.downTo ((x.den.div (shorter.shiftRight p).succ).sub 1)

/-- Rounds up to about `p` significant bits. -/
def up (p : Nat) (x : Fraction) : Fraction := (x.neg.down p).neg

variable (x y : Fraction)

theorem natCast_den_pos : (0 : K) < x.den := natCast_pos x.den_pos

@[simp] theorem value_mk (n d : Nat) (h : 0 < d) : value K ⟨n, 0, d, h⟩ = n / d := by
  simp only [value, natCast_zero, sub_zero]

@[simp] theorem value_ofNat (n : Nat) : (ofNat n).value K = n := by simp [ofNat]

@[simp] theorem value_neg : x.neg.value K = -x.value K := by
  simp only [value, neg]
  rw [div_eq_mul_inv, div_eq_mul_inv, ← neg_mul, neg_sub]

@[simp] theorem value_add : (x.add y).value K = x.value K + y.value K := by
  simp only [value, add, Nat.add_eq, Nat.mul_eq, natCast_add, natCast_mul]
  deduce [ne_of_gt (x.natCast_den_pos (K := K)), ne_of_gt (y.natCast_den_pos (K := K))]

@[simp] theorem value_mul : (x.mul y).value K = x.value K * y.value K := by
  simp only [value, mul, Nat.add_eq, Nat.mul_eq, natCast_add, natCast_mul, div_eq_mul_inv,
    mul_inv]
  ring

theorem le_iff (K : Type) [OrderedField K] : x.le y ↔ x.value K ≤ y.value K := by
  rw [value, value, div_le_div_iff x.natCast_den_pos y.natCast_den_pos, le, Nat.ble_eq,
    ← natCast_le (K := K)]
  simp only [Nat.add_eq, Nat.mul_eq, natCast_add, natCast_mul]
  grind only

theorem nonneg_iff (K : Type) [OrderedField K] : x.nonneg ↔ 0 ≤ x.value K := by
  rw [value, le_div_iff x.natCast_den_pos, zero_mul, sub_nonneg, natCast_le, nonneg, Nat.ble_eq]

theorem pos_iff (K : Type) [OrderedField K] : x.pos ↔ 0 < x.value K := by
  rw [value, lt_div_iff x.natCast_den_pos, zero_mul, sub_pos, natCast_lt, pos, Nat.ble_eq]
  rfl

@[simp] theorem value_min : (x.min y).value K = Min.min (x.value K) (y.value K) := by
  simp only [min, min_def, cond_eq_ite, le_iff x y K, apply_ite (value K)]

@[simp] theorem value_max : (x.max y).value K = Max.max (x.value K) (y.value K) := by
  simp only [max, max_def, cond_eq_ite, le_iff x y K, apply_ite (value K)]

theorem value_eq_num_sub : x.value K = (x.num - x.neg.num) / x.den := by
  have same : x.plus + x.neg.num = x.num + x.minus := by
    simp only [num, neg, Nat.sub_eq]
    rw [Nat.add_comm, Nat.sub_add_eq_max, Nat.sub_add_eq_max, Nat.max_comm]
  rw [← natCast_inj (K := K), natCast_add, natCast_add] at same
  exact congrArg (· / (x.den : K)) (by linear_combination same)

variable {x}

theorem value_of_nonneg (h : 0 ≤ x.value K) : x.value K = x.num / x.den := by
  have none : x.neg.num = 0 := Nat.sub_eq_zero_of_le (Nat.le_of_ble_eq_true ((x.nonneg_iff K).2 h))
  rw [value_eq_num_sub, none, natCast_zero, sub_zero]

theorem value_inv (h : 0 < x.value K) : x.inv.value K = (x.value K)⁻¹ := by
  have positive := Nat.le_of_ble_eq_true ((x.pos_iff K).2 h)
  have same : (x.num.sub 1).succ = x.num :=
    Nat.succ_pred_eq_of_pos (Nat.sub_pos_of_lt (m := x.minus) positive)
  rw [inv, value_mk, same, value_of_nonneg (le_of_lt h), div_eq_mul_inv, div_eq_mul_inv,
    mul_inv, inv_inv, mul_comm]

variable (x)

private theorem downTo_le (d : Nat) : (x.downTo d).value K ≤ x.value K := by
  have below := natCast_div_le (K := K) (x.num * d.succ) x.den_pos
  have above := div_le_ceilDiv (K := K) (x.neg.num * d.succ) x.den_pos
  rw [natCast_mul] at below above
  rw [x.value_eq_num_sub, value, div_le_iff (natCast_den_pos _)]
  simp only [downTo, Nat.mul_eq]
  grind only

theorem down_le (p : Nat) : (x.down p).value K ≤ x.value K := by
  rw [down, cond_eq_ite]
  split
  · exact le_of_eq x.value_eq_num_sub.symm
  · exact x.downTo_le _

theorem le_up (p : Nat) : x.value K ≤ (x.up p).value K := by
  have below := x.neg.down_le (K := K) p
  rw [value_neg] at below
  rwa [up, value_neg, le_neg]

end Fraction

end Formal.Interval
