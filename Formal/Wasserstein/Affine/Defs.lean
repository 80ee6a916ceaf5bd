module

public import Formal.Wasserstein.Defs

/-!
# Classifiers with an intercept: definitions

The score of the feature `x` is `β x + b`. The intercept `b` is not a feature, so no transport moves
it, and it plays no part in the dual norm.
-/

@[expose] public section

namespace Wasserstein

open Formal ENNReal

noncomputable section

variable {ℝ V : Type} [Reals ℝ] [NormedSpace ℝ V] {N : Nat}

/-- The margin `y (⟨β, x⟩ + b)` of the point `(x, y)`. -/
def affineMargin (β : Dual ℝ V) (b : ℝ) (z : V × Bool) : ℝ := labelSign z.2 * (β z.1 + b)

/-- The probability under `P` that the classifier errs. It answers `true` at a positive score. -/
def riskAffine (P : Measure ℝ (V × Bool)) (β : Dual ℝ V) (b : ℝ) : ENNReal ℝ :=
  P {z | ¬(0 < β z.1 + b ↔ z.2 = true)}

/-- `worstRisk` with an intercept: the supremum of the probability of a margin `≤ 0`. -/
def worstRiskAffine (κ ε : ℝ) (ξ : Fin N → V × Bool) (β : Dual ℝ V) (b : ℝ) : ENNReal ℝ :=
  ⨆ Q ∈ ball κ ε (empirical ξ), Q {z | affineMargin β b z ≤ 0}

/-- `bestRisk` with an intercept: the infimum of the probability of a margin `< 0`. -/
def bestRiskAffine (κ ε : ℝ) (ξ : Fin N → V × Bool) (β : Dual ℝ V) (b : ℝ) : ENNReal ℝ :=
  ⨅ Q ∈ ball κ ε (empirical ξ), Q {z | affineMargin β b z < 0}

/-- The distance from `z` to the points of margin `≤ 0`: flip its label, or move its feature to the
hyperplane. If `β = 0` there is no hyperplane, and only the flip is left. -/
def affineCost (κ : ℝ) (β : Dual ℝ V) (b : ℝ) (z : V × Bool) : ℝ :=
  if affineMargin β b z ≤ 0 then 0
  else if β.opNorm ≤ 0 then κ else min κ (affineMargin β b z / β.opNorm)

end

end Wasserstein
