module

public import Formal.Foundation.Probability.NextTerm

/-!
# An event about the past and the next term

Under `Measure.infinitePi`, the probability of an event about the term `n` and the terms before it
is found by holding those fixed, and then averaging over them.
-/

@[expose] public section

namespace Formal

variable {ℝ α β : Type} [Reals ℝ] {mα : MeasurableSpace α} {mβ : MeasurableSpace β} {n : Nat}
  {μ : Nat → Measure ℝ α} [∀ i, IsProbabilityMeasure (μ i)] {G : Set (Nat → α)} {Y : (Nat → α) → β}

/-- If the terms before `n` decide the event `G` and the variable `Y`, then on `G` the term `n` is
independent of `Y`. -/
private theorem lawOn_term (hG : IsCylinder n G) (hY : Measurable Y)
    (decided : ∀ x y : Nat → α, (∀ i < n, x i = y i) → Y x = Y y) :
    (Measure.infinitePi μ).lawOn G (fun x => (Y x, x n)) =
      ((Measure.infinitePi μ).lawOn G Y).prod (μ n) := by
  have : IsFiniteMeasure ((Measure.infinitePi μ).lawOn G Y) :=
    ⟨by rw [Measure.lawOn_apply hG.measurable hY .univ]; exact measure_ne_top⟩
  refine Measure.eq_prod fun E C hE hC => ?_
  rw [Measure.lawOn_apply hG.measurable (hY.prodMk (measurable_seq_apply n)) (hE.prod hC),
    Measure.lawOn_apply hG.measurable hY hE,
    ← Measure.infinitePi_and_term (G := {x | x ∈ G ∧ Y x ∈ E}) (hG.measurable.inter (hY hE))
      (fun x y same ⟨inside, hit⟩ => ⟨hG.decided same inside, by rwa [← decided x y same]⟩) hC]
  exact measure_congr fun _ => and_assoc.symm

/-- Hold fixed what the terms before `n` decide, draw the term `n`, and average. -/
theorem Measure.infinitePi_and_term_eq_lintegral (hG : IsCylinder n G) (hY : Measurable Y)
    (decided : ∀ x y : Nat → α, (∀ i < n, x i = y i) → Y x = Y y) {C : Set (β × α)}
    (hC : MeasurableSet C) : Measure.infinitePi μ {x | x ∈ G ∧ (Y x, x n) ∈ C} =
      ∫⁻ x, G.indicator (fun x => μ n {z | (Y x, z) ∈ C}) x ∂Measure.infinitePi μ := by
  rw [← Measure.lawOn_apply hG.measurable (hY.prodMk (measurable_seq_apply n)) hC,
    lawOn_term hG hY decided, Measure.prod_apply hC,
    lintegral_lawOn hG.measurable hY (measurable_measure_section hC)]

end Formal
