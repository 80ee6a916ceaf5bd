module

public import Formal.VapnikChervonenkis.Bounds.GhostSample
public import Formal.VapnikChervonenkis.Bounds.ShatteringCoeff
import Formal.Foundation.Order.Tactic

/-!
# The sharp bound on the uniform deviation

After an exchange, the gap between the two samples is a signed sum. Centre the losses at `1 / 2` and
split that sum into its two halves by convexity: each half then sees the patterns of one sample
only. This gives `E[N(Z_m)] exp (-m ε² / 2)`, with samples of size `m` in place of `2 m`.
-/

@[expose] public section

namespace VapnikChervonenkis.Bounds

open Formal GrowthFunction ENNReal Formal.Tactic
open scoped NatExponent

variable {ℝ : Type} [Reals ℝ] {Z : Type} [MeasurableSpace Z] {P : Measure ℝ Z}
  [IsProbabilityMeasure P] {F : Set (Z → ℝ)} {m : Nat} {ε : ℝ}

/-- One half: a sum over the patterns on `z` bounds the term of each loss, and has a small mean. -/
private theorem exists_majorant (hF : ∀ f ∈ F, IsZeroOneLoss f) (ε : ℝ) (z : Fin m → Z) :
    ∃ g : (Fin m → Bool) → ℝ, (∀ σ, 0 ≤ g σ) ∧
      (∀ σ, ∀ f ∈ F, exp (signedSum σ fun i => ε * (2 * f (z i) - 1)) ≤ g σ) ∧
      average (signs m) g ≤ shatteringCoeff F z * exp (m * ε ^ 2 / 2) := by
  classical
  obtain ⟨pattern, complete⟩ := (Set.finite_family (induced (errorSets F) z)).exists_enumeration
  refine ⟨fun σ => ∑ k, exp (signedSum σ fun i => if i ∈ pattern k then ε else -ε),
    fun _ => by sign, fun σ f hf => ?_, ?_⟩
  · obtain ⟨k, hk⟩ := complete {i | f (z i) = 1} ⟨_, ⟨f, hf, rfl⟩, rfl⟩
    calc _ = exp (signedSum σ fun i => if i ∈ pattern k then ε else -ε) := by
          refine congrArg (fun d => exp (signedSum σ d)) (funext fun i => ?_)
          simp only [hk, Set.mem_setOf]
          grind only [(hF f hf).2 (z i)]
      _ ≤ _ := single_le_sum
          (f := fun k => exp (signedSum σ fun i => if i ∈ pattern k then ε else -ε))
          (fun _ => exp_nonneg _) k
  · rw [← sq_abs]
    exact average_sum_exp_signedSum_le fun k i => by split <;> simp [le_refl]

private theorem exp_signedSum_sub_le (σ : Fin m → Bool) (a b : Fin m → ℝ) :
    exp (signedSum σ fun i => ε * a i - ε * b i) ≤
      1 / 2 * (exp (signedSum σ fun i => ε * (2 * a i - 1)) +
        exp (signedSum σ fun i => -ε * (2 * b i - 1))) := by
  set u := signedSum σ fun i => ε * (2 * a i - 1)
  set v := signedSum σ fun i => -ε * (2 * b i - 1)
  calc _ = exp (1 / 2 * u + (1 - 1 / 2) * v) := by
        simp only [u, v, signedSum, mul_sum, ← sum_add_distrib]
        exact congrArg exp (sum_congr fun i => by deduce)
    _ ≤ 1 / 2 * exp u + (1 - 1 / 2) * exp v := exp_convex (by norm_num) (by norm_num) u v
    _ = 1 / 2 * (exp u + exp v) := by ring

/-- The two samples contribute the same mean. -/
private theorem lintegral_half_add {N : (Fin m → Z) → ℝ} (hN : Measurable N)
    (nonneg : ∀ z, 0 ≤ N z) :
    ∫⁻ w, ofReal (1 / 2 * (N w.2 + N w.1)) ∂(P.iid m).prod (P.iid m) =
      ∫⁻ z, ofReal (N z) ∂P.iid m := by
  have half : (0 : ℝ) ≤ 1 / 2 := le_of_lt (half_pos zero_lt_one)
  simp only [ofReal_mul half, ofReal_add (nonneg _) (nonneg _)]
  have first : Measurable fun w : DoubleSample Z m => ofReal (N w.1) :=
    hN.ofReal.comp measurable_fst
  have second : Measurable fun w : DoubleSample Z m => ofReal (N w.2) :=
    hN.ofReal.comp measurable_snd
  rw [lintegral_ofReal_mul, lintegral_add second first, lintegral_prod first, lintegral_prod second]
  simp only [lintegral_const, measure_univ, mul_one]
  rw [mul_add, ← add_mul, ← ofReal_add half half, show (1 / 2 + 1 / 2 : ℝ) = 1 by ring,
    ofReal_one, one_mul]

private theorem measurable_iSup_gap {e : Nat → Z → ℝ} (he : ∀ n, Measurable (e n)) :
    Measurable fun w : DoubleSample Z m =>
      ⨆ n, ofReal (exp (∑ i, (ε * e n (w.2 i) - ε * e n (w.1 i)))) :=
  .iSup fun n => .ofReal <| .exp <| .sum fun i =>
    (measurable_const.mul ((he n).comp (measurable_snd.eval i))).sub
      (measurable_const.mul ((he n).comp (measurable_fst.eval i)))

