module

public import Formal.Certificate.Table.Rowwise
public import Formal.Foundation.Real.Rational
public import Formal.Wasserstein.Affine.Defs

/-!
# The robustness certificate: its claim
-/

@[expose] public section

namespace Formal.Certificate.Robustness

open ENNReal Wasserstein

/-- Over the Wasserstein ball of radius `ε` around these rows, the best risk of the model is at
least `lower` and its worst risk at most `upper`. Features move at the cost of the norm `p`, and a
label flips at the cost `κ`. There is a row, so the ball is not empty. -/
def Claim (ℝ : Type) [Reals ℝ] (L : Layout) (rows : List Nat) (M : Model) (p : PNorm)
    (κ ε lower upper : Rat) : Prop :=
  let ξ := L.sample ℝ p rows
  let β := PSpace.dual p (M.vector ℝ L.features)
  1 ≤ rows.length ∧
    ofReal (ratCast lower) ≤ bestRiskAffine (ratCast κ) (ratCast ε) ξ β (M.bias ℝ) ∧
    worstRiskAffine (ratCast κ) (ratCast ε) ξ β (M.bias ℝ) ≤ ofReal (ratCast upper)

end Formal.Certificate.Robustness
