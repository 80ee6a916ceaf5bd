module

public import Formal.Wasserstein.Affine.Programs
public import Formal.Wasserstein.Radius.Ramps

/-!
# From the clipped margins to the two risks

At its best multiplier `l`, the worst risk is `l ε + 1` less `l` times the sample mean of a clipped
margin. If that mean is within `ε` of the true one, the worst risk is at least the true risk.
-/

@[expose] public section

namespace Wasserstein

open Formal ENNReal Tactic

variable {ℝ V : Type} [Reals ℝ] [InnerProductSpace ℝ V] {N : Nat} {κ ε R B b : ℝ} {w : V}
  {P : Measure ℝ (V × Bool)} [IsProbabilityMeasure P] {ξ : Fin N → V × Bool}

/-- The worst risk is the dual objective at some multiplier. -/
private theorem exists_multiplier (hκ : 0 < κ) (hε : 0 ≤ ε) (hN : 1 ≤ N) (ξ : Fin N → V × Bool)
    (β : Dual ℝ V) (b : ℝ) : ∃ l, 0 ≤ l ∧ worstRiskAffine κ ε ξ β b =
      ofReal (l * ε + 1 / N * ∑ i, max (1 - l * affineCost κ β b (ξ i)) 0) := by
  have costs (i : Fin N) : cost κ 1 (affineCost κ β b (ξ i)) = affineCost κ β b (ξ i) := by
    rw [cost, div_one]
    split
    next free => exact le_antisymm (affineCost_nonneg (le_of_lt hκ)) free
    next => exact min_eq_right (affineCost_le (le_of_lt hκ))
  obtain ⟨l, hl, value⟩ := (exists_eq_knapsack κ hε (fun i => affineCost κ β b (ξ i)) 1).2
  simp only [dualBound_div hN, costs] at value
  refine ⟨l, hl, ?_⟩
  rw [← value]
  exact (isDistanceTo_affineCost (le_of_lt hκ) β b).iSup_eq (le_of_lt hκ) hε hN costs

/-- Dividing a classifier by the norm of its weight turns margins into distances. -/
private theorem exists_normalized {t T : ℝ} (hB : 0 ≤ B) (small : |b| ≤ B * ‖w‖)
    (level : 0 ≤ t ∧ t ≤ T) : ∃ θ : Clipped V B T, θ.t = t ∧ ∀ z,
      (affineMargin (innerDual w) b z ≤ 0 → θ.margin z ≤ 0) ∧
        affineCost κ (innerDual w) b z ≤ max (θ.margin z) 0 := by
  by_cases pos : 0 < ‖w‖
  · have inverse : 0 ≤ ‖w‖⁻¹ := inv_nonneg (norm_nonneg w)
    have scaled (z : V × Bool) : affineMargin (innerDual (‖w‖⁻¹ • w)) (b / ‖w‖) z =
        affineMargin (innerDual w) b z / ‖w‖ := by
      simp only [affineMargin, innerDual_apply, inner_smul_left]
      rw [div_eq_mul_inv, div_eq_mul_inv, mul_comm ‖w‖⁻¹, ← add_mul, mul_assoc]
    refine ⟨⟨‖w‖⁻¹ • w, b / ‖w‖, t, ?_, ?_, level⟩, rfl, fun z => ?_⟩
    · rw [norm_smul, abs_of_nonneg inverse]
      exact le_of_eq (inv_mul_cancel₀ (ne_of_gt pos))
    · rwa [abs_div, abs_of_nonneg (le_of_lt pos), div_le_iff pos]
    simp only [Clipped.margin, scaled, div_le_iff pos, zero_mul, affineCost, opNorm_innerDual,
      if_neg (not_le.2 pos)]
    refine ⟨id, ?_⟩
    split
    · exact le_max_right _ _
    · exact min_le_iff.2 (.inr (le_max_left _ _))
  · have zero : ‖w‖ = 0 := le_antisymm (not_lt.1 pos) (norm_nonneg w)
    rw [zero, mul_zero] at small
    have flat (z : V × Bool) : affineMargin (innerDual w) b z ≤ 0 := by
      simpa using (abs_le.1 (Clipped.abs_affineMargin_le (le_of_eq zero) small (le_refl ‖z.1‖))).2
    exact ⟨⟨w, b, t, by simpa [zero] using zero_le_one, by linarith, level⟩, rfl, fun z =>
      ⟨id, by simpa only [affineCost_of_nonpos (flat z)] using le_max_right _ _⟩⟩

