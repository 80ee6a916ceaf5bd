module

public import Formal.BestArm.ClosedForms
public import Formal.BestArm.OptimalWeights
public import Formal.Foundation.Statistics.ExpFamily.Bernoulli
public import Formal.Foundation.Statistics.ExpFamily.Law
public import Formal.Foundation.Statistics.ExpFamily.Poisson

/-!
# Optimal Best Arm Identification with Fixed Confidence

A. Garivier and E. Kaufmann, COLT 2016, arXiv:1602.04589v2. Section 2.2 and Appendix A.

The proportions of draws that identify the best arm fastest solve a max-min problem. Theorem 5
reduces it to finding the root of one increasing function. In the paper's results there are
`K = n + 2` arms, and its arms 1 and 2 are the indices `0` and `1`.
-/

@[expose] public section

namespace BestArm

open Formal Formal.Set Formal.ENNReal Formal.Measure ExpFamily
open scoped NatExponent

variable {ℝ : Type} [Reals ℝ] {n K : Nat}

namespace ExpFamily

export Formal.ExpFamily (bernoulli exponential gaussian ofDerivs poisson)

end ExpFamily

/-! ## Exponential families -/

/-- **Mean of a distribution**. For $\theta \in \Theta$, $\nu_\theta$ is a probability measure, and
its mean exists and equals $\dot b(\theta)$.

Witness: `families_witness`. -/
theorem law_mean (F : ExpFamily ℝ) {θ : ℝ} (hθ : θ ∈ F.Θ) :
    F.law θ univ = 1 ∧ Integrable (fun x => x) (F.law θ) ∧ ∫ x, x ∂F.law θ = deriv F.b θ :=
  ⟨F.law_univ hθ, F.integrable_id hθ, F.integral_id hθ⟩

