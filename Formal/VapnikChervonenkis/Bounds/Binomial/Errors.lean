module

public import Formal.VapnikChervonenkis.Bounds.Risk

/-!
# The errors of a 0/1 loss

They are an event, and the risk is its probability.
-/

@[expose] public section

namespace VapnikChervonenkis.Bounds

open Formal

variable {ℝ : Type} [Reals ℝ] {Z : Type} [MeasurableSpace Z] {P : Measure ℝ Z}

/-- The errors of a 0/1 loss are an event. -/
theorem IsZeroOneLoss.measurableSet_errors {f : Z → ℝ} (hf : IsZeroOneLoss f) :
    MeasurableSet {z | f z = 1} :=
  (measurableSet_le (measurable_const (b := 1)) hf.1).congr fun z =>
    ⟨le_antisymm (hf.isLoss.2 z).2, fun one => le_of_eq (Eq.symm one)⟩

/-- The risk of a 0/1 loss is the probability of an error. -/
theorem IsZeroOneLoss.risk_eq_measureReal {f : Z → ℝ} (hf : IsZeroOneLoss f) :
    risk P f = P.real {z | f z = 1} := by
  rw [← risk_indicatorLoss hf.measurableSet_errors]
  refine integral_congr fun z => ?_
  rcases hf.2 z with value | value <;> simp [indicatorLoss, value, ne_of_lt zero_lt_one]

end VapnikChervonenkis.Bounds
