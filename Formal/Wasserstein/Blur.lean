module

public import Formal.Foundation.Probability.Uniform
public import Formal.Wasserstein.Transport
import Formal.Foundation.Measure.Tactic

/-!
# A ball holds measures without atoms

Spread each sample uniformly along a short segment. The result gives every point mass zero, and
lies in any ball whose radius is at least the length of the segment.
-/

@[expose] public section

namespace Wasserstein

open Formal ENNReal Formal.Tactic

variable {ℝ V : Type} [Reals ℝ] [NormedSpace ℝ V] {N : Nat} {κ ε : ℝ} {u : V}

/-- The uniform distribution on the segment from `x` to `x + u`, with the label `y`. -/
noncomputable def segment (u : V) (z : V × Bool) : Measure ℝ (V × Bool) :=
  (uniform ℝ).map fun t => (z.1 + t • u, z.2)

private theorem measurable_path (u : V) (z : V × Bool) :
    Measurable fun t : ℝ => (z.1 + t • u, z.2) := (measurable_line z.1 u).prodMk measurable_const

theorem segment_singleton (hu : ‖u‖ ≠ 0) (z a : V × Bool) : segment u z {a} = 0 := by
  rw [segment, Measure.map_apply (measurable_path u z) (measurableSet_singleton a)]
  by_cases hit : ∃ t : ℝ, (z.1 + t • u, z.2) = a
  · obtain ⟨t, rfl⟩ := hit
    refine measure_mono_null (fun t' same => ?_) (uniform_point t)
    have gap := norm_add_sub_add_left z.1 (t' • u) (t • u)
    rw [(Prod.mk.inj same).1, norm_sub_self, norm_smul_sub_smul] at gap
    have : |t' - t| = 0 := (mul_eq_zero.1 gap.symm).resolve_right hu
    exact show t = t' by deduce [this, abs_def (t' - t)]
  · exact measure_mono_null (fun t h => hit ⟨t, h⟩) measure_empty

private theorem lintegral_segment_le (z : V × Bool) :
    ∫⁻ a, ofReal (dist κ a z) ∂segment u z ≤ ofReal ‖u‖ := by
  have inside : ∀ᵐ t ∂uniform ℝ, t ∈ Set.Icc 0 1 :=
    (uniform_apply (measurableSet_Icc 0 1).compl).trans
      (measure_mono_null (fun _ h => h.1 h.2) measure_empty)
  rw [segment, lintegral_map (measurable_dist_left κ z).ofReal (measurable_path u z)]
  have short {t : ℝ} (ht : t ∈ Set.Icc 0 1) : dist κ (z.1 + t • u, z.2) z ≤ ‖u‖ := by
    simpa [dist_eq, add_sub_cancel_left, norm_smul, abs_of_nonneg ht.1] using
      mul_le_of_le_one_left (norm_nonneg u) ht.2
  calc _ ≤ ∫⁻ _t, ofReal ‖u‖ ∂uniform ℝ :=
        lintegral_mono_ae (inside.mono fun _ ht => ofReal_le_ofReal (short ht))
    _ = ofReal ‖u‖ := by simp [lintegral_const]

theorem exists_atomless_mem_ball (hN : 1 ≤ N) (hu : ‖u‖ ≠ 0) (short : ‖u‖ ≤ ε)
    (ξ : Fin N → V × Bool) : ∃ Q ∈ ball κ ε (empirical ξ), ∀ a, Q {a} = 0 := by
  refine ⟨_, mixture_mem_ball hN (fun i => segment u (ξ i))
    (fun _ => isProbabilityMeasure_map (measurable_path u _)) ?_, fun a => ?_⟩
  · calc _ ≤ ofReal (1 / N : ℝ) * ∑ _i : Fin N, ofReal ‖u‖ := by
          gcongr with i
          exact lintegral_segment_le (ξ i)
      _ = ofReal ‖u‖ := by rw [mean_const hN]
      _ ≤ ofReal ε := by gcongr
  · simp [mixture_apply _ (measurableSet_singleton a), segment_singleton hu]

end Wasserstein
