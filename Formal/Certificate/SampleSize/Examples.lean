module

public import Formal.Certificate.SampleSize.Results
public import Formal.Foundation.Interval.Tactic
public import Formal.VapnikChervonenkis.Bounds.Examples

/-!
# Sample sizes: witnesses

The checker accepts the least sizes and refuses their neighbours, and there are classes for the
claim to speak of.
-/

@[expose] public section

namespace Formal.Certificate.SampleSize

open VapnikChervonenkis.Bounds VapnikChervonenkis.GrowthFunction Formal.Tactic

variable (ℝ : Type) [Reals ℝ]

/-- **Witness** (VC dimension 3). For $ε = 0.05$ at 95%, the checker accepts 26614 and neither of
its neighbours. -/
theorem vcDim_witness :
    let Q : Question := ⟨.vcDim 3, 0.05, 0.95, false⟩
    Accepts Q 26614 26614 64 ∧ ¬Accepts Q 26613 26613 64 ∧ ¬Accepts Q 26615 26615 64 := by
  decide +kernel

/-- **Witness** (one hypothesis, on both sides). For $ε = 0.05$ at 95%, the size is 738. -/
theorem hypotheses_witness : Accepts ⟨.hypotheses 1, 0.05, 0.95, true⟩ 738 738 64 := by
  decide +kernel

/-- **Witness** (classes). Three rays of the line are a class of three hypotheses, and all its rays
are a class of VC dimension at most 3. -/
theorem admits_witness :
    (Capacity.hypotheses 3).Admits ℝ (Set.range (quartiles ℝ)) ∧
      (Capacity.vcDim 3).Admits ℝ (indicatorLoss '' rays ℝ) :=
  ⟨⟨fun _ ⟨k, same⟩ => same ▸ isLoss_quartiles k, _, rfl⟩,
    isZeroOneLoss_rays, isPointwiseSeparable_rays, 1, by decide, hasVCDim_errorSets_rays⟩

/-- **Example** (the manual's sample size). For a VC dimension up to 3 and 26614 draws, with
probability at least 95% no risk exceeds its empirical risk by more than $0.05$. At 26613 draws the
width of `VapnikChervonenkis.Bounds.risk_bound_vcDim_sharp` is still above $0.05$.

Witness: `admits_witness`. -/
theorem manual_sample_size {Z : Type} [MeasurableSpace Z] (P : Measure ℝ Z) [IsProbabilityMeasure P]
    {F : Set (Z → ℝ)} (hF : ∀ f ∈ F, IsZeroOneLoss f) (separable : IsPointwiseSeparable F)
    {h : Nat} (dim : HasVCDim (errorSets F) h) (small : h ≤ 3) :
    (WithProbability (P.iid 26614) 0.95 fun z => ∀ f ∈ F, risk P f ≤ empiricalRisk f z + 0.05) ∧
      (0.05 : ℝ) < sqrt (2 / 26613 * (3 * (log (26613 / 3) + 1) + log (1 / 0.05))) := by
  refine ⟨?_, by interval⟩
  obtain ⟨E, measurable, likely, close⟩ :=
    ((sound ℝ 64 vcDim_witness.1).1 _ (Nat.le_refl _)).2 Z P F ⟨hF, separable, h, small, dim⟩
  refine ⟨E, measurable, le_trans (by interval) likely, fun z hz f hf => ?_⟩
  have near : risk P f - empiricalRisk f z < 0.05 := lt_of_lt_of_le (close z hz f hf) (by interval)
  linarith

end Formal.Certificate.SampleSize
