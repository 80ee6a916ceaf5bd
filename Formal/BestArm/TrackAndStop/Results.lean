module

public import Formal.BestArm.Stopping.BernoulliBet
public import Formal.BestArm.Stopping.GaussianBet
public import Formal.BestArm.TrackAndStop.Limit
public import Formal.BestArm.TrackAndStop.SampleComplexity
public import Formal.BestArm.TrackAndStop.Slow

/-!
# Optimal Best Arm Identification: Track-and-Stop

A. Garivier and E. Kaufmann, COLT 2016, arXiv:1602.04589v2.

Track-and-Stop draws the arms in the optimal proportions of the empirical means, and stops by
Chernoff's rule. It is $\delta$-correct, and as $\delta \to 0$ no correct strategy is faster. There
are $K \ge 2$ arms.
-/

@[expose] public section

namespace BestArm

open Formal Formal.Bandit Formal.Set Formal.ENNReal ExpFamily Formal.Tactic

variable {ℝ : Type} [Reals ℝ] {K : Nat} {δ : ℝ} {μ : Fin K → ℝ} {i : Fin K}

/-! ## Sampling -/

/-- **The weights that are tracked**. In a model with a unique best arm, `optimalWeights` maximizes
the transportation cost, and each weight is positive.

Witness: `track_and_stop_witness`. -/
theorem optimalWeights_optimal (F : ExpFamily ℝ) (hK : 2 ≤ K) (hμ : IsModel F μ)
    (best : IsBestArm μ i) :
    IsOptimal F μ (optimalWeights F μ) ∧ ∀ a, 0 < optimalWeights F μ a :=
  ⟨isOptimal_optimalWeights hμ best hK, optimalWeights_pos hμ best hK⟩

/-- **Proposition 6** (the weights are continuous). The models in which $i$ is the unique best arm
form an open set, and $w^*$ is continuous on it.

Witness: `track_and_stop_witness`. -/
theorem optimalWeights_continuous (F : ExpFamily ℝ) (hK : 2 ≤ K) (hμ : IsModel F μ)
    (best : IsBestArm μ i) : ∀ ε > 0, ∃ ξ > 0, ∀ ν : Fin K → ℝ, (∀ a, |ν a - μ a| < ξ) →
      IsModel F ν ∧ IsBestArm ν i ∧ ∀ a, |optimalWeights F ν a - optimalWeights F μ a| < ε :=
  fun ε hε => ((eventually_isBestArm hμ best).and (Filter.eventually_forall_fin fun a =>
    hasLimit_optimalWeights hμ best hK a ε hε)).mono fun _ => and_assoc.1

/-- **Lemma 8** (D-tracking). Whatever targets $v(r)$ in the simplex are tracked,
$N_a(t) \ge \sqrt t - K/2 - 1$. If they are within $\eta$ of $w$ from the time $t_0$ on, then
$$|N_a(t) - t w_a| \le (K - 1) \max(t_0, \sqrt t + 1, \eta t + 1).$$

Departure: the second bound is explicit and holds at every time. Ties between arms may be broken in
any way.

Witness: `tracking_witness`. -/
theorem tracking {v : Nat → Fin K → ℝ} {N : Nat → Fin K → Nat} {t : Nat} (hK : 2 ≤ K)
    (hv : ∀ r < t, v r ∈ simplex K) (run : IsTracking v N t) (a : Fin K) :
    sqrt (t : ℝ) - K / 2 - 1 ≤ N t a ∧
    ∀ w ∈ simplex K, ∀ η ≥ 0, ∀ t₀ : Nat, (∀ r, t₀ ≤ r → r < t → ∀ b, |v r b - w b| ≤ η) →
      |N t a - t * w a| ≤ (K - 1) * max (t₀ : ℝ) (max (sqrt (t : ℝ) + 1) (η * t + 1)) :=
  ⟨run.sqrt_sub_le a, fun _ hw _ hη _ near => run.abs_sub_le hv hw hη near (le_max_left _ _)
    (by simp only [le_max_iff, le_refl, true_or, or_true])
    (by simp only [le_max_iff, le_refl, or_true]) hK a⟩

