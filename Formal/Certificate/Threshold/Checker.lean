module

public import Formal.Certificate.Conditions
public import Formal.Certificate.Threshold.Defs
public import Formal.Foundation.Statistics.Endpoint

/-!
# A threshold on a model's scores: the checker
-/

@[expose] public section

namespace Formal.Certificate.Threshold

/-- Whether a rational threshold may be chosen. -/
def Goal.allows (threshold : Rat) : Goal → Bool
  | .precision grid => threshold ∈ grid
  | _ => true

/-- The checker's conditions. It sums `fuel` terms on each side of the observed count. -/
structure Accepts (G : Goal) (target confidence threshold : Rat) (size mistakes fuel : Nat) :
    Prop where
  /-- The confidence leaves a level that is not negative. -/
  level : confidence ≤ 1
  /-- The threshold may be chosen. -/
  allowed : G.allows threshold
  /-- So few mistakes would be rare if the threshold missed the target. -/
  few : isUpperEndpoint size mistakes (G.level confidence) (1 - target) fuel

instance (G : Goal) (target confidence threshold : Rat) (size mistakes fuel : Nat) :
    Decidable (Accepts G target confidence threshold size mistakes fuel) :=
  decide_conditions [level, allowed, few]

end Formal.Certificate.Threshold
