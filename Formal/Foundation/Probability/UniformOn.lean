module

public import Formal.Foundation.Probability.Basic

/-!
# The uniform law on finitely many points

`uniformOn ℝ x` draws one of the points `x i`, each with the same chance.
-/

@[expose] public section

namespace Formal

open ENNReal

variable {ℝ : Type} [Reals ℝ] {α : Type} [MeasurableSpace α] {n : Nat} {x : Fin n → α}

/-- The mass `1 / n` at each `x i`; the zero measure if `n = 0`. -/
noncomputable def uniformOn (ℝ : Type) [Reals ℝ] (x : Fin n → α) : Measure ℝ α :=
  ∑ i, ofReal (1 / n : ℝ) • Measure.dirac (x i)

theorem uniformOn_apply {s : Set α} (hs : MeasurableSet s) :
    uniformOn ℝ x s = ofReal ((∑ i, s.indicator (fun _ => (1 : ℝ)) (x i)) / n) := by
  rw [uniformOn, Measure.sum_fin_apply _ hs, sum_div, ofReal_sum fun i => div_nonneg
    (by by_cases h : x i ∈ s <;> simp [h, zero_le_one]) (natCast_nonneg n)]
  refine sum_congr fun i => ?_
  rw [Measure.smul_apply _ hs, Measure.dirac_apply _ hs]
  by_cases h : x i ∈ s <;> simp [h]

instance [NeZero n] : IsProbabilityMeasure (uniformOn ℝ x) where
  measure_univ := by
    simp [uniformOn_apply .univ, sum_const,
      div_self (ne_of_gt (natCast_pos (K := ℝ) (Nat.pos_of_neZero n)))]

theorem ae_uniformOn {p : α → Prop} (hp : MeasurableSet {a | p a}) (h : ∀ i, p (x i)) :
    ∀ᵐ a ∂uniformOn ℝ x, p a := by
  simp [AE, uniformOn_apply hp.not, h]

/-- A lower bound on a probability, from a lower bound `g` on the indicator of the event. -/
theorem le_uniformOn_real [NeZero n] {s : Set α} (hs : MeasurableSet s) (g : Fin n → ℝ)
    (le_one : ∀ i, g i ≤ 1) (outside : ∀ i, x i ∉ s → g i ≤ 0) :
    (∑ i, g i) / n ≤ (uniformOn ℝ x).real s := by
  refine (ofReal_le_iff_le_toReal measure_ne_top).1 (uniformOn_apply (ℝ := ℝ) hs ▸ ?_)
  refine ofReal_le_ofReal (div_le_div_of_nonneg_right (sum_le_sum fun i => ?_) (natCast_nonneg n))
  by_cases h : x i ∈ s <;> simp [h, le_one, outside]

end Formal
