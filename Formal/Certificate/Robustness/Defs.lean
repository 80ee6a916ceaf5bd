module

public import Formal.Certificate.Linear.Defs
public import Formal.Wasserstein.Affine.Defs

/-!
# The robustness certificate: its claim
-/

@[expose] public section

namespace Formal.Certificate.Robustness

open ENNReal Wasserstein

/-- Over the Wasserstein ball of radius `ε` around these rows, as the model scales them, its best
risk is at least `lower` and its worst risk at most `upper`. The scaled features move at the cost of
the norm `p`, and a label flips at the cost `κ`. There is a row, so the ball is not empty. -/
def Claim (ℝ : Type) [Reals ℝ] (rows : List (List Rat)) (M : Linear) (p : PNorm)
    (κ ε lower upper : Rat) : Prop :=
  let ξ := M.sample ℝ p rows
  let β := PSpace.dual p (M.vector ℝ)
  1 ≤ rows.length ∧
    ofReal (lower : ℝ) ≤ bestRiskAffine (κ : ℝ) ε ξ β M.intercept ∧
    worstRiskAffine (κ : ℝ) ε ξ β M.intercept ≤ ofReal (upper : ℝ)

end Formal.Certificate.Robustness
