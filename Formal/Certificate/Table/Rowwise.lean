module

public import Formal.Certificate.Table.Defs
public import Formal.Foundation.Linear.PNorm
public import Formal.Foundation.Order.Literals

/-!
# A table and a linear model, as a certificate writes them

The kernel is quick on one large number and slow on a list of small ones. So each row of a table is
one natural number, whose digits in the base `2 ^ width` are its features and then its label. A
claim decodes them by these definitions, and every decimal is exact.
-/

@[expose] public section

namespace Formal.Certificate

/-- How a row of a table is written as one number. -/
structure Layout where
  /-- The number of features. -/
  features : Nat
  /-- The bits of a digit. -/
  width : Nat
  /-- The decimal places of a feature. -/
  places : Nat
  /-- What is added to each feature, in units of its last place, so that it is not negative. -/
  offset : Nat

/-- A linear model whose coefficients are decimals, in units of their last place. -/
structure Model where
  /-- The weight of each feature. -/
  weights : List Int
  /-- The intercept. -/
  intercept : Int
  /-- The decimal places of the weights and of the intercept. -/
  places : Nat

variable (K : Type) [OrderedField K]

namespace Layout

/-- The features of a row. -/
def point (L : Layout) (row : Nat) : Fin L.features → K :=
  fun j => ((digit L.width row j : K) - L.offset) / 10 ^ L.places

/-- The label of a row: whether anything stands above its features. -/
def label (L : Layout) (row : Nat) : Bool := row / (2 ^ L.width) ^ L.features ≠ 0

/-- The rows as labelled points, of the space with the norm `p`. -/
def sample (ℝ : Type) [Reals ℝ] (L : Layout) (p : PNorm) (rows : List Nat) :
    Fin rows.length → PSpace ℝ p L.features × Bool :=
  fun i => (.of p (L.point ℝ rows[i]), L.label rows[i])

end Layout

namespace Model

/-- The first `n` weights. A missing one is `0`; the checkers refuse a model that lacks one. -/
def vector (M : Model) (n : Nat) : Fin n → K := fun j => (M.weights.getD j 0 : Int) / 10 ^ M.places

/-- The intercept. -/
def bias (M : Model) : K := (M.intercept : Int) / 10 ^ M.places

end Model

end Formal.Certificate
