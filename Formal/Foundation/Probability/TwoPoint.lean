module

public import Formal.Foundation.Probability.Basic

/-!
# Distributions on one and two points

A constant has a point mass as its law, and `twoPoint q a b` mixes two point masses.
-/

@[expose] public section

namespace Formal

open ENNReal

variable {ℝ : Type} [Reals ℝ] {α β : Type} [MeasurableSpace α] [MeasurableSpace β] {q : ℝ} {a b : α}

theorem Measure.map_const (μ : Measure ℝ β) [IsProbabilityMeasure μ] (a : α) :
    μ.map (fun _ => a) = dirac a := by
  refine ext fun s hs => ?_
  rw [map_apply measurable_const hs, dirac_apply a hs]
  by_cases h : a ∈ s
  · simp [h, measure_congr (s := (fun _ : β => a) ⁻¹' s) (t := Set.univ) (by simp [h])]
  · simp [h, measure_congr (s := (fun _ : β => a) ⁻¹' s) (t := ∅) (by simp [h])]

/-- Mass `q` at `a` and mass `1 - q` at `b`. A negative mass counts as `0`. -/
noncomputable def Measure.twoPoint (q : ℝ) (a b : α) : Measure ℝ α :=
  ofReal q • dirac a + ofReal (1 - q) • dirac b

theorem lintegral_twoPoint {f : α → ENNReal ℝ} (hf : Measurable f) :
    ∫⁻ x, f x ∂Measure.twoPoint q a b = ofReal q * f a + ofReal (1 - q) * f b := by
  simp only [Measure.twoPoint, lintegral_add_measure hf, lintegral_smul_measure _ hf,
    lintegral_dirac _ hf]

theorem Measure.twoPoint_apply {s : Set α} (hs : MeasurableSet s) : twoPoint q a b s =
    ofReal q * s.indicator (fun _ => 1) a + ofReal (1 - q) * s.indicator (fun _ => 1) b := by
  rw [← lintegral_indicator_one hs, lintegral_twoPoint (measurable_const.indicator hs)]

theorem isProbabilityMeasure_twoPoint (nonneg : 0 ≤ q) (h : q ≤ 1) :
    IsProbabilityMeasure (Measure.twoPoint q a b) := by
  have total : q + (1 - q) = 1 := by grind only
  exact ⟨by simp [Measure.twoPoint_apply .univ, ← ofReal_add nonneg (sub_nonneg.2 h), total]⟩

end Formal
