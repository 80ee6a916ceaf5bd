module

public import Formal.Foundation.Statistics.ExpFamily.Defs

/-!
# Best-arm identification: definitions

Bandit models of an exponential family, the transportation cost of an allocation of draws, and the
functions through which Garivier and Kaufmann describe the optimal allocation.

| Paper | Lean |
|---|---|
| $\nu_\theta$, $d$ | `F.law θ`, `F.d` |
| $\Sigma_K$, $\mathrm{Alt}(\mu)$ | `simplex K`, `Alt F μ` |
| $c_\mu(w)$, $T^*(\mu)$ | `transportCost F μ w`, `characteristicTime F μ` |
| $w \in w^*(\mu)$ | `IsOptimal F μ w` |
| $I_\alpha$, $g_a$ | `jensenShannon F.d α`, `g F.d (μ i) (μ a)` |
| $x_a$, $m_a$, $F_\mu$ | `relativeWeight F μ i a`, `meetingPoint F μ i a`, `ratioSum F μ i` |

Here `i` is the best arm: the paper's arm 1, which is index `0` when the arms are sorted.
-/

@[expose] public section

namespace BestArm

open Formal Formal.Set

/-! ## What is only algebra

These run over any ordered field, given a divergence `d`. -/

section Algebra

variable {R : Type} [OrderedField R]

/-- The Jensen-Shannon divergence $I_\alpha(p, q)$ that comes from `d`. -/
def jensenShannon (d : R → R → R) (α p q : R) : R :=
  α * d p (α * p + (1 - α) * q) + (1 - α) * d q (α * p + (1 - α) * q)

/-- $(u + v) I_{u / (u + v)}(p, q)$: the term of Lemma 3 for two arms with weights `u`, `v` and
means `p`, `q`. If both weights are `0` it is `0`, whatever `0 / 0` is taken to be. -/
def pairCost (d : R → R → R) (u v p q : R) : R := (u + v) * jensenShannon d (u / (u + v)) p q

/-- $g(x) = (1 + x) I_{1 / (1 + x)}(p, q)$, for `x ≥ 0`. -/
def g (d : R → R → R) (p q x : R) : R := (1 + x) * jensenShannon d (1 / (1 + x)) p q

/-- The average of `p` and `q` with weights `1` and `x ≥ 0`. -/
def blend (p q x : R) : R := (p + x * q) / (1 + x)

/-- The probability simplex $\Sigma_K$. -/
def simplex (K : Nat) : Set (Fin K → R) := {w | (∀ a, 0 ≤ w a) ∧ ∑ a, w a = 1}

/-- Arm `i` has a larger mean than every other arm. -/
def IsBestArm {K : Nat} (μ : Fin K → R) (i : Fin K) : Prop := ∀ a, a ≠ i → μ a < μ i

end Algebra

/-! ## Exponential families

They are defined in `Formal.Foundation.Statistics.ExpFamily.Defs`. -/

export Formal (ExpFamily gaussianDivergence)

variable {ℝ : Type} [Reals ℝ] {K : Nat} (F : ExpFamily ℝ)

/-! ## The max-min problem -/

/-- `μ` is a bandit model: each arm's mean is that of a distribution of the family. -/
def IsModel (μ : Fin K → ℝ) : Prop := ∀ a, μ a ∈ F.meanSpace

/-- The alternatives to `μ`: the models with a unique best arm that is not the best arm of `μ`. -/
def Alt (μ : Fin K → ℝ) : Set (Fin K → ℝ) :=
  {ν | IsModel F ν ∧ ∃ j, IsBestArm ν j ∧ ¬IsBestArm μ j}

/-- The transportation cost $c_\mu(w)$. The infimum is taken in the reals, not the extended
reals, and is `0` if there is none. For a model of two or more arms with a unique best one, and `w`
in the simplex, `transportCost_isGLB` proves that it is the greatest lower bound. -/
noncomputable def transportCost (μ w : Fin K → ℝ) : ℝ :=
  sInf ((fun ν => ∑ a, w a * F.d (μ a) (ν a)) '' Alt F μ)

/-- `w` maximizes the transportation cost over the simplex. -/
def IsOptimal (μ w : Fin K → ℝ) : Prop :=
  w ∈ simplex K ∧ ∀ v ∈ simplex K, transportCost F μ v ≤ transportCost F μ w

/-- The characteristic time $T^*(\mu)$. For a model of two or more arms with a unique best one,
`characteristicTime_eq` proves that the supremum is attained and positive. -/
noncomputable def characteristicTime (μ : Fin K → ℝ) : ℝ :=
  (sSup (transportCost F μ '' simplex K))⁻¹

/-! ## The functions of Theorem 5

Each takes the best arm `i`. They mean something for `0 ≤ y < D`, where `D` is the least of the
`d (μ i) (μ a)` with `a ≠ i`, and the results use them nowhere else
(`optimal_weights_well_defined`). -/

/-- $x_a(y)$: it is `1` for the best arm, and the inverse of $g_a$ on $[0, \infty)$ for any other.
It is `0` if $g_a$ does not take the value `y`. -/
noncomputable def relativeWeight (μ : Fin K → ℝ) (i a : Fin K) (y : ℝ) : ℝ :=
  if a = i then 1 else invFunOn (g F.d (μ i) (μ a)) (Ici 0) y

/-- $m_a(y) = (\mu_i + x_a(y) \mu_a) / (1 + x_a(y))$. -/
noncomputable def meetingPoint (μ : Fin K → ℝ) (i a : Fin K) (y : ℝ) : ℝ :=
  blend (μ i) (μ a) (relativeWeight F μ i a y)

/-- $F_\mu(y) = \sum_{a \ne i} d(\mu_i, m_a(y)) / d(\mu_a, m_a(y))$. -/
noncomputable def ratioSum (μ : Fin K → ℝ) (i : Fin K) (y : ℝ) : ℝ :=
  ∑ a, if a = i then 0 else
    F.d (μ i) (meetingPoint F μ i a y) / F.d (μ a) (meetingPoint F μ i a y)

end BestArm
