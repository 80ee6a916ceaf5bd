module

public import Formal.Foundation.Measure.Constructions
public import Formal.Foundation.Measure.Probability

/-!
# The law of a variable on an event

`P.lawOn G Z` gives a set `E` the probability that `G` happens and `Z` falls in `E`.
-/

@[expose] public section

namespace Formal

variable {ℝ : Type} [Reals ℝ] {Ω α : Type} {mΩ : MeasurableSpace Ω} [MeasurableSpace α]
  {P : Measure ℝ Ω} {G : Set Ω} {Z : Ω → α}

/-- The image under `Z` of the part of `P` that lies on `G`. -/
noncomputable def Measure.lawOn (P : Measure ℝ Ω) (G : Set Ω) (Z : Ω → α) : Measure ℝ α :=
  (P.withDensity (G.indicator fun _ => 1)).map Z

theorem lintegral_lawOn (hG : MeasurableSet G) (hZ : Measurable Z) {f : α → ENNReal ℝ}
    (hf : Measurable f) : ∫⁻ z, f z ∂P.lawOn G Z = ∫⁻ ω, G.indicator (fun ω => f (Z ω)) ω ∂P := by
  rw [Measure.lawOn, lintegral_map hf hZ,
    lintegral_withDensity (measurable_const.indicator hG) (hf.comp hZ)]
  exact lintegral_congr fun ω => by by_cases inside : ω ∈ G <;> simp [inside]

theorem Measure.lawOn_apply (hG : MeasurableSet G) (hZ : Measurable Z) {E : Set α}
    (hE : MeasurableSet E) : P.lawOn G Z E = P {ω | ω ∈ G ∧ Z ω ∈ E} := by
  rw [← lintegral_indicator_one hE, lintegral_lawOn hG hZ (measurable_const.indicator hE),
    ← lintegral_indicator_one (s := {ω | ω ∈ G ∧ Z ω ∈ E}) (hG.inter (hZ hE))]
  exact lintegral_congr fun ω => by
    by_cases inside : ω ∈ G <;> by_cases hit : Z ω ∈ E <;> simp [inside, hit]

/-- The measure of finitely many disjoint events. -/
theorem measure_exists_fin {n : Nat} {p : Fin n → Ω → Prop} (hp : ∀ i, MeasurableSet {ω | p i ω})
    (disjoint : ∀ i j ω, p i ω → p j ω → i = j) : P {ω | ∃ i, p i ω} = ∑ i, P {ω | p i ω} := by
  rw [← lintegral_indicator_one (.exists_fin hp),
    ← sum_congr fun i => lintegral_indicator_one (hp i),
    ← lintegral_sum fun i => measurable_const.indicator (hp i)]
  refine lintegral_congr fun ω => ?_
  by_cases some : ∃ i, p i ω
  · have ⟨i, holds⟩ := some
    rw [sum_eq_single i fun j other =>
      Set.indicator_of_notMem (s := {ω | p j ω}) fun also => other (disjoint j i ω also holds)]
    simp [some, holds]
  · simp [not_exists.1 some]

end Formal
