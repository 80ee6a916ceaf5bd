module

public import Formal.Foundation.Measure.Pi

/-!
# A measurable map, applied to each draw of a sample
-/

@[expose] public section

namespace Formal

variable {ℝ α β : Type} [Reals ℝ] {mα : MeasurableSpace α} {mβ : MeasurableSpace β} {T : α → β}

/-- Mapping each draw is measurable. -/
theorem Measurable.onSample (hT : Measurable T) (m : Nat) :
    Measurable fun (z : Fin m → α) i => T (z i) :=
  measurable_pi fun i => hT.comp (measurable_pi_apply i)

/-- The images of independent draws are independent draws from the image of their law. -/
theorem Measure.map_iid (P : Measure ℝ α) [IsProbabilityMeasure P] (hT : Measurable T)
    [IsProbabilityMeasure (P.map T)] (m : Nat) :
    (P.iid m).map (fun z i => T (z i)) = (P.map T).iid m :=
  Measure.eq_pi fun s hs => by
    rw [Measure.map_apply (hT.onSample m) (.box hs)]
    exact (Measure.iid_box (s := fun i => T ⁻¹' s i) fun i => hT (hs i)).trans
      (prod_congr fun i => (Measure.map_apply hT (hs i)).symm)

end Formal
