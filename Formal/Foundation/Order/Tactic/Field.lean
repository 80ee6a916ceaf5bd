module

public import Formal.Foundation.Order.Tactic.Positivity

/-!
# `field_simp` and `linear_combination`

Both bring a goal into a form that `ring` can finish. The first clears its denominators, and the
second subtracts multiples of hypotheses from it.
-/

@[expose] public section

set_option compiler.extract_closed false -- Macros then expand faster.

namespace Formal.Tactic

open Lean.Parser.Tactic

/-- Clears the denominators of an equation or an inequality, and closes an equation if `ring` then
does. `positivity` must show that each denominator is nonzero, or positive for an inequality.
`field_simp [h]` gives it a fact, and `field_simp at h` works on a hypothesis. -/
scoped syntax "field_simp" (" [" term,* "]")? (location)? : tactic

scoped macro_rules | `(tactic| field_simp $[[$facts,*]]? $[$place]?) => do
  let facts := (facts.map (·.getElems)).getD #[]
  let clear ← `(tactic|
    simp (disch := (have_all [$facts,*]; positivity_core)) only [inv_eq_one_div, ← neg_div,
      div_mul_eq_mul_div, mul_div_assoc', div_div, div_div_eq_mul_div, div_pow, div_add', add_div',
      div_sub', sub_div', div_self, mul_div_cancel_left₀, mul_div_cancel_right₀, mul_div_mul_left,
      mul_div_mul_right, div_eq_iff, eq_div_iff, div_le_iff, le_div_iff, div_lt_iff, lt_div_iff,
      ne_eq, ge_iff_le, gt_iff_lt, one_mul, mul_one, zero_mul, one_pow, div_one, le_refl] $(place)?)
  if place.isSome then return clear
  -- Where both sides apply the same function, its arguments may be equal as fractions.
  let inside ← `(tactic|
    (with_reducible refine congrArg _ ?_) <;> (try $clear:tactic) <;> ring)
  `(tactic| first
    | $clear:tactic <;> try first | ring | $inside:tactic
    | $inside:tactic
    | fail "field_simp found no denominator that it could clear:")

namespace LinearCombination

variable {K : Type} [OrderedField K] {a b l r : K}

theorem eq {R : Type} [CommRing R] {a b l r : R} (k : R) (h : a = b) (rest : l - k * (a - b) = r) :
    l = r := by
  subst h rest
  ring

theorem le_of_eq (k : K) (h : a = b) (rest : l - k * (a - b) ≤ r) : l ≤ r := by simpa [h] using rest
theorem lt_of_eq (k : K) (h : a = b) (rest : l - k * (a - b) < r) : l < r := by simpa [h] using rest

theorem le_of_le (k : K) (h : a ≤ b) (hk : 0 ≤ k) (rest : l - k * (a - b) ≤ r) : l ≤ r := by
  linarith [mul_le_mul_of_nonneg_left h hk]

theorem lt_of_le (k : K) (h : a ≤ b) (hk : 0 ≤ k) (rest : l - k * (a - b) < r) : l < r := by
  linarith [mul_le_mul_of_nonneg_left h hk]

theorem lt_of_lt (k : K) (h : a < b) (hk : 0 < k) (rest : l - k * (a - b) ≤ r) : l < r := by
  linarith [mul_lt_mul_of_pos_left h hk]

end LinearCombination

/-- `subtract_multiple (k) e` subtracts `k` times the combination `e` from the goal. -/
scoped syntax "subtract_multiple " "(" term ") " term : tactic

scoped macro_rules
  | `(tactic| subtract_multiple ($k) $e) => match e with
    | `(($x)) => `(tactic| subtract_multiple ($k) $x)
    | `(-$x) => `(tactic| subtract_multiple (-$k) $x)
    | `($x + $y) => `(tactic| (subtract_multiple ($k) $x; subtract_multiple ($k) $y))
    | `($x - $y) => `(tactic| (subtract_multiple ($k) $x; subtract_multiple (-$k) $y))
    | `($x / $y) => `(tactic| subtract_multiple ($k / $y) $x)
    | `($x * $y) =>
      `(tactic| first | subtract_multiple ($k * $x) $y | subtract_multiple ($k * $y) $x)
    | h => `(tactic| first
      | refine LinearCombination.eq $k $h ?_
      | refine LinearCombination.le_of_eq $k $h ?_
      | refine LinearCombination.lt_of_eq $k $h ?_
      | refine LinearCombination.lt_of_lt $k $h (by positivity) ?_
      | refine LinearCombination.le_of_le $k $h (by positivity) ?_
      | refine LinearCombination.lt_of_le $k $h (by positivity) ?_
      | refine LinearCombination.le_of_le $k (le_of_lt $h) (by positivity) ?_
      | refine LinearCombination.lt_of_le $k (le_of_lt $h) (by positivity) ?_
      | fail "linear_combination needs equations, or inequalities with nonnegative coefficients:")

/-- `linear_combination c * h + 2 * k` proves a goal that differs from this combination of
hypotheses by an identity of rings. If the goal is an inequality, the hypotheses may be too. -/
scoped macro "linear_combination" combination:(ppSpace colGt term)? : tactic => do
  let subtract ← combination.mapM fun e => `(tactic| subtract_multiple (1) $e)
  `(tactic| focus
    $(subtract.getD (← `(tactic| skip))):tactic
    first
    | ring
    | (clear_hypotheses; linarith_core)
    | fail "linear_combination left this goal, which is no identity:")

end Formal.Tactic
