module

public import Formal.QuasiNewton.Evaluation
public import Formal.QuasiNewton.Overshoot
import Formal.Foundation.Measure.Tactic

/-!
# Stochastic L-BFGS: witnesses and the counterexample

Instances that meet all the hypotheses of each result at once, and the run that refutes Theorem 3.2
with its printed constant. The losses are `twoQuadratics n c`: the two functions
$c \|w \mp e_1\|^2 / 2$ on $\mathbb R^{n+1}$, whose mean is least at $0$.
-/

@[expose] public section

namespace QuasiNewton

open Formal Matrix Formal.Tactic

variable (ℝ : Type) [Reals ℝ]

/-- **Witness** (curvature pairs). In the plane, $s_j = (1, j)$ and $y_j = (3, 2j)$ are curvature
pairs for $\lambda = 1$ and $\Lambda = 4$. No two of the $s_j$ are parallel. -/
theorem curvature_pairs_witness (j : Nat) :
    let s : Fin 2 → ℝ := fun i => if i = 0 then 1 else j
    let y : Fin 2 → ℝ := fun i => if i = 0 then 3 else 2 * j
    IsCurvaturePair 1 4 s y ∧ 0 < y ⬝ᵥ s :=
  ⟨isCurvaturePair_diagonal _, (isCurvaturePair_diagonal _).dot_pos zero_lt_one⟩

/-- **Witness** (Corollary 3.3, whatever $\mu_1$ is). Take the losses $\|w \mp e_1\|^2 / 2$ in the
plane, $L = b = b_H = 1$, any memory, $\lambda = 1/2$, $\Lambda = 2$ and $w^1 = e_2$. Above every
threshold there is a $\beta$ for which no $s_t$ vanishes on any history, and one $\gamma$ bounds the
second moment at all iterates. The noise is real: the gradient of each loss is everywhere at the
distance $1$ from that of the objective. Every matrix that is applied is $I$. -/
theorem sqn_rate_witness {M : Nat} (hM : 1 ≤ M) (threshold : ℝ) :
    let f := twoQuadratics 1 (1 : ℝ)
    let p : Sizes := { M, L := 1, b := 1, bH := 1 }
    Assumption1 f p (1 / 2) 2 ∧ (∀ w, objective f 0 ≤ objective f w) ∧
      (∃ ω : History 2, ω.Valid p) ∧
      (∀ i w, normSq (gradient (f i) w - gradient (objective f) w) = 1) ∧
      ∃ β γ : ℝ, threshold < β ∧
        let A := sqn f p β (basisVector 1)
        (∀ ω : History 2, ω.Valid p → A.PairsNonzero ω) ∧
          A.MomentBound γ ∧ A.BatchMomentBound γ ∧
          ∀ ω : History 2, ω.Valid p → ∀ k, A.matrix ω (A.iterate ω) k = 1 := by
  have h : Assumption1 (twoQuadratics 1 (1 : ℝ)) ⟨M, 1, 1, 1⟩ (1 / 2) 2 :=
    twoQuadratics_assumption1 hM (by sign) (by deduce) (by deduce)
  obtain ⟨β, γ, large, nonzero, moment⟩ := exists_plane_run (.inl rfl) M threshold
  refine ⟨h, twoQuadratics_minimal zero_lt_one, h.sizes.exists_history,
    fun i w => (twoQuadratics_noise i w).trans (one_pow 2), β, γ, large, nonzero, moment,
    moment.batch h.sizes, fun ω hω k => ?_⟩
  rw [twoQuadratics_matrix (ne_of_gt zero_lt_one) hω fun _ => nonzero ω hω _ (by omega)]
  simp