/-- **The divergence is Kullback-Leibler's**. For $\theta, \theta' \in \Theta$,
$$d(\dot b(\theta), \dot b(\theta')) = b(\theta') - b(\theta) - \dot b(\theta)(\theta' - \theta)
= \mathrm{KL}(\nu_\theta, \nu_{\theta'}),$$
where $\mathrm{KL}(P, Q) = \int \log (dP/dQ) \, dP$. Some density gives that value, and none for
which the integral exists gives another.

Witness: `families_witness`. -/
theorem d_eq_klDiv (F : ExpFamily ℝ) {θ θ' : ℝ} (hθ : θ ∈ F.Θ) (hθ' : θ' ∈ F.Θ) :
    F.d (deriv F.b θ) (deriv F.b θ') = F.b θ' - F.b θ - deriv F.b θ * (θ' - θ) ∧
      ∀ k, HasKLDiv (F.law θ) (F.law θ') k ↔ k = F.d (deriv F.b θ) (deriv F.b θ') :=
  ⟨F.d_deriv hθ hθ', F.hasKLDiv_iff hθ hθ'⟩

/-- **Bernoulli distributions**. The mean space is $(0, 1)$, the distribution with mean $p$ is
$(1 - p) \delta_0 + p \delta_1$, and
$$d(p, q) = p \log \frac pq + (1 - p) \log \frac{1 - p}{1 - q}.$$ -/
theorem bernoulli_family :
    bernoulli.meanSpace = Ioo (0 : ℝ) 1 ∧
    (∀ p ∈ Ioo (0 : ℝ) 1, bernoulli.law (bernoulli.param p) =
      ofReal (1 - p) • (dirac 0 : Measure ℝ ℝ) + ofReal p • (dirac 1 : Measure ℝ ℝ)) ∧
    ∀ p ∈ Ioo (0 : ℝ) 1, ∀ q ∈ Ioo (0 : ℝ) 1,
      bernoulli.d p q = p * log (p / q) + (1 - p) * log ((1 - p) / (1 - q)) :=
  ⟨bernoulli_meanSpace, fun _ => bernoulli_law, fun _ hp _ => bernoulli_d hp⟩

/-- **Gaussian distributions**. For $\sigma > 0$ the mean space is the whole line, the distribution
with mean $p$ has a Lebesgue density proportional to $e^{-(x - p)^2 / (2 \sigma^2)}$, and
$$d(p, q) = \frac{(p - q)^2}{2 \sigma^2}.$$

Witness: `families_witness`. -/
theorem gaussian_family {σ : ℝ} (hσ : 0 < σ) :
    (gaussian σ hσ).meanSpace = univ ∧
    (∃ Z > 0, ∀ p, (gaussian σ hσ).law ((gaussian σ hσ).param p) =
      volume.withDensity fun x => ofReal (exp (-((x - p) ^ 2 / (2 * σ ^ 2))) / Z)) ∧
    (gaussian σ hσ).d = gaussianDivergence σ :=
  ⟨Set.ext fun p => iff_true_intro (mem_gaussian_meanSpace hσ p),
    ⟨_, bellArea_pos hσ, gaussian_law hσ⟩, gaussian_d hσ⟩

/-- **Poisson distributions**. The mean space is $(0, \infty)$, the distribution with mean $p$ gives
$k$ the mass $e^{-p} p^k / k!$, and
$$d(p, q) = q - p + p \log \frac pq.$$ -/
theorem poisson_family :
    poisson.meanSpace = Ioi (0 : ℝ) ∧
    (∀ p > (0 : ℝ), poisson.law (poisson.param p) = Measure.sum fun k =>
      ofReal (exp (-p) * (p ^ k / factorial k)) • (dirac (k : ℝ) : Measure ℝ ℝ)) ∧
    ∀ p > (0 : ℝ), ∀ q > 0, poisson.d p q = q - p + p * log (p / q) :=
  ⟨poisson_meanSpace, fun _ => poisson_law, fun _ hp _ => poisson_d hp⟩

/-- **Exponential distributions**. The mean space is $(0, \infty)$, the distribution with mean $p$
has the Lebesgue density $e^{-x / p} / p$ on $(0, \infty)$, and
$$d(p, q) = \frac pq - 1 - \log \frac pq.$$ -/
theorem exponential_family :
    exponential.meanSpace = Ioi (0 : ℝ) ∧
    (∀ p > (0 : ℝ), exponential.law (exponential.param p) =
      volume.withDensity ((Ioi 0).indicator fun x => ofReal (exp (-(x / p)) / p))) ∧
    ∀ p > (0 : ℝ), ∀ q > 0, exponential.d p q = p / q - 1 - log (p / q) :=
  ⟨exponential_meanSpace, fun _ => exponential_law, fun _ hp _ => exponential_d hp⟩

/-! ## The paper's results -/

/-- **The cost is a true infimum**. If $\mu$ has a unique best arm and $w \in \Sigma_K$, then
$c_\mu(w)$ is the greatest lower bound of $\sum_a w_a d(\mu_a, \lambda_a)$ over the models $\lambda$
with a unique, different best arm. The infimum is taken in the reals, not the extended reals, and
this shows that it exists there.

Witness: `zero_weights_witness`. -/
theorem transportCost_isGLB (F : ExpFamily ℝ) (hK : 2 ≤ K) {μ w : Fin K → ℝ} {i : Fin K}
    (hμ : IsModel F μ) (best : IsBestArm μ i) (hw : w ∈ simplex K) :
    IsGLB ((fun ν => ∑ a, w a * F.d (μ a) (ν a)) '' Alt F μ) (transportCost F μ w) :=
  isGLB_of_isLeast_pairCost hμ best hw.1 (isLeast_transportCost hμ best hw.1 hK)

/-- **Lemma 3** (the cost in closed form). If arm 1 is the unique best, then for every
$w \in \Sigma_K$,
$$c_\mu(w) = \min_{a \ne 1} (w_1 + w_a) I_{w_1 / (w_1 + w_a)}(\mu_1, \mu_a).$$

Departure: the other arms need not be sorted. A term with $w_1 = w_a = 0$ is $0$.

Witness: `zero_weights_witness`, `tied_optimum_witness`. -/
theorem transportCost_eq_min (F : ExpFamily ℝ) {μ w : Fin (n + 2) → ℝ} (hμ : IsModel F μ)
    (best : IsBestArm μ 0) (hw : w ∈ simplex (n + 2)) :
    IsLeast ((fun a => pairCost F.d (w 0) (w a) (μ 0) (μ a)) '' {a | a ≠ 0})
      (transportCost F μ w) :=
  isLeast_transportCost hμ best hw.1 (Nat.le_add_left 2 n)

/-- **Claim after equation (4)**. If arm 1 is the unique best and $a \ne 1$, then $g_a$ is strictly
increasing on $[0, \infty)$, hence one-to-one, and maps it onto $[0, d(\mu_1, \mu_a))$.

Departure: the other arms need not be sorted.

Witness: `sorted_with_tie_witness`. -/
theorem g_strictMono_onto (F : ExpFamily ℝ) {μ : Fin (n + 2) → ℝ} (hμ : IsModel F μ)
    (best : IsBestArm μ 0) {a : Fin (n + 2)} (ha : a ≠ 0) :
    StrictMonoOn (g F.d (μ 0) (μ a)) (Ici 0) ∧
      g F.d (μ 0) (μ a) '' Ici 0 = Ico 0 (F.d (μ 0) (μ a)) :=
  ⟨strictMonoOn_g (hμ 0) (hμ a) (best a ha), image_g (hμ 0) (hμ a) (best a ha)⟩

/-- **Lemma 4** (a maximizer equalizes). If arm 1 is the unique best, then for every maximizer $w$
of the cost and all $a, b \ne 1$,
$$(w_1 + w_a) I_{w_1 / (w_1 + w_a)}(\mu_1, \mu_a)
= (w_1 + w_b) I_{w_1 / (w_1 + w_b)}(\mu_1, \mu_b).$$

Departure: the other arms need not be sorted.

Witness: `tied_optimum_witness`. -/
theorem optimal_equalizes (F : ExpFamily ℝ) {μ w : Fin (n + 2) → ℝ} (hμ : IsModel F μ)
    (best : IsBestArm μ 0) (optimal : IsOptimal F μ w) {a b : Fin (n + 2)} (ha : a ≠ 0)
    (hb : b ≠ 0) :
    pairCost F.d (w 0) (w a) (μ 0) (μ a) = pairCost F.d (w 0) (w b) (μ 0) (μ b) := by
  rw [pairCost_eq_of_isOptimal hμ best optimal ha, pairCost_eq_of_isOptimal hμ best optimal hb]

/-- **Beyond the paper** (Theorem 5 for unsorted arms). Let $i$ be the unique best arm, and
$D = \min_{a \ne i} d(\mu_i, \mu_a)$. Then every clause of Theorem 5 holds, with $i$ in place of
arm 1.

Witness: `unsorted_witness`. -/
theorem optimal_weights_unsorted (F : ExpFamily ℝ) {μ : Fin K → ℝ} {i : Fin K} {D : ℝ}
    (hμ : IsModel F μ) (best : IsBestArm μ i)
    (hD : IsLeast ((fun a => F.d (μ i) (μ a)) '' {a | a ≠ i}) D) :
    ContinuousOn (ratioSum F μ i) (Ico 0 D) ∧
    StrictMonoOn (ratioSum F μ i) (Ico 0 D) ∧
    ratioSum F μ i 0 = 0 ∧
    (∀ M, ∃ y₀ ∈ Ico 0 D, ∀ y ∈ Ioo y₀ D, M < ratioSum F μ i y) ∧
    ∃ y ∈ Ico 0 D, (∀ z ∈ Ico 0 D, ratioSum F μ i z = 1 ↔ z = y) ∧
      ∀ w, IsOptimal F μ w ↔
        ∀ a, w a = relativeWeight F μ i a y / ∑ k, relativeWeight F μ i k y :=
  ⟨continuousOn_ratioSum hμ best hD, strictMonoOn_ratioSum hμ best hD, ratioSum_zero hμ best,
    ratioSum_tendsto_top hμ best hD, exists_root_isOptimal_iff hμ best hD⟩

/-- **Theorem 5** (optimal weights). Let $\mu_1 > \mu_2 \ge \dots \ge \mu_K$ and
$D = d(\mu_1, \mu_2)$. On $[0, D)$ the function $F_\mu$ is continuous and strictly increasing,
$F_\mu(0) = 0$, and $F_\mu(y) \to \infty$ as $y \uparrow D$. The equation $F_\mu(y) = 1$ has exactly
one solution $y^*$ there, and $w$ maximizes the cost if and only if, for every arm $a$,
$$w_a = \frac{x_a(y^*)}{\sum_k x_k(y^*)}.$$

Departure: where the paper says "increasing", the increase is strict. The formula is stated as an
equivalence, so that the existence and uniqueness of the maximizer are part of the conclusion.

Witness: `sorted_with_tie_witness`. -/
theorem optimal_weights (F : ExpFamily ℝ) {μ : Fin (n + 2) → ℝ} (hμ : IsModel F μ)
    (top : μ 1 < μ 0) (sorted : ∀ a b, a ≤ b → μ b ≤ μ a) :
    ContinuousOn (ratioSum F μ 0) (Ico 0 (F.d (μ 0) (μ 1))) ∧
    StrictMonoOn (ratioSum F μ 0) (Ico 0 (F.d (μ 0) (μ 1))) ∧
    ratioSum F μ 0 0 = 0 ∧
    (∀ M, ∃ y₀ ∈ Ico 0 (F.d (μ 0) (μ 1)), ∀ y ∈ Ioo y₀ (F.d (μ 0) (μ 1)), M < ratioSum F μ 0 y) ∧
    ∃ y ∈ Ico 0 (F.d (μ 0) (μ 1)), (∀ z ∈ Ico 0 (F.d (μ 0) (μ 1)), ratioSum F μ 0 z = 1 ↔ z = y) ∧
      ∀ w, IsOptimal F μ w ↔
        ∀ a, w a = relativeWeight F μ 0 a y / ∑ k, relativeWeight F μ 0 k y :=
  optimal_weights_unsorted F hμ (isBestArm_of_sorted top sorted) (isLeast_d_of_sorted top sorted hμ)

/-- **Theorem 5 meets no junk value**. Let $i$ be the unique best arm, $a \ne i$ and $0 \le y < D$.
Then $x_a(y)$ is the one $x \ge 0$ with $g_a(x) = y$, and $m_a(y)$ is a mean of the family. The
denominators $d(\mu_a, m_a(y))$ of $F_\mu(y)$ and $\sum_k x_k(y)$ of the weights are positive.

Witness: `unsorted_witness`. -/
theorem optimal_weights_well_defined (F : ExpFamily ℝ) {μ : Fin K → ℝ} {i a : Fin K} {D y : ℝ}
    (hμ : IsModel F μ) (best : IsBestArm μ i)
    (hD : IsLeast ((fun a => F.d (μ i) (μ a)) '' {a | a ≠ i}) D) (ha : a ≠ i) (hy : y ∈ Ico 0 D) :
    (∀ x, 0 ≤ x ∧ g F.d (μ i) (μ a) x = y ↔ x = relativeWeight F μ i a y) ∧
    meetingPoint F μ i a y ∈ F.meanSpace ∧ 0 < F.d (μ a) (meetingPoint F μ i a y) ∧
    0 < ∑ k, relativeWeight F μ i k y :=
  have spec := relativeWeight_spec hμ best hD ha hy
  ⟨fun _ => ⟨fun h => h.2 ▸ (relativeWeight_g hμ best ha h.1).symm, fun h => h ▸ spec⟩,
    blend_mem (hμ i) (hμ a) (best a ha) spec.1, d_blend_pos (hμ i) (hμ a) (best a ha) spec.1,
    sum_relativeWeight_pos hμ best hD hy⟩

/-! ## The characteristic time -/

/-- **Beyond the paper** (the characteristic time). Let $i$ be the unique best arm and $y^*$ the
root of $F_\mu(y) = 1$ in $[0, D)$. Then $T^*(\mu)$ is positive, its inverse is the maximum of the
cost over the simplex, and
$$T^*(\mu) = \frac{\sum_a x_a(y^*)}{y^*} = \sum_{a \ne i} \frac 1{d(\mu_a, m_a(y^*))}.$$

Witness: `unsorted_witness`. -/
theorem characteristicTime_eq (F : ExpFamily ℝ) {μ : Fin K → ℝ} {i : Fin K} {D y : ℝ}
    (hμ : IsModel F μ) (best : IsBestArm μ i)
    (hD : IsLeast ((fun a => F.d (μ i) (μ a)) '' {a | a ≠ i}) D) (hy : y ∈ Ico 0 D)
    (root : ratioSum F μ i y = 1) :
    0 < characteristicTime F μ ∧
    IsGreatest (transportCost F μ '' simplex K) (characteristicTime F μ)⁻¹ ∧
    characteristicTime F μ = (∑ a, relativeWeight F μ i a y) / y ∧
    characteristicTime F μ = ∑ a, if a = i then 0 else 1 / F.d (μ a) (meetingPoint F μ i a y) :=
  have C := certificate_of_root hμ best hD hy root
  ⟨C.characteristicTime_pos, C.isGreatest_inv, C.characteristicTime_eq, C.characteristicTime_eq_sum⟩

/-- **Beyond the paper** (the Gaussian cost). For Gaussian arms and $w_1 + w_a > 0$, a term of
Lemma 3 is
$$\frac{w_1 w_a}{w_1 + w_a} \cdot \frac{(\mu_1 - \mu_a)^2}{2 \sigma^2}.$$

Witness: `tied_optimum_witness`. -/
theorem gaussian_pairCost {σ u v : ℝ} (hσ : 0 < σ) (hu : 0 ≤ u) (hv : 0 ≤ v) (pos : 0 < u + v)
    (p q : ℝ) :
    pairCost (gaussian σ hσ).d u v p q = u * v / (u + v) * gaussianDivergence σ p q := by
  rw [gaussian_d, pairCost_gaussianDivergence hu hv pos]

/-- **Beyond the paper** (two Gaussian arms). For two Gaussian arms with different means, the only
optimal allocation is $(1/2, 1/2)$, and $T^* = 8 \sigma^2 / (\mu_1 - \mu_2)^2$.

Witness: `two_arms_witness`. -/
theorem gaussian_two_arms {σ : ℝ} (hσ : 0 < σ) {μ : Fin 2 → ℝ} (distinct : μ 0 ≠ μ 1) :
    (∀ w, IsOptimal (gaussian σ hσ) μ w ↔ ∀ a, w a = 1 / 2) ∧
      characteristicTime (gaussian σ hσ) μ = 8 * σ ^ 2 / (μ 0 - μ 1) ^ 2 := by
  rcases le_total (a := μ 0) (b := μ 1) with h | h
  · rw [← sq_abs (μ 0 - μ 1), abs_sub_comm, sq_abs]
    exact gaussian_two_arms_of_lt hσ (lt_of_le_of_ne h distinct)
  · exact gaussian_two_arms_of_lt hσ (lt_of_le_of_ne h distinct.symm)

end BestArm
