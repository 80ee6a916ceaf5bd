module

public import Formal.Foundation.Interval.Tactic
public import Formal.Foundation.Measure.EuclideanSpace
public import Formal.Wasserstein.Radius.Results

/-!
# An explicit radius: a witness
-/

@[expose] public section

namespace Wasserstein

open Formal ENNReal Tactic

/-- **Witness** (one radius for every dimension). Let the feature be any of the $n + 1$ unit vectors
along the axes, with equal chances and with any labels. For $N = 10^4$, $\kappa = 0.4$ and
$\eta = 0.05$ the radius $0.029$ serves, however large $n$ is. -/
theorem radius_witness (ℝ : Type) [Reals ℝ] (n : Nat) (y : Fin (n + 1) → Bool) :
    let P := uniformOn ℝ fun i => ((EuclideanSpace.basis i : EuclideanSpace ℝ (n + 1)), y i)
    WithProbability (P.iid 10000) (1 - 0.05) fun ξ => ∀ w,
      bestRisk 0.4 0.029 ξ (innerDual w) ≤ risk P (innerDual w) ∧
        risk P (innerDual w) ≤ worstRisk 0.4 0.029 ξ (innerDual w) := by
  have measurable : Measurable fun z : EuclideanSpace ℝ (n + 1) × Bool => ‖z.1‖ := by
    simpa [AddGroup.sub_eq_add_neg, AddGroup.neg_zero,
      AddGroup.add_zero] using
      (measurable_norm_sub (0 : EuclideanSpace ℝ (n + 1))).comp measurable_fst
  refine confidence_radius_linear _ (R := 1) EuclideanSpace.finiteDimensional.separable
    (by positivity) (by decide) (by positivity) (by linarith)
    (ae_uniformOn (measurableSet_le measurable measurable_const) (by simp)) ?_
  rw [confidenceRadius]
  interval

end Wasserstein
