module

public import Formal.QuasiNewton.DirectMatrices
public import Formal.QuasiNewton.NewtonLike
public import Formal.QuasiNewton.Rate
import Formal.Foundation.Measure.Tactic

/-!
# A Stochastic Quasi-Newton Method for Large-Scale Optimization (stochastic L-BFGS)

R. H. Byrd, S. L. Hansen, J. Nocedal and Y. Singer, SIAM Journal on Optimization 26(2), 2016,
pages 1008-1031, Section 3.

The matrices of stochastic L-BFGS are uniformly bounded, and with the steps $\beta/k$ its expected
suboptimality is $O(1/k)$. Two things in the paper are corrected: the bound on the second moment is
imposed at the iterates only, and the constant $Q$ of Theorem 3.2 gains an entry.
-/

@[expose] public section

namespace QuasiNewton

open Formal Matrix Formal.Tactic
open scoped NatExponent

/-! ## The algorithm is the paper's -/

section Algebra

variable {K : Type} [OrderedField K] {n N M t : Nat} {lam Λ : K}

/-- **Algorithm 1** (the iterates). On every history, $w^1$ is the starting point and
$$w^{k+1} = w^k - \frac{\beta}{k} H \nabla F_{S_k}(w^k),$$
where $H = I$ for $k \le 2L$, and afterwards $H$ is the matrix $H_t$ of Algorithm 2 on the run's own
pairs, with $t = \lfloor (k-1)/L \rfloor - 1$.

Departure: the pairs come from the block averages of Algorithm 1, not from the paper's (2.1).

Witness: `sqn_rate_witness`. -/
theorem sqn_iterates (A : SQN K n N) (hL : 1 ≤ A.L) (ω : History N) :
    let w := A.iterate ω
    w 1 = A.start ∧ ∀ k ≥ 1, w (k + 1) = w k - (A.β / k) •
      (if k ≤ 2 * A.L then 1 else inverseHessian A.M (A.s w) (A.y ω w) ((k - 1) / A.L - 1)) *ᵥ
        A.batchGradient (ω.S k) (w k) :=
  ⟨rfl, fun _ hk => SQN.iterate_succ hL hk⟩

/-- **Algorithm 1** (the sampling). The expectation at the step $k$ is a mean over a list of
histories. All their samples have the right sizes, no two of them agree on all the samples drawn
before $w^k$, and every history agrees on those with one of them, which then has the same $w^k$.
So the mean is the expectation under independent uniform sampling.

Witness: `sqn_rate_witness`. -/
theorem sqn_histories (A : SQN K n N) (sizes : A.Valid N) (k : Nat) :
    (∀ ω ∈ A.histories N k, ω.Valid A.toSizes) ∧
      (A.histories N k).Pairwise (fun ω ω' => ¬A.Agree k ω ω') ∧
      ∀ ω : History N, ω.Valid A.toSizes →
        ∃ ω' ∈ A.histories N k, A.Agree k ω ω' ∧ A.iterate ω k = A.iterate ω' k :=
  ⟨fun _ => sizes.valid_of_mem_histories, A.pairwise_histories N k, fun _ hω =>
    (hω.exists_agree k).imp fun _ h => ⟨h.1, h.2, SQN.iterate_congr sizes.L_pos h.2.1 h.2.2⟩⟩

/-! ## The matrices -/

/-- **Equations (3.8)-(3.10)** (curvature bounds). If $s \ne 0$ and $y = As$ with
$\lambda I \prec A \prec \Lambda I$, then
$$\lambda \|s\|^2 < y^T s < \Lambda \|s\|^2, \qquad \lambda < \frac{\|y\|^2}{y^T s} < \Lambda.$$

Departure: the inequalities are strict, which implies the printed ones.

Witness: `curvature_pairs_witness`. -/
theorem curvature_bounds {s y : Fin n → K} (hlam : 0 < lam) (pair : IsCurvaturePair lam Λ s y) :
    lam * normSq s < y ⬝ᵥ s ∧ y ⬝ᵥ s < Λ * normSq s ∧
      lam < normSq y / (y ⬝ᵥ s) ∧ normSq y / (y ⬝ᵥ s) < Λ :=
  ⟨pair.lt_dot, pair.dot_lt, pair.lt_ratio hlam, pair.ratio_lt hlam⟩