/-- **Witness** (Corollary 3.3 with matrices that are not $I$). Take the losses
$\|w \mp e_1\|^2 / 4$ in the plane, $L = b = b_H = 1$, any memory, $\lambda = 1/4$, $\Lambda = 1$
and $w^1 = e_2$. Above every threshold there is a $\beta$ for which no $s_t$ vanishes on any
history, and one $\gamma$ bounds the second moment at all iterates. From the third step on, the
matrix that is applied is $2 I$, the inverse Hessian, so the run is not one of plain stochastic
gradient descent. -/
theorem sqn_rate_newton_witness {M : Nat} (hM : 1 ≤ M) (threshold : ℝ) :
    let f := twoQuadratics 1 (1 / 2 : ℝ)
    let p : Sizes := { M, L := 1, b := 1, bH := 1 }
    Assumption1 f p (1 / 4) 1 ∧ (∀ w, objective f 0 ≤ objective f w) ∧
      (∃ ω : History 2, ω.Valid p) ∧
      ∃ β γ : ℝ, threshold < β ∧
        let A := sqn f p β (basisVector 1)
        (∀ ω : History 2, ω.Valid p → A.PairsNonzero ω) ∧ A.MomentBound γ ∧
          ∀ ω : History 2, ω.Valid p → ∀ k > 2,
            A.matrix ω (A.iterate ω) k = (2 : ℝ) • 1 ∧ A.matrix ω (A.iterate ω) k ≠ 1 := by
  have h : Assumption1 (twoQuadratics 1 (1 / 2 : ℝ)) ⟨M, 1, 1, 1⟩ (1 / 4) 1 :=
    twoQuadratics_assumption1 hM (by norm_num) (by norm_num) (by norm_num)
  obtain ⟨β, γ, large, nonzero, moment⟩ := exists_plane_run (.inr rfl) M threshold
  refine ⟨h, twoQuadratics_minimal (by norm_num), h.sizes.exists_history, β, γ, large, nonzero,
    moment, fun ω hω k late => ?_⟩
  rw [twoQuadratics_matrix (by norm_num) hω fun _ => nonzero ω hω _ (by omega), if_neg (by omega),
    show (1 / (1 / 2) : ℝ) = 2 by norm_num]
  refine ⟨rfl, fun same => ?_⟩
  have corner : (2 : ℝ) * 1 = 1 := congrArg (fun H : Matrix 2 ℝ => H 0 0) same
  linarith

/-- **Witness** (a run whose matrices are not $I$). Take the losses $(w \mp 1)^2 / 4$ on the line,
$M = L = b = b_H = 1$, $\lambda = 0.45$, $\Lambda = 0.55$, $\beta = 3/2$ and $w^1 = 0$. Then $H = 2$
from the third step on, and $\mu_1 = 0.9$, $\mu_2 = 3$ and $\gamma = 1$ meet every hypothesis, with
$1 < 2 \mu_1 \lambda \beta \le 3/2$. -/
theorem sqn_rate_sharp_witness :
    let f := twoQuadratics 0 (1 / 2 : ℝ)
    let p : Sizes := { M := 1, L := 1, b := 1, bH := 1 }
    let A := sqn f p (3 / 2) 0
    let lam : ℝ := 9 / 20
    let μ₁ : ℝ := 9 / 10
    Assumption1 f p lam (11 / 20) ∧ (∀ w, objective f 0 ≤ objective f w) ∧
      1 / (2 * μ₁ * lam) < A.β ∧ 2 * μ₁ * lam * A.β ≤ 3 / 2 ∧
      A.MomentBound 1 ∧ A.BatchMomentBound 1 ∧
      ∀ ω : History 2, ω.Valid p → A.PairsNonzero ω ∧ A.MatrixBounds ω μ₁ 3 ∧
        ∀ k > 2, A.matrix ω (A.iterate ω) k = (2 : ℝ) • 1 := by
  have h : Assumption1 (twoQuadratics 0 (1 / 2 : ℝ)) ⟨1, 1, 1, 1⟩ (9 / 20) (11 / 20) :=
    twoQuadratics_assumption1 (Nat.le_refl 1) (by sign) (by deduce) (by deduce)
  refine ⟨h, twoQuadratics_minimal (half_pos zero_lt_one), (div_lt_iff (by sign)).2 ?_, ?_,
    line_run.1, line_run.1.batch h.sizes, line_run.2⟩
  all_goals
    simp only [sqn]
    deduce