variable (hF : ∀ f ∈ F, IsZeroOneLoss f) (separable : IsPointwiseSeparable F)

include hF separable

/-- The exponential moment of the largest gap between two samples. -/
private theorem lintegral_iSup_le {e : Nat → Z → ℝ} (mem : ∀ n, e n ∈ F) :
    ∫⁻ w, ⨆ n, ofReal (exp (∑ i, (ε * e n (w.2 i) - ε * e n (w.1 i)))) ∂(P.iid m).prod (P.iid m) ≤
      ofReal (expectedShatteringCoeff P F m * exp (m * ε ^ 2 / 2)) := by
  have counts := measurable_shatteringCoeff (m := m) hF separable
  choose g hg using exists_majorant (m := m) hF ε
  choose h hh using exists_majorant (m := m) hF (-ε)
  calc _ ≤ ∫⁻ w, ofReal (average (signs m) fun σ => 1 / 2 * (g w.2 σ + h w.1 σ))
          ∂(P.iid m).prod (P.iid m) := by
        refine lintegral_le_average_exchange (measurable_iSup_gap fun n => (hF _ (mem n)).1)
          (fun σ w => by positivity [(hg w.2).1 σ, (hh w.1).1 σ])
          fun σ w => iSup_le fun n => ofReal_le_ofReal ?_
        rw [sum_sub_exchange (ε * e n ·)]
        linarith only [exp_signedSum_sub_le (ε := ε) σ (fun i => e n (w.2 i)) fun i => e n (w.1 i),
          (hg w.2).2.1 σ _ (mem n), (hh w.1).2.1 σ _ (mem n)]
    _ ≤ ofReal (expectedShatteringCoeff P F m * exp (m * ε ^ 2 / 2)) := by
        rw [mul_comm, ofReal_mul (exp_nonneg _), ofReal_expectedShatteringCoeff hF separable,
          ← lintegral_half_add counts fun _ => natCast_nonneg _, ← lintegral_ofReal_mul]
        gcongr with w
        rw [← ofReal_mul (exp_nonneg _), average_const_mul, average_add]
        gcongr ofReal ?_
        linarith only [(hg w.2).2.2, neg_sq ε ▸ (hh w.1).2.2]

/-- The sharp bound, for the event that some loss deviates by `ε`. -/
theorem measureReal_exists_le (hε : 0 ≤ ε) (m : Nat) :
    (P.iid m).real {z | ∃ f ∈ F, ε ≤ risk P f - empiricalRisk f z} ≤
      expectedShatteringCoeff P F m * exp (-(m * ε ^ 2 / 2)) := by
  by_cases nonempty : F.Nonempty
  · obtain ⟨e, mem, agree⟩ := separable.exists_seq_agree hF nonempty
    refine measureReal_le_of_ghost (measurable_iSup_gap fun n => (hF _ (mem n)).1)
      (expectedShatteringCoeff_nonneg m) (lintegral_iSup_le hF separable mem)
      fun z ⟨f, hf, large⟩ => ⟨f, (hF f hf).isLoss, fun z' => ?_⟩
    obtain ⟨n, same⟩ := agree f hf (List.ofFn z ++ List.ofFn z')
    refine le_iSup_of_le n (ofReal_le_ofReal (exp_le_exp.2 ?_))
    have on_sample i : e n (z i) = f (z i) := same _ (by simp)
    have on_ghost i : e n (z' i) = f (z' i) := same _ (by simp)
    simp only [on_sample, on_ghost, ← mul_sub, ← mul_sum, ← mul_empiricalRisk_sub]
    gcongr ε * (m * ?_)
    linarith only [large]
  · calc (P.iid m).real {z | ∃ f ∈ F, ε ≤ risk P f - empiricalRisk f z}
      _ ≤ (P.iid m).real ∅ := measureReal_mono fun _ ⟨f, hf, _⟩ => nonempty ⟨f, hf⟩
      _ = 0 := measureReal_empty
      _ ≤ _ := mul_nonneg (expectedShatteringCoeff_nonneg m) (exp_nonneg _)

theorem measureReal_le_deviation (hε : 0 < ε) (m : Nat) :
    (P.iid m).real {z | ε ≤ deviation P F z} ≤
      expectedShatteringCoeff P F m * exp (-(m * ε ^ 2 / 2)) := by
  have rate (η : ℝ) : m * η ^ 2 / 2 = m / 2 * η ^ 2 := by ring
  rw [rate]
  refine deviation_tail_of_exists_tail (fun f hf => (hF f hf).isLoss) hε fun η hη => ?_
  rw [← rate]
  exact measureReal_exists_le hF separable (le_of_lt hη) m

/-- The same, with the growth function. -/
theorem measureReal_exists_le_growthFunction (hε : 0 ≤ ε) (m : Nat) :
    (P.iid m).real {z | ∃ f ∈ F, ε ≤ risk P f - empiricalRisk f z} ≤
      growthFunction (errorSets F) m * exp (-(m * ε ^ 2 / 2)) :=
  calc _ ≤ expectedShatteringCoeff P F m * exp (-(m * ε ^ 2 / 2)) :=
        measureReal_exists_le hF separable hε m
    _ ≤ _ := by
        gcongr
        exact expectedShatteringCoeff_le hF separable m

end VapnikChervonenkis.Bounds
