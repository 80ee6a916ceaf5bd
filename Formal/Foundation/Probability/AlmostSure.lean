module

public import Formal.Foundation.Measure.Pi

/-!
# What holds almost surely

It can be assumed when probabilities are compared, and it holds at every point of a sample.
-/

@[expose] public section

namespace Formal

open ENNReal

variable {ℝ : Type} [Reals ℝ] {α : Type} {mα : MeasurableSpace α} {P : Measure ℝ α}
  [IsProbabilityMeasure P] {p : α → Prop} {s t : Set α}

theorem AE.measureReal_mono (hp : ∀ᵐ x ∂P, p x) (h : ∀ x, p x → x ∈ s → x ∈ t) :
    P.real s ≤ P.real t :=
  toReal_mono measure_ne_top (measure_mono_ae (hp.mono h))

theorem AE.iid (hp : ∀ᵐ x ∂P, p x) (m : Nat) : ∀ᵐ z ∂P.iid m, ∀ i, p (z i) := by
  obtain ⟨t, ht, covers, same⟩ := exists_measurable_superset P {x | ¬p x}
  have sure : P tᶜ = 1 := by
    simpa [same.trans hp] using measure_add_measure_compl (μ := P) ht
  refine measure_mono_null (t := (Set.box fun _ => tᶜ)ᶜ) (fun z fails inside => fails fun i =>
    Classical.byContradiction fun h => inside i (covers h)) ?_
  rw [← ofReal_measureReal, measureReal_compl (.box fun _ => ht.compl), Measure.real,
    Measure.iid_box fun _ => ht.compl]
  simp [sure, prod_const]

end Formal
