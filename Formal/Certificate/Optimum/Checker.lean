module

public import Formal.Certificate.Optimum.Dual

/-!
# The optimum certificate: its checker

The search fits a rival, as near to the optimum as it can. What that rival gains is a lower bound on
the gap, and the dual bound from its slopes gives an upper one. The two differ by the square of its
gradient, so they are close however far the model is from the optimum.
-/

@[expose] public section

namespace Formal.Certificate.Optimum

open Interval

/-- What the search found. -/
structure Hint where
  /-- The rival's weights. -/
  weights : List Rat
  /-- The rival's intercept. -/
  intercept : Rat
  /-- The model's scores in fixed point. -/
  model : Scorer
  /-- The rival's scores in fixed point. -/
  rival : Scorer
  /-- What makes the slopes of the two classes cancel. -/
  balance : Balance

/-- The rival of the model `M`. It scales the features as `M` does. -/
def Hint.refit (h : Hint) (M : Linear) : Linear := ⟨M.scalings, h.weights, h.intercept⟩

/-- What a block comes to. -/
structure Summary where
  /-- The model's losses. -/
  model : Losses
  /-- The rival's losses. -/
  rival : Losses
  /-- The lines below the rival's losses. -/
  lines : Lines
  deriving DecidableEq

/-- The summary of a block. -/
noncomputable def summary (h : Hint) (b : Block) : Summary :=
  ⟨losses h.model b, losses h.rival b, lines h.rival h.balance b⟩

/-- The checker, given the summaries of the blocks. -/
structure Accepts (h : Hint) (T : Table) (M : Linear) (rivals : Rivals) (l2 lower upper : Rat)
    (values : List Summary) : Prop where
  /-- The first scorer stands for the model. -/
  model : h.model.Accepts M T
  /-- The second stands for the rival. -/
  rival : h.rival.Accepts (h.refit M) T
  /-- There is a row. -/
  nonempty : 1 ≤ T.size
  /-- The totals of so few blocks fit in the lanes of the features. -/
  few : T.blocks.length ≤ 2 ^ 32
  /-- The penalty is positive. -/
  penalty : 0 < l2
  /-- The model and the rival are among the rivals. -/
  allowed : rivals = .noIntercept → M.intercept = 0 ∧ h.intercept = 0
  /-- Each product has a logarithm. -/
  positive : ∀ s ∈ values, 0 < s.model.mantissa ∧ 0 < s.rival.mantissa
  /-- No dot product overflows. -/
  fits : h.balance.Fits h.rival
  /-- If the intercept is free, the slopes of the two classes cancel. -/
  balanced : rivals = .noIntercept ∨ (values.map (·.lines.balance)).sum = 0
  /-- The lower bound is empty, or the rival gains that much. -/
  gain : lower ≤ 0 ∨ Expr.le 128 (.rat lower)
    (objectiveAtLeast h.model M l2 (values.map (·.model)) T.size -
      objectiveAtMost h.rival (h.refit M) l2 (values.map (·.rival)) T.size)
  /-- The model's objective is at most `upper` above `0`, or above the dual bound. -/
  gap : Expr.le 128 (objectiveAtMost h.model M l2 (values.map (·.model)) T.size -
    Expr.max (.nat 0) (dual h.rival h.balance (h.refit M) l2 (values.map (·.rival))
      (.total (values.map (·.lines))) T.size)) (.rat upper)

instance {h T M rivals l2 lower upper values} :
    Decidable (Accepts h T M rivals l2 lower upper values) :=
  decide_conditions
    [model, rival, nonempty, few, penalty, allowed, positive, fits, balanced, gain, gap]

end Formal.Certificate.Optimum
