module

public import Formal.Wasserstein.Shift.Transport

/-!
# The risk under a shift

The paper's ball lies around the sample, and need not hold the true distribution. Here the ball lies
around the true distribution $\mathbb P$ itself, and held-out rows bound the risk of a fixed
classifier throughout it. The features lie in any normed space, with no bound on their size.

A row is *fragile* at the threshold $t$ if it lies nearer than $t$ to the points of margin $\le 0$.
-/

@[expose] public section

namespace Wasserstein

open Formal ENNReal

variable {ℝ V : Type} [Reals ℝ] [NormedSpace ℝ V] (P : Measure ℝ (V × Bool))
  [IsProbabilityMeasure P] {κ a : ℝ}

/-- **The risk under a shift**. Fix a classifier and a threshold $t > 0$, then draw $n$ rows from
$\mathbb P$. With probability at least $1 - a$: for every upper binomial endpoint $u$ that is
admissible for the number of fragile rows, every $ρ \ge 0$, and every distribution $\mathbb Q$
within the Wasserstein distance $ρ$ of $\mathbb P$, the risk under $\mathbb Q$ is at most
$$\mathbb Q[y (\langle \beta, x \rangle + b) \le 0] \le u + ρ / t.$$

Witness: `shift_witness`. -/
theorem risk_under_shift {t : ℝ} (hκ : 0 ≤ κ) (ht : 0 < t) (ha : 0 ≤ a) (β : Dual ℝ V) (b : ℝ)
    (n : Nat) :
    WithProbability (P.iid n) (1 - a) fun ξ => ∀ u, UpperOK n (fragileCount κ β b t ξ) a u →
      ∀ ρ ≥ 0, ∀ Q ∈ ball κ ρ P, riskAffine Q β b ≤ Q {z | affineMargin β b z ≤ 0} ∧
        Q {z | affineMargin β b z ≤ 0} ≤ ofReal (u + ρ / t) :=
  withProbability_shift hκ ht ha β b n

/-- **The risk under a shift, with a choice of thresholds**. Fix $J$ thresholds before the rows are
drawn. With probability at least $1 - J a$ the bound holds for all of them, so the best may be
chosen afterwards.

Witness: `shift_witness`. -/
theorem risk_under_shift_thresholds {J : Nat} {t : Fin J → ℝ} (hκ : 0 ≤ κ) (ht : ∀ j, 0 < t j)
    (ha : 0 ≤ a) (β : Dual ℝ V) (b : ℝ) (n : Nat) :
    WithProbability (P.iid n) (1 - J * a) fun ξ => ∀ j u,
      UpperOK n (fragileCount κ β b (t j) ξ) a u →
      ∀ ρ ≥ 0, ∀ Q ∈ ball κ ρ P, riskAffine Q β b ≤ Q {z | affineMargin β b z ≤ 0} ∧
        Q {z | affineMargin β b z ≤ 0} ≤ ofReal (u + ρ / t j) :=
  .forall_fin fun j => risk_under_shift P hκ (ht j) ha β b n

end Wasserstein
