module

public import Formal.Certificate.Linear.Defs
public import Formal.Foundation.Calculus.LogisticLoss

/-!
# The optimum certificate: its claim
-/

@[expose] public section

namespace Formal.Certificate.Optimum

variable {ℝ : Type} [Reals ℝ]

/-- The mean log-loss of the weights `w` and the intercept `b` on the rows, as `M` scales them, plus
`r ‖w‖² / 2`. -/
noncomputable def objective (M : Linear) (rows : List (List Rat)) (r : ℝ) (w : Fin M.features → ℝ)
    (b : ℝ) : ℝ :=
  (∑ i : Fin rows.length,
    logisticLoss (labelSign (label rows[i]) * (w ⬝ᵥ M.point ℝ rows[i] + b))) / rows.length +
    r / 2 * normSq w

/-- The linear models that a model is compared with. -/
inductive Rivals
  /-- All of them. -/
  | anyIntercept
  /-- Those whose intercept is `0`. -/
  | noIntercept
  deriving DecidableEq

/-- No rival has an objective more than `upper` below the model's, and some rival gains at least
`lower`. There is a row, so the mean has a meaning. -/
def Claim (ℝ : Type) [Reals ℝ] (rows : List (List Rat)) (M : Linear) (rivals : Rivals)
    (l2 lower upper : Rat) : Prop :=
  let F := objective M rows (l2 : ℝ)
  let gain v c := F (M.vector ℝ) M.intercept - F v c
  let allowed (c : ℝ) := rivals = .noIntercept → c = 0
  1 ≤ rows.length ∧ (∃ v c, allowed c ∧ lower ≤ gain v c) ∧ ∀ v c, allowed c → gain v c ≤ upper

end Formal.Certificate.Optimum
