module

public import Formal.QuasiNewton.Total.Rate
public import Formal.QuasiNewton.Total.Ridge

/-!
# Stochastic L-BFGS with no hypothesis on the run

Beyond Byrd, Hansen, Nocedal and Singer, SIAM Journal on Optimization 26(2), 2016, Section 3.

Corollary 3.3 assumes that gradients stay bounded and that no block average repeats, on any history.
A total form of the algorithm, which skips a vanishing pair, has the rate $O(1/k)$ without either.
Ridge logistic regression meets the hypotheses that are left, on any data.
-/

@[expose] public section

namespace QuasiNewton

open Formal Matrix

/-- **The total form** (its iterates). The total form starts at $w^1$ and takes the paper's steps,
but Algorithm 2 starts from $I$ if $y_t^T s_t = 0$. If the paper's algorithm reaches $w^k$ without
dividing by such a zero, both forms have the same $w^k$, whatever the oracles are.

Witness: `sqn_rate_total_witness`, `sqn_rate_sharp_witness`. -/
theorem sqn_total_iterates {K : Type} [OrderedField K] {n N : Nat} (A : SQN K n N) (hL : 1 ≤ A.L)
    (ω : History N) :
    let w := A.iterateTotal ω
    w 1 = A.start ∧ (∀ k ≥ 1, w (k + 1) = A.stepTotal ω w k) ∧
      ∀ k, (∀ t, 1 ≤ t → t ≤ A.newestPair (k - 1) →
        A.y ω (A.iterate ω) t ⬝ᵥ A.s (A.iterate ω) t ≠ 0) → w k = A.iterate ω k :=
  ⟨rfl, fun _ => SQN.iterateTotal_succ hL, fun _ => SQN.iterateTotal_eq_iterate hL⟩

variable {ℝ : Type} [Reals ℝ] {n N : Nat} {p : Sizes} {lam Λ : ℝ}

/-- **The total form** (it extends Algorithm 1). Under Assumption 1, both forms have the same
iterates on a history with all $s_t \ne 0$. If every history is such, as Corollary 3.3 assumes, they
have the same expectations.

Witness: `sqn_rate_witness`. -/
theorem sqn_total_agrees {f : Fin N → (Fin n → ℝ) → ℝ} (h : Assumption1 f p lam Λ) (β : ℝ)
    (w₁ : Fin n → ℝ) :
    let A := sqn f p β w₁
    (∀ ω : History N, ω.Valid p → A.PairsNonzero ω → ∀ k, A.iterateTotal ω k = A.iterate ω k) ∧
      ((∀ ω : History N, ω.Valid p → A.PairsNonzero ω) →
        ∀ φ k, A.expectationTotal φ k = A.expectation φ k) := by
  intro A
  have same (ω : History N) (hω : ω.Valid p) (nonzero : A.PairsNonzero ω) (k : Nat) :
      A.iterateTotal ω k = A.iterate ω k :=
    SQN.iterateTotal_eq_iterate h.sizes.L_pos fun t ht _ =>
      ne_of_gt ((h.isCurvaturePair hω (nonzero t ht)).dot_pos h.lam_pos)
  refine ⟨same, fun nonzero φ k => average_congr fun ω inside => ?_⟩
  have hω := h.sizes.valid_of_mem_histories inside
  rw [same ω hω (nonzero ω hω)]

/-- **Beyond the paper** (an error bar for any optimizer). If
$\lambda I \prec \nabla^2 F \prec \Lambda I$ everywhere, then $F$ has a minimizer $w^*$, and every
$w$ has
$$F(w) - F(w^*) \le \frac{\|\nabla F(w)\|^2}{2 \lambda}.$$

Departure: the paper assumes the minimizer. The inequality is its (3.19).

Witness: `suboptimality_witness`. -/
theorem suboptimality_le {F : (Fin n → ℝ) → ℝ} (hF : HessianBounds F lam Λ) :
    ∃ wStar, ∀ w, F wStar ≤ F w ∧ F w - F wStar ≤ normSq (gradient F w) / (2 * lam) := by
  obtain ⟨wStar, minimal⟩ := hF.smooth.exists_minimizer hF.lam_pos hF.Λ_pos hF.lower hF.upper
  refine ⟨wStar, fun w => ⟨minimal w, ?_⟩⟩
  rw [le_div_iff (mul_pos zero_lt_two hF.lam_pos), mul_comm]
  exact hF.smooth.sub_le_normSq_gradient hF.lam_pos hF.lower w wStar