/-- The upper end of the interval holds on a sample whose clipped margins are near their means. -/
theorem le_worstRiskAffine (hκ : 0 < κ) (hε : 0 ≤ ε) (hN : 1 ≤ N) (hB : 0 ≤ B)
    (inside : ∀ i, ‖(ξ i).1‖ ≤ R) (small : |b| ≤ B * ‖w‖)
    (near : ∀ θ : Clipped V B (min κ (R + B)), 1 / N * ∑ i, θ.value (ξ i) ≤ ∫ z, θ.value z ∂P + ε) :
    P {z | affineMargin (innerDual w) b z ≤ 0} ≤ worstRiskAffine κ ε ξ (innerDual w) b := by
  have hR : 0 ≤ R := by linarith only [norm_nonneg (ξ ⟨0, hN⟩).1, inside ⟨0, hN⟩]
  have hT : 0 ≤ min κ (R + B) := by positivity
  obtain ⟨l, hl, value⟩ := exists_multiplier hκ hε hN ξ (innerDual w) b
  obtain ⟨t, level, short, ends⟩ : ∃ t, (0 ≤ t ∧ t ≤ min κ (R + B)) ∧ l * t ≤ 1 ∧
      (t = min κ (R + B) ∨ l * t = 1) := by
    by_cases short : l * min κ (R + B) ≤ 1
    · exact ⟨_, ⟨hT, le_refl _⟩, short, .inl rfl⟩
    have pos : 0 < l := lt_of_le_of_ne hl fun zero => short (by simp [← zero, zero_le_one])
    have unit := mul_div_cancel 1 (ne_of_gt pos)
    refine ⟨1 / l, ⟨div_nonneg zero_le_one hl, ?_⟩, le_of_eq unit, .inr unit⟩
    rw [div_le_iff pos, mul_comm]
    exact le_of_lt (not_le.1 short)
  obtain ⟨θ, rfl, distances⟩ := exists_normalized (κ := κ) hB small level
  have hinge (i : Fin N) :
      1 - l * θ.value (ξ i) ≤ max (1 - l * affineCost κ (innerDual w) b (ξ i)) 0 := by
    have cheap (h : affineCost κ (innerDual w) b (ξ i) ≤ θ.t) :
        1 - l * θ.value (ξ i) ≤ max (1 - l * affineCost κ (innerDual w) b (ξ i)) 0 :=
      calc _ ≤ 1 - l * affineCost κ (innerDual w) b (ξ i) := by
            gcongr
            exact le_min (distances _).2 h
        _ ≤ _ := le_max_left _ _
    rcases le_total (a := max (θ.margin (ξ i)) 0) (b := θ.t) with low | high
    · exact cheap (by linarith only [(distances (ξ i)).2, low])
    obtain top | unit := ends
    · refine cheap ?_
      rw [top]
      refine le_min (affineCost_le hκ.le) ?_
      calc _ ≤ max (θ.margin (ξ i)) 0 := (distances _).2
        _ ≤ R + B := max_le (abs_le.1 (θ.abs_margin_le (inside i))).2 (by positivity)
    · rw [Clipped.value, min_eq_right high, unit, sub_self]
      exact le_max_right _ _
  have integrable := (Integrable.of_bound (μ := P) θ.measurable_value _ θ.abs_value_le).const_mul l
  calc P {z | affineMargin (innerDual w) b z ≤ 0} ≤ ∫⁻ z, ofReal (1 - l * θ.value z) ∂P :=
        measure_le_lintegral (measurable_const.sub integrable.measurable).ofReal fun z wrong => by
          simp [Clipped.value, max_eq_right ((distances z).1 wrong), min_eq_left level.1]
    _ = ofReal (1 - l * ∫ z, θ.value z ∂P) := by
        have nonneg (z) : 0 ≤ 1 - l * θ.value z := by
          linear_combination l * (θ.value_mem z).2 + short
        rw [← ofReal_integral ((integrable_const 1).sub integrable) nonneg,
          integral_sub (integrable_const 1) integrable, integral_const, integral_const_mul]
    _ ≤ ofReal (l * ε + (1 - l * (1 / N * ∑ i, θ.value (ξ i)))) := by
        gcongr ofReal ?_
        linear_combination l * near θ
    _ = ofReal (l * ε + 1 / N * ∑ i, (1 - l * θ.value (ξ i))) := by
        rw [sum_sub_distrib, sum_const, ← mul_sum]
        field_simp
    _ ≤ worstRiskAffine κ ε ξ (innerDual w) b := by
        rw [value]
        gcongr

/-- The lower end of the interval is the upper end for the opposite classifier. -/
theorem bestRiskAffine_le (hκ : 0 < κ) (hε : 0 ≤ ε) (hN : 1 ≤ N) {β : Dual ℝ V}
    (h : P {z | affineMargin (-β) (-b) z ≤ 0} ≤ worstRiskAffine κ ε ξ (-β) (-b)) :
    bestRiskAffine κ ε ξ β b ≤ P {z | affineMargin β b z < 0} := by
  obtain ⟨v, range, -, worst⟩ := exists_isLeast_programA_affine hκ hε hN ξ (-β) (-b)
  have event := measurableSet_affineMargin_nonpos (-β) (-b)
  rw [worst] at h
  rw [bestRiskAffine_eq_iInf_compl, iInf_compl_eq hN event range.1 worst]
  have small : P.real _ ≤ v := toReal_le_of_le_ofReal range.1 h
  calc ofReal (1 - v) ≤ ofReal (1 - P.real {z | affineMargin (-β) (-b) z ≤ 0}) := by gcongr
    _ = P {z | affineMargin (-β) (-b) z ≤ 0}ᶜ := by
      rw [← measureReal_compl event, ofReal_measureReal]
    _ ≤ P {z | affineMargin β b z < 0} := measure_mono fun z right => by
      simp only [Set.mem_compl, Set.mem_setOf, affineMargin_neg] at right ⊢
      linarith only [right]

end Wasserstein
