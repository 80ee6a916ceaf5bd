module

public import Formal.VapnikChervonenkis.Bounds.Binomial.Results
public import Formal.VapnikChervonenkis.Bounds.Rays

/-!
# The exact binomial interval: a witness

Admissible endpoints exist well inside `[0, 1]`, and the conditions tell them from their neighbours.
-/

@[expose] public section

namespace VapnikChervonenkis.Bounds

open Formal Formal.Tactic
open scoped NatExponent

variable (ℝ : Type) [Reals ℝ]

/-- **Witness** (one error in ten). Under the uniform distribution, the indicator of $\{y \le 0.1\}$
is a 0/1 loss of risk $0.1$. For $1$ error in $10$ at the level $0.025$, the endpoints $0.002$ and
$0.45$ are admissible, and $0.003$ and $0.44$ are not. -/
theorem binomial_interval_witness :
    let f : ℝ → ℝ := indicatorLoss {y | y ≤ 1 / 10}
    IsZeroOneLoss f ∧ risk (uniform ℝ) f = 1 / 10 ∧
    LowerOK 10 1 (1 / 40 : ℝ) (2 / 1000) ∧ UpperOK 10 1 (1 / 40 : ℝ) (45 / 100) ∧
    ¬LowerOK 10 1 (1 / 40 : ℝ) (3 / 1000) ∧ ¬UpperOK 10 1 (1 / 40 : ℝ) (44 / 100) := by
  have few (u : ℝ) : binomialCDF 10 1 u = (1 - u) ^ 10 + 10 * u * (1 - u) ^ 9 := by
    simp [binomialCDF_succ, binomialCDF_zero, binomialMass, show choose 10 1 = 10 by decide]
  have many (u : ℝ) : binomialCDF 10 9 u = 1 - u ^ 10 := by
    have total := binomialCDF_succ 10 9 u
    simp [binomialCDF_of_le, binomialMass, show choose 10 10 = 1 by decide +kernel] at total
    linarith
  refine ⟨isZeroOneLoss_rays _ ⟨_, ⟨_, rfl⟩, rfl⟩, risk_ray ⟨by sign, by deduce⟩, ?_⟩
  simp only [LowerOK, UpperOK, Nat.reduceSub, few, many]
  refine ⟨.inr ⟨?_, ?_⟩, .inr ⟨?_, ?_⟩, ?_, ?_⟩ <;> deduce

end VapnikChervonenkis.Bounds
