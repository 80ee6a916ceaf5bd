module

public import Formal.Certificate.Conditions
public import Formal.Foundation.Statistics.Endpoint

/-!
# A band round a regression: the checker
-/

@[expose] public section

namespace Formal.Certificate.Conformal

/-- The checker's conditions. It sums `fuel` terms on each side of the observed count. -/
structure Accepts (coverage confidence : Rat) (rows outside fuel : Nat) : Prop where
  /-- The confidence leaves a level that is not negative. -/
  level : confidence ≤ 1
  /-- So few rows outside the band would be rare if it had too little coverage. -/
  few : isUpperEndpoint rows outside (1 - confidence) (1 - coverage) fuel

instance (coverage confidence : Rat) (rows outside fuel : Nat) :
    Decidable (Accepts coverage confidence rows outside fuel) :=
  decide_conditions [level, few]

end Formal.Certificate.Conformal
