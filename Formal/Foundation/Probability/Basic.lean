module

public import Formal.Foundation.Measure.Constructions

/-!
# Probability measures

Measures of total mass one, and the laws of the real number `μ.real s`. For an event that is not
measurable, `μ.real s` is its outer probability.
-/

@[expose] public section

namespace Formal

open ENNReal

variable {ℝ : Type} [Reals ℝ] {α β : Type} {m : MeasurableSpace α} {mβ : MeasurableSpace β}

/-- The measure has total mass one. -/
class IsProbabilityMeasure (μ : Measure ℝ α) : Prop where
  /-- The whole space has measure one. -/
  measure_univ : μ Set.univ = 1

export IsProbabilityMeasure (measure_univ)

attribute [simp] measure_univ

instance (a : α) : IsProbabilityMeasure (Measure.dirac a : Measure ℝ α) :=
  ⟨Measure.dirac_apply_of_mem trivial⟩

variable {μ : Measure ℝ α} {s t : Set α}

theorem measureReal_nonneg : 0 ≤ μ.real s := toReal_nonneg _
@[simp] theorem measureReal_empty : μ.real ∅ = 0 := congrArg toReal μ.empty

scoped macro_rules | `(tactic| sign_rule) => `(tactic| with_reducible exact measureReal_nonneg)

variable [IsProbabilityMeasure μ]

theorem isProbabilityMeasure_map {T : α → β} (hT : Measurable T) : IsProbabilityMeasure (μ.map T) :=
  ⟨(Measure.map_apply hT .univ).trans measure_univ⟩

theorem prob_le_one : μ s ≤ 1 := measure_univ (μ := μ) ▸ measure_mono fun _ _ => trivial
theorem measure_ne_top : μ s ≠ ∞ := ne_top_of_le one_ne_top prob_le_one
theorem ofReal_measureReal : ofReal (μ.real s) = μ s := ofReal_toReal measure_ne_top
theorem measureReal_le_one : μ.real s ≤ 1 := toReal_mono one_ne_top prob_le_one
@[simp] theorem measureReal_univ : μ.real Set.univ = 1 := congrArg toReal measure_univ
theorem measureReal_mono (h : s ⊆ t) : μ.real s ≤ μ.real t :=
  toReal_mono measure_ne_top (measure_mono h)

theorem measureReal_compl (hs : MeasurableSet s) : μ.real sᶜ = 1 - μ.real s := by
  have total : μ.real s + μ.real sᶜ = 1 := by
    rw [← measureReal_univ (μ := μ), Measure.real.eq_1 μ Set.univ, ← measure_add_measure_compl hs]
    exact (toReal_add measure_ne_top measure_ne_top).symm
  grind only

theorem measureReal_union_le (s t : Set α) : μ.real (s ∪ t) ≤ μ.real s + μ.real t := by
  refine toReal_le_of_le_ofReal (by sign) ?_
  rw [ofReal_add (by sign) (by sign), ofReal_measureReal, ofReal_measureReal]
  exact measure_union_le s t

theorem measureReal_iUnion_fin_le {n : Nat} (s : Fin n → Set α) :
    μ.real (⋃ i, s i) ≤ ∑ i, μ.real (s i) := by
  refine toReal_le_of_le_ofReal (by sign) ?_
  simpa only [ofReal_sum fun _ => measureReal_nonneg, ofReal_measureReal] using
    measure_iUnion_fin_le s

/-- What holds almost surely holds somewhere. -/
theorem AE.exists {p : α → Prop} (h : ∀ᵐ x ∂μ, p x) : ∃ x, p x := by
  by_contra none
  exact one_ne_zero (measure_univ.symm.trans (measure_mono_null (fun x _ k => none ⟨x, k⟩) h))

end Formal
