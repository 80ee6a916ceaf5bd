module

public import Formal.Foundation.Probability.McDiarmid
public import Formal.Foundation.Probability.Symmetrization
public import Formal.Foundation.Statistics.Confidence
public import Formal.Wasserstein.Radius.Ramps

/-!
# No clipped margin is much larger on the sample than in the mean

Symmetrization and McDiarmid's inequality show it for a sequence of them. In a separable space one
sequence comes uniformly near to them all.
-/

@[expose] public section

namespace Wasserstein.Clipped

open Formal Tactic

variable {ℝ V : Type} [Reals ℝ] [InnerProductSpace ℝ V] {N : Nat} {R B T η : ℝ}
  {P : Measure ℝ (V × Bool)} [IsProbabilityMeasure P]

/-- One sequence of an interval comes near to each of its points. -/
private theorem exists_dense_interval {a b : ℝ} (h : a ≤ b) : ∃ q : Nat → ℝ,
    (∀ k, a ≤ q k ∧ q k ≤ b) ∧ ∀ x, a ≤ x → x ≤ b → ∀ δ > 0, ∃ k, |x - q k| ≤ δ := by
  refine ⟨fun k => max a (min b (nthRat k)), fun k => ⟨le_max_left _ _, max_le h (min_le_left _ _)⟩,
    fun x above below δ hδ => (exists_nthRat_near x hδ).imp fun k near => ?_⟩
  simp only [abs_le, max_def, min_def]
  deduce [abs_lt.1 near, above, below]

/-- One sequence of the unit ball comes near to each of its points. -/
private theorem exists_dense_ball (separable : Separable V) : ∃ v : Nat → V,
    (∀ k, ‖v k‖ ≤ 1) ∧ ∀ w, ‖w‖ ≤ 1 → ∀ δ > 0, ∃ k, ‖w - v k‖ ≤ δ := by
  obtain ⟨u, dense⟩ := separable
  refine ⟨fun k => if ‖u k‖ ≤ 1 then u k else 0,
    fun k => by dsimp only; split <;> simp [*, zero_le_one], fun w unit δ hδ => ?_⟩
  obtain ⟨r, h0, h1, small⟩ : ∃ r, 0 < r ∧ r ≤ 1 ∧ r ≤ δ / 2 :=
    ⟨min 1 (δ / 2), lt_min zero_lt_one (half_pos hδ), min_le_left _ _, min_le_right _ _⟩
  obtain ⟨k, near⟩ := dense ((1 - r) • w) r h0
  have shrunk : ‖(1 - r) • w‖ ≤ 1 - r := by
    rw [norm_smul, abs_of_nonneg (sub_nonneg.2 h1)]
    simpa using mul_le_mul_of_nonneg_left unit (sub_nonneg.2 h1)
  have moved := norm_smul_sub_smul 1 (1 - r) w
  rw [one_smul, show 1 - (1 - r) = r by ring, abs_of_nonneg (le_of_lt h0)] at moved
  have triangle := norm_add_le (u k - (1 - r) • w) ((1 - r) • w)
  rw [sub_add_cancel, norm_sub_comm] at triangle
  refine ⟨k, ?_⟩
  dsimp only
  rw [if_pos (by linarith only [triangle, near, shrunk])]
  linarith only [norm_sub_le_add w ((1 - r) • w) (u k), moved, near, small,
    mul_le_mul_of_nonneg_left unit (le_of_lt h0)]