/-- **Witness** (Theorem 3.2). Take $F(w) = (w^2 + 1) / 2$, the mean of $(w \mp 1)^2 / 2$, with
$g_k = w^k - \xi^k$ for an endless sequence of fair signs $\xi^k$, and $H_k = I$, $w^1 = 0$,
$\beta = 2$. Every hypothesis holds, strictly where it is strict, with $\lambda = \mu_1 = 0.99$,
$\Lambda = \mu_2 = 1.01$ and $\gamma^2 = 5$. On every outcome $F(w^2) - F(w^*) = 2$, while the
printed bound is $Q(2) / 2 < 1.77$. -/
theorem newtonLike_rate_witness :
    let F := objective (twoQuadratics 0 (1 : ℝ))
    ∃ (ℱ : Filtration (Reals.borel : MeasurableSpace ℝ)) (ξ : Nat → ℝ → ℝ)
      (w : Nat → ℝ → Fin 1 → ℝ),
      (∀ k ω, ξ k ω = 1 ∨ ξ k ω = -1) ∧ (∀ k, Measurable[ℱ (k + 1)] (ξ k)) ∧
      (∀ k, IsCondExp (ℱ k) (uniform ℝ) (ξ k) fun _ => 0) ∧
      HessianBounds F (99 / 100) (101 / 100) ∧ (∀ x, F 0 ≤ F x) ∧
      IsNewtonLike (uniform ℝ) ℱ F (fun k => 2 / k) (99 / 100) (101 / 100) (sqrt 5) 0 w
        (fun k ω i => w k ω i - ξ k ω) (fun _ _ => 1) ∧
      1 / (2 * (99 / 100) * (99 / 100)) < (2 : ℝ) ∧ (∀ ω, F (w 2 ω) - F 0 = 2) ∧
      Q (99 / 100 : ℝ) (101 / 100) (99 / 100) (101 / 100) 2 (sqrt 5) 0 / 2 < 177 / 100 := by
  obtain ⟨ℱ, ξ, signs, adapted, fair⟩ := exists_coinTosses ℝ
  exact ⟨ℱ, ξ, _, signs, adapted, fair,
    (twoQuadratics_assumption1 (Nat.le_refl 1) (by sign) (by deduce) (by deduce)).hessianBounds,
    twoQuadratics_minimal zero_lt_one, overshoot_isNewtonLike signs adapted fair,
    (div_lt_iff (by sign)).2 (by deduce), overshoot_suboptimality signs, overshoot_printed_lt⟩

/-- **Counterexample** (Theorem 3.2 with the printed constant). The statement of `newtonLike_rate`
is false with $Q$ in place of $Q_c$, even in the paper's narrower setting: $g_k$ is
$\nabla f(w^k, \xi^k)$ for an $\mathcal F_{k+1}$-measurable sample $\xi^k$, and $f(\cdot, \xi^k)$ is
a $C^2$ loss with the mean $F$ and a jointly measurable gradient. The run of
`newtonLike_rate_witness` meets every hypothesis, yet $E[F(w^2) - F(w^*)] = 2$ while
$Q(2) / 2 < 1.77$.

The moment bound is imposed at the iterates, as the paper's proof uses it: read literally, it cannot
hold. This refutes Theorem 3.2 and not Corollary 3.3: see `sqn_rate_printed`.

As printed: Theorem 3.2 bounds $E[F(w^k) - F(w^*)]$ by $Q / k$. With $a = 2 \mu_1 \lambda \beta$,
$$Q = \max\Big\{\frac{\Lambda \mu_2^2 \beta^2 \gamma^2}{2 (a - 1)},\ F(w^1) - F(w^*)\Big\}.$$
Its induction multiplies an inequality by $1 - a / k$, which is negative while $k < a$, so in those
first steps the inequality turns round.

