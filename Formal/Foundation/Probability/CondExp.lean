module

public import Formal.Foundation.Measure.Probability

/-!
# Filtrations and conditional expectation

`IsCondExp G μ X Z` says that `Z` is a version of `E[X | G]`. Versions agree almost everywhere, are
linear and monotone in `X`, have the mean of `X`, and let `G`-measurable factors be pulled out.
That a version always exists is not proved here.
-/

@[expose] public section

namespace Formal

open ENNReal

/-- An increasing sequence of sub-σ-algebras of `m`. -/
structure Filtration {Ω : Type} (m : MeasurableSpace Ω) where
  /-- The σ-algebra at each time, written `ℱ k`. -/
  seq : Nat → MeasurableSpace Ω
  /-- Nothing is forgotten. -/
  mono : ∀ ⦃j k⦄, j ≤ k → seq j ≤ seq k
  /-- Every event of the filtration is measurable. -/
  le : ∀ k, seq k ≤ m

variable {ℝ : Type} [Reals ℝ] {Ω : Type}

instance {m : MeasurableSpace Ω} : CoeFun (Filtration m) fun _ => Nat → MeasurableSpace Ω :=
  ⟨Filtration.seq⟩

/-- `Z` is a version of the conditional expectation `E[X | G]`. -/
structure IsCondExp (G : MeasurableSpace Ω) {m : MeasurableSpace Ω} (μ : Measure ℝ Ω)
    (X Z : Ω → ℝ) : Prop where
  /-- `G` is a sub-σ-algebra. -/
  le : G ≤ m
  /-- `X` is integrable. -/
  integrable_left : Integrable X μ
  /-- `Z` is integrable. -/
  integrable_right : Integrable Z μ
  /-- `Z` is `G`-measurable. -/
  measurable : Measurable[G] Z
  /-- `X` and `Z` have the same integral over every set of `G`. -/
  setIntegral_eq : ∀ s, MeasurableSet[G] s → ∫ ω in s, X ω ∂μ = ∫ ω in s, Z ω ∂μ

variable {G m : MeasurableSpace Ω} {μ : Measure ℝ Ω} {X Y Z W U D : Ω → ℝ}

/-- If `D` integrates to zero over the sets of `G`, its two parts weigh `G`-measurable functions
alike. -/
private theorem lintegral_mul_parts (le : G ≤ m) (hD : Integrable D μ)
    (zero : ∀ s, MeasurableSet[G] s → ∫ ω in s, D ω ∂μ = 0) {u : Ω → ENNReal ℝ}
    (hu : Measurable[G] u) : ∫⁻ ω, u ω * ofReal (D ω) ∂μ = ∫⁻ ω, u ω * ofReal (-D ω) ∂μ := by
  have pos := hD.measurable.ofReal
  have neg := hD.measurable.neg.ofReal
  induction hu using Measurable.ennreal_induction with
  | indicator c s hs =>
    have cut := hD.indicator (le s hs)
    have same : ∫⁻ ω, ofReal (s.indicator D ω) ∂μ = ∫⁻ ω, ofReal (-s.indicator D ω) ∂μ := by
      rw [← ofReal_toReal cut.lintegral_ofReal_ne_top,
        ← ofReal_toReal cut.neg.lintegral_ofReal_ne_top]
      exact congrArg ofReal (sub_eq_zero.1 (zero s hs))
    have scaled := congrArg (c * ·) same
    simp only [← lintegral_const_mul c cut.measurable.ofReal,
      ← lintegral_const_mul c cut.neg.measurable.ofReal] at scaled
    refine .trans (lintegral_congr fun ω => ?_) (scaled.trans (lintegral_congr fun ω => ?_)) <;>
      by_cases h : ω ∈ s <;> simp [h]
  | add f g hf hg ihf ihg =>
    simp only [add_mul, lintegral_add ((hf.mono le).mul pos) ((hg.mono le).mul pos),
      lintegral_add ((hf.mono le).mul neg) ((hg.mono le).mul neg), ihf, ihg]
  | iSup f hf mono ih =>
    have limit {d : Ω → ENNReal ℝ} (hd : Measurable d) :=
      lintegral_iSup (μ := μ) (fun n => ((hf n).mono le).mul hd)
        fun ω _ _ h => ENNReal.mul_le_mul (mono ω h) (le_refl _)
    simp only [iSup_mul, limit pos, limit neg, ih]

