module

public import Formal.VapnikChervonenkis.Bounds.Binomial.Defs
public import Formal.Wasserstein.Affine.Defs

/-!
# The risk under a shift: definitions

A point is fragile if a short move, or a cheap flip of its label, makes the classifier err on it.
-/

@[expose] public section

namespace Wasserstein

open Formal

variable {ℝ V : Type} [Reals ℝ] [NormedSpace ℝ V] {n : Nat}

/-- The number of rows that lie at a distance below `t` from the points of margin `≤ 0`. -/
noncomputable def fragileCount (κ : ℝ) (β : Dual ℝ V) (b t : ℝ) (ξ : Fin n → V × Bool) : Nat :=
  {i | affineCost κ β b (ξ i) < t}.ncard

end Wasserstein
