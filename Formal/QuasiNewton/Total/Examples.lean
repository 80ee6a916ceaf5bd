module

public import Formal.QuasiNewton.Total.Results
public import Formal.QuasiNewton.TwoQuadratics

/-!
# Stochastic L-BFGS on every run: witnesses
-/

@[expose] public section

namespace QuasiNewton

open Formal Matrix Tactic

variable (ℝ : Type) [Reals ℝ]

private theorem quadratics_assumption1 :
    Assumption1 (twoQuadratics 0 (1 : ℝ)) ⟨1, 1, 1, 1⟩ (1 / 2) 2 :=
  twoQuadratics_assumption1 (Nat.le_refl 1) (by sign) (by linarith only []) (by linarith only [])

/-- **Witness** (for the error bar). $F(w) = (w^2 + 1)/2$ has $1/2 < F'' < 2$, and its gradient is
$w$. -/
theorem suboptimality_witness :
    let F := objective (twoQuadratics 0 (1 : ℝ))
    HessianBounds F (1 / 2) 2 ∧ ∀ w, gradient F w = (1 : ℝ) • w :=
  ⟨(quadratics_assumption1 ℝ).hessianBounds, gradient_objective_twoQuadratics⟩

/-- **Witness** (where Corollary 3.3 says nothing). The losses $(w \mp 1)^2 / 2$, with all sizes
$1$, meet the hypotheses of `sqn_rate_total`. From $w^1 = 1$, a history that first draws the loss
$(w - 1)^2 / 2$ has $s_1 = 0$, whatever $\beta$ is. -/
theorem sqn_rate_total_witness :
    let f := twoQuadratics 0 (1 : ℝ)
    let p : Sizes := ⟨1, 1, 1, 1⟩
    Assumption1 f p (1 / 2) 2 ∧ p.bH ≤ p.b ∧
      ∃ ω : History 2, ω.Valid p ∧ ∀ β, ¬(sqn f p β (centre 0)).PairsNonzero ω := by
  intro f p
  have sample : [0] ∈ subsetsOfSize 2 1 := mem_subsetsOfSize.2 (by simp)
  refine ⟨quadratics_assumption1 ℝ, Nat.le_refl 1, ⟨fun _ => [0], fun _ => [0]⟩,
    ⟨fun _ => sample, fun _ => sample⟩, fun β nonzero => nonzero 1 (Nat.le_refl 1) ?_⟩
  funext j
  simp [SQN.s, SQN.blockAverage, SQN.iterate, SQN.run, SQN.step, SQN.matrix, SQN.batchGradient,
    update, sqn, f, p, gradient_twoQuadratics]

/-- **Witness** (ridge logistic regression). The rows $e_1$ and $e_2$, with opposite labels, have
the norm $1$. Gradient samples of one row and Hessian samples of both are admissible, although
`sqn_rate_total` leaves these sizes open. -/
theorem ridge_logistic_witness :
    let x : Fin 2 → Fin 2 → ℝ := basisVector
    let p : Sizes := ⟨3, 2, 1, 2⟩
    p.Valid 2 ∧ (∀ i, euclideanNorm (x i) ≤ 1) ∧ ¬(p.bH ≤ p.b ∨ p.bH < 2) ∧
      Assumption1 (ridgeLogistic x (· = 0) 1) p (1 / 2) (2 * 1 + 1 ^ 2 / 4) := by
  intro x p
  have sizes : p.Valid 2 := by constructor <;> decide
  have bounded (i) : euclideanNorm (x i) ≤ 1 :=
    le_of_eq (by rw [euclideanNorm, normSq_basisVector, sqrt_one])
  exact ⟨sizes, bounded, by decide, (ridge_logistic_rate x _ sizes zero_lt_one bounded).1⟩

end QuasiNewton