private theorem integral_mul_eq_zero (le : G ≤ m) (hD : Integrable D μ)
    (zero : ∀ s, MeasurableSet[G] s → ∫ ω in s, D ω ∂μ = 0) (hU : Measurable[G] U) :
    ∫ ω, U ω * D ω ∂μ = 0 := by
  have expand {D : Ω → ℝ} (hD : Measurable D) := lintegral_add (μ := μ)
    ((hU.mono le).ofReal.mul hD.ofReal) ((hU.mono le).neg.ofReal.mul hD.neg.ofReal)
  simp only [integral, ← mul_neg, ofReal_mul_eq_add, expand hD.measurable, expand hD.measurable.neg]
  simp only [neg_neg, lintegral_mul_parts le hD zero hU.ofReal,
    lintegral_mul_parts le hD zero hU.neg.ofReal, sub_self]

namespace IsCondExp

/-- A `G`-measurable function is its own conditional expectation. -/
theorem self (le : G ≤ m) (hX : Integrable X μ) (measurable : Measurable[G] X) :
    IsCondExp G μ X X := ⟨le, hX, hX, measurable, fun _ _ => rfl⟩

/-- A conditional expectation passes to equal functions. -/
theorem congr (h : IsCondExp G μ X Z) (hX : ∀ ω, X ω = Y ω) (hZ : ∀ ω, Z ω = W ω) :
    IsCondExp G μ Y W := funext hX ▸ funext hZ ▸ h

/-- The law of total expectation. -/
theorem integral_eq (h : IsCondExp G μ X Z) : ∫ ω, X ω ∂μ = ∫ ω, Z ω ∂μ := by
  simpa using h.setIntegral_eq Set.univ .univ

/-- Conditional expectations add. -/
theorem add (hX : IsCondExp G μ X Z) (hY : IsCondExp G μ Y W) :
    IsCondExp G μ (fun ω => X ω + Y ω) fun ω => Z ω + W ω := by
  refine ⟨hX.le, hX.integrable_left.add hY.integrable_left,
    hX.integrable_right.add hY.integrable_right, hX.measurable.add hY.measurable, fun s hs => ?_⟩
  rw [setIntegral_add hX.integrable_left hY.integrable_left (hX.le s hs),
    setIntegral_add hX.integrable_right hY.integrable_right (hX.le s hs),
    hX.setIntegral_eq s hs, hY.setIntegral_eq s hs]

/-- `E[U X] = E[U Z]` for `G`-measurable `U`. -/
theorem integral_mul_eq (h : IsCondExp G μ X Z) (hU : Measurable[G] U)
    (hUX : Integrable (fun ω => U ω * X ω) μ) (hUZ : Integrable (fun ω => U ω * Z ω) μ) :
    ∫ ω, U ω * X ω ∂μ = ∫ ω, U ω * Z ω ∂μ := by
  have zero (s : Set Ω) (hs : MeasurableSet[G] s) : ∫ ω in s, X ω - Z ω ∂μ = 0 := by
    rw [setIntegral_sub h.integrable_left h.integrable_right (h.le s hs), h.setIntegral_eq s hs,
      sub_self]
  have := integral_mul_eq_zero h.le (h.integrable_left.sub h.integrable_right) zero hU
  simp only [mul_sub, integral_sub hUX hUZ] at this
  exact sub_eq_zero.1 this

