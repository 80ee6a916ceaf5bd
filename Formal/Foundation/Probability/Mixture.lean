module

public import Formal.Foundation.Measure.Probability

/-!
# Finite mixtures

The equal mixture of finitely many measures, the uniform law on finitely many points, and laws on
one and two points.
-/

@[expose] public section

namespace Formal

open ENNReal

variable {ℝ : Type} [Reals ℝ] {N : Nat}

/-- The mixture of `N` measures with equal weights. -/
noncomputable def mixture {Ξ : Type} {m : MeasurableSpace Ξ} (μ : Fin N → Measure ℝ Ξ) :
    Measure ℝ Ξ := ∑ i, ofReal (1 / N : ℝ) • μ i

section Mixture

variable {Ξ : Type} {m : MeasurableSpace Ξ} (μ : Fin N → Measure ℝ Ξ)

/-- An even mixture gives a set the mean of its measures. -/
theorem mixture_apply {s : Set Ξ} (hs : MeasurableSet s) :
    mixture μ s = ofReal (1 / N : ℝ) * ∑ i, μ i s := by
  simp only [mixture, Measure.sum_fin_apply _ hs, Measure.smul_apply _ hs, mul_sum]

/-- The integral against an even mixture is the mean of the integrals. -/
theorem lintegral_mixture {f : Ξ → ENNReal ℝ} (hf : Measurable f) :
    ∫⁻ z, f z ∂mixture μ = ofReal (1 / N : ℝ) * ∑ i, ∫⁻ z, f z ∂μ i := by
  simp only [mixture, lintegral_sum_fin_measure _ hf, lintegral_smul_measure _ hf, mul_sum]

/-- An even mixture of probability measures is one. -/
theorem isProbabilityMeasure_mixture (hN : 1 ≤ N) (h : ∀ i, IsProbabilityMeasure (μ i)) :
    IsProbabilityMeasure (mixture μ) :=
  ⟨by simp only [mixture_apply μ .univ, measure_univ, mean_const hN]⟩

end Mixture

/-! ## The uniform law on finitely many points -/

variable {α β : Type} [MeasurableSpace α] [MeasurableSpace β] {n : Nat} {x : Fin n → α}

/-- The mass `1 / n` at each `x i`; the zero measure if `n = 0`. -/
noncomputable def uniformOn (ℝ : Type) [Reals ℝ] (x : Fin n → α) : Measure ℝ α :=
  mixture fun i => Measure.dirac (x i)

/-- The uniform law gives a set the fraction of the points in it. -/
theorem uniformOn_apply {s : Set α} (hs : MeasurableSet s) :
    uniformOn ℝ x s = ofReal ((∑ i, s.indicator (fun _ => (1 : ℝ)) (x i)) / n) := by
  rw [uniformOn, mixture, Measure.sum_fin_apply _ hs, sum_div, ofReal_sum fun i => div_nonneg
    (by by_cases h : x i ∈ s <;> simp [h, zero_le_one]) (natCast_nonneg n)]
  refine sum_congr fun i => ?_
  rw [Measure.smul_apply _ hs, Measure.dirac_apply _ hs]
  by_cases h : x i ∈ s <;> simp [h]

instance isProbabilityMeasure_uniformOn [NeZero n] : IsProbabilityMeasure (uniformOn ℝ x) :=
  isProbabilityMeasure_mixture _ (Nat.pos_of_neZero n) fun _ => inferInstance

/-- What holds at each of the points holds almost surely. -/
theorem ae_uniformOn {p : α → Prop} (hp : MeasurableSet {a | p a}) (h : ∀ i, p (x i)) :
    ∀ᵐ a ∂uniformOn ℝ x, p a := by
  simp [AE, uniformOn_apply hp.not, h]

/-- A lower bound on a probability, from a lower bound `g` on the indicator of the event. -/
theorem le_uniformOn_real [NeZero n] {s : Set α} (hs : MeasurableSet s) (g : Fin n → ℝ)
    (le_one : ∀ i, g i ≤ 1) (outside : ∀ i, x i ∉ s → g i ≤ 0) :
    (∑ i, g i) / n ≤ (uniformOn ℝ x).real s := by
  refine (ofReal_le_iff_le_toReal measure_ne_top).1 ?_
  rw [uniformOn_apply hs]
  refine ofReal_le_ofReal (div_le_div_of_nonneg_right (sum_le_sum fun i => ?_) (natCast_nonneg n))
  by_cases h : x i ∈ s <;> simp [h, le_one, outside]

/-! ## One and two points -/

variable {q : ℝ} {a b : α}

/-- The law of a constant is an atom. -/
theorem Measure.map_const (μ : Measure ℝ β) [IsProbabilityMeasure μ] (a : α) :
    μ.map (fun _ => a) = dirac a := by
  refine ext fun s hs => ?_
  rw [map_apply measurable_const hs, dirac_apply a hs]
  by_cases h : a ∈ s
  · simp [h, measure_congr (s := (fun _ : β => a) ⁻¹' s) (t := Set.univ) (by simp [h])]
  · simp [h, measure_congr (s := (fun _ : β => a) ⁻¹' s) (t := ∅) (by simp [h])]

/-- Mass `q` at `a` and mass `1 - q` at `b`. A negative mass counts as `0`. -/
noncomputable def Measure.twoPoint (q : ℝ) (a b : α) : Measure ℝ α :=
  ofReal q • dirac a + ofReal (1 - q) • dirac b

/-- The integral against a law on two points. -/
theorem lintegral_twoPoint {f : α → ENNReal ℝ} (hf : Measurable f) :
    ∫⁻ x, f x ∂Measure.twoPoint q a b = ofReal q * f a + ofReal (1 - q) * f b := by
  simp only [Measure.twoPoint, lintegral_add_measure hf, lintegral_smul_measure _ hf,
    lintegral_dirac _ hf]

/-- The mass that a law on two points gives a set. -/
theorem Measure.twoPoint_apply {s : Set α} (hs : MeasurableSet s) : twoPoint q a b s =
    ofReal q * s.indicator (fun _ => 1) a + ofReal (1 - q) * s.indicator (fun _ => 1) b := by
  rw [← lintegral_indicator_one hs, lintegral_twoPoint (measurable_const.indicator hs)]

/-- A law on two points, with a weight in [0, 1], is a probability measure. -/
theorem isProbabilityMeasure_twoPoint (nonneg : 0 ≤ q) (h : q ≤ 1) :
    IsProbabilityMeasure (Measure.twoPoint q a b) := by
  have total : q + (1 - q) = 1 := by rw [add_comm, sub_add_cancel]
  exact ⟨by simp [Measure.twoPoint_apply .univ, ← ofReal_add nonneg (sub_nonneg.2 h), total]⟩

end Formal
