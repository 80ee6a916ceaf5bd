module

public import Formal.Foundation.Measure.Gaussian

/-!
# Lebesgue measure under scaling

Stretching the line by `c` multiplies lengths by `c`, and so the area under a bell curve.
-/

@[expose] public section

namespace Formal

open ENNReal

variable {ℝ : Type} [Reals ℝ] {c σ : ℝ} {s : Set ℝ}

private theorem volume_preimage_div_le (hc : 0 < c) (hs : MeasurableSet s) :
    volume ((· / c) ⁻¹' s) ≤ ofReal c * volume s := by
  have outer {s : Set ℝ} (hs : MeasurableSet s) : volume s = Lebesgue.outer s :=
    Lebesgue.outerMeasure.toMeasure_apply _ hs
  have cancel (a : ENNReal ℝ) : ofReal c * (ofReal (1 / c) * a) = a := by
    rw [← mul_assoc, ofReal_mul_ofReal_one_div hc, one_mul]
  rw [← cancel (volume _), outer hs, outer ((measurable_id.div measurable_const) hs)]
  refine ENNReal.mul_le_mul (le_refl _) (le_iInf fun ⟨I, covers⟩ => ?_)
  have stretched : Lebesgue.Covers (fun n => ((I n).1 * c, (I n).2 * c)) ((· / c) ⁻¹' s) :=
    fun x hx => (covers _ hx).imp fun _ inside =>
      ⟨(lt_div_iff hc).1 inside.1, (div_le_iff hc).1 inside.2⟩
  refine le_trans (ENNReal.mul_le_mul (le_refl _) (iInf_le _ ⟨_, stretched⟩)) ?_
  rw [Lebesgue.length, mul_tsum]
  refine tsum_le_tsum fun n => ?_
  rw [← sub_mul, mul_comm _ c, ofReal_mul (le_of_lt hc), ← mul_assoc, mul_comm _ (ofReal c),
    mul_assoc, cancel]
  exact le_refl _

private theorem volume_preimage_div (hc : 0 < c) (hs : MeasurableSet s) :
    volume ((· / c) ⁻¹' s) = ofReal c * volume s := by
  refine le_antisymm (volume_preimage_div_le hc hs) ?_
  have back := volume_preimage_div_le (div_pos zero_lt_one hc)
    ((measurable_id.div (measurable_const (b := c))) hs)
  rw [measure_congr (t := s) fun x => by
    change x / (1 / c) / c ∈ s ↔ _
    rw [show x / (1 / c) / c = x by deduce [ne_of_gt hc]]] at back
  refine le_trans (ENNReal.mul_le_mul (le_refl _) back) (le_of_eq ?_)
  rw [← mul_assoc, ofReal_mul_ofReal_one_div hc, one_mul]

private theorem lintegral_comp_div {f : ℝ → ENNReal ℝ} (hf : Measurable f) (hc : 0 < c) :
    ∫⁻ x, f (x / c) ∂volume = ofReal c * ∫⁻ x, f x ∂volume := by
  have shrink : Measurable fun x : ℝ => x / c := measurable_id.div measurable_const
  have scaled : volume.map (· / c) = ofReal c • (volume : Measure ℝ ℝ) := Measure.ext fun s hs => by
    rw [Measure.map_apply shrink hs, Measure.smul_apply _ hs, volume_preimage_div hc hs]
  rw [← lintegral_map hf shrink, scaled, lintegral_smul_measure _ hf]

theorem bellArea_mul (hc : 0 < c) (hσ : 0 < σ) : bellArea (c * σ) = c * bellArea σ := by
  have stretch (x : ℝ) : bell (c * σ) 0 x = bell σ 0 (x / c) :=
    congrArg exp (by deduce [ne_of_gt hc, ne_of_gt hσ])
  simp only [bellArea, stretch]
  rw [lintegral_comp_div (measurable_bell σ 0).ofReal hc, toReal_mul, toReal_ofReal (le_of_lt hc)]

end Formal
