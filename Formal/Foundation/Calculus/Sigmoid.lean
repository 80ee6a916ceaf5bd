module

public import Formal.Foundation.Calculus.Log
import Formal.Foundation.Order.Tactic

/-!
# The logistic function

`sigmoid x = exp x / (1 + exp x)` maps the line onto `(0, 1)`. Its inverse is the log-odds.
-/

@[expose] public section

namespace Formal

open Formal.Tactic
open Set

variable {ℝ : Type} [Reals ℝ] {p : ℝ}

/-- The logistic function. -/
noncomputable def sigmoid (x : ℝ) : ℝ := exp x / (1 + exp x)

/-- The sigmoid's denominator is positive. -/
theorem one_add_exp_pos (x : ℝ) : 0 < 1 + exp x := by sign

/-- The complement of the sigmoid. -/
theorem one_sub_sigmoid (x : ℝ) : 1 - sigmoid x = 1 / (1 + exp x) := by
  rw [sigmoid, sub_eq_iff_eq_add, ← add_div,
    div_self (ne_of_gt (one_add_exp_pos x))]

/-- The sigmoid lies strictly between zero and one. -/
theorem sigmoid_mem_Ioo (x : ℝ) : sigmoid x ∈ Ioo 0 1 :=
  ⟨div_pos (exp_pos x) (one_add_exp_pos x), lt_of_sub_eq (by sign) (one_sub_sigmoid x)⟩

/-- The sigmoid undoes the log-odds. -/
theorem sigmoid_log_odds (hp : p ∈ Ioo 0 1) : sigmoid (log (p / (1 - p))) = p := by
  have := ne_of_lt hp.2
  rw [sigmoid, exp_log (div_pos hp.1 (sub_pos.2 hp.2))]
  deduce [this]

/-- The derivative of log(1 + eˣ) is the sigmoid. -/
theorem hasDerivAt_log_one_add_exp (x : ℝ) : HasDerivAt (fun x => log (1 + exp x)) (sigmoid x) x :=
  ((hasDerivAt_exp x).const_add 1).log (one_add_exp_pos x)

/-- The derivative of the sigmoid. -/
theorem hasDerivAt_sigmoid (x : ℝ) : HasDerivAt sigmoid (exp x / (1 + exp x) ^ 2) x :=
  ((hasDerivAt_exp x).div ((hasDerivAt_exp x).const_add 1)
    (ne_of_gt (one_add_exp_pos x))).congr_deriv (congrArg (· / _) (by ring))

/-- The derivative of the sigmoid is continuous. -/
theorem continuousAt_deriv_sigmoid (x : ℝ) : ContinuousAt (fun x => exp x / (1 + exp x) ^ 2) x :=
  (continuousAt_exp x).div ((hasDerivAt_exp x).const_add 1).sq.continuousAt
    (ne_of_gt (pow_pos (one_add_exp_pos x) 2))

end Formal