/-- The pull-out property: `E[U X | G] = U E[X | G]` for `G`-measurable `U`. -/
theorem mul_left (h : IsCondExp G μ X Z) (hU : Measurable[G] U)
    (hUX : Integrable (fun ω => U ω * X ω) μ) (hUZ : Integrable (fun ω => U ω * Z ω) μ) :
    IsCondExp G μ (fun ω => U ω * X ω) fun ω => U ω * Z ω := by
  refine ⟨h.le, hUX, hUZ, hU.mul h.measurable, fun s hs => ?_⟩
  have cut (f : Ω → ℝ) (ω : Ω) : s.indicator (fun ω => U ω * f ω) ω = s.indicator U ω * f ω := by
    by_cases k : ω ∈ s <;> simp [k]
  simp only [cut]
  exact h.integral_mul_eq (hU.indicator hs) ((hUX.indicator (h.le s hs)).congr (cut X))
    ((hUZ.indicator (h.le s hs)).congr (cut Z))

/-- A constant factor moves out of a conditional expectation. -/
theorem const_mul (h : IsCondExp G μ X Z) (c : ℝ) :
    IsCondExp G μ (fun ω => c * X ω) fun ω => c * Z ω :=
  h.mul_left measurable_const (h.integrable_left.const_mul c) (h.integrable_right.const_mul c)

/-- Conditional expectations subtract. -/
theorem sub (hX : IsCondExp G μ X Z) (hY : IsCondExp G μ Y W) :
    IsCondExp G μ (fun ω => X ω - Y ω) fun ω => Z ω - W ω := by
  simpa only [neg_mul, one_mul, sub_eq_add_neg] using hX.add (hY.const_mul (-1))

/-- A conditional expectation and a finite sum commute. -/
theorem sum (le : G ≤ m) {n : Nat} {X Z : Fin n → Ω → ℝ} (h : ∀ i, IsCondExp G μ (X i) (Z i)) :
    IsCondExp G μ (fun ω => ∑ i, X i ω) fun ω => ∑ i, Z i ω := by
  induction n with
  | zero => exact self le .zero measurable_const
  | succ n ih => exact (ih fun _ => h _).add (h _)

/-- Conditional expectations respect `≤` almost surely. -/
theorem mono (hX : IsCondExp G μ X Z) (hY : IsCondExp G μ Y W) (h : ∀ᵐ ω ∂μ, X ω ≤ Y ω) :
    ∀ᵐ ω ∂μ, Z ω ≤ W ω := by
  have hs := measurableSet_lt hY.measurable hX.measurable
  refine ae_le_of_setIntegral_le hX.integrable_right hY.integrable_right ?_
  rw [← hX.setIntegral_eq _ hs, ← hY.setIntegral_eq _ hs]
  exact integral_mono_ae (hX.integrable_left.indicator (hX.le _ hs))
    (hY.integrable_left.indicator (hX.le _ hs))
    (h.mono fun ω le => by by_cases k : W ω < Z ω <;> simp [k, le])

/-- Two versions agree almost everywhere. -/
theorem unique (hZ : IsCondExp G μ X Z) (hW : IsCondExp G μ X W) : ∀ᵐ ω ∂μ, Z ω = W ω :=
  have same : ∀ᵐ ω ∂μ, X ω ≤ X ω := .of_forall fun _ => le_refl _
  ((hZ.mono hW same).and (hW.mono hZ same)).mono fun _ h => le_antisymm h.1 h.2

end IsCondExp

/-! ## Conditioning on nothing -/

/-- Given no information, the conditional expectation is the mean. -/
theorem isCondExp_trivial [IsProbabilityMeasure μ] (hX : Integrable X μ) :
    IsCondExp (.trivial Ω) μ X fun _ => ∫ ω, X ω ∂μ := by
  have extreme (s : Set Ω) (hs : MeasurableSet[.trivial Ω] s) : s = ∅ ∨ s = Set.univ := by
    by_cases inhabited : s.Nonempty
    · exact inhabited.elim fun x hx => .inr (Set.ext fun y => iff_true_intro (hs x hx y))
    · exact .inl (Set.ext fun y => iff_false_intro fun hy => inhabited ⟨y, hy⟩)
  refine ⟨fun s hs => ?_, hX, integrable_const _, fun _ _ _ h _ => h, fun s hs => ?_⟩
  · obtain rfl | rfl := extreme s hs
    · exact .empty
    · exact .univ
  · rcases extreme s hs with rfl | rfl <;> simp [integral_const]

end Formal
