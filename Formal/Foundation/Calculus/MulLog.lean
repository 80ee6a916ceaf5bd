module

public import Formal.Foundation.Calculus.Log
import Formal.Foundation.Order.Tactic

/-!
# The function `x * log x`

It is continuous at `0`, where it is `0`. The two inequalities at the end compare `log` at the
middle of an interval with its ends, and drive Stirling-type bounds.
-/

@[expose] public section

namespace Formal

open Formal.Tactic
open Set

variable {ℝ : Type} [Reals ℝ] {x c h : ℝ}

/-- `log` lies below its tangent at `c`. -/
theorem log_le_tangent (hx : 0 < x) (hc : 0 < c) : log x ≤ log c + x / c - 1 := by
  have tangent := add_one_le_exp (log (x / c))
  rw [exp_log (div_pos hx hc), log_div hx hc] at tangent
  deduce [tangent]

/-- `log` grows more slowly than any line. -/
theorem exists_log_le_mul_add {ε : ℝ} (hε : 0 < ε) : ∃ c, ∀ x > 0, log x ≤ ε * x + c :=
  ⟨log (1 / ε) - 1, fun x hx => le_trans (log_le_tangent hx (div_pos zero_lt_one hε))
    (le_of_eq (by ring))⟩

private theorem mul_log_of_nonpos (hx : ¬0 < x) : x * log x = 0 := by
  rw [log, invFunOn_of_notMem (by rwa [image_exp]), mul_zero]

theorem continuousAt_mul_log (hx : 0 ≤ x) : ContinuousAt (fun y => y * log y) x := by
  by_cases pos : 0 < x
  · exact (continuousAt_id x).mul (continuousAt_log pos)
  obtain rfl : x = 0 := le_antisymm (not_lt.1 pos) hx
  have id := continuousAt_id (0 : ℝ)
  refine Filter.hasLimit_of_bounds (l := nhds (0 : ℝ)) (fun b below => ?_) fun b above => ?_
  all_goals simp only [zero_mul] at *
  · have hc : 0 < -b / 2 := by deduce [below]
    refine ((id.mul (continuousAt_const (log (-b / 2) + 1) 0)).hasLimit.eventually_gt (b := b / 2)
      (by deduce [below])).mono fun y near => ?_
    by_cases hy : 0 < y
    · have tangent := mul_le_mul_of_nonneg_left (log_le_tangent hc hy) (le_of_lt hy)
      rw [mul_sub, mul_add, mul_div_cancel _ (ne_of_gt hy)] at tangent
      deduce [tangent, near]
    · rwa [mul_log_of_nonpos hy]
  · refine ((id.mul id).hasLimit.eventually_lt (b := b) (by simpa using above)).mono
      fun y near => ?_
    by_cases hy : 0 < y
    · have tangent := mul_le_mul_of_nonneg_left (log_le_tangent hy zero_lt_one) (le_of_lt hy)
      rw [log_one, div_one] at tangent
      deduce [tangent, near, hy]
    · rwa [mul_log_of_nonpos hy]

private theorem hasDerivAt_sub (c u : ℝ) : HasDerivAt (fun u => c - u) (-1) u :=
  ((hasDerivAt_const u c).sub (hasDerivAt_id u)).congr_deriv (zero_sub 1)

/-- The integral of `log` from `c - h` to `c + h` is at most `2 h log c`. -/
theorem mul_log_sub_mul_log_le (pos : 0 < h) (inside : h < c) :
    (c + h) * log (c + h) - (c - h) * log (c - h) - 2 * h ≤ 2 * h * log c := by
  have range (u : ℝ) (hu : u ∈ Icc 0 h) : 0 < c + u ∧ 0 < c - u := by deduce [hu.1, hu.2, inside]
  have up (u : ℝ) := (hasDerivAt_id u).const_add c
  obtain ⟨u, hu, slope⟩ := exists_hasDerivAt_eq_slope pos
    (f := fun u => (c + u) * log (c + u) - (c - u) * log (c - u))
    (f' := fun u => log (c + u) + log (c - u) + 2) fun u hu =>
    (((up u).mul ((up u).log (range u hu).1)).sub
      ((hasDerivAt_sub c u).mul ((hasDerivAt_sub c u).log (range u hu).2))).congr_deriv
      (by rw [mul_div_cancel _ (ne_of_gt (range u hu).1),
        mul_div_cancel _ (ne_of_gt (range u hu).2)]; deduce)
  obtain ⟨right, left⟩ := range u ⟨le_of_lt hu.1, le_of_lt hu.2⟩
  have hc := lt_trans pos inside
  have concave : log (c + u) + log (c - u) ≤ log c + log c := by
    rw [← log_mul right left, ← log_mul hc hc]
    exact log_le_log (mul_pos right left) (by deduce [sq_nonneg u])
  simp only [add_zero, sub_zero] at slope
  deduce [slope, mul_le_mul_of_nonneg_right concave (le_of_lt pos)]

/-- The integral of `1 / x` from `c - h` to `c + h` is at least `2 h / c`. -/
theorem le_mul_log_sub_log (pos : 0 < h) (inside : h < c) :
    2 * h ≤ c * (log (c + h) - log (c - h)) := by
  have range (u : ℝ) (hu : u ∈ Icc 0 h) : 0 < c + u ∧ 0 < c - u := by deduce [hu.1, hu.2, inside]
  obtain ⟨u, hu, slope⟩ := exists_hasDerivAt_eq_slope pos
    (f := fun u => log (c + u) - log (c - u)) (f' := fun u => 1 / (c + u) - -1 / (c - u))
    fun u hu => (((hasDerivAt_id u).const_add c).log (range u hu).1).sub
      ((hasDerivAt_sub c u).log (range u hu).2)
  obtain ⟨right, left⟩ := range u ⟨le_of_lt hu.1, le_of_lt hu.2⟩
  simp only [add_zero, sub_zero, sub_self] at slope
  rw [slope]
  have common : 1 / (c + u) - -1 / (c - u) = 2 * c / ((c + u) * (c - u)) := by
    deduce [ne_of_gt right, ne_of_gt left]
  rw [common, div_mul_eq_mul_div, mul_div_assoc', le_div_iff (mul_pos right left)]
  deduce [mul_nonneg (le_of_lt pos) (sq_nonneg u)]

end Formal
