module

public import Formal.Foundation.Finite.Sum
public import Formal.Foundation.Real.RatCast

/-!
# The count, sum and sum of squares of a sample

These three numbers are all that the bets on a mean read, so no result depends on the order of the
sample.
-/

@[expose] public section

namespace Formal

/-- A summary of some numbers. -/
structure Moments (R : Type) where
  /-- How many there are. -/
  count : Nat
  /-- Their sum. -/
  total : R
  /-- The sum of their squares. -/
  squares : R

namespace Moments

variable {R : Type} [OrderedField R] {n : Nat}

/-- The summary of the numbers `x i`. -/
def of (x : Fin n → R) : Moments R := ⟨n, ∑ i, x i, ∑ i, x i ^ 2⟩

/-- The summary of the negated numbers. -/
def neg (m : Moments R) : Moments R := ⟨m.count, -m.total, m.squares⟩

/-- The summary with one more number. -/
def push (m : Moments R) (x : R) : Moments R := ⟨m.count + 1, m.total + x, m.squares + x ^ 2⟩

/-- A rational summary, in another field. -/
def cast (R : Type) [OrderedField R] (m : Moments Rat) : Moments R :=
  ⟨m.count, ratCast m.total, ratCast m.squares⟩

/-- $\sum_i (x_i - \mu)$. -/
def excess (m : Moments R) (μ : R) : R := m.total - m.count * μ

/-- $\sum_i (x_i - \mu)^2$. -/
def spread (m : Moments R) (μ : R) : R := m.squares - 2 * μ * m.total + m.count * μ ^ 2

theorem excess_of (x : Fin n → R) (μ : R) : (of x).excess μ = ∑ i, (x i - μ) := by
  rw [sum_sub_distrib, sum_const]
  rfl

theorem spread_of (x : Fin n → R) (μ : R) : (of x).spread μ = ∑ i, (x i - μ) ^ 2 := by
  have expand (i : Fin n) : (x i - μ) ^ 2 = x i ^ 2 - 2 * μ * x i + μ ^ 2 := by deduce
  rw [sum_congr expand, sum_add_distrib, sum_sub_distrib, ← mul_sum, sum_const]
  rfl

theorem of_neg (x : Fin n → R) : of (fun i => -x i) = (of x).neg := by
  have square (i : Fin n) : (-x i) ^ 2 = x i ^ 2 := by deduce
  simp only [of, neg, square, sum_neg_distrib]

@[simp] theorem excess_neg (m : Moments R) (μ : R) : m.neg.excess (-μ) = -m.excess μ := by
  simp only [excess, neg]
  deduce

@[simp] theorem spread_neg (m : Moments R) (μ : R) : m.neg.spread (-μ) = m.spread μ := by
  simp only [spread, neg]
  deduce

theorem excess_push (m : Moments R) (x μ : R) : (m.push x).excess μ = m.excess μ + (x - μ) := by
  simp only [excess, push, natCast_add, natCast_one]
  deduce

theorem spread_push (m : Moments R) (x μ : R) :
    (m.push x).spread μ = m.spread μ + (x - μ) ^ 2 := by
  simp only [spread, push, natCast_add, natCast_one]
  deduce

theorem neg_push (m : Moments R) (x : R) : (m.push x).neg = m.neg.push (-x) := by
  simp only [neg, push, mk.injEq, true_and]
  constructor <;> deduce

@[simp] theorem neg_neg (m : Moments R) : m.neg.neg = m := by simp [neg]

theorem cast_neg (m : Moments Rat) : m.neg.cast R = (m.cast R).neg := by
  simp only [cast, neg, ratCast_neg]

@[norm_cast] theorem ratCast_excess (m : Moments Rat) (μ : Rat) :
    ((m.excess μ : Rat) : R) = (m.cast R).excess μ := by
  simp only [excess, cast, ratCast_sub, ratCast_mul, ratCast_natCast]

@[norm_cast] theorem ratCast_spread (m : Moments Rat) (μ : Rat) :
    ((m.spread μ : Rat) : R) = (m.cast R).spread μ := by
  simp only [spread, cast, ratCast_sub, ratCast_add, ratCast_mul, ratCast_pow, ratCast_natCast,
    ratCast_ofNat]

end Moments

end Formal