Repair: `newtonLike_rate` has a further entry, which covers those first steps:
$$Q_c = \max\Big\{\frac{\Lambda \mu_2^2 \beta^2 \gamma^2}{2 (a - 1)},\
\Lambda \mu_2^2 \beta^2 \gamma^2,\ F(w^1) - F(w^*)\Big\}.$$
The two constants agree when $1 < a \le 3/2$ (`Qc_eq_Q`). -/
theorem printed_rate_false :
    ¬∀ (n : Nat) (F : (Fin n → ℝ) → ℝ) (lam Λ μ₁ μ₂ β γ : ℝ) (w₁ wStar : Fin n → ℝ) (Ω : Type)
      (m : MeasurableSpace Ω) (P : Measure ℝ Ω) (ℱ : Filtration m) (w g : Nat → Ω → Fin n → ℝ)
      (H : Nat → Ω → Matrix n ℝ) (Ξ : Type) (_ : MeasurableSpace Ξ) (ξ : Nat → Ω → Ξ)
      (f : (Fin n → ℝ) → Ξ → ℝ),
      (∀ k, Measurable[ℱ (k + 1)] (ξ k)) → (∀ z, ContDiffTwo (f · z)) →
      (Measurable fun p : (Fin n → ℝ) × Ξ => gradient (f · p.2) p.1) →
      (∀ k x, ∫ ω, f x (ξ k ω) ∂P = F x) → (∀ k ω, g k ω = gradient (f · (ξ k ω)) (w k ω)) →
      IsProbabilityMeasure P → HessianBounds F lam Λ → (∀ x, F wStar ≤ F x) →
      IsNewtonLike P ℱ F (fun k => β / k) μ₁ μ₂ γ w₁ w g H → 1 / (2 * μ₁ * lam) < β →
      ∀ k ≥ 1, ∫ ω, F (w k ω) - F wStar ∂P ≤ Q lam Λ μ₁ μ₂ β γ (F w₁ - F wStar) / k := by
  intro printed
  obtain ⟨ℱ, ξ, w, signs, adapted, fair, hF, minimal, run, large, value, small⟩ :=
    newtonLike_rate_witness ℝ
  have claim := printed _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ ℝ _ ξ squaredLoss adapted
    contDiffTwo_squaredLoss measurable_gradient_squaredLoss
    (fun k => integral_squaredLoss signs (fair k)) (fun _ _ => (gradient_squaredLoss _ _).symm)
    inferInstance hF minimal run large 2 (by decide)
  rw [integral_congr value, integral_const, sub_self, natCast_ofNat] at claim
  linarith only [small, claim]

/-- **Witness** (an unbiased gradient). For the same $F$ and one fair sign $\xi$, the vector
$w - \xi$ is an integrable, unbiased estimate of $\nabla F(w)$. -/
theorem global_moment_bound_witness :
    let F := objective (twoQuadratics 0 (1 : ℝ))
    HessianBounds F (99 / 100) (101 / 100) ∧ ∃ ξ : ℝ → ℝ, (∀ ω, ξ ω = 1 ∨ ξ ω = -1) ∧
      ∫ ω, ξ ω ∂uniform ℝ = 0 ∧ ∀ w i,
      Integrable (fun ω => w i - ξ ω) (uniform ℝ) ∧ ∫ ω, w i - ξ ω ∂uniform ℝ = gradient F w i := by
  obtain ⟨ℱ, ξ, -, signs, -, fair, hF, -⟩ := newtonLike_rate_witness ℝ
  refine ⟨hF, ξ 0, signs 0, (fair 0).integral_eq.trans integral_zero,
    fun w i => ⟨(integrable_const _).sub (fair 0).integrable_left, ?_⟩⟩
  rw [integral_sub (integrable_const _) (fair 0).integrable_left, (fair 0).integral_eq]
  simp [gradient_objective_twoQuadratics]

/-! ## Evaluation -/

variable {K : Type} [OrderedField K] {n N : Nat}

/-- **Evaluation** (Algorithm 2). The array-based program `inverseHessianFast` returns $H_t$. The
numeric checks run it. -/
theorem inverseHessianFast_eq (M : Nat) (s y : Nat → Fin n → K) (t : Nat) :
    inverseHessianFast M s y t = inverseHessian M s y t := by
  rw [inverseHessian_eq_fast]

/-- **Evaluation** (Algorithm 1). The array-based program `iterateFast` returns $w^k$. The numeric
checks run it. -/
theorem iterateFast_eq (A : SQN K n N) (ω : History N) (k : Nat) :
    A.iterateFast ω k = A.iterate ω k := by
  rw [SQN.iterate_eq_fast]

/-- **Evaluation** (the expectation). The array-based program `expectationFast` returns
$E[\varphi(w^k)]$. The numeric checks run it. -/
theorem expectationFast_eq (A : SQN K n N) (φ : (Fin n → K) → K) (k : Nat) :
    A.expectationFast φ k = A.expectation φ k := by
  rw [SQN.expectation_eq_fast]

end QuasiNewton
