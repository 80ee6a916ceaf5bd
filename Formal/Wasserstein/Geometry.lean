module

public import Formal.Wasserstein.Metric
public import Formal.Wasserstein.Programs
import Formal.Foundation.Measure.Tactic

/-!
# Margins and the classifier

`cost` is the distance from a point to the set of nonpositive margins: it is 1-Lipschitz
(`cost_le_cost_add_dist`), and points of that set come arbitrarily close to attaining it
(`exists_target`). The classifier errs at negative margins and is right at positive ones.
-/

@[expose] public section

namespace Wasserstein

open Formal Formal.Tactic

variable {ℝ V : Type} [Reals ℝ] [NormedSpace ℝ V] {κ : ℝ} {β : Dual ℝ V} {z z' : V × Bool}

/-! ## Margins -/

theorem measurable_margin (β : Dual ℝ V) : Measurable (margin β) :=
  ((measurable_of_discrete (labelSign (K := ℝ))).comp measurable_snd).mul
    (β.measurable.comp measurable_fst)

@[simp] theorem margin_true (x : V) : margin β (x, true) = β x := by simp [margin, labelSign]

@[simp] theorem margin_false (x : V) : margin β (x, false) = -β x := by
  simp [margin, labelSign, neg_mul]

theorem margin_neg_left : margin (-β) z = -margin β z := mul_neg _ _

theorem margin_sub_le (x x' : V) (y : Bool) :
    margin β (x, y) - margin β (x', y) ≤ β.opNorm * ‖x - x'‖ :=
  calc margin β (x, y) - margin β (x', y) ≤ |margin β (x, y) - margin β (x', y)| := le_abs_self _
    _ = |β (x - x')| := by
      rw [margin, margin, ← mul_sub, β.map_sub, abs_mul]
      cases y <;> simp [labelSign]
    _ ≤ β.opNorm * ‖x - x'‖ := β.abs_apply_le (x - x')

theorem opNorm_pos_of_margin_pos (h : 0 < margin β z) : 0 < β.opNorm := by
  refine lt_of_le_of_ne β.opNorm_nonneg fun zero => not_le.2 h ?_
  simpa [← zero, margin] using margin_sub_le (β := β) z.1 0 z.2

/-! ## The cost of misclassifying a point -/

theorem measurable_cost (κ : ℝ) (β : Dual ℝ V) :
    Measurable fun z => cost κ β.opNorm (margin β z) := by
  have margins := measurable_margin β
  exact .ite (measurableSet_le margins measurable_const) measurable_const
    (measurable_const.min (margins.div measurable_const))

private theorem cost_le_cost_add {b m m' δ : ℝ} (hκ : 0 ≤ κ) (hb : 0 < b) (hδ : 0 ≤ δ)
    (h : m - m' ≤ b * δ) : cost κ b m ≤ cost κ b m' + δ := by
  have scaled : m / b ≤ m' / b + δ := by
    field_simp
    linarith only [h]
  have positive (x : ℝ) : x ≤ 0 ↔ x / b ≤ 0 := by rw [div_le_iff hb, zero_mul]
  simp only [cost, positive m, positive m', min_def]
  generalize m / b = u, m' / b = u' at scaled
  deduce [scaled, hκ, hδ]

theorem cost_le_cost_add_dist (hκ : 0 ≤ κ) (β : Dual ℝ V) (z z' : V × Bool) :
    cost κ β.opNorm (margin β z) ≤ cost κ β.opNorm (margin β z') + dist κ z z' := by
  have nonneg := cost_nonneg (x := margin β z') hκ β.opNorm_nonneg
  by_cases pos : 0 < margin β z
  · rw [dist_eq]
    obtain ⟨x, y⟩ := z
    obtain ⟨x', y'⟩ := z'
    split
    next same =>
      cases same
      simpa using
        cost_le_cost_add hκ (opNorm_pos_of_margin_pos pos) (norm_nonneg _) (margin_sub_le x x' y)
    next =>
      calc cost κ β.opNorm (margin β (x, y)) ≤ κ := cost_le hκ
        _ ≤ _ := by linarith only [nonneg, norm_nonneg (x - x')]
  · rw [cost_of_nonpos (not_lt.1 pos)]
    exact add_nonneg nonneg (dist_nonneg hκ)

theorem exists_target {θ : ℝ} (hκ : 0 ≤ κ) (hθ : 0 < θ) (hθ1 : θ < 1) (β : Dual ℝ V)
    (z : V × Bool) : ∃ z', margin β z' ≤ 0 ∧ θ * dist κ z' z ≤ cost κ β.opNorm (margin β z) := by
  by_cases pos : 0 < margin β z
  · obtain ⟨x, y⟩ := z
    rw [cost_of_pos pos, min_def]
    split
    · refine ⟨(x, !y), ?_, ?_⟩
      · cases y <;> simpa [neg_le, neg_nonneg] using pos.le
      simpa [dist_eq] using mul_le_of_le_one_left hκ hθ1.le
    · obtain ⟨x', onPlane, near⟩ := β.exists_near_hyperplane hθ hθ1 (opNorm_pos_of_margin_pos pos) x
      have size : |β x| = margin β (x, y) := by
        rw [← abs_of_nonneg (le_of_lt pos)]
        cases y <;> simp
      exact ⟨(x', y), by simp [margin, onPlane], by simpa [dist_eq, size] using near⟩
  · exact ⟨z, not_lt.1 pos, by simp [cost_of_nonpos (not_lt.1 pos)]⟩

/-! ## The classifier -/

theorem classifier_eq (β : Dual ℝ V) (x : V) : classifier β x = decide (0 < β x) := by
  have pos : 0 < 1 + exp (-β x) := by sign
  have compare : exp (-β x) < 1 ↔ -β x < 0 := by rw [← exp_lt_exp (y := 0), exp_zero]
  simp only [classifier, labelProb, labelSign, if_true, one_mul, decide_eq_decide]
  rw [← one_mul (_⁻¹), ← div_eq_mul_inv, lt_div_iff pos]
  deduce [compare]

theorem misclassified_of_margin_neg (h : margin β z < 0) : z.2 ≠ classifier β z.1 := by
  obtain ⟨x, _ | _⟩ := z
  · rw [margin_false, neg_lt, neg_zero] at h
    simpa [classifier_eq] using h
  · rw [margin_true] at h
    simpa [classifier_eq] using not_lt.2 (le_of_lt h)

theorem margin_nonpos_of_misclassified (h : z.2 ≠ classifier β z.1) : margin β z ≤ 0 := by
  obtain ⟨x, _ | _⟩ := z
  · rw [margin_false, neg_le, neg_zero]
    exact le_of_lt (by simpa [classifier_eq] using h)
  · rw [margin_true]
    exact not_lt.1 (by simpa [classifier_eq] using h)

theorem measurableSet_misclassified (β : Dual ℝ V) :
    MeasurableSet {z : V × Bool | z.2 ≠ classifier β z.1} := by
  have label := measurableSet_snd_eq V true
  have side := measurableSet_lt (measurable_const (b := 0))
    (β.measurable.comp (measurable_fst (mβ := (inferInstance : MeasurableSpace Bool))))
  refine ((label.diff side).union (side.diff label)).congr fun z => ?_
  obtain ⟨x, _ | _⟩ := z <;> simp [classifier_eq]

end Wasserstein
