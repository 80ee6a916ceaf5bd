module

public import Formal.Foundation.Calculus.LogisticLoss

/-!
# The slope of the logistic loss

Its derivative is `sigmoid m - 1`, and its second derivative lies in `[0, 1/4]`. A line whose slope
is rounded towards the nearer asymptote stays below the loss, but for the rounding
(`logisticLoss_tangent`).
-/

@[expose] public section

namespace Formal

open Tactic

variable {ℝ : Type} [Reals ℝ]

/-- The derivative of the loss. -/
theorem hasDerivAt_logisticLoss (m : ℝ) : HasDerivAt logisticLoss (sigmoid m - 1) m := by
  rw [show logisticLoss = fun m : ℝ => log (1 + exp m) - m from funext fun m => by
    have flipped := logisticLoss_neg m
    rw [logisticLoss, neg_neg] at flipped
    linarith only [flipped]]
  exact (hasDerivAt_log_one_add_exp m).sub (hasDerivAt_id m)

/-- The second derivative of the loss is at most `1/4`. -/
theorem deriv_sigmoid_le (m : ℝ) : exp m / (1 + exp m) ^ 2 ≤ 1 / 4 := by
  rw [div_le_iff (pow_pos (one_add_exp_pos m) 2)]
  linarith only [sq_nonneg (1 - exp m)]

/-- The line through the loss at `m` with the slope `-s`, lowered by `ε`, lies below the loss, if
the odds of `s` are just below `exp (-m)`. -/
theorem logisticLoss_tangent {m s ε : ℝ} (hs : 0 ≤ s) (below : s ≤ exp (-m) * (1 - s))
    (close : exp (-m) * (1 - s) ≤ s + ε) (u : ℝ) :
    logisticLoss m - s * (u - m) - ε ≤ logisticLoss u := by
  have proper : 0 < 1 - s := not_le.1 fun large => by
    linarith only [below, large, mul_le_mul_of_nonneg_left large (exp_nonneg (-m))]
  have convex := exp_convex hs (by linarith only [proper]) (m - u) 0
  rw [mul_zero, add_zero, exp_zero] at convex
  have split : exp (-u) = exp (-m) * exp (m - u) := by rw [← exp_add]; exact congrArg exp (by ring)
  have there : s * (m - u) ≤ log ((1 + exp (-u)) * (1 - s)) := by
    rw [le_log_iff_exp_le (mul_pos (one_add_exp_pos _) proper), split]
    linarith only [convex, mul_le_mul_of_nonneg_right below (exp_nonneg (m - u))]
  have here : log ((1 + exp (-m)) * (1 - s)) ≤ ε := by
    rw [log_le_iff_le_exp (mul_pos (one_add_exp_pos _) proper)]
    linarith only [close, add_one_le_exp ε]
  rw [log_mul (one_add_exp_pos _) proper] at here there
  rw [logisticLoss, logisticLoss]
  linarith only [here, there]

end Formal
