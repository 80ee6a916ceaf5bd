module

public import Formal.Certificate.Linear.Norm
public import Formal.Certificate.Linear.Ramp
public import Formal.Certificate.Robustness.Defs

/-!
# The robustness certificate: its checker

One ramp bounds the worst risk of the model. Another bounds the worst risk of the classifier that
gives the opposite answer, which is `1` less the model's best risk.
-/

@[expose] public section

namespace Formal.Certificate.Robustness

/-- What the search found. -/
structure Hint where
  /-- The scores in fixed point. -/
  scorer : Scorer
  /-- A bound on the dual norm of the weights. -/
  norm : Rat
  /-- The ramp for the opposite classifier. -/
  best : Ramp
  /-- The ramp for the model. -/
  worst : Ramp

/-- The tallies of a block under the two ramps. -/
noncomputable def summary (h : Hint) (b : Block) : Tally × Tally :=
  (h.scorer.tally true h.best.reach b, h.scorer.tally false h.worst.reach b)

/-- The checker, given the summaries of the blocks. -/
structure Accepts (h : Hint) (T : Table) (M : Linear) (p : PNorm) (κ ε lower upper : Rat)
    (values : List (Tally × Tally)) : Prop where
  /-- The scorer stands for the model. -/
  scorer : h.scorer.Accepts M T
  /-- There is a row. -/
  nonempty : 1 ≤ T.size
  /-- The radius is not negative. -/
  radius : 0 ≤ ε
  /-- The hint bounds the dual norm. -/
  norm : M.dualNormAtMost p h.norm
  /-- The lower bound is empty, or its ramp shows it. -/
  best : lower ≤ 0 ∨
    h.best.Accepts κ ε h.norm h.scorer.unit T.size (.total (values.map (·.1))) (1 - lower)
  /-- The upper bound is empty, or its ramp shows it. -/
  worst : 1 ≤ upper ∨
    h.worst.Accepts κ ε h.norm h.scorer.unit T.size (.total (values.map (·.2))) upper

instance {h T M p κ ε lower upper values} : Decidable (Accepts h T M p κ ε lower upper values) :=
  decide_conditions [scorer, nonempty, radius, norm, best, worst]

end Formal.Certificate.Robustness
