module

public import Formal.Wasserstein.Transport

/-!
# The worst and the best risk

The worst risk is at most the knapsack value, because `(1 - l cost)₊` is Lipschitz and at least `1`
at nonpositive margins. It is at least that value, because the greedy purchase can be carried out
up to any factor below one. The best risk of `β` is one minus the worst risk of `-β`.
-/

@[expose] public section

namespace Wasserstein

open Formal ENNReal

variable {ℝ V : Type} [Reals ℝ] [NormedSpace ℝ V] {N : Nat} {κ ε : ℝ} {ξ : Fin N → V × Bool}
  {Q : Measure ℝ (V × Bool)}

theorem measurableSet_margin_nonpos (β : Dual ℝ V) : MeasurableSet {z | margin β z ≤ 0} :=
  measurableSet_le (measurable_margin β) measurable_const

private theorem hinge_sub_le {l c c' d : ℝ} (hl : 0 ≤ l) (hd : 0 ≤ d) (h : c' ≤ c + d) :
    max (1 - l * c) 0 - max (1 - l * c') 0 ≤ l * d := by
  have := mul_le_mul_of_nonneg_left h hl
  have := mul_nonneg hl hd
  grind

theorem NearInMean.measure_le (h : NearInMean κ ε Q ξ) (hκ : 0 ≤ κ) (hε : 0 ≤ ε) (hN : 1 ≤ N)
    (β : Dual ℝ V) :
    Q {z | margin β z ≤ 0} ≤ ofReal (knapsack κ ε (fun i => margin β (ξ i)) β.opNorm) := by
  obtain ⟨l, hl, value⟩ := (exists_eq_knapsack κ hε (fun i => margin β (ξ i)) β.opNorm).2
  have measurable : Measurable fun z => max (1 - l * cost κ β.opNorm (margin β z)) 0 :=
    (measurable_const.sub (measurable_const.mul (measurable_cost κ β))).max measurable_const
  rw [value, dualBound_div hN]
  refine le_trans (measure_le_lintegral measurable.ofReal fun z hz => ?_)
    (h _ l measurable (fun _ => le_max_right _ _) hl fun z z' => ?_)
  · simp [cost_of_nonpos (x := margin β z) hz, max_eq_left (zero_le_one (K := ℝ))]
  · refine hinge_sub_le hl (dist_nonneg hκ) ?_
    rw [dist_comm]
    exact cost_le_cost_add_dist hκ β z' z

/-- Some member of the ball comes within any factor `θ < 1` of an affordable purchase. -/
private theorem exists_mem_ball {θ : ℝ} {p : Fin N → ℝ} {β : Dual ℝ V} (hκ : 0 ≤ κ) (hN : 1 ≤ N)
    (hθ : 0 < θ) (hθ1 : θ < 1)
    (hp : Affordable (fun i => cost κ β.opNorm (margin β (ξ i))) (N * ε) p) :
    ∃ Q ∈ ball κ ε (empirical ξ), ofReal (1 / N * ∑ i, p i * θ) ≤ Q {z | margin β z ≤ 0} := by
  choose ξ' target using fun i => exists_target hκ hθ hθ1 β (ξ i)
  have nonneg (i : Fin N) : 0 ≤ p i * θ := mul_nonneg (hp.1 i).1 (le_of_lt hθ)
  have affordable : Affordable (fun i => dist κ (ξ' i) (ξ i)) (N * ε) (p · * θ) := by
    refine ⟨fun i => ⟨nonneg i, ?_⟩, le_trans (sum_le_sum fun i => ?_) hp.2⟩
    · simpa using mul_le_mul (hp.1 i).2 (le_of_lt hθ1) (le_of_lt hθ) zero_le_one
    · simpa only [mul_assoc] using mul_le_mul_of_nonneg_left (target i).2 (hp.1 i).1
  refine ⟨_, moved_mem_ball hκ hN affordable, ?_⟩
  rw [ofReal_mean nonneg, mixture_apply _ (measurableSet_margin_nonpos β)]
  refine ENNReal.mul_le_mul (le_refl _) (ENNReal.sum_le_sum fun i => ?_)
  simp [Measure.twoPoint_apply (measurableSet_margin_nonpos β), (target i).1, le_self_add]

theorem le_worstRisk (h : Q ∈ ball κ ε (empirical ξ)) (β : Dual ℝ V) :
    Q {z | margin β z ≤ 0} ≤ worstRisk κ ε ξ β :=
  le_iSup_of_le Q (le_iSup_of_le h (le_refl _))

theorem bestRisk_le (h : Q ∈ ball κ ε (empirical ξ)) (β : Dual ℝ V) :
    bestRisk κ ε ξ β ≤ Q {z | margin β z < 0} :=
  iInf_le_of_le Q (iInf_le_of_le h (le_refl _))

theorem worstRisk_eq_ofReal (hκ : 0 ≤ κ) (hε : 0 ≤ ε) (hN : 1 ≤ N) (β : Dual ℝ V) :
    worstRisk κ ε ξ β = ofReal (knapsack κ ε (fun i => margin β (ξ i)) β.opNorm) := by
  refine le_antisymm (iSup_le fun Q => iSup_le fun h => ?_)
    (le_of_forall_lt_one_mul_le fun θ hθ hθ1 => ?_)
  · exact (nearInMean_of_mem_ball hε h).measure_le hκ hε hN β
  obtain ⟨p, hp, value⟩ := (exists_eq_knapsack κ hε (fun i => margin β (ξ i)) β.opNorm).1
  obtain ⟨Q, inside, large⟩ := exists_mem_ball hκ hN hθ hθ1 hp
  have rearrange (a n : ℝ) : θ * (a / n) = 1 / n * (a * θ) := by
    rw [div_eq_mul_inv, div_eq_mul_inv, one_mul, ← mul_assoc, mul_comm θ, mul_comm]
  rw [value, ← ofReal_mul (le_of_lt hθ), rearrange, sum_mul]
  exact le_trans large (le_worstRisk inside β)

private theorem measure_margin_neg (Q : Measure ℝ (V × Bool)) [IsProbabilityMeasure Q]
    (β : Dual ℝ V) : Q {z | margin β z < 0} = ofReal (1 - Q.real {z | margin (-β) z ≤ 0}) := by
  rw [← measureReal_compl (measurableSet_margin_nonpos (-β)), ofReal_measureReal]
  refine measure_congr fun z => ?_
  simp only [Set.mem_compl, Set.mem_setOf, margin_neg_left]
  grind only

private theorem one_sub_le_one_sub {a b : ℝ} : 1 - a ≤ 1 - b ↔ b ≤ a := by grind only
private theorem le_one_sub_comm {a b : ℝ} (h : a ≤ 1 - b) : b ≤ 1 - a := by grind only

theorem NearInMean.le_measure [IsProbabilityMeasure Q] (h : NearInMean κ ε Q ξ) (hκ : 0 ≤ κ)
    (hε : 0 ≤ ε) (hN : 1 ≤ N) (β : Dual ℝ V) :
    ofReal (1 - knapsack κ ε (fun i => -margin β (ξ i)) β.opNorm) ≤ Q {z | margin β z < 0} := by
  rw [measure_margin_neg]
  refine ofReal_le_ofReal (one_sub_le_one_sub.2 ?_)
  refine toReal_le_of_le_ofReal (knapsack_mem_Icc hε hN).1 ?_
  simpa only [margin_neg_left, Dual.opNorm_neg] using h.measure_le hκ hε hN (-β)

theorem bestRisk_eq_ofReal (hκ : 0 ≤ κ) (hε : 0 ≤ ε) (hN : 1 ≤ N) (β : Dual ℝ V) :
    bestRisk κ ε ξ β = ofReal (1 - knapsack κ ε (fun i => -margin β (ξ i)) β.opNorm) := by
  refine le_antisymm ?_ (le_iInf fun Q => le_iInf fun h =>
    have := h.1; (nearInMean_of_mem_ball hε h).le_measure hκ hε hN β)
  have centre := empirical_mem_ball (κ := κ) (ε := ε) (ξ := ξ) hN
  have := centre.1
  have le_one := le_trans (bestRisk_le centre β) prob_le_one
  obtain ⟨r, -, best⟩ := (bestRisk κ ε ξ β).eq_top_or_ofReal.resolve_left
    (ne_top_of_le one_ne_top le_one)
  have worst : worstRisk κ ε ξ (-β) ≤ ofReal (1 - r) := by
    refine iSup_le fun Q => iSup_le fun h => ?_
    have := h.1
    have below := bestRisk_le h β
    rw [best, measure_margin_neg, ofReal_le_ofReal_iff (sub_nonneg.2 measureReal_le_one)] at below
    rw [← ofReal_measureReal (μ := Q)]
    exact ofReal_le_ofReal (le_one_sub_comm below)
  rw [best, ← ofReal_one, ofReal_le_ofReal_iff zero_le_one] at le_one
  rw [worstRisk_eq_ofReal hκ hε hN, ofReal_le_ofReal_iff (sub_nonneg.2 le_one)] at worst
  simp only [margin_neg_left, Dual.opNorm_neg] at worst
  rw [best]
  exact ofReal_le_ofReal (le_one_sub_comm worst)

theorem isLeast_programB_margin (hκ : 0 ≤ κ) (hε : 0 ≤ ε) (hN : 1 ≤ N) (ξ : Fin N → V × Bool)
    (β : Dual ℝ V) : IsLeast (programB κ ε (fun i => margin β (ξ i)) β.opNorm)
      (knapsack κ ε (fun i => -margin β (ξ i)) β.opNorm) := by
  rw [programB_eq]
  refine isLeast_programA hκ hε hN β.opNorm_nonneg fun i pos => ?_
  rw [← margin_neg_left] at pos
  simpa using opNorm_pos_of_margin_pos pos

end Wasserstein
