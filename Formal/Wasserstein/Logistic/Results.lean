module

public import Formal.Wasserstein.Logistic.Duality

/-!
# Distributionally robust logistic regression: Theorem 1

S. Shafieezadeh-Abadeh, P. Mohajerin Esfahani and D. Kuhn, *Advances in Neural Information
Processing Systems* 28, 2015.

The worst mean of the log-loss $h(m) = \ln(1 + e^{-m})$ over a Wasserstein ball is the value of a
finite convex program. The features lie in any real normed space.
-/

@[expose] public section

namespace Wasserstein

open Formal ENNReal

variable {ℝ V : Type} [Reals ℝ] [NormedSpace ℝ V] {N : Nat} {κ ε : ℝ}

/-- **Theorem 1, with an intercept**. For $\kappa > 0$, $\varepsilon \ge 0$, $N \ge 1$ and all
$\beta$ and $b$, let $m_i$ be the margins. The least value of
$\lambda \varepsilon + \frac1N \sum_i s_i$ subject to $\|\beta\|_* \le \lambda$, $h(m_i) \le s_i$
and $h(-m_i) - \lambda \kappa \le s_i$ is attained, and is the worst-case log-loss.

Departure: the paper has no intercept.

Witness: `logistic_example`. -/
theorem logistic_program_affine (hκ : 0 < κ) (hε : 0 ≤ ε) (hN : 1 ≤ N) (ξ : Fin N → V × Bool)
    (β : Dual ℝ V) (b : ℝ) :
    ∃ v ≥ 0, IsLeast (logisticProgram κ ε (fun i => affineMargin β b (ξ i)) β.opNorm) v ∧
      worstLogLoss κ ε ξ β b = ofReal v := by
  obtain ⟨v, feasible, below⟩ := exists_le_worstLogLoss hκ hε hN ξ β b
  have weak {w} := worstLogLoss_le (v := w) (ξ := ξ) (β := β) (b := b) (le_of_lt hκ) hε
  exact ⟨v, (weak feasible).1,
    ⟨feasible, fun _ hw => (ofReal_le_ofReal_iff (weak hw).1).1 (le_trans below (weak hw).2)⟩,
    le_antisymm (weak feasible).2 below⟩

/-- **Theorem 1** (the worst-case log-loss is the value of a convex program). For $\kappa > 0$,
$\varepsilon \ge 0$, $N \ge 1$ and every $\beta$, the program attains its least value $v$, and
$$\sup_{\mathbb Q \in \mathbb B_\varepsilon(\hat{\mathbb P}_N)}
\mathbb E^{\mathbb Q}[h(y \langle \beta, x \rangle)] = v.$$

Departure: it is stated for each $\beta$, which is stronger than the paper's equality of the two
infima over $\beta$ (`logistic_program_iInf`).

Witness: `logistic_example`. -/
theorem logistic_program (hκ : 0 < κ) (hε : 0 ≤ ε) (hN : 1 ≤ N) (ξ : Fin N → V × Bool)
    (β : Dual ℝ V) : ∃ v ≥ 0, IsLeast (logisticProgram κ ε (fun i => margin β (ξ i)) β.opNorm) v ∧
      (⨆ Q ∈ ball κ ε (empirical ξ), ∫⁻ z, ofReal (logisticLoss (margin β z)) ∂Q) = ofReal v := by
  simpa only [worstLogLoss, affineMargin_zero] using logistic_program_affine hκ hε hN ξ β 0

/-- **Theorem 1, over all weights**. The infimum over $\beta$ of the worst-case log-loss is that of
the program in $\beta$, $\lambda$ and $s$ together.

Departure: the paper writes a minimum. For $\varepsilon = 0$ and separable data there is none.

Witness: `logistic_example`. -/
theorem logistic_program_iInf (hκ : 0 < κ) (hε : 0 ≤ ε) (hN : 1 ≤ N) (ξ : Fin N → V × Bool) :
    (⨅ β : Dual ℝ V, worstLogLoss κ ε ξ β 0) =
      ⨅ β : Dual ℝ V, ⨅ v ∈ logisticProgram κ ε (fun i => margin β (ξ i)) β.opNorm, ofReal v := by
  refine congrArg iInf (funext fun β => ?_)
  obtain ⟨v, -, least, value⟩ := logistic_program_affine hκ hε hN ξ β 0
  simp only [affineMargin_zero] at least
  rw [value]
  exact le_antisymm (le_iInf fun w => le_iInf fun hw => ofReal_le_ofReal (least.2 w hw))
    (iInf_le_of_le v (iInf_le_of_le least.1 (le_refl _)))

end Wasserstein