variable {s y : Nat → Fin n → K}

/-- **The direct matrices** (inverse to $H_t$). If the $\tilde m = \min(t, M)$ stored pairs have
$y^T s > 0$, then $H_t$ is positive definite and $B_t^{(\tilde m)}$ is its inverse.

Witness: `curvature_pairs_witness`. -/
theorem direct_inverse (hM : 1 ≤ M) (ht : 1 ≤ t)
    (positive : ∀ j, t - min t M < j → j ≤ t → 0 < y j ⬝ᵥ s j) :
    (inverseHessian M s y t).PosDef ∧
      inverseHessian M s y t * directMatrix M s y t (min t M) = 1 ∧
      directMatrix M s y t (min t M) * inverseHessian M s y t = 1 :=
  have h := (stored_cases hM ht positive).elim areInverse_directMatrix
  ⟨h.posDef, h.mul_eq_one, h.posDef.isSymm.mul_eq_one h.isSymm h.mul_eq_one⟩

/-- **Equation (3.11)** (the trace). If the $\tilde m = \min(t, M)$ stored pairs are curvature
pairs, then, with a sum over them,
$$\operatorname{tr} B_t^{(\tilde m)} \le \operatorname{tr} B_t^{(0)} +
\sum_j \frac{\|y_j\|^2}{y_j^T s_j} \le \operatorname{tr} B_t^{(0)} + \tilde m \Lambda
\le (n + M) \Lambda.$$

Witness: `curvature_pairs_witness`. -/
theorem trace_le (hlam : 0 < lam) (hM : 1 ≤ M) (ht : 1 ≤ t)
    (pairs : ∀ j, t - min t M < j → j ≤ t → IsCurvaturePair lam Λ (s j) (y j)) :
    let m := min t M
    let B := directMatrix M s y t
    let j := storedPair M t
    let total := ∑ i < m, normSq (y (j i)) / (y (j i) ⬝ᵥ s (j i))
    (B m).trace ≤ (B 0).trace + total ∧ (B 0).trace + total ≤ (B 0).trace + m * Λ ∧
      (B 0).trace + m * Λ ≤ (n + M) * Λ :=
  trace_directMatrix_chain hlam hM ht pairs

