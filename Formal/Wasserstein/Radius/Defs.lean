module

public import Formal.Foundation.Calculus.Log
public import Formal.Foundation.Calculus.Sqrt
public import Formal.Foundation.Linear.InnerDual
public import Formal.Wasserstein.Affine.Defs

/-!
# An explicit radius: definitions

The features lie in an inner product space, and the weight `w` acts as `innerDual w = ⟪w, ·⟫`.
-/

@[expose] public section

namespace Wasserstein

open Formal

variable {ℝ : Type} [Reals ℝ]

/-- The radius for `N` samples and the confidence `1 - η`, where features have a norm of at most `R`
and the intercept is at most `B` times the norm of the weight. -/
noncomputable def confidenceRadius (κ R B η : ℝ) (N : Nat) : ℝ :=
  (2 * (R + B) + min κ (R + B) * (1 + sqrt (log (1 / η) / 2))) / sqrt (N : ℝ)

end Wasserstein
