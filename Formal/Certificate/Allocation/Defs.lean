module

public import Formal.Certificate.Family.Defs

/-!
# Allocations: the claim

Bounds on the characteristic time of a bandit model with given means, and weights that come as near
to it as the upper bound says.
-/

@[expose] public section

namespace Formal.Certificate.Allocation

open BestArm

/-- An arm, with its share of the draws. -/
structure Arm where
  /-- The mean of its distribution. -/
  mean : Rat
  /-- Its share of the draws. -/
  weight : Rat

variable (ℝ : Type) [Reals ℝ]

/-- The means `μ` are a model of two or more arms with one best arm, the weights `w` add up to one
and have a positive cost, and `lower ≤ T*(μ) ≤ 1 / c_μ(w) ≤ upper`. -/
def Claim (family : Family) (arms : List Arm) (lower upper : Rat) : Prop :=
  let F := (family.theory ℝ).laws
  let μ (a : Fin arms.length) : ℝ := ratCast arms[a].mean
  let w (a : Fin arms.length) : ℝ := ratCast arms[a].weight
  2 ≤ arms.length ∧ IsModel F μ ∧ (∃ i, IsBestArm μ i) ∧
  w ∈ simplex arms.length ∧ 0 < transportCost F μ w ∧
  ratCast lower ≤ characteristicTime F μ ∧
  characteristicTime F μ ≤ (transportCost F μ w)⁻¹ ∧ (transportCost F μ w)⁻¹ ≤ ratCast upper

end Formal.Certificate.Allocation
