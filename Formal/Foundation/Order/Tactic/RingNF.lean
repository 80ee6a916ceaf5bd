module

public import Formal.Foundation.Order.Tactic.NormNum

/-!
# `ring_nf`

`simp` rewrites each polynomial into a sorted sum of terms `term m c`, with a sorted product of
powers `m` and a numeral `c`. The definitions here are the operations of the field under other
names, so that `simp` can tell what is already in normal form. A second pass restores the notation.
-/

@[expose] public section

set_option compiler.extract_closed false -- Macros then expand faster.

namespace Formal.Tactic

namespace RingNF

open Numeral (num)

variable {K : Type} [OrderedField K] {a b c d x y z : K} {p : Int} {q m n : Nat}

/-- A whole polynomial in normal form. -/
def normal (x : K) : K := x
/-- An operand, which is a polynomial in normal form or else an atom. -/
def operand (a : K) : K := a
/-- A sum of terms. -/
def plus (x y : K) : K := x + y
/-- A product of polynomials, which is still to be multiplied out. -/
def expand (x y : K) : K := x * y
/-- A monomial with its coefficient. -/
def term (x c : K) : K := x * c
/-- A product of monomials. -/
def times (x y : K) : K := x * y
/-- A power of an atom. -/
def power (a : K) (n : Nat) : K := a ^ n
/-- The empty monomial. -/
def unit : K := 1
/-- The reciprocal of an atom or of a sum. -/
def recip (a : K) : K := a⁻¹
/-- The reciprocal of a polynomial, which is still to be moved inwards. -/
def invert (x : K) : K := x⁻¹

attribute [local simp] normal operand plus expand term times power unit recip invert

private theorem num_one : (num 1 1 : K) = 1 := by simp [num]
private theorem num_neg_one : (num (-1) 1 : K) = -1 := by simp [num]
private theorem num_zero : (num 0 q : K) = 0 := by simp [num]

attribute [local simp] num_one num_neg_one num_zero

/-! ## How each operation is read -/

theorem read_add : a + b = normal (plus (operand a) (operand b)) := rfl
theorem read_mul : a * b = normal (expand (operand a) (operand b)) := rfl
theorem read_neg : -a = normal (expand (operand a) (term unit (num (-1) 1))) := by simp [mul_neg]
theorem read_inv : a⁻¹ = normal (invert (operand a)) := rfl
theorem read_atom : operand a = term (power a 1) (num 1 1) := by simp

omit [OrderedField K] in
theorem read_normal : operand (normal x) = x := rfl

theorem read_num : operand (num p q : K) = term unit (num p q) := by simp

theorem read_pow : a ^ (no_index (OfNat.ofNat n) : Nat) = if n = 0 then 1 else a ^ (n - 1) * a := by
  cases n
  · exact pow_zero a
  · exact pow_succ a _

/-! ## Terms and factors are sorted, and like ones are collected -/

/-- Two monomials, for `simp` to sort. -/
def pair (x y : K) : K := x + y

/-- `simp` proves `Precedes y (pair x y)` only if `y` comes before `x` in its order of terms. It
would take exponential time to compare whole polynomials in that order. -/
def Precedes (_ _ : K) : Prop := True

theorem precedes : Precedes y (pair y x) ↔ True := Iff.rfl
theorem pair_comm : pair x y = pair y x := add_comm x y
theorem pair_self : pair x x = plus x x := rfl

theorem plus_comm (_ : Precedes y (pair x y)) :
    plus (term x c) (term y d) = plus (term y d) (term x c) := add_comm _ _

theorem plus_left_comm (_ : Precedes y (pair x y)) :
    plus (term x c) (plus (term y d) z) = plus (term y d) (plus (term x c) z) := add_left_comm _ _ _

