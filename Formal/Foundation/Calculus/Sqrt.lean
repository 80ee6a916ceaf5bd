module

public import Formal.Foundation.Calculus.Inverse

/-!
# The square root

`sqrt x` is the nonnegative number whose square is `x` (`sq_sqrt`, `sqrt_sq`). The tactic `sign`
knows its sign.
-/

@[expose] public section

namespace Formal

open Set
open scoped NatExponent

variable {ℝ : Type} [Reals ℝ] {x y : ℝ}

/-- The nonnegative square root. It is `0` for a negative number. -/
noncomputable def sqrt (x : ℝ) : ℝ := invFunOn (· ^ 2) (Ici 0) x

private theorem mem_image_sq (hx : 0 ≤ x) : x ∈ (· ^ 2) '' Ici (0 : ℝ) := by
  obtain ⟨y, hy, root⟩ := intermediate_value (f := (· ^ 2)) (a := 0) (b := x + 1) (c := x)
    (by sign) (continuousOn_of_continuousAt fun y _ => (continuousAt_id y).hasLimit.pow 2)
    (by rwa [pow_two, mul_zero]) (by deduce [hx, sq_nonneg x])
  exact ⟨y, hy.1, root⟩

/-- Squaring undoes the root of a nonnegative number. -/
theorem sq_sqrt (hx : 0 ≤ x) : sqrt x ^ 2 = x := (invFunOn_spec (mem_image_sq hx)).2

/-- The root of a nonnegative number, times itself, is that number. -/
theorem mul_self_sqrt (hx : 0 ≤ x) : sqrt x * sqrt x = x := by rw [← pow_two, sq_sqrt hx]

/-- The root of a negative number is `0`. -/
theorem sqrt_of_neg (hx : x < 0) : sqrt x = 0 :=
  invFunOn_of_notMem fun ⟨y, _, root⟩ => not_le.2 hx (le_trans (sq_nonneg y) (le_of_eq root))

/-- A root is nonnegative. -/
theorem sqrt_nonneg (x : ℝ) : 0 ≤ sqrt x := by
  by_cases hx : 0 ≤ x
  · exact (invFunOn_spec (mem_image_sq hx)).1
  · exact le_of_eq (sqrt_of_neg (not_le.1 hx)).symm

/-- The root of a positive number is positive. -/
theorem sqrt_pos (hx : 0 < x) : 0 < sqrt x :=
  lt_of_le_of_ne (sqrt_nonneg x) fun zero => ne_of_lt hx (by
    rw [← mul_self_sqrt (le_of_lt hx), ← zero, mul_zero])

instance : Sign.Nonneg (sqrt x) := ⟨sqrt_nonneg x⟩

/-- A lower bound on a root, by squaring. -/
theorem le_sqrt_of_sq_le (h : x ^ 2 ≤ y) : x ≤ sqrt y :=
  le_of_sq_le_sq (by rwa [sq_sqrt (le_trans (sq_nonneg x) h)]) (sqrt_nonneg y)

/-- An upper bound on a root, by squaring. -/
theorem sqrt_le_left (hy : 0 ≤ y) : sqrt x ≤ y ↔ x ≤ y ^ 2 := by
  by_cases hx : 0 ≤ x
  · refine ⟨fun h => ?_, fun h => le_of_sq_le_sq (by rwa [sq_sqrt hx]) hy⟩
    calc x = sqrt x ^ 2 := (sq_sqrt hx).symm
      _ ≤ y ^ 2 := pow_le_pow_left (sqrt_nonneg x) h 2
  · rw [sqrt_of_neg (not_le.1 hx)]
    exact iff_of_true hy (le_trans (le_of_lt (not_le.1 hx)) (sq_nonneg y))

/-- The root undoes the square of a nonnegative number. -/
theorem sqrt_sq (hx : 0 ≤ x) : sqrt (x ^ 2) = x :=
  le_antisymm ((sqrt_le_left hx).2 (le_refl _)) (le_sqrt_of_sq_le (le_refl _))

/-- The root of a square is the absolute value. -/
theorem sqrt_sq_eq_abs (x : ℝ) : sqrt (x ^ 2) = |x| := by rw [← sq_abs, sqrt_sq (abs_nonneg x)]

/-- The root of zero is zero. -/
theorem sqrt_zero : sqrt (0 : ℝ) = 0 := by simpa [pow_two] using sqrt_sq (le_refl (0 : ℝ))

/-- The root of one is one. -/
@[simp] theorem sqrt_one : sqrt (1 : ℝ) = 1 := by simpa using sqrt_sq (zero_le_one (K := ℝ))

/-- The root is increasing. -/
theorem sqrt_le_sqrt (h : x ≤ y) : sqrt x ≤ sqrt y := by
  by_cases hx : 0 ≤ x
  · exact le_sqrt_of_sq_le (by rwa [sq_sqrt hx])
  · rw [sqrt_of_neg (not_le.1 hx)]
    exact sqrt_nonneg y

/-- The root of a product of nonnegative numbers. -/
theorem sqrt_mul (hx : 0 ≤ x) (hy : 0 ≤ y) : sqrt (x * y) = sqrt x * sqrt y := by
  rw [← sqrt_sq (x := sqrt x * sqrt y) (by sign), mul_pow, sq_sqrt hx, sq_sqrt hy]

end Formal
