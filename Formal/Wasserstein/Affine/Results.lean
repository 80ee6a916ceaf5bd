module

public import Formal.Wasserstein.Affine.Programs

/-!
# Wasserstein risk bounds with an intercept

A fitted linear classifier nearly always has an intercept. Appending a constant feature would let
the transport move it, which gives a larger ball and other risks. So Theorem 3 is proved again for
the score $\langle \beta, x \rangle + b$.
-/

@[expose] public section

namespace Wasserstein

open Formal ENNReal

variable {ℝ V : Type} [Reals ℝ] [NormedSpace ℝ V] {N : Nat} {κ ε : ℝ}

/-- **Theorem 3, with an intercept** (both risks are values of linear programs). For $\kappa > 0$,
$\varepsilon \ge 0$, $N \ge 1$ and all $\beta$ and $b$, zero included, take the margins
$\hat y_i (\langle \beta, \hat x_i \rangle + b)$ and the dual norm of $\beta$ alone. Then programs
(10a) and (10b) attain their minima $v, w \in [0, 1]$, and
$$\mathfrak R_{\max}(\beta, b) = v, \qquad \mathfrak R_{\min}(\beta, b) = 1 - w.$$

Departure: the paper has no intercept.

Witness: `intercept_matters`, `constant_classifier`. -/
theorem risk_programs_affine (hκ : 0 < κ) (hε : 0 ≤ ε) (hN : 1 ≤ N) (ξ : Fin N → V × Bool)
    (β : Dual ℝ V) (b : ℝ) :
    ∃ v ∈ Set.Icc 0 1, ∃ w ∈ Set.Icc 0 1,
      IsLeast (programA κ ε (fun i => affineMargin β b (ξ i)) β.opNorm) v ∧
      IsLeast (programB κ ε (fun i => affineMargin β b (ξ i)) β.opNorm) w ∧
      worstRiskAffine κ ε ξ β b = ofReal v ∧ bestRiskAffine κ ε ξ β b = ofReal (1 - w) :=
  have ⟨v, hv, leastA, worst⟩ := exists_isLeast_programA_affine hκ hε hN ξ β b
  have ⟨w, hw, leastB, best⟩ := exists_isLeast_programB_affine hκ hε hN ξ β b
  ⟨v, hv, w, hw, leastA, leastB, worst, best⟩

/-- **Beyond the paper** (the closed form, with an intercept). For $\beta \ne 0$,
$\mathfrak R_{\max}(\beta, b)$ is the knapsack value of the margins.

Witness: `intercept_matters`. -/
theorem worstRiskAffine_eq_knapsack (hκ : 0 < κ) (hε : 0 ≤ ε) (hN : 1 ≤ N) (ξ : Fin N → V × Bool)
    {β : Dual ℝ V} (nonzero : 0 < β.opNorm) (b : ℝ) : worstRiskAffine κ ε ξ β b =
      ofReal (knapsack κ ε (fun i => affineMargin β b (ξ i)) β.opNorm) :=
  (isDistanceTo_affineCost (le_of_lt hκ) β b).iSup_eq (le_of_lt hκ) hε hN fun _ =>
    (affineCost_eq_cost nonzero).symm

/-- **No intercept** (the paper's risks). At $b = 0$ the three risks are the paper's. -/
theorem risks_zero_intercept (ξ : Fin N → V × Bool) (P : Measure ℝ (V × Bool)) (β : Dual ℝ V) :
    worstRiskAffine κ ε ξ β 0 = worstRisk κ ε ξ β ∧ bestRiskAffine κ ε ξ β 0 = bestRisk κ ε ξ β ∧
      riskAffine P β 0 = risk P β := by
  refine ⟨by simp only [worstRiskAffine, worstRisk, affineMargin_zero],
    by simp only [bestRiskAffine, bestRisk, affineMargin_zero], measure_congr fun z => ?_⟩
  cases h : z.2 <;> simp [classifier_eq, h]

/-- **The risk and the margins** (with an intercept). The probability of an error lies between those
of a margin $< 0$ and of a margin $\le 0$. -/
theorem riskAffine_between_margins (P : Measure ℝ (V × Bool)) (β : Dual ℝ V) (b : ℝ) :
    P {z | affineMargin β b z < 0} ≤ riskAffine P β b ∧
      riskAffine P β b ≤ P {z | affineMargin β b z ≤ 0} := by
  constructor <;> refine measure_mono fun ⟨x, y⟩ => ?_ <;> cases y <;>
    simp [affineMargin, labelSign, neg_mul] <;> deduce

end Wasserstein