/-- **Beyond the paper** (the rate, with no hypothesis on the run). Assume parts (1) and (2) of
Assumption 1, and $b_H \le b$ or $b_H < N$. Then $F$ has a minimizer $w^*$, and for every
$\beta > 1 / (2 \mu_1 \lambda)$ and every starting point, the total form has
$$E[F(w^k) - F(w^*)] \le \frac{Q_c(\beta)}{k} \qquad (k \ge 1).$$
Here $\mu_1$ and $\mu_2$ are the explicit bounds for $\min(\lambda, 1/2)$ and $\max(\Lambda, 2)$,
and, with $a = 4 l^2 / \lambda$ and $l = \Lambda + b_H (\Lambda - \lambda)$,
$$\gamma^2 = \big(a [F(w^1) - F(w^*)] + 2 E\|\nabla F_S(w^*)\|^2\big)
\exp(\Lambda \mu_2^2 \beta^2 a).$$

Departure: a vanishing pair is skipped, and $\gamma$ is derived. The constant is huge: the theorem
gives the order $1/k$ and no useful number. The case $b < b_H = N$ is left open.

Witness: `sqn_rate_total_witness`. -/
theorem sqn_rate_total {f : Fin N → (Fin n → ℝ) → ℝ} (h : Assumption1 f p lam Λ)
    (batches : p.bH ≤ p.b ∨ p.bH < N) :
    ∃ wStar, (∀ w, objective f wStar ≤ objective f w) ∧
      ∀ (β : ℝ) (w₁ : Fin n → ℝ), 1 / (2 * mu1Total Λ p.M * lam) < β → ∀ k ≥ 1,
        let A := sqn f p β w₁
        let suboptimality := fun w => objective f w - objective f wStar
        A.expectationTotal suboptimality k ≤ Qtotal lam Λ (Λ + p.bH * (Λ - lam)) p.M β
          (A.secondMoment wStar) (suboptimality w₁) / k := by
  obtain ⟨wStar, best⟩ := suboptimality_le h.hessianBounds
  exact ⟨wStar, fun w => (best w).1, fun _ _ hβ _ hk =>
    h.expectationTotal_le (fun w => (best w).1) (fun _ hS w => h.lipschitz batches hS w _) hβ hk⟩

/-- **Beyond the paper** (ridge logistic regression). Take any rows $x_i$ and labels $y_i = \pm 1$,
any $R \ge \max_i \|x_i\|$ and any penalty $r > 0$. The losses
$$f_i(w) = \log(1 + e^{-y_i w^T x_i}) + \frac r2 \|w\|^2$$
meet Assumption 1 with $\lambda = r/2$ and $\Lambda = 2r + R^2/4$. The conclusion of
`sqn_rate_total` holds with $l = \Lambda$, for all admissible batch sizes.

Departure: every coordinate is penalised, so an intercept that is not is outside this theorem.

Witness: `ridge_logistic_witness`. -/
theorem ridge_logistic_rate (x : Fin N → Fin n → ℝ) (y : Fin N → Bool) {r R : ℝ} (sizes : p.Valid N)
    (hr : 0 < r) (bounded : ∀ i, euclideanNorm (x i) ≤ R) :
    let f := ridgeLogistic x y r
    let lam := r / 2
    let Λ := 2 * r + R ^ 2 / 4
    Assumption1 f p lam Λ ∧ ∃ wStar, (∀ w, objective f wStar ≤ objective f w) ∧
      ∀ (β : ℝ) (w₁ : Fin n → ℝ), 1 / (2 * mu1Total Λ p.M * lam) < β → ∀ k ≥ 1,
        let A := sqn f p β w₁
        let suboptimality := fun w => objective f w - objective f wStar
        A.expectationTotal suboptimality k ≤
          Qtotal lam Λ Λ p.M β (A.secondMoment wStar) (suboptimality w₁) / k := by
  have h := ridgeLogistic_assumption1 (y := y) sizes hr bounded
  obtain ⟨wStar, best⟩ := suboptimality_le h.hessianBounds
  exact ⟨h, wStar, fun w => (best w).1, fun _ _ hβ _ hk => h.expectationTotal_le
    (fun w => (best w).1) (fun _ hS w => ridgeLogistic_lipschitz sizes hr bounded hS w _) hβ hk⟩

end QuasiNewton