/-- **The proved thresholds are slow**. Each of the five meets the hypothesis of Theorem 14: it is
at most $(1 + \varepsilon) \log(1 / \delta) + \varepsilon t$ and a constant. -/
theorem thresholds_slow (hK : 2 ≤ K) :
    IsSlow (threshold (ℝ := ℝ) K) ∧ IsSlow (fun (δ : ℝ) t => log (2 * t * (K - 1) / δ)) ∧
    IsSlowBy (fun (δ : ℝ) _ => pairThreshold K δ) ∧
    IsSlowBy (fun (δ : ℝ) _ => bernoulliThreshold K δ) ∧
    IsSlowBy fun (δ : ℝ) _ => gaussianThreshold K δ :=
  ⟨isSlow_threshold hK, isSlow_bernoulli hK,
    (isSlow_threshold hK).isSlowBy_of_le fun _ hδ _ _ _ hn _ =>
      threshold_mono hK hδ.1 hδ.2 (Nat.add_pos_left hn _),
    (isSlow_bernoulli hK).isSlowBy_of_le fun _ hδ _ _ _ => bernoulliThreshold_le hK hδ.1,
    isSlowBy_gaussianThreshold hK⟩

/-! ## Correctness -/

variable [NeZero K]

/-- **Track-and-Stop is correct**. In every family, with `threshold`, Track-and-Stop names a wrong
arm with probability at most $\delta$.

Witness: `track_and_stop_witness`. -/
theorem trackAndStop_correct (F : ExpFamily ℝ) (hK : 2 ≤ K) (hδ : 0 < δ) (small : δ ≤ 1) :
    IsCorrect F (trackAndStop (K := K) F (threshold K δ)) δ :=
  (hasBets_pairThreshold hK hδ small F).isCorrect hK hδ fun _ _ _ hn _ =>
    threshold_mono hK hδ small (Nat.add_pos_left hn _)

/-- **Track-and-Stop is correct** (by the draws of the pair). So it is with `pairThreshold`.

Witness: `track_and_stop_witness`. -/
theorem trackAndStop_correct_tight (F : ExpFamily ℝ) (hK : 2 ≤ K) (hδ : 0 < δ) (small : δ ≤ 1) :
    IsCorrect F (trackAndStopBy (K := K) F fun _ => pairThreshold K δ) δ :=
  (hasBets_pairThreshold hK hδ small F).isCorrect hK hδ fun _ _ _ _ _ _ => le_refl _

/-- **Track-and-Stop is correct** (Bernoulli arms). So it is with the threshold
$\log \frac{2 t (K - 1)}\delta$.

Witness: `track_and_stop_witness`. -/
theorem trackAndStop_correct_bernoulli (hK : 2 ≤ K) (hδ : 0 < δ) :
    IsCorrect bernoulli (trackAndStop (K := K) bernoulli fun t => log (2 * t * (K - 1) / δ)) δ :=
  (hasTwoSidedBets_bernoulli hK hδ).hasBets.isCorrect hK hδ fun _ _ _ => bernoulliThreshold_le hK hδ

/-- **Track-and-Stop is correct** (Bernoulli arms, tighter). So it is with `bernoulliThreshold`.

Witness: `track_and_stop_witness`. -/
theorem trackAndStop_correct_bernoulli_tight (hK : 2 ≤ K) (hδ : 0 < δ) :
    IsCorrect bernoulli (trackAndStopBy (K := K) bernoulli fun _ => bernoulliThreshold K δ) δ :=
  (hasTwoSidedBets_bernoulli hK hδ).hasBets.isCorrect hK hδ fun _ _ _ _ _ _ => le_refl _

/-- **Track-and-Stop is correct** (Gaussian arms). So it is with `gaussianThreshold`.

Witness: `track_and_stop_witness`. -/
theorem trackAndStop_correct_gaussian {σ : ℝ} (hσ : 0 < σ) (hK : 2 ≤ K) (hδ : 0 < δ) :
    IsCorrect (gaussian σ hσ)
      (trackAndStopBy (K := K) (gaussian σ hσ) fun _ => gaussianThreshold K δ) δ :=
  (hasTwoSidedBets_gaussian hσ hK hδ).hasBets.isCorrect hK hδ fun _ _ _ _ _ _ => le_refl _

/-! ## Optimality -/

/-- **Beyond the paper** (thresholds that read the counts). The bound of Theorem 14 also holds for a
slow threshold that depends on the counts of the two arms compared.

Witness: `thresholds_slow`, `track_and_stop_witness`. -/
theorem trackAndStopBy_optimal (F : ExpFamily ℝ) {β : ℝ → Nat → Nat → Nat → ℝ} (hK : 2 ≤ K)
    (slow : IsSlowBy β) (hμ : IsModel F μ) (best : IsBestArm μ i) :
    ∀ ε > 0, ∃ c, ∀ δ ∈ Ioc 0 1, (trackAndStopBy F (β δ)).meanTime F μ ≤
      ofReal ((1 + ε) * characteristicTime F μ * log (1 / δ) + c) :=
  fun _ => slow.meanTime_le hK hμ best

