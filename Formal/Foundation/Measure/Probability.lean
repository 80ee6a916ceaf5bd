module

public import Formal.Foundation.Measure.Constructions
public import Formal.Foundation.Measure.Integral

/-!
# Probability measures

Measures of total mass one, and the laws of the real number `μ.real s`. For an event that is not
measurable, `μ.real s` is its outer probability, and the union bound and Markov's inequality still
hold. Constants and bounded measurable functions are integrable.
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

instance isProbabilityMeasure_dirac (a : α) :
    IsProbabilityMeasure (Measure.dirac a : Measure ℝ α) :=
  ⟨Measure.dirac_apply_of_mem trivial⟩

variable {μ : Measure ℝ α} {s t : Set α} {f : α → ℝ}

/-- A real-valued measure is nonnegative. -/
theorem measureReal_nonneg : 0 ≤ μ.real s := toReal_nonneg _

@[simp] theorem measureReal_empty : μ.real ∅ = 0 := congrArg toReal μ.empty

/-- Markov's inequality, for any set on which `G` is at least `c`. -/
theorem measureReal_le_of_lintegral_le {G : α → ENNReal ℝ} {c C : ℝ} (hG : Measurable G)
    (hc : 0 < c) (hC : 0 ≤ C) (large : ∀ x ∈ s, ofReal c ≤ G x) (mean : ∫⁻ x, G x ∂μ ≤ ofReal C) :
    μ.real s ≤ C / c := by
  have markov : ofReal c * μ s ≤ ofReal C :=
    le_trans (ENNReal.mul_le_mul (le_refl _) (measure_mono (t := {x | ofReal c ≤ G x}) large))
      (le_trans (mul_meas_ge_le_lintegral hG _) mean)
  have := toReal_le_of_le_ofReal hC markov
  rwa [toReal_mul, toReal_ofReal (le_of_lt hc), mul_comm, ← le_div_iff hc] at this

instance : Sign.Nonneg (μ.real s) := ⟨measureReal_nonneg⟩

/-- The measure has a finite total mass. -/
class IsFiniteMeasure (μ : Measure ℝ α) : Prop where
  /-- The measure of the whole space is not `∞`. -/
  univ_ne_top : μ Set.univ ≠ ∞

/-- A finite measure is finite on every set. -/
theorem measure_ne_top [h : IsFiniteMeasure μ] : μ s ≠ ∞ :=
  ne_top_of_le h.univ_ne_top (measure_mono fun _ _ => trivial)

variable [IsProbabilityMeasure μ]

instance IsProbabilityMeasure.toIsFiniteMeasure : IsFiniteMeasure μ :=
  ⟨by simpa only [measure_univ] using one_ne_top⟩

/-- The law of a random variable is a probability measure. -/
theorem isProbabilityMeasure_map {T : α → β} (hT : Measurable T) : IsProbabilityMeasure (μ.map T) :=
  ⟨(Measure.map_apply hT .univ).trans measure_univ⟩

/-- A probability is at most one. -/
theorem prob_le_one : μ s ≤ 1 :=
  calc μ s ≤ μ Set.univ := measure_mono fun _ _ => trivial
    _ = 1 := measure_univ

/-- A probability is the same in the reals and in [0, ∞]. -/
theorem ofReal_measureReal : ofReal (μ.real s) = μ s := ofReal_toReal measure_ne_top

/-- A probability, as a real number, is at most one. -/
theorem measureReal_le_one : μ.real s ≤ 1 := toReal_mono one_ne_top prob_le_one

@[simp] theorem measureReal_univ : μ.real Set.univ = 1 := congrArg toReal measure_univ

/-- A larger event is more likely. -/
theorem measureReal_mono (h : s ⊆ t) : μ.real s ≤ μ.real t :=
  toReal_mono measure_ne_top (measure_mono h)

/-- The probability of the complement. -/
theorem measureReal_compl (hs : MeasurableSet s) : μ.real sᶜ = 1 - μ.real s := by
  have total : μ.real s + μ.real sᶜ = 1 := by
    rw [← measureReal_univ (μ := μ), Measure.real.eq_1 μ Set.univ, ← measure_add_measure_compl hs]
    exact (toReal_add measure_ne_top measure_ne_top).symm
  rw [← total, add_comm, add_sub_cancel_right]