private theorem clip_le {m m' t t' δ : ℝ} (hm : |m - m'| ≤ δ) (ht : |t - t'| ≤ δ) :
    min (max m 0) t ≤ min (max m' 0) t' + δ := by
  rw [abs_le] at hm ht
  rw [min_def (max m' 0)]
  split
  · calc min (max m 0) t ≤ max m 0 := min_le_left _ _
      _ ≤ max m' 0 + δ := max_le (by linarith only [hm.2, le_max_left m' 0])
        (by linarith only [hm.1, hm.2, le_max_right m' 0])
  · calc min (max m 0) t ≤ t := min_le_right _ _
      _ ≤ t' + δ := by linarith only [ht.2]

/-- On bounded features, one sequence of clipped margins comes uniformly near to each. -/
private theorem exists_dense (separable : Separable V) (hR : 0 ≤ R) (hB : 0 ≤ B) (hT : 0 ≤ T) :
    ∃ θ : Nat → Clipped V B T, ∀ (a : Clipped V B T), ∀ δ > 0, ∃ k, ∀ z, ‖z.1‖ ≤ R →
      a.value z ≤ (θ k).value z + δ ∧ (θ k).value z ≤ a.value z + δ := by
  obtain ⟨v, unit, weights⟩ := exists_dense_ball separable
  obtain ⟨b, small, intercepts⟩ := exists_dense_interval (a := -B) (b := B) (by linarith only [hB])
  obtain ⟨t, level, levels⟩ := exists_dense_interval hT
  obtain ⟨e, onto⟩ := exists_seq_tuples 3
  refine ⟨fun k => ⟨v (e k 0), b (e k 1), t (e k 2), unit _, abs_le.2 (small _), level _⟩,
    fun a δ hδ => ?_⟩
  have pos := add_pos_of_nonneg_of_pos hR zero_lt_one
  have fine := div_pos hδ pos
  obtain ⟨i, hw⟩ := weights a.w a.unit _ fine
  obtain ⟨j, hb⟩ := intercepts a.b (abs_le.1 a.small).1 (abs_le.1 a.small).2 _ fine
  obtain ⟨l, ht⟩ := levels a.t a.level.1 a.level.2 δ hδ
  obtain ⟨k, same⟩ := onto fun | 0 => i | 1 => j | 2 => l
  refine ⟨k, fun z hz => ?_⟩
  have near := abs_affineMargin_le hw hb hz
  have difference : affineMargin (innerDual (a.w - v i)) (a.b - b j) z =
      a.margin z - affineMargin (innerDual (v i)) (b j) z := by
    have linear := (innerDual z.1).map_sub a.w (v i)
    simp only [innerDual_apply, inner_comm z.1] at linear
    simp only [margin, affineMargin, innerDual_apply, linear]
    ring
  have whole := div_mul_cancel δ (ne_of_gt pos)
  rw [mul_add, mul_one] at whole
  rw [difference, whole] at near
  simp only [value, margin, same] at near ⊢
  exact ⟨clip_le near ht, clip_le (by rwa [abs_sub_comm]) (by rwa [abs_sub_comm])⟩

private theorem boundedDifferences (θ : Nat → Clipped V B T) :
    BoundedDifferences (largestExcess (m := N) P fun k => (θ k).value) T := fun i z z' same => by
  have bound : largestExcess P (fun k => (θ k).value) z ≤
      largestExcess P (fun k => (θ k).value) z' + T := supremum_le fun k => by
    have other := le_largestExcess (P := P) (fun k => (θ k).measurable_value)
      (fun k => (θ k).abs_value_le) z' k
    have one := sum_eq_single (f := fun j => (θ k).value (z j) - (θ k).value (z' j)) i
      fun j h => by rw [same j h, sub_self]
    rw [sum_sub_distrib] at one other ⊢
    linarith only [one, other, ((θ k).value_mem (z i)).2, ((θ k).value_mem (z' i)).1, (θ k).level.2]
  linarith only [bound]

/-- The bound, for a sequence of clipped margins. -/
private theorem withProbability_sequence (θ : Nat → Clipped V B T) (hN : 1 ≤ N) (hR : 0 ≤ R)
    (hT : T ≤ R + B) (h0 : 0 < η) (h1 : η < 1) (bounded : ∀ᵐ z ∂P, ‖z.1‖ ≤ R) :
    WithProbability (P.iid N) (1 - η) fun ξ => ∀ k,
      ∑ i, ((θ k).value (ξ i) - ∫ z, (θ k).value z ∂P) ≤
        (2 * (R + B) + T * (1 + sqrt (log (1 / η) / 2))) * sqrt (N : ℝ) := by
  have hf (k : Nat) := (θ k).measurable_value
  have small (k : Nat) := (θ k).abs_value_le
  have nonneg : 0 ≤ T := by linarith only [(θ 0).level.1, (θ 0).level.2]
  refine withProbability_of_measureReal_le ?_
  by_cases pos : 0 < T
  case neg =>
    have zero (k : Nat) (z : V × Bool) : (θ k).value z = 0 := by
      linarith only [(θ k).value_mem z, (θ k).level.2, pos]
    have reach : 0 ≤ R + B := by linarith only [nonneg, hT]
    calc _ ≤ (P.iid N).real ∅ := measureReal_mono ?_
      _ ≤ η := by simpa using h0.le
    refine fun ξ fails => fails fun k => ?_
    simp only [zero, integral_zero, sub_self, sum_const_zero]
    positivity
  have complexity := integral_mono_ae (μ := P.iid N) (bddMeasurable_rademacher hf small).integrable
    (integrable_const _) ((bounded.iid N).mono fun _ => rademacher_value_le θ hR hT)
  rw [integral_const] at complexity
  have tail := mcdiarmid (P := P) (bddMeasurable_largestExcess (P := P) hf small) hN pos
    (boundedDifferences θ) (sqrt_nonneg (log (1 / η) / 2))
  rw [sq_sqrt (div_nonneg (log_one_div_nonneg h0 (le_of_lt h1)) (ofNat_nonneg 2)),
    mul_div_cancel _ (ne_of_gt zero_lt_two), exp_neg, exp_log (div_pos zero_lt_one h0),
    div_eq_mul_inv 1 η, one_mul, inv_inv] at tail
  rw [div_eq_mul_inv 1 η, one_mul]
  refine le_trans (measureReal_mono fun ξ fails => not_lt.1 fun below => fails fun k => ?_) tail
  linarith only [below, le_largestExcess (P := P) hf small ξ k, complexity,
    integral_largestExcess_le (P := P) hf small N]

/-- With probability `1 - η`, no clipped margin has a sample mean above its mean by the radius. -/
theorem withProbability_mean_le {κ : ℝ} (separable : Separable V) (hκ : 0 ≤ κ) (hN : 1 ≤ N)
    (hB : 0 ≤ B) (h0 : 0 < η) (h1 : η < 1) (bounded : ∀ᵐ z ∂P, ‖z.1‖ ≤ R) :
    WithProbability (P.iid N) (1 - η) fun ξ => (∀ i, ‖(ξ i).1‖ ≤ R) ∧
      ∀ θ : Clipped V B (min κ (R + B)),
        1 / N * ∑ i, θ.value (ξ i) ≤ ∫ z, θ.value z ∂P + confidenceRadius κ R B η N := by
  have hR : 0 ≤ R := bounded.exists.elim fun z h => by linarith only [norm_nonneg z.1, h]
  obtain ⟨θ, dense⟩ := exists_dense (T := min κ (R + B)) separable hR hB
    (le_min hκ (add_nonneg hR hB))
  refine ((withProbability_sequence θ hN hR (min_le_right _ _) h0 h1 bounded).and_ae
    (bounded.iid N)).mono fun ξ ⟨excess, inside⟩ => ⟨inside, fun a => ?_⟩
  refine le_of_forall_pos_le_add fun δ hδ => ?_
  obtain ⟨k, near⟩ := dense a (δ / 2) (half_pos hδ)
  have integrable (a : Clipped V B (min κ (R + B))) : Integrable a.value P :=
    .of_bound a.measurable_value _ a.abs_value_le
  have means := integral_mono_ae (integrable (θ k)) ((integrable a).add (integrable_const (δ / 2)))
    (bounded.mono fun z hz => (near z hz).2)
  rw [integral_add (integrable a) (integrable_const _), integral_const] at means
  have sums := sum_le_sum fun i => (near _ (inside i)).1
  have excess := excess k
  rw [sum_add_distrib, sum_const] at sums
  rw [sum_sub_distrib, sum_const] at excess
  have hN := natCast_pos (K := ℝ) hN
  have radius (a : ℝ) : a * sqrt (N : ℝ) = N * (a / sqrt (N : ℝ)) := by
    conv => rhs; lhs; rw [← mul_self_sqrt (le_of_lt hN)]
    rw [mul_assoc, mul_div_cancel a (ne_of_gt (sqrt_pos hN)), mul_comm]
  rw [radius, ← confidenceRadius] at excess
  rw [div_mul_eq_mul_div, one_mul, div_le_iff hN]
  linear_combination sums + excess + N * means

end Wasserstein.Clipped