/-- **Equation (3.12)** (Powell's formula). If the $\tilde m = \min(t, M)$ stored pairs
$j_1 < \dots < j_{\tilde m}$ have $y^T s > 0$, then
$$\det B_t^{(\tilde m)} = \det B_t^{(0)} \prod_{i=1}^{\tilde m}
\frac{y_{j_i}^T s_{j_i}}{s_{j_i}^T B_t^{(i-1)} s_{j_i}}.$$

Witness: `curvature_pairs_witness`. -/
theorem det_eq (hM : 1 ≤ M) (ht : 1 ≤ t)
    (positive : ∀ j, t - min t M < j → j ≤ t → 0 < y j ⬝ᵥ s j) :
    let m := min t M
    let B := directMatrix M s y t
    let j := storedPair M t
    (B m).det = (B 0).det * ∏ i : Fin m, (y (j i) ⬝ᵥ s (j i)) / (s (j i) ⬝ᵥ B i *ᵥ s (j i)) :=
  (stored_cases hM ht positive).elim det_directMatrix

/-- **Beyond the paper** (explicit bounds for any pairs). If the stored pairs are curvature pairs,
then $\mu_1 I \prec H_t \prec \mu_2 I$ in every dimension, where $\kappa = \Lambda / \lambda$ and
$$\mu_1 = \min\Big(\frac12, \frac1{(M+1)\Lambda}\Big), \qquad
\mu_2 = \max\Big(2, \frac{1 + \kappa + \dots + \kappa^M}{\lambda}\Big).$$

Witness: `curvature_pairs_witness`. -/
theorem lbfgs_bounds_explicit (hlam : 0 < lam) (hM : 1 ≤ M) (ht : 1 ≤ t)
    (pairs : ∀ j, t - min t M < j → j ≤ t → IsCurvaturePair lam Λ (s j) (y j)) :
    mu1 Λ M • 1 ≺ inverseHessian M s y t ∧ inverseHessian M s y t ≺ mu2 lam Λ M • 1 :=
  inverseHessian_bounds hlam hM ht pairs

/-- **The corrected constant** (when it is the printed one). If
$1 < 2 \mu_1 \lambda \beta \le 3/2$, then $Q_c(\beta) = Q(\beta)$.

Witness: `sqn_rate_sharp_witness`. -/
theorem Qc_eq_Q {μ₁ μ₂ β : K} (hΛ : 0 < Λ) (large : 1 < 2 * μ₁ * lam * β)
    (small : 2 * μ₁ * lam * β ≤ 3 / 2) (γ φ₁ : K) :
    Qc lam Λ μ₁ μ₂ β γ φ₁ = Q lam Λ μ₁ μ₂ β γ φ₁ :=
  Qc_eq_Q_of_le hΛ large small φ₁

end Algebra

variable {ℝ : Type} [Reals ℝ] {n N : Nat} {f : Fin N → (Fin n → ℝ) → ℝ} {p : Sizes}
  {F : (Fin n → ℝ) → ℝ} {lam Λ μ₁ μ₂ β γ : ℝ} {w₁ wStar : Fin n → ℝ}

/-- **Assumption 1** (what it gives). The objective $F$ is $C^2$ with
$\lambda I \prec \nabla^2 F \prec \Lambda I$, the minibatch gradient is unbiased, a bound on the
second moment for one loss holds for a minibatch, and every pair of Algorithm 1 with $s_t \ne 0$ is
a curvature pair, so that (3.8)-(3.12) apply to it.

Departure: Hessian samples have a size $b_H \ge 1$, as the mean over an empty sample is $0/0$.

Witness: `sqn_rate_witness`. -/
theorem assumption1_consequences (h : Assumption1 f p lam Λ) (β : ℝ) (w₁ : Fin n → ℝ) :
    let A := sqn f p β w₁
    HessianBounds (objective f) lam Λ ∧
      (∀ w, vectorAverage (subsetsOfSize N p.b) (A.batchGradient · w) = gradient (objective f) w) ∧
      (∀ γ, A.MomentBound γ → A.BatchMomentBound γ) ∧
      ∀ ω : History N, ω.Valid p → ∀ t, A.s (A.iterate ω) t ≠ 0 →
        IsCurvaturePair lam Λ (A.s (A.iterate ω) t) (A.y ω (A.iterate ω) t) :=
  ⟨h.hessianBounds, h.unbiased, fun _ moment => moment.batch h.sizes,
    fun _ hω _ => h.isCurvaturePair hω⟩

/-- **Lemma 3.1** (uniform bounds). Under Assumption 1 there are $0 < \mu_1 \le \mu_2$ such that,
for every $\beta$, starting point and history, the matrices that Algorithm 2 makes of the pairs of
Algorithm 1 satisfy $\mu_1 I \prec H_t \prec \mu_2 I$ for all $t \ge 1$.

Departure: the run must have $s_t \ne 0$, without which Algorithm 2 divides by zero.

Witness: `sqn_rate_witness`, `sqn_rate_sharp_witness`. -/
theorem lbfgs_bounds (h : Assumption1 f p lam Λ) :
    ∃ μ₁ μ₂ : ℝ, 0 < μ₁ ∧ μ₁ ≤ μ₂ ∧ ∀ (β : ℝ) (w₁ : Fin n → ℝ) (ω : History N), ω.Valid p →
      let A := sqn f p β w₁
      let H := inverseHessian p.M (A.s (A.iterate ω)) (A.y ω (A.iterate ω))
      A.PairsNonzero ω → ∀ t ≥ 1, μ₁ • 1 ≺ H t ∧ H t ≺ μ₂ • 1 :=
  ⟨_, _, mu1_pos h.Λ_pos p.M, mu1_le_mu2 lam h.Λ_pos p.M, fun _ _ _ hω nonzero _ ht =>
    inverseHessian_bounds h.lam_pos h.sizes.M_pos ht fun j _ _ =>
      h.isCurvaturePair hω (nonzero j (by omega))⟩

/-! ## The Newton-like iteration -/

/-- **Equation (3.19)** (the gradient dominates). If $\lambda I \prec \nabla^2 F$ everywhere, then
$$2 \lambda [F(w) - F(w^*)] \le \|\nabla F(w)\|^2$$
for every $w$, and for every $w^*$, whether or not it is the minimizer.

Witness: `newtonLike_rate_witness`. -/
theorem gradient_dominates (smooth : ContDiffTwo F) (hlam : 0 < lam)
    (lower : ∀ w, lam • 1 ≺ hessian F w) (w wStar : Fin n → ℝ) :
    2 * lam * (F w - F wStar) ≤ normSq (gradient F w) :=
  smooth.sub_le_normSq_gradient hlam lower w wStar

section NewtonLike

variable {Ω : Type} {m : MeasurableSpace Ω} {P : Measure ℝ Ω} [IsProbabilityMeasure P]
  {ℱ : Filtration m} {α : Nat → ℝ} {w g : Nat → Ω → Fin n → ℝ} {H : Nat → Ω → Matrix n ℝ} {k : Nat}

/-- **Equation (3.18)** (expected descent). Let $w^{k+1} = w^k - \alpha^k H_k g_k$, where $w^k$ and
$H_k$ are $\mathcal F_k$-measurable, $\mu_1 I \prec H_k \prec \mu_2 I$,
$E[g_k \mid \mathcal F_k] = \nabla F(w^k)$ and $E[\|g_k\|^2 \mid \mathcal F_k] \le \gamma^2$, all
almost surely. For $\alpha^k \ge 0$, both sides of
$$E[F(w^{k+1}) \mid \mathcal F_k] \le F(w^k) - \alpha^k \mu_1 \|\nabla F(w^k)\|^2 +
\frac\Lambda2 (\alpha^k \mu_2)^2 \gamma^2$$
are integrable. The inequality holds between the integrals over every set of $\mathcal F_k$, and
almost surely for every version of the left side.

Departure: the second moment is bounded at the iterates only; see `global_moment_bound_false`. The
stochastic gradient $\nabla f(w^k, \xi^k)$ may be any random vector $g_k$.

Witness: `newtonLike_rate_witness`. -/
theorem expected_descent (hF : HessianBounds F lam Λ)
    (run : IsNewtonLike P ℱ F α μ₁ μ₂ γ w₁ w g H) (hk : 1 ≤ k) (hα : 0 ≤ α k) :
    let next := fun ω => F (w (k + 1) ω)
    let bound := fun ω =>
      F (w k ω) - α k * μ₁ * normSq (gradient F (w k ω)) + Λ / 2 * (α k * μ₂) ^ 2 * γ ^ 2
    Integrable (fun ω => F (w k ω)) P ∧ Integrable next P ∧ Integrable bound P ∧
      (∀ s, MeasurableSet[ℱ k] s → ∫ ω in s, next ω ∂P ≤ ∫ ω in s, bound ω ∂P) ∧
      ∀ Z, IsCondExp (ℱ k) P next Z → ∀ᵐ ω ∂P, Z ω ≤ bound ω :=
  have h := run.descent hF hk hα
  ⟨run.integrable hF hk, h.2, h.3, h.setIntegral_le, fun _ => run.descent_ae hF hk hα⟩

/-- **Equation (3.22)** (the recursion). For the same iteration, $F(w^k)$ and $F(w^{k+1})$ are
integrable, and $\phi_k = E[F(w^k) - F(w^*)]$ satisfies
$$\phi_{k+1} \le (1 - 2 \alpha^k \mu_1 \lambda) \phi_k +
\frac\Lambda2 (\alpha^k \mu_2)^2 \gamma^2.$$

Departure: the second moment is bounded at the iterates only.

Witness: `newtonLike_rate_witness`. -/
theorem suboptimality_recursion (hF : HessianBounds F lam Λ)
    (run : IsNewtonLike P ℱ F α μ₁ μ₂ γ w₁ w g H) (hk : 1 ≤ k) (hα : 0 ≤ α k) (wStar : Fin n → ℝ) :
    Integrable (fun ω => F (w k ω)) P ∧ Integrable (fun ω => F (w (k + 1) ω)) P ∧
      ∫ ω, F (w (k + 1) ω) - F wStar ∂P ≤
        (1 - 2 * α k * μ₁ * lam) * (∫ ω, F (w k ω) - F wStar ∂P) +
          Λ / 2 * (α k * μ₂) ^ 2 * γ ^ 2 :=
  ⟨run.integrable hF hk, run.integrable hF k.succ_pos, run.recursion hF hk hα wStar⟩

/-- **Theorem 3.2** (the rate, with a corrected constant). For the same iteration with
$\alpha^k = \beta / k$ and $\beta > 1 / (2 \mu_1 \lambda)$, each $F(w^k)$ is integrable and
$E[F(w^k) - F(w^*)] \le Q_c(\beta) / k$ for all $k \ge 1$, where
$$Q_c(\beta) = \max\Big\{\frac{\Lambda \mu_2^2 \beta^2 \gamma^2}{2 (2 \mu_1 \lambda \beta - 1)},\
\Lambda \mu_2^2 \beta^2 \gamma^2,\ F(w^1) - F(w^*)\Big\}.$$

Departure: the printed $Q$ lacks the middle entry, and the theorem is false with it
(`printed_rate_false`). The second moment is bounded at the iterates only.

Witness: `newtonLike_rate_witness`. -/
theorem newtonLike_rate (hF : HessianBounds F lam Λ) (minimal : ∀ x, F wStar ≤ F x)
    (run : IsNewtonLike P ℱ F (fun k => β / k) μ₁ μ₂ γ w₁ w g H) (hβ : 1 / (2 * μ₁ * lam) < β)
    (hk : 1 ≤ k) :
    Integrable (fun ω => F (w k ω)) P ∧
      ∫ ω, F (w k ω) - F wStar ∂P ≤ Qc lam Λ μ₁ μ₂ β γ (F w₁ - F wStar) / k :=
  ⟨run.integrable hF hk, run.rate hF minimal hβ hk⟩

/-- **Counterexample** (Assumption 1(3) cannot hold as printed). Let $n \ge 1$ and
$\lambda I \prec \nabla^2 F \prec \Lambda I$. If $\nabla f(w, \xi)$ has the mean $\nabla F(w)$ for
every $w$, then no $\gamma$ has $E\|\nabla f(w, \xi)\|^2 \le \gamma^2$ for every $w$.

As printed: Assumption 1(3) asks that $E \|\nabla f(w, \xi)\|^2 \le \gamma^2$ at every $w$. But
a strongly convex function has an unbounded gradient.

Repair: `sqn_rate` imposes the bound only at the iterates, which is where the paper's proof uses
it.

Witness: `global_moment_bound_witness`. -/
theorem global_moment_bound_false (hn : 1 ≤ n) (hF : HessianBounds F lam Λ)
    {G : (Fin n → ℝ) → Ω → Fin n → ℝ} (integrable : ∀ w i, Integrable (fun ξ => G w ξ i) P)
    (unbiased : ∀ w i, ∫ ξ, G w ξ i ∂P = gradient F w i) :
    ¬∃ γ : ℝ, ∀ w, Integrable (fun ξ => normSq (G w ξ)) P ∧ ∫ ξ, normSq (G w ξ) ∂P ≤ γ ^ 2 :=
  fun ⟨γ, bound⟩ => (hF.exists_lt_moment hn integrable unbiased (γ ^ 2)).elim fun w large =>
    not_le.2 (large (bound w).1) (bound w).2

end NewtonLike

/-- **Counterexample** (nor can it for a finite sum). For $n \ge 1$, Assumption 1(1) and 1(2)
leave no $\gamma$ with $\frac1N \sum_i \|\nabla f_i(w)\|^2 \le \gamma^2$ for every $w$.

Witness: `sqn_rate_witness`. -/
theorem global_moment_bound_false_finite (hn : 1 ≤ n) (h : Assumption1 f p lam Λ) :
    ¬∃ γ : ℝ, ∀ w, (∑ i, normSq (gradient (f i) w)) / N ≤ γ ^ 2 :=
  fun ⟨γ, bound⟩ => (h.exists_lt_moment hn (γ ^ 2)).elim fun w large => not_le.2 large (bound w)

/-! ## The rate of Algorithm 1 -/

/-- **Corollary 3.3** (the rate of Algorithm 1, with a corrected constant). Under Assumption 1 there
are $0 < \mu_1 \le \mu_2$ such that, for every $\beta$ and every starting point:

1. on every history with all $s_t \ne 0$, every matrix applied has $\mu_1 I \prec H \prec \mu_2 I$;
2. if $\beta > 1 / (2 \mu_1 \lambda)$, and every history has all $s_t \ne 0$ and
   $\frac1N \sum_i \|\nabla f_i(w^k)\|^2 \le \gamma^2$ at every iterate, then
   $$E[F(w^k) - F(w^*)] \le \frac{Q_c(\beta)}{k} \qquad (k \ge 1).$$

The expectation is the exact mean over all sample histories.

Departure: the constant is the $Q_c$ of the corrected Theorem 3.2, and the second moment is bounded
at the iterates only. The paper does not define $\mu_2$; here $\mu_1$ and $\mu_2$ are those of
Lemma 3.1, wide enough for the first steps with $H = I$.

Witness: `sqn_rate_newton_witness`, `sqn_rate_witness`. -/
theorem sqn_rate (h : Assumption1 f p lam Λ) (minimal : ∀ w, objective f wStar ≤ objective f w) :
    ∃ μ₁ μ₂ : ℝ, 0 < μ₁ ∧ μ₁ ≤ μ₂ ∧ ∀ (β : ℝ) (w₁ : Fin n → ℝ),
      let A := sqn f p β w₁
      let suboptimality := fun w => objective f w - objective f wStar
      (∀ ω : History N, ω.Valid p → A.PairsNonzero ω → A.MatrixBounds ω μ₁ μ₂) ∧
        ∀ γ : ℝ, 1 / (2 * μ₁ * lam) < β → (∀ ω : History N, ω.Valid p → A.PairsNonzero ω) →
          A.MomentBound γ → ∀ k ≥ 1,
            A.expectation suboptimality k ≤ Qc lam Λ μ₁ μ₂ β γ (suboptimality w₁) / k :=
  ⟨_, _, mu1_pos h.Λ_pos p.M, mu1_le_mu2 lam h.Λ_pos p.M, fun _ _ =>
    ⟨fun _ => h.matrixBounds, fun _ hβ nonzero moment _ =>
      h.expectation_le_Qc minimal (mu1_pos h.Λ_pos _) (mu1_le_mu2 lam h.Λ_pos _) hβ
        (fun ω hω => h.matrixBounds hω (nonzero ω hω)) (moment.batch h.sizes)⟩⟩

/-- **Beyond the paper** (explicit bounds for Algorithm 1). The $\mu_1$ and $\mu_2$ of
`lbfgs_bounds_explicit`, which depend on $\lambda$, $\Lambda$ and $M$ alone, bound every matrix that
Algorithm 1 applies on a history with all $s_t \ne 0$, and $0 < 2 \mu_1 \le \mu_2$.

Witness: `sqn_rate_newton_witness`. -/
theorem sqn_matrix_bounds (h : Assumption1 f p lam Λ) {ω : History N} (hω : ω.Valid p)
    (nonzero : (sqn f p β w₁).PairsNonzero ω) :
    0 < mu1 Λ p.M ∧ 2 * mu1 Λ p.M ≤ mu2 lam Λ p.M ∧
      (sqn f p β w₁).MatrixBounds ω (mu1 Λ p.M) (mu2 lam Λ p.M) :=
  ⟨mu1_pos h.Λ_pos _, two_mul_mu1_le_mu2 _ _ _, h.matrixBounds hω nonzero⟩

/-- **Beyond the paper** (a smaller constant). Let $0 < \mu_1 \le \mu_2$ be any bounds on the
matrices of Algorithm 1, let $a = 2 \mu_1 \lambda \beta > 1$, and let $m \ge a$ be whole, at best
$\lceil a \rceil$. If the minibatch gradient has a second moment of at most $\gamma^2$ at every
iterate, then for all $k \ge 1$
$$k\, E[F(w^k) - F(w^*)] \le \max\Big\{\frac{\Lambda \mu_2^2 \beta^2 \gamma^2}{2 (a - 1)},\
\min\Big(\Lambda \mu_2^2 \beta^2 \gamma^2, \frac{m \gamma^2}{2 \lambda}\Big)\Big\} \le Q_c(\beta).$$
For a fixed $\gamma$ and $m = \lceil a \rceil$, this constant grows like $\beta$, and $Q_c$ like
$\beta^2$.

Witness: `sqn_rate_sharp_witness`. -/
theorem sqn_rate_sharp (h : Assumption1 f p lam Λ)
    (minimal : ∀ w, objective f wStar ≤ objective f w) (hμ : 0 < μ₁) (order : μ₁ ≤ μ₂)
    (bounds : ∀ ω : History N, ω.Valid p → (sqn f p β w₁).MatrixBounds ω μ₁ μ₂)
    (moment : (sqn f p β w₁).BatchMomentBound γ) (hβ : 1 / (2 * μ₁ * lam) < β) {m k : Nat}
    (hm : 2 * μ₁ * lam * β ≤ m) (hk : 1 ≤ k) :
    (sqn f p β w₁).expectation (fun w => objective f w - objective f wStar) k ≤
        Qsharp lam Λ μ₁ μ₂ β γ m / k ∧
      Qsharp lam Λ μ₁ μ₂ β γ m ≤ Qc lam Λ μ₁ μ₂ β γ (objective f w₁ - objective f wStar) :=
  ⟨h.expectation_le_Qsharp minimal hμ order hβ bounds moment hm hk, Qsharp_le_Qc _⟩

/-- **Beyond the paper** (the printed constant holds for Algorithm 1). Take the explicit $\mu_1$ and
$\mu_2$ of `lbfgs_bounds_explicit`, and $\beta > 1 / (2 \mu_1 \lambda)$. If every history has all
$s_t \ne 0$, and the minibatch gradient has a second moment of at most $\gamma^2$ at every iterate,
$$E[F(w^k) - F(w^*)] \le \frac{Q(\beta)}{k} \qquad (k \ge 1)$$
for the paper's own $Q$. So the counterexample to Theorem 3.2 does not refute Corollary 3.3. The
printed $Q$ is not claimed for tighter valid bounds $\mu_1$ and $\mu_2$.

Witness: `sqn_rate_witness`. -/
theorem sqn_rate_printed (h : Assumption1 f p lam Λ)
    (minimal : ∀ w, objective f wStar ≤ objective f w)
    (nonzero : ∀ ω : History N, ω.Valid p → (sqn f p β w₁).PairsNonzero ω)
    (moment : (sqn f p β w₁).BatchMomentBound γ) (hβ : 1 / (2 * mu1 Λ p.M * lam) < β) {k : Nat}
    (hk : 1 ≤ k) :
    (sqn f p β w₁).expectation (fun w => objective f w - objective f wStar) k ≤
      Q lam Λ (mu1 Λ p.M) (mu2 lam Λ p.M) β γ (objective f w₁ - objective f wStar) / k :=
  calc _ ≤ noiseConstant lam Λ (mu1 Λ p.M) (mu2 lam Λ p.M) β γ / k :=
        h.expectation_le_noiseConstant minimal moment hβ nonzero hk
    _ ≤ _ := by
        gcongr
        exact le_max_left _ _

end QuasiNewton
