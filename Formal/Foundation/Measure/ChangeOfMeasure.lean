module

public import Formal.Foundation.Measure.Constructions
public import Formal.Foundation.Measure.Integral

/-!
# Real integrals against images, densities and point masses

Each formula follows from the one for nonnegative functions, applied to the two parts.
-/

@[expose] public section

namespace Formal

open ENNReal

variable {ℝ : Type} [Reals ℝ] {α β : Type} {m : MeasurableSpace α} {mβ : MeasurableSpace β}
  {μ : Measure ℝ α} {f g : α → ℝ}

theorem integral_dirac (a : α) (hf : Measurable f) : ∫ x, f x ∂Measure.dirac a = f a := by
  rw [integral, lintegral_dirac a hf.ofReal, lintegral_dirac a hf.neg.ofReal]
  exact (show ∀ y : ℝ, max y 0 - max (-y) 0 = y by grind) _

theorem integrable_map_iff {T : α → β} {f : β → ℝ} (hf : Measurable f) (hT : Measurable T) :
    Integrable f (μ.map T) ↔ Integrable (fun x => f (T x)) μ :=
  have change := lintegral_map (μ := μ) hf.abs.ofReal hT
  ⟨fun h => ⟨hf.comp hT, change ▸ h.finite⟩, fun h => ⟨hf, change ▸ h.finite⟩⟩

theorem integral_map {T : α → β} {f : β → ℝ} (hf : Measurable f) (hT : Measurable T) :
    ∫ y, f y ∂μ.map T = ∫ x, f (T x) ∂μ := by
  rw [integral, integral, lintegral_map hf.ofReal hT, lintegral_map hf.neg.ofReal hT]

theorem integrable_withDensity_iff (hg : Measurable g) (nonneg : ∀ x, 0 ≤ g x) (hf : Measurable f) :
    Integrable f (μ.withDensity fun x => ofReal (g x)) ↔ Integrable (fun x => g x * f x) μ := by
  have change : ∫⁻ x, ofReal |f x| ∂μ.withDensity (fun x => ofReal (g x)) =
      ∫⁻ x, ofReal |g x * f x| ∂μ := by
    simp only [lintegral_withDensity hg.ofReal hf.abs.ofReal, abs_mul, abs_of_nonneg (nonneg _),
      ofReal_mul (nonneg _)]
  exact ⟨fun h => ⟨hg.mul hf, change ▸ h.finite⟩, fun h => ⟨hf, change ▸ h.finite⟩⟩

theorem integral_withDensity (hg : Measurable g) (nonneg : ∀ x, 0 ≤ g x) (hf : Measurable f) :
    ∫ x, f x ∂μ.withDensity (fun x => ofReal (g x)) = ∫ x, g x * f x ∂μ := by
  simp only [integral, lintegral_withDensity hg.ofReal hf.ofReal,
    lintegral_withDensity hg.ofReal hf.neg.ofReal, ← mul_neg, ofReal_mul (nonneg _)]

end Formal
