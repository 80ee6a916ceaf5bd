module

public import Formal.Foundation.Calculus.LogisticLoss
public import Formal.Wasserstein.Affine.Defs

/-!
# Robust logistic regression: definitions

The loss of the margin `m` is `logisticLoss m = log (1 + exp (-m))`. It is unbounded, so its mean is
taken in `[0, ∞]`.
-/

@[expose] public section

namespace Wasserstein

open Formal ENNReal

variable {ℝ V : Type} [Reals ℝ] [NormedSpace ℝ V] {N : Nat}

/-- The worst-case log-loss of the score `β x + b`: the supremum of its mean over the ball. -/
noncomputable def worstLogLoss (κ ε : ℝ) (ξ : Fin N → V × Bool) (β : Dual ℝ V) (b : ℝ) :
    ENNReal ℝ :=
  ⨆ Q ∈ ball κ ε (empirical ξ), ∫⁻ z, ofReal (logisticLoss (affineMargin β b z)) ∂Q

/-- The values that the objective of the convex program takes on its feasible set, for the margins
`m` and the dual norm `n` of one weight. -/
def logisticProgram (κ ε : ℝ) (m : Fin N → ℝ) (n : ℝ) : Set ℝ :=
  {v | ∃ (l : ℝ) (s : Fin N → ℝ), n ≤ l ∧
    (∀ i, logisticLoss (m i) ≤ s i ∧ logisticLoss (-m i) - l * κ ≤ s i) ∧
    v = l * ε + 1 / N * ∑ i, s i}

end Wasserstein
