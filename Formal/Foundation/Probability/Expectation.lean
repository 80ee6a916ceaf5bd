module

public import Formal.Foundation.Measure.Integral
public import Formal.Foundation.Probability.Basic

/-!
# Expectations

Under a probability measure, constants and bounded measurable functions are integrable, and a
constant is its own expectation.
-/

@[expose] public section

namespace Formal

open ENNReal

variable {ℝ : Type} [Reals ℝ] {α : Type} {m : MeasurableSpace α} {μ : Measure ℝ α}
  [IsProbabilityMeasure μ] {f : α → ℝ}

theorem integrable_const (c : ℝ) : Integrable (fun _ => c) μ :=
  ⟨measurable_const, by simp [lintegral_const]⟩

theorem Integrable.of_bound (hf : Measurable f) (c : ℝ) (h : ∀ x, |f x| ≤ c) : Integrable f μ :=
  (integrable_const c).mono hf h

@[simp] theorem integral_const (c : ℝ) : ∫ _x, c ∂μ = c := by
  simpa using integral_indicator_const (μ := μ) .univ c

end Formal