/-- **Theorem 14** (Track-and-Stop is optimal). For a slow threshold, a model with a unique best arm
and $\varepsilon > 0$, there is a $c$ such that for all $0 < \delta \le 1$,
$$\mathbb E_\mu[\tau_\delta] \le (1 + \varepsilon) T^*(\mu) \log(1 / \delta) + c.$$
In particular Track-and-Stop stops almost surely.

Departure: the paper bounds the upper limit as $\delta \to 0$, and by $\alpha T^*$ for a parameter
$\alpha$ of its threshold. There is no factor $\alpha$ here. Where the empirical means are no
model with a unique best arm, the weights tracked are uniform.

Witness: `thresholds_slow`, `track_and_stop_witness`. -/
theorem trackAndStop_optimal (F : ExpFamily ℝ) {β : ℝ → Nat → ℝ} (hK : 2 ≤ K) (slow : IsSlow β)
    (hμ : IsModel F μ) (best : IsBestArm μ i) :
    ∀ ε > 0, ∃ c, ∀ δ ∈ Ioc 0 1, (trackAndStop F (β δ)).meanTime F μ ≤
      ofReal ((1 + ε) * characteristicTime F μ * log (1 / δ) + c) :=
  trackAndStopBy_optimal F hK slow.isSlowBy hμ best

/-- **Theorem 14 as a limit**. For a slow threshold and a model with a unique best arm,
$$\limsup_{\delta \to 0} \frac{\mathbb E_\mu[\tau_\delta]}{\log(1 / \delta)} \le T^*(\mu).$$

Witness: `thresholds_slow`, `track_and_stop_witness`. -/
theorem trackAndStop_limsup (F : ExpFamily ℝ) {β : ℝ → Nat → ℝ} (hK : 2 ≤ K) (slow : IsSlow β)
    (hμ : IsModel F μ) (best : IsBestArm μ i) : ∀ ε > 0, ∃ δ₀ > 0, ∀ δ ∈ Ioc 0 δ₀,
      (trackAndStop F (β δ)).meanTime F μ ≤ ofReal ((characteristicTime F μ + ε) * log (1 / δ)) :=
  fun _ => exists_le_mul_log (characteristicTime_spec hK hμ best).1
    (trackAndStop_optimal F hK slow hμ best)

/-- **Beyond the paper** (the limit, for thresholds that read the counts). The same upper limit
holds for a slow threshold that depends on the counts of the two arms compared.

Witness: `thresholds_slow`, `track_and_stop_witness`. -/
theorem trackAndStopBy_limsup (F : ExpFamily ℝ) {β : ℝ → Nat → Nat → Nat → ℝ} (hK : 2 ≤ K)
    (slow : IsSlowBy β) (hμ : IsModel F μ) (best : IsBestArm μ i) :
    ∀ ε > 0, ∃ δ₀ > 0, ∀ δ ∈ Ioc 0 δ₀, (trackAndStopBy F (β δ)).meanTime F μ ≤
      ofReal ((characteristicTime F μ + ε) * log (1 / δ)) :=
  fun _ => exists_le_mul_log (characteristicTime_spec hK hμ best).1
    (trackAndStopBy_optimal F hK slow hμ best)

omit [NeZero K] in
/-- **Theorem 1 as a limit**. For any $\delta$-correct strategies, Track-and-Stop among them,
$$\liminf_{\delta \to 0} \frac{\mathbb E_\mu[\tau_\delta]}{\log(1 / \delta)} \ge T^*(\mu).$$
So for Track-and-Stop with a proved threshold the ratio tends to $T^*(\mu)$.

Witness: `lower_bound_witness`. -/
theorem sample_complexity_liminf (F : ExpFamily ℝ) (hK : 2 ≤ K) (hμ : IsModel F μ)
    (best : IsBestArm μ i) : ∀ ε > 0, ∃ δ₀ > 0, ∀ δ ∈ Ioc 0 δ₀, ∀ s : Strategy ℝ K,
      IsCorrect F s δ → ofReal ((characteristicTime F μ - ε) * log (1 / δ)) ≤ s.meanTime F μ := by
  intro ε hε
  obtain ⟨δ₀, range, close⟩ := exists_mul_log_le (characteristicTime_spec hK hμ best).1 hε
  refine ⟨δ₀, range.1, fun δ hδ s correct => ?_⟩
  calc _ ≤ ofReal (characteristicTime F μ * ((1 - 2 * δ) * log ((1 - δ) / δ))) :=
        ofReal_le_ofReal (close δ hδ)
    _ ≤ s.meanTime F μ := correct.le_meanTime hK hδ.1 (by linarith only [hδ.2, range.2]) hμ best

end BestArm
