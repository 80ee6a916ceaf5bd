module

public import Formal.Wasserstein.Instances
public import Formal.Wasserstein.Logistic.Results

/-!
# Robust logistic regression: a witness
-/

@[expose] public section

namespace Wasserstein

open Formal ENNReal Tactic

/-- **Witness** (flips and far moves both count). Take $\beta = (3, -1)$, of dual norm $3$, the one
sample $((2, 0), +1)$, of margin $6$, and $\kappa = 1$. With $\varepsilon = 2$, the worst
distribution flips the label, which adds $6$ to the loss, and the other half of the budget adds
$3$. -/
theorem logistic_example (ℝ : Type) [Reals ℝ] :
    worstLogLoss 1 2 (fun _ : Fin 1 => (point 2 0, true)) (weight ℝ) 0 =
      ofReal (logisticLoss 6 + 9) := by
  obtain ⟨v, -, least, value⟩ := logistic_program_affine (ε := 2) zero_lt_one (by positivity)
    (Nat.le_refl 1) (fun _ => (point 2 0, true)) (weight ℝ) 0
  simp only [affineMargin_zero, margin_true, weight_point, opNorm_weight,
    show (3 : ℝ) * 2 - 0 = 6 by ring] at least
  refine value.trans (congrArg ofReal (le_antisymm (least.2 _ ?_) ?_))
  · refine ⟨3, fun _ => logisticLoss 6 + 3, le_refl 3, fun _ => ?_, ?_⟩ <;>
      simp only [logisticLoss_neg, sum_fin_one, natCast_one] <;> deduce
  · obtain ⟨l, s, hl, slack, rfl⟩ := least.1
    simp only [logisticLoss_neg, sum_fin_one, natCast_one] at slack ⊢
    deduce [hl, (slack 0).2]

end Wasserstein
