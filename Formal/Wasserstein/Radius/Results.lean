module

public import Formal.Wasserstein.Affine.Results
public import Formal.Wasserstein.Radius.Coverage
public import Formal.Wasserstein.Radius.Deviation

/-!
# An explicit radius for Theorem 3

The paper's confidence bounds assume that the ball holds the true distribution, which takes a radius
that grows with the dimension. The interval for the risk of a linear classifier holds at a far
smaller radius, at which the ball need not hold the true distribution at all.
-/

@[expose] public section

namespace Wasserstein

open Formal ENNReal Tactic

variable {ℝ V : Type} [Reals ℝ] [InnerProductSpace ℝ V] {N : Nat} {κ ε η R B : ℝ}
  (P : Measure ℝ (V × Bool)) [IsProbabilityMeasure P]

/-- **Theorem 3, at an explicit radius**. Take a separable inner product space, and any distribution
with $\|x\| \le R$ almost surely. With $T = \min(\kappa, R + B)$, let
$$\varepsilon \ge \frac{2 (R + B) + T (1 + \sqrt{\ln(1/\eta) / 2})}{\sqrt N}.$$
Then with probability at least $1 - \eta$, for all $w$ and all $|b| \le B \|w\|$ at once,
$\mathfrak R_{\min}(w, b) \le \mathfrak R(w, b) \le \mathfrak R_{\max}(w, b)$.

Departure: nothing is assumed of the ball. In return the features are bounded, and the norm is that
of an inner product.

Witness: `radius_witness`. -/
theorem confidence_radius (separable : Separable V) (hκ : 0 < κ) (hN : 1 ≤ N) (h0 : 0 < η)
    (h1 : η < 1) (hB : 0 ≤ B) (bounded : ∀ᵐ z ∂P, ‖z.1‖ ≤ R)
    (wide : confidenceRadius κ R B η N ≤ ε) :
    WithProbability (P.iid N) (1 - η) fun ξ => ∀ (w : V) (b : ℝ), |b| ≤ B * ‖w‖ →
      bestRiskAffine κ ε ξ (innerDual w) b ≤ riskAffine P (innerDual w) b ∧
        riskAffine P (innerDual w) b ≤ worstRiskAffine κ ε ξ (innerDual w) b := by
  have hR : 0 ≤ R := bounded.exists.elim fun z h => by linarith only [norm_nonneg z.1, h]
  have hε : 0 ≤ ε :=
    calc 0 ≤ confidenceRadius κ R B η N := by rw [confidenceRadius]; positivity
      _ ≤ ε := wide
  refine (Clipped.withProbability_mean_le separable (le_of_lt hκ) hN hB h0 h1 bounded).mono
    fun ξ ⟨inside, near⟩ w b small => ?_
  have upper {w : V} {b : ℝ} (small : |b| ≤ B * ‖w‖) :=
    le_worstRiskAffine (P := P) hκ hε hN hB inside small fun θ => by linarith only [near θ, wide]
  have opposite := upper (w := -w) (b := -b) (by rwa [abs_neg, norm_neg])
  rw [innerDual_neg] at opposite
  have between := riskAffine_between_margins P (innerDual w) b
  exact ⟨le_trans (bestRiskAffine_le hκ hε hN opposite) between.1, le_trans between.2 (upper small)⟩

/-- **Theorem 3, at an explicit radius, with no intercept**. The case $B = 0$, in the paper's own
three risks.

Witness: `radius_witness`. -/
theorem confidence_radius_linear (separable : Separable V) (hκ : 0 < κ) (hN : 1 ≤ N) (h0 : 0 < η)
    (h1 : η < 1) (bounded : ∀ᵐ z ∂P, ‖z.1‖ ≤ R) (wide : confidenceRadius κ R 0 η N ≤ ε) :
    WithProbability (P.iid N) (1 - η) fun ξ => ∀ w : V,
      bestRisk κ ε ξ (innerDual w) ≤ risk P (innerDual w) ∧
        risk P (innerDual w) ≤ worstRisk κ ε ξ (innerDual w) :=
  (confidence_radius P separable hκ hN h0 h1 (le_refl 0) bounded wide).mono fun ξ covers w => by
    obtain ⟨worst, best, same⟩ := risks_zero_intercept (κ := κ) (ε := ε) ξ P (innerDual w)
    simpa only [worst, best, same] using covers w 0 (by simp)

end Wasserstein
