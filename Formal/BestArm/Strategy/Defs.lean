module

public import Formal.BestArm.Defs
public import Formal.Foundation.Statistics.ExpFamily.Bandit

/-!
# Strategies: definitions

A strategy looks at the arms drawn so far and their rewards. It then draws another arm, or stops and
names one, and it may toss coins to decide. `Formal.Foundation.Statistics.Bandit.Defs` defines this
for arms with any distributions, and `Formal.Foundation.Statistics.ExpFamily.Bandit` for the arms of
a family `F` with the means `μ`.

| Paper | Lean |
|---|---|
| $N_a(t)$, $N_a(t) \hat\mu_a(t)$ | `count h a`, `total h a` |
| $\mathbb E_\mu[N_a(\tau)]$, $\mathbb E_\mu[\tau]$ | `s.meanDraws F μ a`, `s.meanTime F μ` |
| $\mathbb P_\mu(\tau < \infty, \hat a_\tau \ne i)$ | `s.errorProb F μ i` |
| δ-PAC | `IsCorrect F s δ` |
-/

@[expose] public section

namespace BestArm

open Formal Formal.Set Formal.ENNReal

export Formal.Bandit (History Move NeverBefore Strategy count total)

namespace Strategy

export Formal.Bandit.Strategy (ofRule)

end Strategy

variable {ℝ : Type} [Reals ℝ] {K : Nat}

/-- In every model with a unique best arm, `s` names another arm with probability at most `δ`. -/
def IsCorrect (F : ExpFamily ℝ) (s : Strategy ℝ K) (δ : ℝ) : Prop :=
  ∀ ν i, IsModel F ν → IsBestArm ν i → s.errorProb F ν i ≤ ofReal δ

end BestArm