theorem plus_assoc : plus (plus x y) z = plus x (plus y z) := add_assoc x y z
theorem times_assoc : times (times x y) z = times x (times y z) := mul_assoc x y z
theorem times_comm : times x y = times y x := mul_comm x y
theorem times_left_comm : times x (times y z) = times y (times x z) := mul_left_comm x y z
theorem plus_like : plus (term x c) (term x d) = term x (c + d) := (mul_add x c d).symm
theorem times_like : times (power a m) (power a n) = power a (m + n) := (pow_add a m n).symm
theorem zero_plus : plus (term x (num 0 q)) z = z := by simp
theorem plus_zero : plus z (term x (num 0 q)) = z := by simp
theorem unit_times : times unit x = x := one_mul x
theorem times_unit : times x unit = x := mul_one x

theorem plus_like_left : plus (term x c) (plus (term x d) z) = plus (term x (c + d)) z := by
  rw [← plus_assoc, plus_like]

theorem times_like_left : times (power a m) (times (power a n) z) = times (power a (m + n)) z := by
  rw [← times_assoc, times_like]

/-! ## Products are multiplied out, and reciprocals move inwards as far as an atom or a sum -/

theorem expand_left : expand (plus x y) z = plus (expand x z) (expand y z) := add_mul x y z
theorem expand_right : expand z (plus x y) = plus (expand z x) (expand z y) := mul_add z x y

theorem expand_terms : expand (term x c) (term y d) = term (times x y) (c * d) := by
  simp only [expand, term, times]
  ring

theorem invert_term : invert (term x c) = term (invert x) c⁻¹ := mul_inv x c
theorem invert_times : invert (times x y) = times (invert x) (invert y) := mul_inv x y
theorem invert_power : invert (power a n) = power (recip a) n := (inv_pow a n).symm
theorem invert_unit : invert (unit : K) = unit := inv_one
theorem invert_plus : invert (plus x y) = term (power (recip (plus x y)) 1) (num 1 1) := by simp
theorem recip_recip : recip (recip a) = a := inv_inv a

/-! ## The notation is restored -/

/-- A term is written with its sign in front. -/
theorem write_term : term x (num p q) =
    if p = 0 then 0 else if p < 0 then -(x * num (-p) q) else x * num p q := by
  by_cases h : p = 0 <;> simp [h, ← Numeral.neg, mul_neg]

theorem write_sub : a + -b = a - b := (sub_eq_add_neg a b).symm

end RingNF

open Lean.Parser.Tactic RingNF in
/-- Writes each polynomial of an ordered field in a normal form, also inside other functions, and
closes the goal if it is then trivial. It takes `at`, as `simp` does. -/
scoped macro "ring_nf" place:(location)? : tactic => do
  let normalize ← `(tactic|
    simp_integers [Nat.mul_add, Nat.add_mul, Nat.mul_one, Nat.one_mul, Nat.mul_assoc, Nat.mul_comm,
        Nat.mul_left_comm, Nat.add_assoc, Nat.add_comm, Nat.add_left_comm, Int.mul_add, Int.add_mul,
        Int.mul_one, Int.one_mul, Int.mul_assoc, Int.mul_comm, Int.mul_left_comm, Int.add_assoc,
        Int.add_comm, Int.add_left_comm] $(place)? <;>
      simp_integers [Numeral.of_ofNat, Numeral.of_scientific, ↓Numeral.add, ↓Numeral.mul,
        ↓Numeral.inv, ↓Numeral.neg, Numeral.reduce, sub_eq_add_neg, div_eq_mul_inv, pow_add,
        read_add, read_mul, read_neg, read_inv, read_atom, ↓read_normal, ↓read_num, read_pow,
        plus_assoc, plus_comm, plus_left_comm, times_assoc, times_comm, times_left_comm, plus_like,
        plus_like_left, times_like, times_like_left, zero_plus, plus_zero, unit_times, times_unit,
        expand_left, expand_right, expand_terms, invert_term, invert_times, invert_power,
        invert_unit, invert_plus, recip_recip, precedes, pair_comm, pair_self] $(place)? <;>
      simp_integers [write_term, normal, plus, times, power, unit, recip] $(place)? <;>
      simp_integers [Numeral.write, natCast_ofNat, pow_one, mul_one, one_mul, ← add_assoc,
        ← mul_assoc] $(place)? <;>
      simp_integers [write_sub, le_refl] $(place)?)
  if place.isSome then return normalize
  `(tactic| first | ring | $normalize:tactic)

end Formal.Tactic
