module

public import Formal.Foundation.Measure.Lebesgue
public import Formal.Foundation.Measure.Probability

/-!
# The uniform law on `[0, 1]`
-/

@[expose] public section

namespace Formal

open ENNReal

variable {ℝ : Type} [Reals ℝ] {s : Set ℝ} {a : ℝ}

/-- The uniform law: Lebesgue measure restricted to `[0, 1]`. -/
noncomputable def uniform (ℝ : Type) [Reals ℝ] : Measure ℝ ℝ :=
  volume.withDensity ((Set.Icc 0 1).indicator fun _ => 1)

/-- The uniform law is the length of the part in [0, 1]. -/
theorem uniform_apply (hs : MeasurableSet s) : uniform ℝ s = volume (s ∩ Set.Icc 0 1) := by
  rw [uniform, Measure.withDensity_apply (measurable_const.indicator (measurableSet_Icc 0 1)) hs,
    ← lintegral_indicator_one (hs.inter (measurableSet_Icc 0 1))]
  refine lintegral_congr fun x => ?_
  by_cases hx : x ∈ s <;> by_cases unit : x ∈ Set.Icc 0 1 <;> simp [hx, unit, -Set.mem_Icc]

instance isProbabilityMeasure_uniform : IsProbabilityMeasure (uniform ℝ) := by
  constructor
  rw [uniform_apply .univ, measure_congr (t := Set.Icc 0 1) (by simp), volume_Icc]
  simp

/-- The distribution function of the uniform law. -/
theorem uniform_real_le (ha : a ∈ Set.Icc 0 1) : (uniform ℝ).real {x | x ≤ a} = a := by
  rw [Measure.real, uniform_apply (measurableSet_le measurable_id measurable_const),
    measure_congr (t := Set.Icc 0 a), volume_Icc, sub_zero, toReal_ofReal ha.1]
  exact fun _ => ⟨fun h => ⟨h.2.1, h.1⟩, fun h => ⟨h.2, h.1, le_trans h.2 ha.2⟩⟩

/-- The uniform law has no atom. -/
theorem uniform_point (a : ℝ) : uniform ℝ {x | a = x} = 0 := by
  rw [uniform_apply (measurableSet_eq measurable_const measurable_id)]
  exact measure_mono_null (t := Set.Icc a a) (fun _ h => ⟨le_of_eq h.1, le_of_eq h.1.symm⟩)
    (by simp [volume_Icc])

end Formal
