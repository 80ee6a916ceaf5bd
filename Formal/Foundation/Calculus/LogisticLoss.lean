module

public import Formal.Foundation.Calculus.Sigmoid
public import Formal.Foundation.Calculus.Tactic

/-!
# The logistic loss

The loss `log (1 + exp (-m))` of the margin `m`. It is positive, lies above `-m`, and changes by no
more than the margin does.
-/

@[expose] public section

namespace Formal

open Tactic

variable {ℝ : Type} [Reals ℝ] {m m' d : ℝ}

/-- The log-loss of a prediction with the margin `m`. -/
noncomputable def logisticLoss (m : ℝ) : ℝ := log (1 + exp (-m))

/-- The loss is nonnegative. -/
theorem logisticLoss_nonneg (m : ℝ) : 0 ≤ logisticLoss m :=
  log_nonneg (by simpa only [add_zero] using add_le_add (le_refl 1) (exp_nonneg (-m)))

/-- Flipping the label adds the margin to the loss. -/
theorem logisticLoss_neg (m : ℝ) : logisticLoss (-m) = logisticLoss m + m := by
  have factor : 1 + exp m = (1 + exp (-m)) * exp m := by deduce [exp_mul_exp_neg m]
  rw [logisticLoss, neg_neg, factor, log_mul (one_add_exp_pos _) (exp_pos m), log_exp, logisticLoss]

/-- The loss lies above its asymptote. -/
theorem neg_le_logisticLoss (m : ℝ) : -m ≤ logisticLoss m := by
  linarith only [logisticLoss_neg m, logisticLoss_nonneg (-m)]

/-- The loss falls as the margin grows. -/
theorem logisticLoss_le_logisticLoss (h : m' ≤ m) : logisticLoss m ≤ logisticLoss m' :=
  log_le_log (one_add_exp_pos _)
    (add_le_add (le_refl 1) (exp_le_exp.2 (neg_le.2 (by rwa [neg_neg]))))

/-- Lowering the margin by at most `d` raises the loss by at most `d`. -/
theorem logisticLoss_le_add (hd : 0 ≤ d) (h : m' - m ≤ d) :
    logisticLoss m ≤ logisticLoss m' + d := by
  rcases le_total (a := m') (b := m) with above | below
  · linarith only [logisticLoss_le_logisticLoss above, hd]
  · have flipped := logisticLoss_le_logisticLoss (m := -m) (m' := -m') (by linarith only [below])
    rw [logisticLoss_neg, logisticLoss_neg] at flipped
    linarith only [flipped, h]

/-- The loss is continuous. -/
theorem continuousAt_logisticLoss (m : ℝ) : ContinuousAt logisticLoss m := fun ε hε =>
  ⟨ε, hε, fun y near => by
    have above := logisticLoss_le_add (m := y) (m' := m) (abs_nonneg (y - m))
      (by linarith only [neg_le_abs (y - m)])
    have below := logisticLoss_le_add (abs_nonneg (y - m)) (le_abs_self _)
    exact abs_lt.2 ⟨by linarith only [below, near], by linarith only [above, near]⟩⟩

end Formal
