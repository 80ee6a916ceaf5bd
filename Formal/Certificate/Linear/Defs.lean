module

public import Formal.Foundation.Linear.PNorm
public import Formal.Foundation.Real.RatCast

/-!
# A linear classifier, after a scaling of each feature

A row is a list of decimals: its label, and then its features as the user's file has them. The model
scales each feature, and answers `true` where the score `w ⬝ᵥ x + b` of the scaled features is
positive.
-/

@[expose] public section

namespace Formal.Certificate

/-- The scaling `x ↦ (x - center) * factor` of one feature. By default it changes nothing. -/
structure Scaling where
  /-- What is taken away first. -/
  center : Rat := 0
  /-- What the difference is multiplied by. -/
  factor : Rat := 1

/-- A linear classifier of scaled features. -/
structure Linear where
  /-- The scaling of each feature. -/
  scalings : List Scaling
  /-- The weight of each scaled feature. -/
  weights : List Rat
  /-- The intercept. -/
  intercept : Rat

/-- The label of a row: whether its first cell is other than `0`. -/
def label (row : List Rat) : Bool := row.headD 0 ≠ 0

namespace Linear

variable (ℝ : Type) [Reals ℝ] (M : Linear)

/-- The number of features. -/
abbrev features : Nat := M.scalings.length

/-- The weights. A missing one is `0`; the checkers refuse a model that lacks one. -/
def vector : Fin M.features → ℝ := fun j => (M.weights.getD j 0 : Rat)

/-- The scaled features of a row. The checkers refuse a row that lacks one. -/
def point (row : List Rat) : Fin M.features → ℝ :=
  fun j => ((row.getD (j + 1) 0 - M.scalings[j].center) * M.scalings[j].factor : Rat)

/-- The margin `y (w ⬝ᵥ x + b)` of a row. -/
def margin (row : List Rat) : ℝ :=
  labelSign (label row) * (M.vector ℝ ⬝ᵥ M.point ℝ row + M.intercept)

/-- The scaled rows as labelled points, of the space with the norm `p`. -/
def sample (p : PNorm) (rows : List (List Rat)) :
    Fin rows.length → PSpace ℝ p M.features × Bool :=
  fun i => (.of p (M.point ℝ rows[i]), label rows[i])

end Linear

end Formal.Certificate