/-- The union bound for two events. -/
theorem measureReal_union_le (s t : Set α) : μ.real (s ∪ t) ≤ μ.real s + μ.real t := by
  refine toReal_le_of_le_ofReal (by sign) ?_
  rw [ofReal_add (by sign) (by sign), ofReal_measureReal, ofReal_measureReal]
  exact measure_union_le s t

/-- The union bound for finitely many events. -/
theorem measureReal_iUnion_fin_le {n : Nat} (s : Fin n → Set α) :
    μ.real (⋃ i, s i) ≤ ∑ i, μ.real (s i) := by
  refine toReal_le_of_le_ofReal (by sign) ?_
  simpa only [ofReal_sum fun _ => measureReal_nonneg, ofReal_measureReal] using
    measure_iUnion_fin_le s

/-- The union bound for two events. -/
theorem measureReal_le_add {t u : Set α} {a b : ℝ} (cover : ∀ x ∈ s, x ∈ t ∨ x ∈ u)
    (ht : μ.real t ≤ a) (hu : μ.real u ≤ b) : μ.real s ≤ a + b :=
  le_trans (measureReal_mono (t := t ∪ u) cover)
    (le_trans (measureReal_union_le t u) (add_le_add ht hu))

/-- The union bound. -/
theorem measureReal_le_sum {n : Nat} {t : Fin n → Set α} {a : Fin n → ℝ}
    (cover : ∀ x ∈ s, ∃ k, x ∈ t k) (ht : ∀ k, μ.real (t k) ≤ a k) : μ.real s ≤ ∑ k, a k :=
  le_trans (measureReal_mono (t := ⋃ k, t k) cover)
    (le_trans (measureReal_iUnion_fin_le t) (sum_le_sum ht))

/-- What holds almost surely holds somewhere. -/
theorem AE.exists {p : α → Prop} (h : ∀ᵐ x ∂μ, p x) : ∃ x, p x := by
  by_contra none
  exact ENNReal.one_ne_zero
    (measure_univ.symm.trans (measure_mono_null (fun x _ k => none ⟨x, k⟩) h))

/-- An event that almost surely implies another is no more likely. -/
theorem AE.measureReal_mono {p : α → Prop} (hp : ∀ᵐ x ∂μ, p x)
    (h : ∀ x, p x → x ∈ s → x ∈ t) : μ.real s ≤ μ.real t :=
  toReal_mono measure_ne_top (measure_mono_ae (hp.mono h))

/-- If the outer measure of the failure of `p` is at most `δ`, then `p` holds on an event of
probability at least `1 - δ`. -/
theorem Measure.exists_event_of_real_not_le {p : α → Prop} {δ : ℝ} (h : μ.real {x | ¬p x} ≤ δ) :
    ∃ E, MeasurableSet E ∧ 1 - δ ≤ μ.real E ∧ ∀ x ∈ E, p x := by
  obtain ⟨E, measurable, covers, same⟩ := exists_measurable_superset μ {x | ¬p x}
  have small : μ.real E ≤ δ := by rwa [Measure.real, same]
  refine ⟨Eᶜ, measurable.compl, ?_,
    fun x hx => Classical.byContradiction fun fails => hx (covers fails)⟩
  rw [measureReal_compl measurable]
  deduce [small]

/-! ## Expectations -/

/-- A constant is integrable for a probability measure. -/
theorem integrable_const (c : ℝ) : Integrable (fun _ => c) μ :=
  ⟨measurable_const, by simp [lintegral_const]⟩

/-- A bounded random variable is integrable. -/
theorem Integrable.of_bound (hf : Measurable f) (c : ℝ) (h : ∀ x, |f x| ≤ c) : Integrable f μ :=
  (integrable_const c).mono hf h

/-- The expectation of a constant. -/
@[simp] theorem integral_const (c : ℝ) : ∫ _x, c ∂μ = c := by
  simpa using integral_indicator_const (μ := μ) .univ c

/-- What lies between a constant and an integrable function is integrable. -/
theorem Integrable.of_le_of_le {g : α → ℝ} {b : ℝ}
    (hg : Integrable g μ) (hf : Measurable f) (lower : ∀ x, b ≤ f x) (upper : ∀ᵐ x ∂μ, f x ≤ g x) :
    Integrable f μ :=
  (hg.abs.add (integrable_const |b|)).mono_ae hf (upper.mono fun x above => abs_le.2 (by
    deduce [lower x, above, le_abs_self (g x), abs_nonneg (g x), neg_le_abs b, abs_nonneg b]))

end Formal
