module

public import Formal.Wasserstein.Affine.Defs
public import Formal.Wasserstein.Geometry

/-!
# The cost of misclassifying a point, with an intercept

If `β ≠ 0`, a translation of the features removes the intercept. If `β = 0`, the margin depends on
the label alone. Either way `affineCost` is the distance to the points of margin `≤ 0`.
-/

@[expose] public section

namespace Wasserstein

open Formal

variable {ℝ V : Type} [Reals ℝ] [NormedSpace ℝ V] {κ b : ℝ} {β : Dual ℝ V} {z : V × Bool}

/-- With no intercept, the margin is the linear one. -/
@[simp] theorem affineMargin_zero : affineMargin β 0 z = margin β z := by
  rw [affineMargin, add_zero, margin]

/-- The opposite classifier has the opposite margins. -/
theorem affineMargin_neg : affineMargin (-β) (-b) z = -affineMargin β b z := by
  simp only [affineMargin, Dual.neg_apply, ← neg_add, mul_neg]

/-- The margin is measurable. -/
theorem measurable_affineMargin (β : Dual ℝ V) (b : ℝ) : Measurable (affineMargin β b) :=
  ((measurable_of_discrete (labelSign (K := ℝ))).comp measurable_snd).mul
    ((β.measurable.comp measurable_fst).add measurable_const)

/-- The points of margin `≤ 0` form an event. -/
theorem measurableSet_affineMargin_nonpos (β : Dual ℝ V) (b : ℝ) :
    MeasurableSet {z | affineMargin β b z ≤ 0} :=
  measurableSet_le (measurable_affineMargin β b) measurable_const

/-- If `β = 0`, the margin is the intercept times the label. -/
theorem affineMargin_of_opNorm_nonpos (h : β.opNorm ≤ 0) :
    affineMargin β b z = labelSign z.2 * b := by
  have small := abs_le.1 (β.abs_apply_le z.1)
  rw [le_antisymm h β.opNorm_nonneg, zero_mul, neg_zero] at small
  rw [affineMargin, le_antisymm small.2 small.1, zero_add]

/-- A point that is already misclassified costs nothing. -/
theorem affineCost_of_nonpos (h : affineMargin β b z ≤ 0) : affineCost κ β b z = 0 := if_pos h

/-- For `β ≠ 0` the cost is that of the linear case. -/
theorem affineCost_eq_cost (h : 0 < β.opNorm) :
    affineCost κ β b z = cost κ β.opNorm (affineMargin β b z) := by
  rw [affineCost, if_neg (not_le.2 h), cost]

/-- The cost is nonnegative. -/
theorem affineCost_nonneg (hκ : 0 ≤ κ) : 0 ≤ affineCost κ β b z := by
  by_cases zero : β.opNorm ≤ 0
  · rw [affineCost, if_pos zero]
    split <;> simp only [le_refl, hκ]
  · rw [affineCost_eq_cost (not_le.1 zero)]
    exact cost_nonneg hκ β.opNorm_nonneg

/-- No point costs more than a flip. -/
theorem affineCost_le (hκ : 0 ≤ κ) : affineCost κ β b z ≤ κ := by
  by_cases zero : β.opNorm ≤ 0
  · rw [affineCost, if_pos zero]
    split <;> simp only [le_refl, hκ]
  · rw [affineCost_eq_cost (not_le.1 zero)]
    exact cost_le hκ

/-- The cost is measurable. -/
theorem measurable_affineCost (κ : ℝ) (β : Dual ℝ V) (b : ℝ) : Measurable (affineCost κ β b) := by
  have margins := measurable_affineMargin β b
  refine .ite (measurableSet_le margins measurable_const) measurable_const ?_
  by_cases zero : β.opNorm ≤ 0 <;> simp only [zero, if_true, if_false]
  · exact measurable_const
  · exact measurable_const.min (margins.div measurable_const)

/-- A point whose margin is positive and at least `t ‖β‖` costs at least `t`, if a flip does. -/
theorem le_affineCost {t : ℝ} (flip : t ≤ κ) (pos : 0 < affineMargin β b z)
    (far : t * β.opNorm ≤ affineMargin β b z) : t ≤ affineCost κ β b z := by
  rw [affineCost, if_neg (not_le.2 pos)]
  split
  next => exact flip
  next nonzero => exact le_min flip ((le_div_iff (not_le.1 nonzero)).2 far)

private theorem exists_translation (h : 0 < β.opNorm) (b : ℝ) :
    ∃ a : V, ∀ z, affineMargin β b z = margin β (a + z.1, z.2) := by
  obtain ⟨u, -, pos⟩ := β.exists_lt_apply h
  refine ⟨(b / β u) • u, fun z => ?_⟩
  rw [margin, β.map_add, β.map_smul, div_mul_cancel _ (ne_of_gt pos), add_comm, affineMargin]

private theorem dist_translate (a : V) (z z' : V × Bool) :
    dist κ (a + z.1, z.2) (a + z'.1, z'.2) = dist κ z z' := by
  simp only [dist, norm_add_sub_add_left]

/-- The cost is 1-Lipschitz. -/
theorem affineCost_le_add_dist (hκ : 0 ≤ κ) (β : Dual ℝ V) (b : ℝ) (z z' : V × Bool) :
    affineCost κ β b z ≤ affineCost κ β b z' + dist κ z z' := by
  by_cases zero : β.opNorm ≤ 0
  · simp only [affineCost, if_pos zero, affineMargin_of_opNorm_nonpos zero, dist_eq]
    deduce [hκ, norm_nonneg (z.1 - z'.1)]
  · obtain ⟨a, linear⟩ := exists_translation (not_le.1 zero) b
    simp only [affineCost_eq_cost (not_le.1 zero), linear]
    rw [← dist_translate a]
    exact cost_le_cost_add_dist hκ β _ _

/-- Points of margin `≤ 0` come within any factor of the cost. -/
theorem exists_affine_target {θ : ℝ} (hκ : 0 ≤ κ) (hθ : 0 < θ) (hθ1 : θ < 1) (β : Dual ℝ V) (b : ℝ)
    (z : V × Bool) : ∃ z', affineMargin β b z' ≤ 0 ∧ θ * dist κ z' z ≤ affineCost κ β b z := by
  by_cases wrong : affineMargin β b z ≤ 0
  · exact ⟨z, wrong, by simp [affineCost_of_nonpos wrong]⟩
  by_cases zero : β.opNorm ≤ 0
  · refine ⟨(z.1, !z.2), ?_, ?_⟩
    · rw [affineMargin_of_opNorm_nonpos zero] at wrong ⊢
      have opposite (y : Bool) : (labelSign (!y) : ℝ) = -labelSign y := by
        cases y
        · exact (neg_neg 1).symm
        · rfl
      rw [opposite, neg_mul, neg_le, neg_zero]
      exact le_of_lt (not_le.1 wrong)
    · simpa [affineCost, wrong, zero, dist_eq] using mul_le_mul_of_nonneg_right (le_of_lt hθ1) hκ
  obtain ⟨a, linear⟩ := exists_translation (not_le.1 zero) b
  obtain ⟨⟨x, y⟩, target⟩ := exists_target hκ hθ hθ1 β (a + z.1, z.2)
  have back : a + (x - a) = x := by
    rw [AddGroup.add_comm, sub_add_cancel]
  refine ⟨(x - a, y), ?_⟩
  rw [affineCost_eq_cost (not_le.1 zero), ← dist_translate a]
  simpa only [linear, back] using target

end Wasserstein
