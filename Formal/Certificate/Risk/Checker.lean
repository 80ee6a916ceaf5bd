module

public import Formal.Certificate.Conditions
public import Formal.Foundation.Statistics.Endpoint

/-!
# The risk certificate: the checker
-/

@[expose] public section

namespace Formal.Certificate.Risk

/-- The checker's conditions. For each end it sums `fuel` terms on each side of the observed count,
and bounds the rest. -/
structure Accepts (errors total : Nat) (confidence lower upper : Rat) (fuel : Nat) : Prop where
  /-- There are no more errors than examples. -/
  counts : errors ≤ total
  /-- The confidence leaves a level that is not negative. -/
  level : confidence ≤ 1
  /-- The rate of the right answers is at most `1 - lower`. -/
  below : isUpperEndpoint total (total - errors) ((1 - confidence) / 2) (1 - lower) fuel
  /-- The rate of the errors is at most `upper`. -/
  above : isUpperEndpoint total errors ((1 - confidence) / 2) upper fuel

instance (errors total : Nat) (confidence lower upper : Rat) (fuel : Nat) :
    Decidable (Accepts errors total confidence lower upper fuel) :=
  decide_conditions [counts, level, below, above]

end Formal.Certificate.Risk
