module

public import Formal.Foundation.Probability.CondExp

/-!
# Inequalities between conditional expectations

`CondExpLE G μ X Y` says `E[X | G] ≤ E[Y | G]` by comparing integrals over the sets of `G`, so it
has a content whether or not a version is at hand. For `G`-measurable `Y` and any version `Z` of
`E[X | G]`, it is `Z ≤ Y` almost everywhere (`IsCondExp.condExpLE_iff`).
-/

@[expose] public section

namespace Formal

variable {ℝ : Type} [Reals ℝ] {Ω : Type}

/-- `E[X | G] ≤ E[Y | G]`. For `G`-measurable `Y`, this is `E[X | G] ≤ Y`. -/
structure CondExpLE (G : MeasurableSpace Ω) {m : MeasurableSpace Ω} (μ : Measure ℝ Ω)
    (X Y : Ω → ℝ) : Prop where
  /-- `G` is a sub-σ-algebra. -/
  le : G ≤ m
  /-- `X` is integrable. -/
  integrable_left : Integrable X μ
  /-- `Y` is integrable. -/
  integrable_right : Integrable Y μ
  /-- Over every set of `G`, the integral of `X` is at most that of `Y`. -/
  setIntegral_le : ∀ s, MeasurableSet[G] s → ∫ ω in s, X ω ∂μ ≤ ∫ ω in s, Y ω ∂μ

variable {G m : MeasurableSpace Ω} {μ : Measure ℝ Ω} {X Y Z W : Ω → ℝ}

/-- A conditional expectation is a conditional upper bound. -/
theorem IsCondExp.condExpLE (h : IsCondExp G μ X Z) : CondExpLE G μ X Z :=
  ⟨h.le, h.integrable_left, h.integrable_right, fun s hs => le_of_eq (h.setIntegral_eq s hs)⟩

namespace CondExpLE

/-- An almost sure inequality holds conditionally. -/
theorem of_ae_le (le : G ≤ m) (hX : Integrable X μ) (hY : Integrable Y μ)
    (h : ∀ᵐ ω ∂μ, X ω ≤ Y ω) : CondExpLE G μ X Y :=
  ⟨le, hX, hY, fun s hs => integral_mono_ae (hX.indicator (le s hs)) (hY.indicator (le s hs))
    (h.mono fun ω below => by by_cases k : ω ∈ s <;> simp [k, below])⟩

/-- Conditional inequalities chain. -/
theorem trans (h : CondExpLE G μ X Y) (k : CondExpLE G μ Y Z) : CondExpLE G μ X Z :=
  ⟨h.le, h.integrable_left, k.integrable_right,
    fun s hs => le_trans (h.setIntegral_le s hs) (k.setIntegral_le s hs)⟩

/-- A conditional inequality holds in expectation. -/
theorem integral_le (h : CondExpLE G μ X Y) : ∫ ω, X ω ∂μ ≤ ∫ ω, Y ω ∂μ := by
  simpa using h.setIntegral_le Set.univ .univ

/-- Conditional inequalities add, with a nonnegative weight. -/
theorem add_const_mul (h : CondExpLE G μ X Y) (k : CondExpLE G μ Z W) {c : ℝ} (hc : 0 ≤ c) :
    CondExpLE G μ (fun ω => X ω + c * Z ω) fun ω => Y ω + c * W ω := by
  refine ⟨h.le, h.integrable_left.add (k.integrable_left.const_mul c),
    h.integrable_right.add (k.integrable_right.const_mul c), fun s hs => ?_⟩
  have split {f g : Ω → ℝ} (hf : Integrable f μ) (hg : Integrable g μ) :
      ∫ ω in s, f ω + c * g ω ∂μ = ∫ ω in s, f ω ∂μ + c * ∫ ω in s, g ω ∂μ := by
    rw [← integral_const_mul,
      ← integral_add (hf.indicator (h.le s hs)) ((hg.indicator (h.le s hs)).const_mul c)]
    exact integral_congr fun ω => by by_cases h : ω ∈ s <;> simp [h]
  rw [split h.integrable_left k.integrable_left, split h.integrable_right k.integrable_right]
  exact add_le_add (h.setIntegral_le s hs) (mul_le_mul_of_nonneg_left (k.setIntegral_le s hs) hc)

end CondExpLE

/-- A conditional bound is an almost sure bound on the conditional expectation. -/
theorem IsCondExp.condExpLE_iff (hZ : IsCondExp G μ X Z) (hY : Integrable Y μ)
    (measurable : Measurable[G] Y) : CondExpLE G μ X Y ↔ ∀ᵐ ω ∂μ, Z ω ≤ Y ω := by
  refine ⟨fun h => ?_, fun h => hZ.condExpLE.trans (.of_ae_le hZ.le hZ.integrable_right hY h)⟩
  have above := measurableSet_lt measurable hZ.measurable
  refine ae_le_of_setIntegral_le hZ.integrable_right hY ?_
  rw [← hZ.setIntegral_eq _ above]
  exact h.setIntegral_le _ above

end Formal
