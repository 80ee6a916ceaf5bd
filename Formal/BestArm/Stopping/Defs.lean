module

public import Formal.BestArm.Strategy.Defs
public import Formal.Foundation.Calculus.Log
public import Formal.Foundation.Calculus.Sqrt

/-!
# Chernoff's stopping rule: definitions

One arm has `n` rewards that total `x`, and another has `m` that total `y`. The first beats the
second if the generalized likelihood ratio statistic $Z$ exceeds a threshold, and an arm is declared
best if it beats every other. The rule reads nothing but these counts and totals.

$Z$ is `pairCost F.d n m (x / n) (y / m)` when both averages are means of the family. They need not
be: a Bernoulli arm may have no success yet. So `Separated` asks for means of the family just inside
the two averages, which in effect takes the limit.
-/

@[expose] public section

namespace BestArm

open Formal Formal.Set

variable {ℝ : Type} [Reals ℝ] {K t : Nat}

/-! ## The rule -/

/-- `n` rewards that total `x` lie above `m` rewards that total `y`, with a statistic above `β`. -/
def Separated (F : ExpFamily ℝ) (β : ℝ) (n m : Nat) (x y : ℝ) : Prop :=
  ∃ p ∈ F.meanSpace, ∃ q ∈ F.meanSpace, q < p ∧ n * p < x ∧ y < m * q ∧
    β < pairCost F.d (n : ℝ) m p q

/-- The arm `a` beats the arm `b` at the level `β`. An arm that was never drawn neither beats nor is
beaten (`Beats.count_pos`). -/
def Beats (F : ExpFamily ℝ) (β : ℝ) (h : History ℝ K t) (a b : Fin K) : Prop :=
  Separated F β (count h a) (count h b) (total h a) (total h b)

/-- The arm `a` beats every other arm at the level `β`. -/
def Declares (F : ExpFamily ℝ) (β : ℝ) (h : History ℝ K t) (a : Fin K) : Prop :=
  ∀ b, b ≠ a → Beats F β h a b

/-- The arm `a` beats every other arm, at a level `β n m` that depends on the counts of the two. -/
def DeclaresBy (F : ExpFamily ℝ) (β : Nat → Nat → ℝ) (h : History ℝ K t) (a : Fin K) : Prop :=
  ∀ b, b ≠ a → Beats F (β (count h a) (count h b)) h a b

/-- `DeclaresBy`, for whoever has only the counts `N` and the totals `S` (`declaresBy_iff`). -/
def CountsDeclare (F : ExpFamily ℝ) (β : Nat → Nat → ℝ) (N : Fin K → Nat) (S : Fin K → ℝ)
    (a : Fin K) : Prop :=
  ∀ b, b ≠ a → Separated F (β (N a) (N b)) (N a) (N b) (S a) (S b)

/-! ## Thresholds

Each takes the number `K ≥ 2` of arms and the risk `0 < δ ≤ 1`. The rule reads them only at positive
counts. -/

/-- A threshold for every family after `t` draws:
$\log \frac{9 (K - 1) B (\sqrt t + B)^2}{4 \delta}$, with
$B = 14 + \frac 32 \log \frac{(K - 1) t}\delta$. -/
noncomputable def threshold (K : Nat) (δ : ℝ) (t : Nat) : ℝ :=
  let B := 14 + 3 / 2 * log ((K - 1) * t / δ)
  log (9 * (K - 1) * B * (sqrt (t : ℝ) + B) ^ 2 / (4 * δ))

/-- A threshold for every family, which counts only the draws of the two arms compared. -/
noncomputable def pairThreshold (K : Nat) (δ : ℝ) (n m : Nat) : ℝ := threshold K δ (n + m)

/-- A threshold for Bernoulli arms: $\log \frac{4 \sqrt{n m} (K - 1)}\delta$. -/
noncomputable def bernoulliThreshold (K : Nat) (δ : ℝ) (n m : Nat) : ℝ :=
  log (4 * sqrt ((n : ℝ) * m) * (K - 1) / δ)

/-- A threshold for Gaussian arms of known variance:
$(1 + \frac 1{\min(n, m)}) \log \frac{\sqrt{(n + 1)(m + 1)} (K - 1)}\delta$. -/
noncomputable def gaussianThreshold (K : Nat) (δ : ℝ) (n m : Nat) : ℝ :=
  (1 + 1 / ((min n m : Nat) : ℝ)) * log (sqrt (((n : ℝ) + 1) * (m + 1)) * (K - 1) / δ)

/-! ## The statistic in closed form

Here `0 * log 0` is `0`, as usual. -/

/-- The statistic $Z$, from the greatest log-likelihood `H n x` of `n` rewards that total `x`. Terms
of `H` that are linear in `n` and `x` cancel, and are left out below. -/
def statistic {R : Type} [OrderedField R] (H : R → R → R) (n m x y : R) : R :=
  H n x + H m y - H (n + m) (x + y)

/-- The greatest log-likelihood of Bernoulli rewards. -/
noncomputable def bernoulliFit (n x : ℝ) : ℝ := x * log (x / n) + (n - x) * log ((n - x) / n)

/-- The greatest log-likelihood of Poisson rewards. -/
noncomputable def poissonFit (n x : ℝ) : ℝ := x * log (x / n)

/-- The greatest log-likelihood of exponential rewards. -/
noncomputable def exponentialFit (n x : ℝ) : ℝ := -(n * log (x / n))

/-- The greatest log-likelihood of Gaussian rewards with the standard deviation `σ`. -/
def gaussianFit {R : Type} [OrderedField R] (σ n x : R) : R := x ^ 2 / (2 * σ ^ 2 * n)

end BestArm
