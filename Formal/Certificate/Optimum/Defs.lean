module

public import Formal.Certificate.Table.Rowwise
public import Formal.Foundation.Calculus.LogisticLoss
public import Formal.Foundation.Real.Rational

/-!
# The optimum certificate: its claim
-/

@[expose] public section

namespace Formal.Certificate.Optimum

/-- The mean log-loss of the weights `w` and the intercept `b` on the rows, plus `r ‖w‖² / 2`. -/
noncomputable def objective {ℝ : Type} [Reals ℝ] (L : Layout) (rows : List Nat) (r : ℝ)
    (w : Fin L.features → ℝ) (b : ℝ) : ℝ :=
  (∑ i : Fin rows.length,
    logisticLoss (labelSign (L.label rows[i]) * (w ⬝ᵥ L.point ℝ rows[i] + b))) / rows.length +
    r / 2 * normSq w

/-- No rival has an objective more than `upper` below the model's, and some rival gains at least
`lower`. The rivals are all linear models, or, if the model's intercept is `0`, all those whose
intercept is `0`. There is a row, so the mean has a meaning. -/
def Claim (ℝ : Type) [Reals ℝ] (L : Layout) (rows : List Nat) (M : Model) (l2 lower upper : Rat) :
    Prop :=
  let F := objective L rows (ratCast l2 : ℝ)
  let gain v c := F (M.vector ℝ L.features) (M.bias ℝ) - F v c
  1 ≤ rows.length ∧ (∃ v c, (M.intercept = 0 → c = 0) ∧ ratCast lower ≤ gain v c) ∧
    ∀ v c, (M.intercept = 0 → c = 0) → gain v c ≤ ratCast upper

end Formal.Certificate.Optimum
